"""One question of a review."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.checker.model.codes import Severity


class Question(NamedTuple):
    """What a reviewer is asked. With neither `paths` nor `words`, it is asked of all code."""

    id: str
    ask: str
    severity: Severity  # what a real fault of this kind usually is
    paths: Sequence[str] = ()  # it is asked only if one of these files changes
    words: Sequence[str] = ()  # and only if the file's path, or a line that changes, has one

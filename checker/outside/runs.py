"""What a tool says, before it is tied to the tree."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.checker.model.codes import Severity

LONGEST_URI = 4096


class Location(NamedTuple):
    uri: str = ""  # with its base in front, as far as that is known. "" for no file
    line: int | None = None
    column: int | None = None
    offset: int | None = None  # in characters, from a tool that gives no line
    last_line: int | None = None


class Result(NamedTuple):
    rule: str
    severity: Severity
    message: str
    location: Location
    fingerprints: tuple[str, ...] = ()  # the tool's own, in each version, the newest first
    advice: str = ""


class Failure(NamedTuple):
    """Why a run may have missed something."""

    message: str
    location: Location = Location()


class ToolRun(NamedTuple):
    tool: str
    results: Sequence[Result] = ()
    failures: Sequence[Failure] = ()
    troubled: Sequence[str] = ()  # the URIs of files that it warns of, and may have skipped
    suppressed: int = 0  # results that the tool itself excuses, or says are no fault
    folders: Sequence[str] = ()  # URIs or paths of where it may have run, the likeliest first

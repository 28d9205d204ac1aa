"""Adding `pythonPath` to the text of archline's own config."""

import json
import re
from collections.abc import Sequence

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import line_end_of
from archline.checker.config.model import SHARED_FILE
from archline.checker.languages.support.manifests import parse_toml

_START = rb"\A(\xef\xbb\xbf)?"
_AFTER_OUR_HEADER = rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*\[tool\.archline\].*\n"


def python_path_line(folders: Sequence[str]) -> str:
    return f"pythonPath = {json.dumps([folder or '.' for folder in folders], ensure_ascii=False)}"


def with_python_path(file: str, data: bytes, folders: Sequence[str]) -> bytes | None:
    """None if the key has no sure place, or is there already."""
    place = re.search(_AFTER_OUR_HEADER if file == SHARED_FILE else _START, data)
    if place is None:
        return None
    line = python_path_line(folders).encode(errors="surrogateescape") + line_end_of(data)
    edited = data[: place.end()] + line + data[place.end() :]
    try:
        parse_toml(edited)
    except InvalidInput:
        return None
    return edited

"""The text of a translated matrix, laid out for people to read and for git to compare."""

import json

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.wording import quote
from archline.checker.matrix.model import InvalidMatrix
from archline.checker.peers.translation import Translation
from archline.checker.project.matrix_format import MATRIX_FORMAT

_WIDTH = 120
_INDENT = "  "


def matrix_bytes(translation: Translation, config_path: str) -> bytes:
    """The file to write. Raises `InvalidInput` if archline would not read it.

    A config can have names, such as one with braces, that mean something else in a matrix.
    """
    # A JSON config can spell half of a surrogate pair, which only an escape can hold.
    data = matrix_text(translation, config_path).encode(errors="backslashreplace")
    try:
        MATRIX_FORMAT.read(config_path, data)
    except InvalidMatrix as invalid:
        error = invalid.errors[0]
        line = data.decode().split("\n")[(error.line or 1) - 1]
        where = f"in {quote(line.strip())}, {error.cause}"
        raise InvalidInput(f"a matrix cannot say what it says: {where}") from None
    return data


def matrix_text(translation: Translation, config_path: str) -> str:
    """The matrix, under comments that say where it comes from and what it leaves out."""
    comments = [f"Translated from {translation.tool}'s rules in {config_path}."]
    for omission in translation.omissions:
        comments.append(f"Not translated: {omission.name} ({omission.place}): {omission.cause}")
    lines = ["// " + " ".join(comment.split()) for comment in comments]

    members = []
    for key, value in translation.matrix.items():
        label = f"{_on_one_line(key)}: "
        if key == "rules" and value:
            members.append(_spread(label, value, _INDENT))  # so that each rule starts a line
        else:
            members.append(_laid_out(label, value, _INDENT))
    lines += ["{", ",\n".join(members), "}"]
    return "\n".join(lines) + "\n"


def _laid_out(label: str, value: object, indent: str) -> str:
    """The value on one line if it fits, and otherwise with a line for each of its members."""
    line = indent + label + _on_one_line(value)
    if len(line) < _WIDTH or not value or not isinstance(value, dict | list):
        return line
    return _spread(label, value, indent)


def _spread(label: str, value: dict[str, object] | list[object], indent: str) -> str:
    inner = indent + _INDENT
    if isinstance(value, dict):
        brackets = "{}"
        members = [_laid_out(f"{_on_one_line(key)}: ", value[key], inner) for key in value]
    else:
        brackets = "[]"
        members = [_laid_out("", member, inner) for member in value]
    return "\n".join([indent + label + brackets[0], ",\n".join(members), indent + brackets[1]])


def _on_one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)

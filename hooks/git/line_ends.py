"""Whether git converts a file's line ends between the index and the working tree."""

import os
from typing import NamedTuple

from archline.hooks.git.process import Git

# git passes over any other value of these attributes.
_TEXT_VALUES = ("set", "unset", "auto", "input")
_EOL_VALUES = ("lf", "crlf")


class LineEndConversion(NamedTuple):
    to_lf_when_staged: bool
    to_crlf_when_checked_out: bool


class _Attributes(NamedTuple):
    """What .gitattributes says of a file. None stands for an attribute that is not specified."""

    text: str | None
    eol: str | None


def conversion_of(git: Git, path: str) -> LineEndConversion:
    """What git does to the line ends of `path`, by the rules of gitattributes(5)."""
    attributes = _attributes_of(git, path)
    autocrlf = git.answer("config", "--bool-or-str", "core.autocrlf") or "false"
    if not _is_converted(git, path, attributes, autocrlf):
        return LineEndConversion(to_lf_when_staged=False, to_crlf_when_checked_out=False)
    to_crlf = _is_checked_out_with_crlf(git, attributes, autocrlf)
    return LineEndConversion(to_lf_when_staged=True, to_crlf_when_checked_out=to_crlf)


def _attributes_of(git: Git, path: str) -> _Attributes:
    fields = iter(git.fields("check-attr", "-z", "text", "eol", "crlf", "--", path))
    values: dict[str, str] = {}
    for _path in fields:
        name = next(fields)
        values[name] = next(fields)

    text = None
    if values["text"] in _TEXT_VALUES:
        text = values["text"]
    elif values["crlf"] in _TEXT_VALUES:  # the older name of `text`
        text = values["crlf"]

    eol = None
    if values["eol"] in _EOL_VALUES:
        eol = values["eol"]
    elif text == "input":
        eol = "lf"
    return _Attributes(text, eol)


def _is_converted(git: Git, path: str, attributes: _Attributes, autocrlf: str) -> bool:
    if attributes.text in ("set", "input"):
        return True
    if attributes.text == "unset":
        return False
    if attributes.text is None:
        if attributes.eol is not None:
            return True
        if autocrlf == "false":
            return False
    # What is left is `text=auto`, or core.autocrlf, which implies it.
    return not _is_staged_with_crlf(git, path)


def _is_checked_out_with_crlf(git: Git, attributes: _Attributes, autocrlf: str) -> bool:
    """Whether a file that git converts gets CRLF on disk."""
    if attributes.eol is not None:
        return attributes.eol == "crlf"
    if autocrlf != "false":
        return autocrlf == "true"
    eol = (git.answer("config", "core.eol") or "native").lower()
    if eol == "native":
        return os.linesep == "\r\n"
    return eol == "crlf"


def _is_staged_with_crlf(git: Git, path: str) -> bool:
    """Whether the index has CRLF in the file. With `text=auto`, git then leaves it as it is."""
    return git.text("ls-files", "--eol", "--", path).startswith(("i/crlf", "i/mixed"))

"""Whether git converts a file's line ends between the index and the working tree."""

import os
from typing import NamedTuple

from archline.hooks.git.process import Git

_TEXT_VALUES = ("set", "unset", "auto", "input")


class Conversion(NamedTuple):
    to_lf_when_staged: bool
    to_crlf_when_checked_out: bool


def conversion_of(git: Git, path: str) -> Conversion:
    """Follows the rules of gitattributes(5)."""
    fields = git.fields("check-attr", "-z", "text", "eol", "crlf", "--", path)
    text, eol, legacy = fields[2::3]
    # Git passes over a value that it does not know.
    text = next((value for value in (text, legacy) if value in _TEXT_VALUES), "unspecified")
    if text == "input" and eol != "crlf":
        eol = "lf"
    autocrlf = git.answer("config", "--bool-or-str", "core.autocrlf") or "false"
    if text == "unspecified":
        text = "set" if eol in ("lf", "crlf") else "unset" if autocrlf == "false" else "auto"
    if text == "unset" or (text == "auto" and _committed_with_crlf(git, path)):
        return Conversion(False, False)
    if eol not in ("lf", "crlf") and autocrlf != "false":
        eol = "crlf" if autocrlf == "true" else "lf"
    if eol not in ("lf", "crlf"):
        eol = (git.answer("config", "core.eol") or "native").lower()
    return Conversion(True, eol == "crlf" or (eol == "native" and os.linesep == "\r\n"))


def _committed_with_crlf(git: Git, path: str) -> bool:
    """With `text=auto`, git leaves such a file as it is."""
    return git.text("ls-files", "--eol", "--", path).startswith(("i/crlf", "i/mixed"))

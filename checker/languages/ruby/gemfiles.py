"""Reading a `Gemfile` and its lock file, for the names of gems and the folders of some."""

import re
from typing import NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.languages.support.conflict_markers import (
    CONFLICT_CAUSE,
    first_conflict_marker,
)

_COMMENT_OR_STRING = r"""(?m)^=begin(?s:.*?)(?:^=end|\Z)|#.*|("[^"\n]*+"|'[^'\n]*+')"""
_GEM = r"""\bgem[ \t(]\s*+["']([\w.-]+)["']"""
_PATH = r"""(?:\bpath:|:path[ \t]*+=>|^[ \t]*+path\b\(?)\s*+["']([^"'\n]+)["']"""
_REQUIRED_AS = r"""(?:\brequire:|:require[ \t]*+=>)\s*+["']([\w.-]+)"""


class Gems(NamedTuple):
    names: list[str]
    folders: list[str]  # each is a gem's, or holds the folders of gems


def read_gemfile(data: bytes) -> Gems:
    """It is a program, of which only the literal names and paths are read."""
    code = re.sub(_COMMENT_OR_STRING, lambda found: found[1] or "", _text_of(data))
    names = re.findall(_GEM, code) + re.findall(_REQUIRED_AS, code)
    return Gems(names, re.findall(_PATH, code, re.MULTILINE))


def read_lock(data: bytes) -> Gems:
    text = _text_of(data)
    names = re.findall(r"(?m)^ {4}([\w.-]+) \(", text)
    return Gems(names, re.findall(r"(?m)^PATH[ \t]*\n {2}remote: (\S+)", text))


def _text_of(data: bytes) -> str:
    text = text_to_lf(decode(data, "replace"))
    marker = first_conflict_marker(text)
    if marker is not None:
        raise InvalidInput.at(text, marker, CONFLICT_CAUSE)
    return text

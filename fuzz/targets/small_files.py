"""The parsers that are too small for a target each.

They read `.gitattributes`, `.gitignore`, a decision record's status, and HTTP's `If-Match`.
"""

import codecs
from collections.abc import Iterator

from archline.checker.files.tree import MemoryTree
from archline.checker.languages.support.ignored_files import IgnoredFiles
from archline.checker.languages.zones import ZONES
from archline.checker.languages.zones.zoning import Zones
from archline.checker.project.decision_records import given_up_as, is_accepted
from archline.server.preconditions import read_tags
from targets import Target

_PATHS = ("x.c", "a/x.c", "a/b/y.h", "a/vendor/[x].c", "é x/tests/ab.py")
_PATTERNS = rb'* *.[!c] /a/** **/b/* a/**/x.c \[x\].c "\303\251\040x/**" [attr]foreign'.split()
_STATES = b"linguist-vendored -linguist-generated !linguist-vendored foreign".split()


def small_files(data: bytes) -> None:
    """Any bytes get an answer, and the same one with CRLF or a BOM."""
    zones = _zones_by(data)
    assert set(zones) <= set(ZONES)
    ignored = _ignored_by(data)
    if data.isascii() and b"\r" not in data and b"\0" not in data:
        as_on_windows = codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n")
        assert _zones_by(as_on_windows) == zones
        assert _ignored_by(as_on_windows) == ignored

    text = data.decode(errors="replace")
    assert given_up_as(text) is None or not is_accepted(text)
    tags = read_tags(text.split("\n"))
    assert all(rev in text.replace("\n", ",") for rev in tags.strong | tags.weak if rev)


def _ignored_by(data: bytes) -> list[str]:
    ignored = IgnoredFiles(MemoryTree({".gitignore": data, "a/.gitignore": data}))
    return list(filter(ignored.has, _PATHS))


def _zones_by(data: bytes) -> list[str]:
    zones = Zones(MemoryTree({".gitattributes": data, "a/.gitattributes": data}), {})
    return list(map(zones.of, _PATHS))


def _seeds() -> Iterator[bytes]:
    for pattern in _PATTERNS:
        for state in _STATES:
            yield b"*.h linguist-generated=true\n" + pattern + b" " + state + b"\n"
        yield pattern + b"\n!a/b/\n"
    yield b"# Queues\n\n## Status\n\n~~Accepted~~\nSuperseded by 7\n\n## Context\n"
    yield b"| Status: | proposed |\n"
    yield b'W/"a,b", "c"\n*'


TARGETS = {"small_files": Target(small_files, _seeds)}

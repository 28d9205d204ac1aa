"""`.gitattributes`: any bytes give each file a zone, and the same one with CRLF or a BOM."""

import codecs
from collections.abc import Iterator

from archline.checker.files.tree import MemoryTree
from archline.checker.languages.zones import ZONES
from archline.checker.languages.zones.zoning import Zones
from targets import Target

_PATHS = ("x.c", "a/x.c", "a/b/y.h", "a/vendor/[x].c", "é x/tests/ab.py")
_PATTERNS = rb'* *.[!c] /a/** **/b/* a/**/x.c \[x\].c "\303\251\040x/**" [attr]foreign'.split()
_STATES = b"linguist-vendored -linguist-generated !linguist-vendored foreign".split()


def gitattributes(data: bytes) -> None:
    zones = _zones_by(data)
    assert set(zones) <= set(ZONES)
    if data.isascii() and b"\r" not in data and b"\0" not in data:
        assert _zones_by(codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n")) == zones


def _zones_by(data: bytes) -> list[str]:
    zones = Zones(MemoryTree({".gitattributes": data, "a/.gitattributes": data}), {})
    return list(map(zones.of, _PATHS))


def _seeds() -> Iterator[bytes]:
    for pattern in _PATTERNS:
        for state in _STATES:
            yield b"*.h linguist-generated=true\n" + pattern + b" " + state + b"\n"


TARGETS = {"gitattributes": Target(gitattributes, _seeds)}

"""Saying where and why a file differs from its canonical form."""

import codecs
import re
from collections import Counter

from archline.canonical.base.encoding import encoding_name
from archline.canonical.jsontext.syntax import Slip

_SPACE_OUTSIDE_STRINGS = re.compile(rb'("[^"\\]*(?:\\.[^"\\]*)*"?)|\s+')
_BLOCK = 1 << 16


def first_flaw(data: bytes, canonical: bytes, slip: Slip | None) -> Slip:
    """The first line of `data` that is not as in `canonical`, and the cause."""
    if data.startswith(codecs.BOM_UTF8):
        return Slip(1, "it starts with a byte order mark (BOM)")
    encoding = encoding_name(data)
    if encoding != "UTF-8":
        return Slip(1, f"it is {encoding}, not UTF-8")
    offset = _common_prefix_length(data, canonical)
    line = data.count(b"\n", 0, offset) + 1
    if slip and slip.line == line:
        return slip
    if data.startswith(b"\r", offset):
        ends = "CRLF" if data.startswith(b"\r\n", offset) else "CR"
        return Slip(line, f"its line ends are {ends}, not LF")
    if offset == len(data):
        return Slip(line, "the final newline is missing")
    start = data.rfind(b"\n", 0, offset) + 1
    wanted = canonical[start : start + _BLOCK].partition(b"\n")[0]
    return Slip(line, _cause(data[start : start + 4 * _BLOCK], wanted))


def _cause(found: bytes, wanted_line: bytes) -> str:
    wanted = _squeezed(wanted_line).rstrip(b",")
    actual = _squeezed(found)[: len(wanted)]
    if _squeezed(found.partition(b"\n")[0]).rstrip(b",") == wanted:
        return "the indentation or spacing differs"
    if actual == wanted or not _squeezed(found.partition(b"\n")[0]).strip(b"{["):
        return "it is reflowed, and each record belongs on one line"
    at = _common_prefix_length(actual, wanted)
    if b"\\" in actual[max(at - 5, 0) : at + 1] or wanted.startswith(b"\\", at):
        return "a string is escaped differently"
    if not wanted_line.startswith(b"    "):
        return "the top-level key order differs"
    if Counter(actual) == Counter(wanted) and _words(actual) == _words(wanted):
        return "the key order of this record differs"
    return 'the entries are not in the order that "order": "sorted" asks for'


def _words(record: bytes) -> Counter[bytes]:
    """Each key with the start of its value, which a change of key order leaves as they are."""
    return Counter(re.split(rb"[][{},]", record))


def _squeezed(text: bytes) -> bytes:
    return _SPACE_OUTSIDE_STRINGS.sub(rb"\1", text)


def _common_prefix_length(left: bytes, right: bytes) -> int:
    length, shortest, step = 0, min(len(left), len(right)), _BLOCK
    while step:
        end = length + step
        if end <= shortest and left[length:end] == right[length:end]:
            length = end
        else:
            step //= 2
    return length

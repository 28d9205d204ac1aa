"""Saying where and why a file differs from its canonical form."""

import codecs
import re
from collections import Counter

from archline.canonical.base.encoding import encoding_name
from archline.canonical.base.line_ends import CRLF, LF
from archline.canonical.format.layout import ENTRY_INDENT
from archline.canonical.jsontext.syntax import Flaw

_STRING = rb'"[^"\\]*(?:\\.[^"\\]*)*"?'  # it may be cut short
_STRING_OR_SPACE = re.compile(rb"(%b)|\s+" % _STRING)
# This much of a line is enough to tell a cause. The file's own may be longer by its spaces.
_MOST_CANONICAL_BYTES = 64 * 1024
_MOST_FOUND_BYTES = 4 * _MOST_CANONICAL_BYTES
_LONGEST_ESCAPE = len(rb"\u0000")
_FIRST_BLOCK_BYTES = 64 * 1024


def first_flaw(data: bytes, canonical: bytes, first_repair: Flaw | None) -> Flaw:
    """The first line of `data` that is not as in `canonical`, and the cause."""
    if data.startswith(codecs.BOM_UTF8):
        return Flaw(1, "it starts with a byte order mark (BOM)")
    encoding = encoding_name(data)
    if encoding != "UTF-8":
        return Flaw(1, f"it is {encoding}, not UTF-8")
    offset = _common_prefix_length(data, canonical)
    line = data.count(LF, 0, offset) + 1
    if first_repair is not None and first_repair.line == line:
        return first_repair
    if data.startswith(CRLF, offset):
        return Flaw(line, "its line ends are CRLF, not LF")
    if data.startswith(b"\r", offset):
        return Flaw(line, "its line ends are CR, not LF")
    if offset == len(data):
        return Flaw(line, "the final newline is missing")
    line_start = data.rfind(LF, 0, offset) + 1
    found = data[line_start : line_start + _MOST_FOUND_BYTES]
    canonical_line = _first_line(canonical[line_start : line_start + _MOST_CANONICAL_BYTES])
    return Flaw(line, _cause(found, canonical_line))


def mixed_line_ends(data: bytes) -> Flaw:
    """The first line that ends in a bare LF, in a file that should have CRLF throughout."""
    number = 1
    for line in data.split(LF):
        if not line.endswith(b"\r"):
            break
        number += 1
    return Flaw(number, "its line ends are a mix of CRLF and LF")


def _cause(found: bytes, canonical_line: bytes) -> str:
    """Why `found`, which runs on past the end of its line, does not start with `canonical_line`."""
    wanted = _without_spaces(canonical_line).rstrip(b",")
    found_line = _without_spaces(_first_line(found))
    if found_line.rstrip(b",") == wanted:
        return "the indentation or spacing differs"
    actual = _without_spaces(found)[: len(wanted)]
    has_only_brackets = not found_line.strip(b"{[")
    if actual == wanted or has_only_brackets:
        return "it is reflowed, and each record belongs on one line"
    if _differ_at_an_escape(actual, wanted):
        return "a string is escaped differently"
    if not canonical_line.startswith(ENTRY_INDENT):
        return "the top-level key order differs"
    if Counter(actual) == Counter(wanted) and _fields(actual) == _fields(wanted):
        return "the key order of this record differs"
    return 'the entries are not in the order that "order": "sorted" asks for'


def _differ_at_an_escape(actual: bytes, wanted: bytes) -> bool:
    offset = _common_prefix_length(actual, wanted)
    end = offset + 1
    start = max(end - _LONGEST_ESCAPE, 0)
    return b"\\" in actual[start:end] or wanted.startswith(b"\\", offset)


def _fields(record: bytes) -> Counter[bytes]:
    """Each key with the start of its value, which a change of key order leaves as they are."""
    return Counter(re.split(rb"[][{},]", record))


def _first_line(data: bytes) -> bytes:
    line, _, _ = data.partition(LF)
    return line


def _without_spaces(data: bytes) -> bytes:
    """The data, less the white space outside its strings."""
    return _STRING_OR_SPACE.sub(rb"\1", data)


def _common_prefix_length(left: bytes, right: bytes) -> int:
    """How many bytes they start with in common, found by comparing ever smaller blocks."""
    shortest = min(len(left), len(right))
    length = 0
    block = _FIRST_BLOCK_BYTES
    while block > 0:
        end = length + block
        if end <= shortest and left[length:end] == right[length:end]:
            length = end
        else:
            block //= 2
    return length

"""The `@import`s and `@embedFile`s of a Zig file."""

import re
from bisect import bisect_right
from typing import NamedTuple

from archline.checker.languages.api import ParsedFile, WrittenImport
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.zig.lexer import LEXER
from archline.checker.languages.zig.wiring import Wire, wires_in

_IMPORT = re.compile(r'@(import|embedFile)\s*+\(\s*+(?="++\s*+,?\s*+\))')
_TEST = re.compile(r'\btest\b\s*+(?:@?"++|\w++)?\s*+\{')


class Detail(NamedTuple):
    is_embedded: bool
    is_only_for_tests: bool  # it stands in `test` blocks alone


def parse(text: str, suffix: str) -> ParsedFile[Detail, Wire]:
    masked = LEXER.mask(text)
    tests = _test_blocks(masked)
    imports: dict[str, WrittenImport[Detail]] = {}
    for found in _IMPORT.finditer(masked.text):
        string = masked.strings.get(found.end())
        if string is None:
            continue
        is_in_test = bisect_right(tests, found.start()) % 2 == 1
        detail = Detail(found[1] == "embedFile", is_in_test)
        written = masked.written(string.content, detail, statement=found.start())
        first = imports.setdefault(written.name, written)
        if first.detail.is_only_for_tests and not is_in_test:
            imports[written.name] = first._replace(detail=detail)
    return ParsedFile(list(imports.values()), wires_in(masked), masked.fault())


def _test_blocks(masked: MaskedText) -> list[int]:
    """The offsets at which they start and end, by turns."""
    offsets: list[int] = []
    for found in _TEST.finditer(masked.text):
        if not offsets or found.start() > offsets[-1]:
            offsets += [found.start(), masked.closing(found.end() - 1)]
    return offsets

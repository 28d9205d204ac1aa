"""The imports of a Go file.

They stand before its first other declaration. So what follows needs no grammar, and may have
syntax of any version.
"""

import re
from contextlib import suppress
from typing import Literal

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import ParsedFile, ParseFault, Span, WrittenImport
from archline.checker.languages.go.build_tags import is_never_built
from archline.checker.languages.go.lexer import STRING, MaskedSource

Flag = Literal["never built", "program"]  # a program is a file of `package main`

_CGO = "C"  # cgo's name for the comment above the import, and no package

_PACKAGE_CLAUSE = re.compile(r"\s*+(?P<keyword>package)\s++(?P<name>\w++)")
_IMPORT = re.compile(r"import(?<!\wimport)\b(?P<bracket>\s*+\()?")
_ENTRY = re.compile(rf"[\s;]*+(?P<entry>(?:\w++|\.)?\s*+(?P<path>{STRING}))")
_END_OF_LIST = re.compile(r"[\s;]*+\)")
_SEPARATOR = re.compile(r"[\s;]*+")
_OTHER_DECLARATION = re.compile(r"(?:const|func|type|var)\b|\Z")


def parse(text: str, suffix: str) -> ParsedFile[None, Flag]:
    if "\n" not in text:
        text = cr_to_lf(text)  # among other line ends, a lone CR is only a space to Go
    source = MaskedSource(text)
    clause = _PACKAGE_CLAUSE.match(source.text)
    reader = _ImportReader(source)
    reader.read(clause.end() if clause else 0)
    flags = _flags(text, clause) if clause else []
    return ParsedFile(reader.imports, flags, source.fault() or reader.fault)


def _flags(text: str, clause: re.Match[str]) -> list[Flag]:
    if is_never_built(text[: clause.start("keyword")]):
        return ["never built"]
    if clause["name"] == "main":
        return ["program"]
    return []


class _ImportReader:
    """Reads every import declaration, even one that is out of place, and notes the first fault."""

    def __init__(self, source: MaskedSource) -> None:
        self.imports: list[WrittenImport[None]] = []
        self.fault: ParseFault | None = None
        self._source = source
        self._text = source.text

    def read(self, start: int) -> None:
        """`start` is the end of the package clause."""
        at = self._next_token(start)
        for keyword in _IMPORT.finditer(self._text, start):
            if keyword.start() != at:
                self._refuse(keyword.start(), "an import comes after other code")
            at = self._next_token(self._read_declaration(keyword))
        if not _OTHER_DECLARATION.match(self._text, at):
            self._refuse(at, "this is neither an import nor another declaration")

    def _read_declaration(self, keyword: re.Match[str]) -> int:
        """The end of the declaration, or of as much of it as is sound."""
        at = keyword.end()
        while True:
            entry = _ENTRY.match(self._text, at)
            if not entry:
                break
            self._add(entry)
            at = entry.end()
            if not keyword["bracket"]:
                return at
        end = _END_OF_LIST.match(self._text, at)
        if end and keyword["bracket"]:
            return end.end()
        self._refuse(self._next_token(at), "an import is malformed")
        return at

    def _add(self, entry: re.Match[str]) -> None:
        span = Span(entry.start("path") + 1, entry.end("path") - 1)
        name = self._source.source[span.start : span.end]
        if "\\" in name:
            name = _unescaped(name)
        if not name:
            self._refuse(span.start, "an import is malformed")
        elif name != _CGO:
            line = self._source.line_at(entry.start("entry"))
            self.imports.append(WrittenImport(line, name, span, detail=None))

    def _next_token(self, offset: int) -> int:
        separator = _SEPARATOR.match(self._text, offset)
        assert separator
        return separator.end()

    def _refuse(self, offset: int, cause: str) -> None:
        if not self.fault:
            self.fault = self._source.fault_at(offset, cause)


def _unescaped(name: str) -> str:
    """The name with its escapes read, or "" if one of them is malformed."""
    if re.search(r"\\[^xuU0-3]", name):
        return ""  # no other escape gives a character that an import may have
    with suppress(UnicodeError):
        escaped = name.encode("ascii", "backslashreplace")
        return escaped.decode("unicode_escape").encode().decode()  # which refuses a surrogate
    return ""

"""The headers and modules that a C or C++ file imports, and the module that it declares."""

import re
from typing import Literal, NamedTuple

from archline.checker.languages.api import ParsedFile, ParseFault, Span, WrittenImport
from archline.checker.languages.c.lexer import FLAGS, HEADER, SPACE, WORD, Lexer, starts_the_code
from archline.checker.languages.c.macros import Macros

Form = Literal[
    "quotes",
    "angle brackets",
    "next",  # `#include_next`
    "embed",
    "module",
    "own module",  # the one that a file implements
]
# For an include by a macro, the headers that the macro may stand for, in their quotes or brackets.
Detail = Form | list[str]
MODULE_FORMS = ("module", "own module")

_INCLUDES = ("include", "include_next", "import", "embed")
_DOTTED_NAME = rf"{WORD} (?> [ \t]*+ \. [ \t]*+ {WORD} )*+"
# Few files need these two, so `re` is left to compile them on first use.
_MODULE_LINE = rf"""
    (?P<export> export {SPACE} )? @? (?P<keyword> import | module ) \b {SPACE}
    (?: (?P<operand> {HEADER} )
      | (?P<name> (?: {_DOTTED_NAME} )? (?: [ \t]*+ : [ \t]*+ {_DOTTED_NAME} )? ) )
    {SPACE} (?: \[\[ [^;\n]*+ )? ;
    """
_MACRO = rf"(?P<name> {WORD} ) {SPACE} (?P<arguments> \( )?"


class Header(NamedTuple):
    """A file that is asked for."""

    name: str  # as it is written
    form: Form

    @property
    def path(self) -> str:
        return self.name.replace("\\", "/")

    @property
    def is_quoted(self) -> bool:
        return self.form in ("quotes", "embed")


def headers_of(written: WrittenImport[Detail]) -> list[Header]:
    """What an import asks for: one header, any number by a macro, or none if it is a module."""
    if isinstance(written.detail, list):
        return [header_in(operand) for operand in written.detail]
    if written.detail in MODULE_FORMS:
        return []
    return [Header(written.name, written.detail)]


def header_in(operand: str) -> Header:
    return Header(operand[1:-1], _form_of("include", operand))


def parse(text: str, suffix: str) -> ParsedFile[Detail, str]:
    parsed = _Reader(Lexer(text)).read()
    if suffix == ".inc" and all(isinstance(each.detail, list) for each in parsed.imports):
        return ParsedFile()  # it may as well be make's or PHP's, where `#` starts a comment
    return parsed


class _Reader:
    def __init__(self, lexer: Lexer) -> None:
        self._lexer = lexer
        self._imports: list[WrittenImport[Detail]] = []
        self._declared: list[str] = []
        self._macros = Macros()
        self._may_be_a_module_unit: bool | None = None

    def read(self) -> ParsedFile[Detail, str]:
        for line, token in self._lexer.directives():
            directive = token["directive"]
            if directive in ("define", "undef"):
                self._macros.add(token)
            elif directive in _INCLUDES and token["operand"]:
                self._add_header(line, token, _form_of(directive, token["operand"]))
            elif directive in _INCLUDES:
                self._add_include_by_macro(line, token)
            elif directive is None:
                self._read_module_line(line, token)
        faults = self._lexer.faults
        return ParsedFile(self._imports, self._declared, faults[0] if faults else None)

    def _add_header(self, line: int, found: re.Match[str], form: Form) -> None:
        name = found["operand"][1:-1]
        inside = Span(found.start("operand") + 1, found.end("operand") - 1)
        self._add(line, name, inside, form)

    def _add_include_by_macro(self, line: int, token: re.Match[str]) -> None:
        macro = re.compile(_MACRO, FLAGS).match(token.string, token.end())
        is_known = False
        if macro and not macro["arguments"]:
            meaning = self._macros.meaning_of(macro["name"])
            is_known = meaning.is_complete
            self._add(line, macro["name"], Span(*macro.span("name")), meaning.headers)
        if not is_known:
            self._lexer.faults.append(ParseFault(line, "an #include whose file is not written out"))

    def _read_module_line(self, line: int, token: re.Match[str]) -> None:
        """`import` and `module` are no keywords, so a line of another form is ordinary code."""
        found = re.compile(_MODULE_LINE, FLAGS).match(token.string, token.start("module_line"))
        if not found:
            return
        if found["operand"]:
            self._add_header(line, found, _form_of("import", found["operand"]))
            return
        name = "".join(found["name"].split())
        span = Span(*found.span("name"))
        if found["keyword"] == "import":
            if name:
                self._add(line, name, span, "module")
            return
        if self._may_be_a_module_unit is None:  # `module m;` can also declare a variable
            self._may_be_a_module_unit = not name or starts_the_code(token)
        if not name or name.startswith(":"):  # the global fragment, or the private one
            return
        if found["export"] or (":" in name and self._may_be_a_module_unit):
            self._declared.append(name)
        elif self._may_be_a_module_unit:
            self._add(line, name, span, "own module")

    def _add(self, line: int, name: str, span: Span, detail: Detail) -> None:
        original = self._lexer.joined.original_span(span)
        self._imports.append(WrittenImport(line, name, original, detail))


def _form_of(directive: str, operand: str) -> Form:
    if directive == "include_next":
        return "next"
    if operand.startswith("<"):
        return "angle brackets"
    if directive == "embed":
        return "embed"
    return "quotes"

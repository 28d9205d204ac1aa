"""The package and the imports of a Kotlin file, which need no grammar."""

import re
from typing import NamedTuple

from archline.checker.languages.api import ParseFault, Span, WrittenImport
from archline.checker.languages.jvm.spelling import plain_name
from archline.checker.languages.kotlin.lexer import NAME, WORD
from archline.checker.languages.kotlin.usage import Usage
from archline.checker.languages.support.masked import MaskedText

_PACKAGE = re.compile(rf"[\s;]*+(?P<statement>package\b[ \t]*+(?P<name>{NAME})?)")
_IMPORT = rf"""(?P<statement> import \s++ (?!import\s) (?P<name> {NAME} (?:\s*+\.\s*+\*)? )
    (?: \s++ as \s++ (?P<alias>{WORD}) )? ) (?![ \t]*+[.,{{(])"""
_NEXT_IMPORT = re.compile(rf"[\s;]*+{_IMPORT}", re.VERBOSE)
_LATE_IMPORT = re.compile(rf"^{_IMPORT}", re.VERBOSE | re.MULTILINE)
_BROKEN_IMPORT = re.compile(r"[\s;]*+(import)\b(?![ \t]*+[(=])")
_JVM_NAME = re.compile(r"\bJvmName\s*+\(\s*+(?:name\s*+=\s*+)?")


class Header(NamedTuple):
    package: str
    imports: list[WrittenImport[Usage]]
    statements: list[Span]  # of the package and of each import
    jvm_name: str  # what `@file:JvmName` calls the class of the file's functions, or ""
    fault: ParseFault | None


def read_header(masked: MaskedText, code: str) -> Header:
    """`code` is the plain code, without annotations."""
    package = ""
    statements = []
    position = 0
    found = _PACKAGE.match(code)
    if found:
        package = plain_name(found["name"] or "")
        statements.append(Span(*found.span("statement")))
        position = found.end()

    matches = []
    found = _NEXT_IMPORT.match(code, position)
    while found:
        matches.append(found)
        position = found.end()
        found = _NEXT_IMPORT.match(code, position)
    if code.find("\nimport", position) != -1:  # far faster than the search
        matches += _LATE_IMPORT.finditer(code, position)
    imports = []
    for found in matches:
        statements.append(Span(*found.span("statement")))
        line = masked.line_at(found.start("statement"))
        usage = Usage("import", alias=plain_name(found["alias"] or ""))
        name = "".join(found["name"].split())
        imports.append(WrittenImport(line, name, Span(*found.span("name")), usage))

    fault = None
    broken = _BROKEN_IMPORT.match(code, position)
    if broken:
        fault = masked.fault_at(broken.start(1), "an import is malformed")
    return Header(package, imports, statements, _jvm_name(masked, code), fault)


def _jvm_name(masked: MaskedText, code: str) -> str:
    first_statement = len(code) - len(code.lstrip())
    start = masked.text.find("@file", 0, first_statement)
    found = _JVM_NAME.search(masked.text, max(start, 0), first_statement)
    if start == -1 or not found or found.end() not in masked.strings:
        return ""
    # One that follows the file's annotations is that of the first function.
    annotation = masked.text.rfind("@", 0, found.start())
    if not masked.text.startswith("@file", annotation):
        return ""
    return masked.at(masked.strings[found.end()].content)

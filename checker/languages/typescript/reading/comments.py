"""The imports that stand in comments. All of them are of types alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.support.syntax_trees import line_of
from archline.checker.languages.typescript.forms import Form, Written
from archline.checker.languages.typescript.reading.parsing import Reading

if TYPE_CHECKING:
    from tree_sitter import Node

# Few comments need these, so `re` compiles them at their first use.
_NAME = r"""(?P<quote>["']) (?P<name> [^"'\n]++ ) (?P=quote)"""
_REFERENCE = rf"(?x) /// \s* <reference \s [^>]*? \b (?P<kind> path | types ) \s*=\s* {_NAME}"
_DENO_TYPES = rf"(?x) [/*\s]++ @[\w-]++ \s*=\s* {_NAME}"
# Within a JSDoc comment, a star may start each line.
_CLAUSE = rf"""[^@"'`;]{{0,9999}}? \b from [\s*]*+ {_NAME}"""
_IMPORT_TAG = rf"(?x) @import \b {_CLAUSE}"
_FLOW_IMPORT = rf"(?x) \b (?: import | export ) \s+ type (?:of)? \b {_CLAUSE}"
_IMPORT_TYPE = rf"(?x) \b import \s*+ \( [\s*]*+ {_NAME}"
_TAG_OR_CODE = r"(?x) ` [^`\n]*+ ` | (?<= [\s*] ) @ (?P<tag> \w++ ) [\s*]*+"
_TAGS_WITH_TYPE = frozenset(
    "type typedef param arg argument returns return property prop template satisfies extends "
    "augments implements this enum throws exception".split()
)


def references(reading: Reading) -> Iterator[Written]:
    """The triple-slash directives. They count only above the first statement."""
    for node in reading.tree.root.children:
        if node.type not in ("comment", "hash_bang_line"):
            return
        if not reading.tree.data.startswith(b"///", node.start_byte):
            continue
        span = reading.span_of(node)
        found = re.compile(_REFERENCE).match(reading.text, span.start, span.end)
        if found:
            form: Form = "reference" if found["kind"] == "path" else "import"
            yield _written(found, line_of(node), form)


def deno_types(reading: Reading) -> Iterator[Written]:
    """The declaration files that Deno's `// @ts-types="m"` names."""
    tree = reading.tree
    if b"-types" not in tree.data:
        return
    for word in re.finditer(rb"@(?:deno|ts|ts-self)-types", tree.data):
        node = tree.root.descendant_for_byte_range(word.start(), word.end())
        # The word must start the comment, so that a long one is not read again for each.
        if node and node.type == "comment" and word.start() - node.start_byte <= len("/** "):
            span = reading.span_of(node)
            found = re.compile(_DENO_TYPES).match(reading.text, span.start, span.end)
            if found:
                yield _written(found, line_of(node), "import")


def type_imports(reading: Reading, comment: Node) -> Iterator[Written]:
    """Those in a JSDoc comment, or in one that holds Flow's types."""
    text = reading.text
    start, end = reading.span_of(comment)
    if text.startswith("/**", start):
        matches = _in_jsdoc(text, start, end)
    elif text.startswith(("/*::", "/*flow-include"), start):
        matches = re.compile(_FLOW_IMPORT).finditer(text, start, end)
    else:
        return
    line = line_of(comment)
    for found in matches:
        line += text.count("\n", start, found.start())
        start = found.start()
        yield _written(found, line, "import")


def _in_jsdoc(text: str, position: int, end: int) -> Iterator[re.Match[str]]:
    """Only a tag's type counts, and not its description or an example."""
    while True:
        tag = re.compile(_TAG_OR_CODE).search(text, position, end)
        if tag is None:
            return
        position = tag.end()
        if tag["tag"] == "import":
            found = re.compile(_IMPORT_TAG).match(text, tag.start(), end)
            if found:
                yield found
        elif tag["tag"] in _TAGS_WITH_TYPE:
            position = _end_of_type(text, tag, end)
            yield from re.compile(_IMPORT_TYPE).finditer(text, tag.end(), position)


def _end_of_type(text: str, tag: re.Match[str], end: int) -> int:
    """Where the type after a tag ends."""
    start = tag.end()
    if not text.startswith("{", start):
        line_end = text.find("\n", start, end)
        if tag["tag"] not in ("type", "this", "enum"):  # which alone may do without braces
            return start
        return end if line_end == -1 else line_end
    depth = 0
    for brace in re.compile("[{}]").finditer(text, start, end):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.end()
    return end


def _written(found: re.Match[str], line: int, form: Form) -> Written:
    span = Span(*found.span("name"))
    return WrittenImport(line, found["name"], span, form, type_only=True)

"""A closer look at a TypeScript or JavaScript file."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import MakesInspector, Span
from archline.checker.languages.inspector import Inspector
from archline.checker.languages.support.lines import Lines
from archline.checker.languages.support.syntax_trees import text_of
from archline.checker.languages.typescript.forms import Detail, Written
from archline.checker.languages.typescript.literals import (
    WRAPPERS,
    arguments_of,
    field_text,
    properties_of,
    string_of,
)
from archline.checker.languages.typescript.reading.clauses import names_in
from archline.checker.languages.typescript.reading.components import (
    COMPONENT_SUFFIXES,
    Component,
    read_component,
)
from archline.checker.languages.typescript.reading.lexer import match_import
from archline.checker.languages.typescript.reading.parsing import Reading, best_reading
from archline.checker.languages.typescript.reading.scopes import FUNCTIONS

if TYPE_CHECKING:
    from tree_sitter import Node

_KEYWORD = re.compile(r"\b(?:import|export)\b")
# The nearest before a name is its own, but for those in comments. A minified line has thousands.
_MOST_KEYWORDS = 50
_STATEMENTS = ("import_statement", "export_statement")
_CALLS = ("call_expression", "new_expression")
# What may lie between a call and the statement that does no more than keep its value.
_KEEPERS = frozenset(
    "await_expression member_expression variable_declarator lexical_declaration "
    "variable_declaration assignment_expression expression_statement".split()
).union(WRAPPERS)


class TypeScriptInspector(Inspector[Detail]):
    def __init__(self, text: str, suffix: str) -> None:
        super().__init__(cr_to_lf(text), suffix)
        self._lines = Lines(self.text)
        # The place that was last asked for, in both units.
        self._last_offset = 0
        self._last_byte = 0

    def comments(self) -> Sequence[Span]:
        comments = []
        for node in self._reading.tree.comments():
            holder = node.parent
            if holder and holder.type == "jsx_expression" and holder.named_child_count == 1:
                span = self._reading.span_of(holder)  # the braces of `{/* … */}` are no code
                if self.text.startswith("{/*", span.start) and text_of(holder).endswith("*/}"):
                    comments.append(span)
                    continue
            comments.append(self._reading.span_of(node))
        if self._component:
            comments += self._component.comments
        return sorted(comments)

    def statement(self, written: Written) -> Span:
        """For a call, with the declaration or the assignment that keeps its value."""
        for node in self._nodes_around(written):
            if node.type in _STATEMENTS:
                return self._reading.span_of(node)
            if node.type == "array" and not isinstance(written.detail, list):
                return self._reading.span_of(node)  # AMD's list, without the factory after it
            if node.type in _CALLS:
                return self._reading.span_of(_with_keepers(node))
            if node.type == "comment":
                break
        return written.span

    def is_deferred(self, written: Written) -> bool:
        found = self._match(written)
        if found and "clause" in found.re.groupindex:
            return False  # a statement, which spares most files the parsing
        if found and not written.type_only:
            return True  # `import()`, also in markup
        nodes = list(self._nodes_around(written))
        if any(node.type in FUNCTIONS for node in nodes):
            return True
        call = next((node for node in nodes if node.type == "call_expression"), None)
        return call is not None and not written.type_only and _loads_later(call)

    def names(self, written: Written) -> Sequence[str]:
        found = self._match(written)
        if found is None:
            return []
        return names_in(found.groupdict().get("clause") or "")

    def _match(self, written: Written) -> re.Match[str] | None:
        """The `import` or `export` that has the name, as the lexer sees it."""
        start = self._lines.start_of(written.line)
        last = bisect_left(self._keywords, written.span.start)
        first = max(bisect_left(self._keywords, start), last - _MOST_KEYWORDS)
        for at in reversed(range(first, last)):
            found = match_import(self.text, self._keywords[at])
            if found and found.start("literal") + 1 == written.span.start:
                return found
            if found and found.end() < written.span.start:
                break
        return None

    @cached_property
    def _keywords(self) -> list[int]:
        return [found.start() for found in _KEYWORD.finditer(self.text)]

    @cached_property
    def _component(self) -> Component | None:
        if self.suffix not in COMPONENT_SUFFIXES:
            return None
        return read_component(self.text, self.suffix)

    @cached_property
    def _reading(self) -> Reading:
        if self._component:
            return best_reading(self._component.code, self._component.read_as)
        return best_reading(self.text, self.suffix)

    def _nodes_around(self, written: Written) -> Iterator[Node]:
        """The nodes that hold an import's name, from the innermost. Markup has only the root."""
        source = self._reading.source
        offsets = range(len(source.text))
        byte = self._byte_at(bisect_left(offsets, written.span.start, key=source.original_offset))
        node = self._reading.tree.root.descendant_for_byte_range(byte, byte + 1)
        while node:
            yield node
            node = node.parent

    def _byte_at(self, offset: int) -> int:
        """Where the syntax tree has a character. Only the text since the last one is counted."""
        text = self._reading.source.text
        if offset >= self._last_offset:
            self._last_byte += len(text[self._last_offset : offset].encode())
        else:
            self._last_byte -= len(text[offset : self._last_offset].encode())
        self._last_offset = offset
        return self._last_byte


def _with_keepers(call: Node) -> Node:
    node = call
    while node.parent and node.parent.type in _KEEPERS:
        if node.type == "variable_declarator" and _has_other_declarators(node.parent):
            break
        node = node.parent
    return node


def _has_other_declarators(declaration: Node) -> bool:
    """It stops at the second, as a bundle may declare thousands at once."""
    count = 0
    for position in range(declaration.named_child_count):
        child = declaration.named_child(position)
        if child and child.type == "variable_declarator":
            count += 1
        if count > 1:
            return True
    return False


def _loads_later(call: Node) -> bool:
    """Whether a call gives a promise of what it imports, or functions that give one."""
    function = "".join(field_text(call, "function").split()).removeprefix("await")
    arguments = arguments_of(call)
    options = {}
    if len(arguments) > 1 and arguments[1].type == "object":
        options = properties_of(arguments[1])
    if function == "import.meta.glob":
        return "eager" not in options or text_of(options["eager"]) in ("false", "!1")
    mode = options.get("mode")
    if function.endswith(".context") and len(arguments) > 3:
        mode = arguments[3]
    if function.endswith((".context", ".webpackContext")):
        return mode is not None and string_of(mode) in ("lazy", "lazy-once")
    return function == "import"


INSPECTOR: MakesInspector = TypeScriptInspector

"""The modules and files that a Perl file loads, and the packages that it uses and declares."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from archline.checker.languages.api import ParsedFile, Span, WrittenImport
from archline.checker.languages.perl.lookalikes import is_other_kind_of_test, other_language
from archline.checker.languages.perl.names import ONLY_USES, Reference, used_in
from archline.checker.languages.perl.statements import Statements
from archline.checker.languages.perl.syntax import damage_in, parsed
from archline.checker.languages.support.loading.loads import Load, Regions, distinct
from archline.checker.languages.support.syntax_trees import line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_QUERY = """
    [(use_statement) (require_expression) (eval_expression) (class_statement)] @statement
    ((_ function: (function) @function) @call)
    (assignment_expression left: [(array) (variable_declaration variable: (array))]) @statement
    (eval_expression (block) @guarded)
    (try_statement try_block: (_) @guarded)
    [(subroutine_declaration_statement) (anonymous_subroutine_expression)
     (method_declaration_statement) (anonymous_method_expression)] @sub
    [(package_statement name: (_) @package) (class_statement name: (_) @package)]
    (method_call_expression invocant: [(bareword) (string_literal)] @class)
    ((method) @function (#match? @function "::"))
    (subroutine_declaration_statement name: (_) @defined)
    (bareword) @bareword
    ((varname) @variable (#match? @variable "::"))
"""
_BEFORE_A_KEY = re.compile(rb"[\w>]\{")
_AFTER_A_KEY = re.compile(rb"\s*+=>")


class Declaration(NamedTuple):
    kind: Literal["package", "root"]  # a root is a folder that the file puts on the search path
    value: str


def parse(text: str, suffix: str) -> ParsedFile[Load, Declaration]:
    fault = other_language(text, suffix)
    if fault or is_other_kind_of_test(text, suffix):
        return ParsedFile(fault=fault)
    return _Reader(text, suffix).read()


class _Reader:
    def __init__(self, text: str, suffix: str) -> None:
        self._text = text
        self._tree = parsed(text)
        self._statements = Statements(self._tree, is_program=suffix != ".pm")
        self._nodes: dict[str, list[Node]] = {}  # by the name of their capture
        for match in self._tree.matches(_QUERY):
            for capture, node in match.items():
                self._nodes.setdefault(capture, []).append(node)
        self._subs = Regions(Span(*node.byte_range) for node in self._captured("sub"))
        self._guarded = Regions(Span(*node.byte_range) for node in self._captured("guarded"))

    def read(self) -> ParsedFile[Load, Declaration]:
        statements = [*self._captured("statement"), *self._captured("call")]
        statements.sort(key=lambda node: node.start_byte)
        references: list[Reference] = []
        for statement in statements:
            references += self._statements.references_in(statement)
        taken = [reference.word.node for reference in references] + self._captured("defined")
        references += self._uses({node.start_byte for node in taken})
        references.sort(key=lambda reference: reference.word.node.start_byte)

        declarations = [Declaration("package", text_of(name)) for name in self._captured("package")]
        declarations += [Declaration("root", root) for root in self._statements.roots]
        fault = damage_in(self._tree, {statement.start_byte for statement in statements})
        return ParsedFile(distinct(self._written(references)), declarations, fault)

    def _captured(self, capture: str) -> list[Node]:
        return self._nodes.get(capture, [])

    def _uses(self, taken: set[int]) -> Iterator[Reference]:
        """`taken` has the places of the names that are known to be something else."""
        for role in ("class", "function", "variable", "bareword"):
            for node in self._captured(role):
                if role == "bareword" and self._is_key(node):
                    continue
                if node.start_byte not in taken:
                    taken.add(node.start_byte)
                    yield from used_in(node, role)

    def _is_key(self, word: Node) -> bool:
        """In `A::B => 1` and `$seen{A::B}`, the name is only a string."""
        data = self._tree.data
        if data.startswith(b"}", word.end_byte):
            return _BEFORE_A_KEY.match(data, max(word.start_byte - 2, 0)) is not None
        return _AFTER_A_KEY.match(data, word.end_byte) is not None

    def _written(self, references: list[Reference]) -> Iterator[WrittenImport[Load]]:
        for word, kind, value, statement, is_optional in references:
            is_optional = is_optional or statement.start_byte in self._guarded
            # A `use` runs while the file is compiled, wherever it stands.
            is_deferred = statement.type != "use_statement" and statement.start_byte in self._subs
            is_deferred = is_deferred and kind not in ONLY_USES
            start = self._tree.span(word.node, word.node).start + word.offset
            name = self._text[start : start + len(word.text)]
            span = Span(start, start + len(name))
            load = Load(kind, value, is_deferred, is_optional)
            yield WrittenImport(line_of(statement), name, span, load)

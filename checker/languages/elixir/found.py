"""Gathering what an Elixir file names: one import for each name and scope."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.beam.modules import Declaration
from archline.checker.languages.elixir.references import Kind, Reference
from archline.checker.languages.elixir.scopes import Alias, Name, Scopes
from archline.checker.languages.support.lines import Lines
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of

if TYPE_CHECKING:
    from tree_sitter import Node

_Written = WrittenImport[Reference]
_BY_WEIGHT = ("alias", "value in type", "type", "value", "module")


class Found:
    def __init__(self, text: str, tree: SyntaxTree) -> None:
        self.text = text
        self.tree = tree
        self.scopes = Scopes(len(tree.data))
        self.declarations: list[Declaration] = []
        self._taken: set[int] = set()  # the first bytes of names that have been dealt with
        self._imports: list[_Written] = []
        self._seen: set[Reference] = set()
        self._aliases: dict[Alias, _Written] = {}

    def imports(self) -> list[_Written]:
        """An alias that only serves other names or other files is no link to its own module."""
        imports = list(self._imports)
        for alias, written in self._aliases.items():
            if written.detail.kind != "alias" or not alias.serves_others:
                imports.append(written)
        return sorted(imports, key=lambda written: written.span)

    def declare(self, kind: str, name: str, *values: str) -> None:
        self.declarations.append(Declaration(kind, name, list(values)))

    def take(self, node: Node) -> bool:
        """Note that a name is dealt with, and return whether it was still to be."""
        is_new = node.start_byte not in self._taken
        self._taken.add(node.start_byte)
        right = node.child_by_field_name("right")
        if right and node.type == "dot":
            self._taken.add(right.start_byte)
        return is_new

    def add_node(self, node: Node, kind: Kind, statement: Node | None = None) -> None:
        if self.take(node):
            name = self.scopes.name_of(node)
            if name and self._is_news(name, kind):
                self.add(Reference(kind, name.module, name.last_use), node, statement)

    def add_in_template(self, span: Span, kind: Kind, offset: int) -> None:
        """`offset` is the first byte of the template."""
        name = self.scopes.expand(self.text[span.start : span.end], offset)
        if name and self._is_news(name, kind):
            detail = Reference(kind, name.module, name.last_use)
            self._seen.add(detail)
            self._imports.append(self._written(self._lines.line_at(span.start), span, detail))

    def add(self, reference: Reference, node: Node, statement: Node | None = None) -> _Written:
        self._seen.add(reference)
        span = self.tree.span(node, node)
        self._imports.append(self._written(line_of(statement or node), span, reference))
        return self._imports[-1]

    def add_alias(self, alias: Alias, node: Node, statement: Node) -> None:
        reference = Reference("alias", alias.module, alias.last_use)
        span = self.tree.span(node, node)
        self._aliases[alias] = self._written(line_of(statement), span, reference)

    def _is_news(self, name: Name, kind: Kind) -> bool:
        """A use of an alias is cited at the alias, which learns from it what it stands for."""
        if name.alias in self._aliases and kind != "optional":
            written = self._aliases[name.alias]
            if _BY_WEIGHT.index(kind) > _BY_WEIGHT.index(written.detail.kind):
                detail = written.detail._replace(kind=kind)
                self._aliases[name.alias] = self._written(written.line, written.span, detail)
            return False
        return Reference(kind, name.module, name.last_use) not in self._seen

    def _written(self, line: int, span: Span, reference: Reference) -> _Written:
        name = self.text[span.start : span.end]
        type_only = reference.kind in ("type", "value in type")
        return WrittenImport(line, name, span, reference, type_only=type_only)

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.text)

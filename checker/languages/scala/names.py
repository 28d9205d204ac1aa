"""The names that a Scala file imports, declares and uses."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from archline.checker.languages.api import ParsedFile, Span, WrittenImport
from archline.checker.languages.jvm.kinds import OF_OBJECT
from archline.checker.languages.jvm.scala_lexer import LEXER
from archline.checker.languages.jvm.spelling import loaded_classes, plain_name
from archline.checker.languages.scala import nodes
from archline.checker.languages.scala.damage import damage_in
from archline.checker.languages.scala.declarations import PACKAGE, Declarations, with_bases
from archline.checker.languages.scala.imports import Selector, selectors_of
from archline.checker.languages.scala.usage import Form, Usage
from archline.checker.languages.scala.uses import Uses
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.names.declared_names import Declaration
from archline.checker.languages.support.names.dotted_names import (
    WORDS,
    DottedName,
    dotted_names,
    qualified,
)
from archline.checker.languages.support.names.name_limits import MOST_WORDS, NameLimits
from archline.checker.languages.support.names.scopes import Scope
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_STATEMENT = "statement"  # the kind of a scope whose names have been read already
_NO_USES = ("access_qualifier", "package_identifier", "package_object", "end_marker")
_KEYWORDS = ("this", "super", "_", "???")
_USING_FILES = re.compile(r"//>[ ]++using[ ]++files?[ ]")
_SCRIPT = re.compile(r'[^\s",]+\.(?:scala|sc|java)\b')


def parse(text: str, suffix: str) -> ParsedFile[Usage, Declaration]:
    """The first declaration is always the package that the file starts with, which may be ""."""
    masked = LEXER.mask(text)
    tree = SyntaxTree(text, "tree_sitter_scala")
    reader = _Reader(tree)
    limits = NameLimits()
    imports = reader.read(limits)
    declarations = reader.declarations.all()
    fault = limits.fault or damage_in(masked, tree, imports, declarations)
    imports += [masked.written(span, Usage("string")) for span in loaded_classes(masked)]
    imports += [masked.written(span, Usage("script")) for span in _files_used(masked)]
    return ParsedFile(imports, declarations, fault)


def _files_used(masked: MaskedText) -> list[Span]:
    """The paths in Scala CLI's `//> using file a.scala`."""
    paths = []
    for start, end in masked.comments:
        directive = _USING_FILES.match(masked.source, start)
        if directive:
            words = re.compile(r'[^\s",]++').finditer(masked.source, directive.end(), end)
            paths += [Span(*word.span()) for word in words if _SCRIPT.fullmatch(word[0])]
    return paths


class _Reader:
    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self.declarations = Declarations()
        self._uses = Uses(tree)

    def read(self, limits: NameLimits) -> list[WrittenImport[Usage]]:
        openers = self.declarations.openers()
        openers["import_declaration"] = self._open_import
        openers["export_declaration"] = self._open_import
        openers["package_clause"] = self._open_package
        openers["package_object"] = self._open_package
        words = WORDS | {"operator_identifier"}
        names = dotted_names(self._tree.root, self.declarations.file, openers, words)
        for name in limits.within(names):
            if name.scope.kind == _STATEMENT or name.holder in _NO_USES:
                continue
            is_whole = all(name.words)  # the grammar mends an error with an empty word
            if is_whole and not self.declarations.read(name):
                self._read_use(name)
        return self._uses.written()

    def _open_package(self, node: Node, parent: Node, outer: Scope) -> Scope:
        """A clause with no body holds for the rest of the scope that it stands in."""
        name = node.child_by_field_name("name")
        if name is None:
            return outer
        around = outer.place.namespace
        package = qualified(around, plain_name(text_of(name)))
        scope = outer
        if node.type == "package_object":
            bases = nodes.bases_of(node)
            self.declarations.add_package_object(package, bases)
            scope = with_bases(PACKAGE, outer, "", bases)
        elif node.child_by_field_name("body"):
            scope = Scope(PACKAGE, outer)
        scope.place = scope.place._replace(namespace=package)
        written = self._written(node, [name], Usage("package", around))
        self._uses.add_statement(written, scope, node.start_byte)
        return scope

    def _open_import(self, node: Node, parent: Node, outer: Scope) -> Scope:
        for selector in selectors_of(node):
            prefix = ".".join(map(text_of, selector.prefix))
            usage = Usage(selector.form, prefix, words=selector.words)
            written = self._written(node, selector.written, usage)
            if max(len(selector.prefix), len(selector.written)) > MOST_WORDS:
                continue  # `read` comes to it next, and reports it
            self._uses.add_statement(written, outer, node.start_byte, selector.gives)
            if node.type == "export_declaration":
                self._export(selector, outer)
        return Scope(_STATEMENT, outer)

    def _export(self, selector: Selector, scope: Scope) -> None:
        words = selector.prefix + selector.written
        if selector.gives:
            self.declarations.add_export(selector.gives, scope)
        elif scope.kind == PACKAGE and len(words) > 1:
            self.declarations.add_package_object(
                scope.place.namespace, [text_of(words[-2]) + OF_OBJECT]
            )

    def _read_use(self, name: DottedName) -> None:
        if name.before == "#" or name.field == "interpolator" or _names_an_argument(name):
            return
        is_operator = name.field == "operator" and name.holder == "infix_expression"
        if is_operator or name.before == "." or name.words[0] in _KEYWORDS:
            self._read_members(name, 0)
            return
        is_type = name.nodes[0].type == "type_identifier" or name.holder == "infix_type"
        form: Form = "expression"
        if is_type and len(name.words) == 1 and name.holder != "case_class_pattern":
            form = "type"
        if name.words[0][0].isupper():  # by custom, no package starts so
            self._uses.add_name(name.words[0], name.nodes[:1], form, name.scope)
        else:
            self._uses.add_name(".".join(name.words), name.nodes, form, name.scope)
        if len(name.words) > 1:
            self._read_members(name, 1)

    def _read_members(self, name: DottedName, first: int) -> None:
        for position in range(first, len(name.words)):
            word = name.words[position]
            is_common_operator = len(word) < 3 and not word.isalnum()
            if word[0].isupper() or word in _KEYWORDS or is_common_operator:
                continue
            receiver = ""
            before = name.words[position - 1]
            if position and before[0].isupper():
                receiver = before + OF_OBJECT
            elif position == 1:
                variable = name.scope.variable(before, name.nodes[0].start_byte)
                receiver = variable.type_name if variable else ""
            self._uses.add_name(word, [name.nodes[position]], "member", name.scope, receiver)

    def _written(self, statement: Node, words: list[Node], usage: Usage) -> WrittenImport[Usage]:
        name = "".join(".".join(map(text_of, words)).split())
        return WrittenImport(line_of(statement), name, self._tree.span(words[0], words[-1]), usage)


def _names_an_argument(name: DottedName) -> bool:
    is_assigned = name.holder == "assignment_expression" and name.field == "left"
    return is_assigned and name.ancestor(1).type == "arguments"

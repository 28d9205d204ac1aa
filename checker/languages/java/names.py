"""The names that a Java file imports, declares and uses."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from archline.checker.languages.api import ParsedFile, WrittenImport
from archline.checker.languages.support.declared_names import NAMESPACE, TYPE, Declaration
from archline.checker.languages.support.dotted_names import (
    Word,
    dotted_names,
    first_word,
    qualified,
)
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

# A name "in code" is used outside any import. Only its first use is listed.
Form = Literal["import", "in code"]

_TYPES = (
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
)
_VARIABLES = ("variable_declarator", "formal_parameter", "enum_constant")


def parse(text: str, suffix: str) -> ParsedFile[Form, Declaration]:
    """The first declaration is always the file's package, which may be ""."""
    return _Reader(SyntaxTree(text, "tree_sitter_java")).read()


class _Reader:
    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._package = ""
        self._imports: list[WrittenImport[Form]] = []
        self._top_level_types: list[str] = []
        self._known_types: set[str] = set()  # declared in this file, or imported by name
        self._variables: set[str] = set()
        self._first_uses: dict[str, list[Word]] = {}

    def read(self) -> ParsedFile[Form, Declaration]:
        for statement in self._tree.root.children:
            self._read_statement(statement)
        declarations = [Declaration(NAMESPACE, self._package)]
        for name in self._top_level_types:
            declarations.append(Declaration(TYPE, qualified(self._package, name)))
        return ParsedFile(self._imports + self._names_in_code(), declarations, self._tree.fault())

    def _read_statement(self, statement: Node) -> None:
        names = list(dotted_names(statement))
        if statement.type == "import_declaration":
            if len(names) == 1:  # `import module a.b` names no file
                self._read_import(statement, names[0])
            return
        if statement.type == "package_declaration" and names:
            self._package = _spelling(names.pop())  # annotations come before it
        for words in names:
            self._read_name(statement, words)

    def _read_import(self, statement: Node, words: list[Word]) -> None:
        name = _spelling(words)
        last = words[-1].node
        asterisks = [child for child in statement.children if child.type == "asterisk"]
        if asterisks:
            name += ".*"
            last = asterisks[0]
        else:
            self._known_types.add(text_of(last))
        span = self._tree.span(words[0].node, last)
        self._imports.append(WrittenImport(line_of(statement), name, span, "import"))

    def _read_name(self, statement: Node, words: list[Word]) -> None:
        first = words[0]
        holder = first.parent.type
        if holder == "type_parameter" or (holder in _TYPES and first.field == "name"):
            self._known_types.add(_spelling(words))
            if first.parent == statement:
                self._top_level_types.append(_spelling(words))
        elif holder in _VARIABLES and first.field == "name":
            self._variables.add(_spelling(words))
        elif _may_name_a_type(words):
            self._first_uses.setdefault(_spelling(words), words)

    def _names_in_code(self) -> list[WrittenImport[Form]]:
        """The names that may lead to another file with no import of their own."""
        names: list[WrittenImport[Form]] = []
        for name, words in self._first_uses.items():
            head = first_word(name)
            if head in self._known_types:
                continue
            # A variable `post` in one method does not hide `post.rates.Stamp` from the others.
            if head in self._variables and len(words) <= 2:
                continue
            span = self._tree.span(words[0].node, words[-1].node)
            names.append(WrittenImport(line_of(words[0].node), name, span, "in code"))
        return names


def _spelling(words: list[Word]) -> str:
    return ".".join([text_of(word.node) for word in words])


def _may_name_a_type(words: list[Word]) -> bool:
    first = words[0]
    if first.before == ".":
        return False  # a member of what an expression gives
    if len(words) > 1 or first.node.type == "type_identifier" or first.before == "@":
        return True
    return first.parent.type == "method_reference" and first.before != "::"

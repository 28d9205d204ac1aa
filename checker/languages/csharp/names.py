"""The names that a C# file imports, declares and uses.

A symbol is a name as it is looked up. A generic type's is spelled as in .NET metadata, with a
backtick and the number of its parameters. That of a method, which may be an extension, starts with
a dot.
"""

from typing import TYPE_CHECKING, Literal, NamedTuple

from archline.checker.languages.api import ParsedFile, Span, WrittenImport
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

# More kinds of declaration.
PARTIAL_TYPE = "partial"
EXTENSION_METHOD = "extension"

ROOTED = "global::"  # starts a symbol that no namespace around it affects

_TYPES = frozenset(
    """class_declaration struct_declaration interface_declaration enum_declaration
    record_declaration delegate_declaration""".split()
)
_VALUES = frozenset("variable_declarator parameter property_declaration event_declaration".split())
_HOLDS_TYPES = frozenset(
    """base_list type_argument_list attribute generic_name as_expression is_expression
    constant_pattern explicit_interface_specifier primary_constructor_base_type
    alias_qualified_name""".split()
)
_NAMESPACES_AND_USINGS = """
(namespace_declaration name: (_)) @statement
(file_scoped_namespace_declaration name: (_)) @statement
(using_directive) @statement
"""


class Usage(NamedTuple):
    """How a name is used. Of a name "in code", only the first use in a namespace is listed."""

    form: Literal["using", "global using", "in code"]
    symbol: str
    namespace: str  # the one that it is written in
    alias: str = ""  # that a `using` gives it


class _Name(NamedTuple):
    """A dotted name in the text, such as `global::A.B`."""

    words: list[Word]
    qualifier: Word | None  # what stands before `::`
    symbol: str


class _OpenNamespace(NamedTuple):
    name: str
    end_byte: int


class _Use(NamedTuple):
    symbol: str
    namespace: str
    is_in_expression: bool


def parse(text: str, suffix: str) -> ParsedFile[Usage, Declaration]:
    return _Reader(SyntaxTree(text, "tree_sitter_c_sharp")).read()


class _Reader:
    """Goes through a file's dotted names once, in the order of the text."""

    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._usings: list[WrittenImport[Usage]] = []
        self._declarations: list[Declaration] = []
        self._first_uses: dict[_Use, _Name] = {}
        self._own_types: set[str] = set()  # those that no other file can name
        self._values: set[str] = set()

        self._past_the_end = tree.root.end_byte + 1
        self._namespaces = [_OpenNamespace("", self._past_the_end)]
        self._type_end_byte = 0  # of the last top-level type
        self._alias = ""  # of the `using` that is being read
        # The namespaces and `using`s that are still to come, with the next one last.
        self._ahead = [match["statement"] for match in tree.matches(_NAMESPACES_AND_USINGS)]
        self._ahead.sort(key=lambda node: node.start_byte, reverse=True)

    def read(self) -> ParsedFile[Usage, Declaration]:
        qualifier = None
        for words in dotted_names(self._tree.root):
            first = words[0]
            start_byte = first.node.start_byte
            while len(self._namespaces) > 1 and self._namespaces[-1].end_byte <= start_byte:
                self._namespaces.pop()
            if first.field == "alias" and first.parent.type == "alias_qualified_name":
                qualifier = first
                continue
            name = _name(words, qualifier if first.before == "::" else None)
            if self._has_reached_statement(start_byte) and self._read_statement(name):
                continue
            if first.field == "name" and self._read_declaration(name):
                continue
            self._read_use(name)
        imports = self._usings + self._names_in_code()
        return ParsedFile(imports, list(dict.fromkeys(self._declarations)), self._tree.fault())

    @property
    def _namespace(self) -> str:
        return self._namespaces[-1].name

    def _has_reached_statement(self, byte: int) -> bool:
        return bool(self._ahead) and self._ahead[-1].start_byte <= byte

    def _read_statement(self, name: _Name) -> bool:
        """Whether the name belongs to the namespace or the `using` that has just started."""
        first = name.words[0]
        start_byte = first.node.start_byte
        statement = self._ahead.pop()
        while self._has_reached_statement(start_byte):  # so that one was like `using N = int[];`
            statement = self._ahead.pop()
            self._alias = ""

        if first.parent.type == "using_directive" and first.field == "name":
            self._alias = name.symbol
            self._ahead.append(statement)  # what the alias stands for is still to come
            return True
        if statement.type != "using_directive":
            self._open_namespace(statement, name)
            return True
        is_inside = start_byte < statement.end_byte
        if is_inside:
            self._add_using(statement, name)
        self._alias = ""
        return is_inside

    def _open_namespace(self, statement: "Node", name: _Name) -> None:
        end_byte = statement.end_byte
        if statement.type == "file_scoped_namespace_declaration":
            end_byte = self._past_the_end
        self._namespaces.append(_OpenNamespace(qualified(self._namespace, name.symbol), end_byte))
        self._declarations.append(Declaration(NAMESPACE, self._namespace))

    def _add_using(self, statement: "Node", name: _Name) -> None:
        is_global = statement.children[0].type == "global"
        usage = Usage(
            form="global using" if is_global else "using",
            symbol=name.symbol,
            namespace=self._namespace,
            alias=self._alias,
        )
        written, span = self._as_written(name)
        self._usings.append(WrittenImport(line_of(statement), written, span, usage))

    def _read_declaration(self, name: _Name) -> bool:
        """Whether the name is that of something which is declared here."""
        holder = name.words[0].parent
        if holder.type in _TYPES:
            self._declare_type(holder, name)
        elif holder.type == "type_parameter":
            self._own_types.add(name.symbol)
        elif holder.type in _VALUES:
            self._values.add(name.symbol)
        elif holder.type == "method_declaration":
            if _is_extension(holder):
                self._declare(EXTENSION_METHOD, _without_arity(name.symbol))
        else:
            return False
        return True

    def _declare_type(self, declaration: "Node", name: _Name) -> None:
        modifiers = _modifiers(declaration)
        is_nested = name.words[0].node.start_byte < self._type_end_byte
        if is_nested or "file" in modifiers:
            self._own_types.add(name.symbol)
        else:
            self._declare(TYPE, name.symbol)
            if "partial" in modifiers:
                self._declare(PARTIAL_TYPE, name.symbol)
        self._type_end_byte = max(self._type_end_byte, declaration.end_byte)

    def _declare(self, kind: str, symbol: str) -> None:
        self._declarations.append(Declaration(kind, qualified(self._namespace, symbol)))

    def _read_use(self, name: _Name) -> None:
        for symbol in _symbols_it_may_mean(name):
            is_in_expression = name.words[0].parent.type == "member_access_expression"
            self._first_uses.setdefault(_Use(symbol, self._namespace, is_in_expression), name)

    def _names_in_code(self) -> list[WrittenImport[Usage]]:
        """The names that may lead to another file."""
        names = []
        for use, name in self._first_uses.items():
            head = first_word(use.symbol)
            if head in self._own_types or (use.is_in_expression and head in self._values):
                continue
            line = line_of(name.words[0].node)
            if use.symbol.startswith("."):
                name = _name(
                    name.words[-1:], qualifier=None
                )  # the method, less what it is called on
            written, span = self._as_written(name)
            usage = Usage("in code", use.symbol, use.namespace)
            names.append(WrittenImport(line, written, span, usage))
        return names

    def _as_written(self, name: _Name) -> tuple[str, Span]:
        text = ".".join([text_of(word.node) for word in name.words])
        first = name.words[0]
        if name.qualifier:
            text = f"{text_of(name.qualifier.node)}::{text}"
            first = name.qualifier
        return text, self._tree.span(first.node, name.words[-1].node)


def _name(words: list[Word], qualifier: Word | None) -> _Name:
    symbol = ".".join(map(_symbol_of, words))
    if qualifier and _symbol_of(qualifier) == "global":
        symbol = ROOTED + symbol
    elif qualifier:
        symbol = qualified(_symbol_of(qualifier), symbol)
    return _Name(words, qualifier, symbol)


def _symbol_of(word: Word) -> str:
    symbol = text_of(word.node).removeprefix("@")
    holder = word.parent.type
    if holder == "generic_name" or (word.field == "name" and holder in _TYPES):
        after = word.node.next_sibling
        if after and after.type in ("type_argument_list", "type_parameter_list"):
            commas = [child for child in after.children if child.type == ","]
            return f"{symbol}`{len(commas) + 1}"
    return symbol


def _without_arity(symbol: str) -> str:
    return symbol.partition("`")[0]


def _modifiers(node: "Node") -> list[str]:
    return [text_of(child) for child in node.children if child.type == "modifier"]


def _is_extension(method: "Node") -> bool:
    parameters = method.child_by_field_name("parameters")
    if parameters is None:
        return False
    return any("this" in _modifiers(parameter) for parameter in parameters.children)


def _symbols_it_may_mean(name: _Name) -> list[str]:
    """What a name in code may stand for: an extension method, a type, or an attribute's type."""
    symbols = []
    first = name.words[0]
    last = name.words[-1]
    if last.before == "." and _may_be_called(last):
        symbols.append("." + _without_arity(_symbol_of(last)))
    if first.before == ".":
        return symbols  # it is a member of what an expression gives
    is_dotted = len(name.words) > 1
    if is_dotted or first.field in ("type", "returns") or first.parent.type in _HOLDS_TYPES:
        symbols.append(name.symbol)
        holder = last.parent.parent if is_dotted else last.parent
        if holder and holder.type == "attribute":
            symbols.append(f"{name.symbol}Attribute")
    return symbols


def _may_be_called(word: Word) -> bool:
    if word.parent.type == "generic_name":
        return True
    after = word.parent.next_sibling
    return after is not None and after.type == "argument_list"

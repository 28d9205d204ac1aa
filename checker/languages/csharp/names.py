"""The names that a C# file imports and uses."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.api import ParsedFile, Span, WrittenImport
from archline.checker.languages.csharp.declarations import (
    DECLARING_FIELDS,
    METHODS,
    TYPES,
    Declarations,
)
from archline.checker.languages.csharp.extents import STATEMENTS, open_statement
from archline.checker.languages.csharp.forms import (
    IMPLYING,
    Form,
    arguments_of,
    form_of,
    implied_members,
    is_receiver,
    member_symbol,
    type_before_dot,
)
from archline.checker.languages.csharp.symbols import (
    ROOTED,
    STATIC,
    last_word_of_type,
    plain,
    symbol_of,
    with_attribute_suffix,
    without_arity,
)
from archline.checker.languages.support.names.declared_names import Declaration
from archline.checker.languages.support.names.dotted_names import (
    DottedName,
    dotted_names,
    first_word,
    open_block,
    open_braces,
)
from archline.checker.languages.support.names.name_limits import NameLimits
from archline.checker.languages.support.names.scopes import Place, Scope
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from archline.checker.languages.support.names.dotted_names import Opener

_BLOCKS = """do_statement constructor_declaration conversion_operator_declaration
    indexer_declaration lambda_expression anonymous_method_expression for_statement catch_clause
    foreach_statement using_statement fixed_statement while_statement switch_body query_expression
    switch_expression_arm arrow_expression_clause""".split()
_MEMBERS = ("method_declaration", "property_declaration", "event_declaration")
_DATA_MEMBERS = frozenset(
    "field_declaration event_field_declaration property_declaration event_declaration".split()
)
_PARAMETER_LISTS = ("parameter_list", "bracketed_parameter_list")
_TYPE_HEADERS = ("base_list", "type_parameter_constraints_clause")
_MEMBER_HOLDERS = ("member_access_expression", "member_binding_expression", "generic_name")
_TYPE_NAME = re.compile(r'"(\w++(?>\.\w++)++(?:`\d++)?)(?:[,+\[][^"]*+)?"')
USING_FORMS = ("using", "global using")


class Usage(NamedTuple):
    """How a name is used. Of the uses in code that are alike, only the first is listed.

    A member's symbol is `Name/2` for a call with two arguments, `Name/` where it may be a method
    that is not called, and `Name` where it can only be a property.
    """

    form: Form
    symbol: str
    namespace: str  # the one that it is written in
    heirs: str = ""  # the full names of the types around it that have bases or other parts
    alias: str = ""  # that a `using` gives it
    receiver: str = ""  # the last word of the type that a member is taken from, if that is known


# A use that a member which is declared further on may yet hide: the arguments of `_usage_of`.
_Use = tuple[Form, str, Scope, str, str]


def read_names(tree: SyntaxTree) -> ParsedFile[Usage, Declaration]:
    return _Reader(tree).read()


class _Reader:
    """Goes through a file's dotted names once, in the order of the text."""

    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._declarations = Declarations(tree)
        self._usings: list[WrittenImport[Usage]] = []
        self._first_uses: dict[_Use, tuple[DottedName, int]] = {}  # with the word's position
        self._loaded: list[WrittenImport[Usage]] = []
        self._created: DottedName | None = None  # the last name after a `new`
        self._extern_aliases = {"global"}
        self._qualifiers: dict[DottedName, DottedName] = {}  # what stands before a name's `::`
        self._using: Node | None = None  # the directive whose name is still to come
        self._alias = ""  # that it gives

    def read(self) -> ParsedFile[Usage, Declaration]:
        declarations = self._declarations
        openers: dict[str, Opener] = dict.fromkeys(_BLOCKS, open_block)
        openers |= dict.fromkeys(TYPES, declarations.open_type)
        openers |= dict.fromkeys(METHODS, declarations.open_method)
        openers["extension_declaration"] = declarations.open_extension_block
        openers |= dict.fromkeys(_DATA_MEMBERS, declarations.open_member)
        openers |= dict.fromkeys(_PARAMETER_LISTS, declarations.open_parameters)
        openers |= dict.fromkeys(STATEMENTS, open_statement)
        openers |= dict.fromkeys(["switch_section", *_TYPE_HEADERS], _open_part)
        openers["block"] = open_braces
        openers["namespace_declaration"] = _open_namespace
        openers["constant_pattern"] = _open_pattern
        openers["initializer_expression"] = self._open_initializer
        openers["operator_declaration"] = declarations.open_operator
        openers["using_directive"] = self._open_using

        previous = None
        limits = NameLimits()
        for name in limits.within(dotted_names(self._tree.root, Scope("file"), openers)):
            if name.before == "::" and previous:
                self._qualifiers[name] = previous
            if name.after == "::":
                pass
            elif name.before == "namespace":
                declarations.enter_namespace(symbol_of(name), name.scope)
            elif name.holder == "extern_alias_directive":
                self._extern_aliases.add(symbol_of(name))
            elif self._using and name.scope.kind == "using":
                self._read_using(self._using, name)
            elif name.field not in DECLARING_FIELDS or not declarations.read(name):
                self._read_use(name, previous)
            previous = name
        imports = self._usings + self._names_in_code() + self._loaded
        return ParsedFile(imports, declarations.all(), limits.fault or self._tree.fault())

    def _open_using(self, node: Node, parent: Node, outer: Scope) -> Scope:
        self._using = node
        self._alias = ""
        return Scope("using", outer)

    def _read_using(self, statement: Node, name: DottedName) -> None:
        if name.after == "=":
            self._alias = symbol_of(name)
        elif name.holder != "tuple_element" or name.field != "name":
            form: Form = "using"
            if statement.children[0].type == "global":
                form = "global using"
            usage = Usage(form, self._symbol(name), name.scope.place.namespace, alias=self._alias)
            self._usings.append(self._as_written(name, usage, line_of(statement)))
            self._using = None

    def _symbol(self, name: DottedName) -> str:
        if name.before != "::" or name not in self._qualifiers:
            return symbol_of(name)
        qualifier = symbol_of(self._qualifiers[name])
        if qualifier in self._extern_aliases:
            return ROOTED + symbol_of(name)
        return f"{qualifier}.{symbol_of(name)}"

    def _read_use(self, name: DottedName, previous: DottedName | None) -> None:
        if name.before == ".":
            if name.holder in _MEMBER_HOLDERS:
                self._read_members_of_value(name, previous)
            return
        form = form_of(name, previous)
        if form is None:
            return
        if form == "member":
            self._read_members(name, 0)
            return
        if name.before == "new":
            self._created = name
        elif name.after == "(" and name.words[-2:] == ["Type", "GetType"]:
            self._read_loaded_type(name.following)
        if form == "type" and len(name.words) > 1 and name.last_parent.type in _MEMBERS:
            name.words.pop()  # it is `IFace.Member`, which implements that member
            name.nodes.pop()
        scope = name.scope
        symbol = self._symbol(name)
        head = symbol.partition(".")[0]
        if form in ("type", "attribute"):
            if form == "attribute" and "InternalsVisibleTo" in symbol:
                self._declarations.add_friends()
            if not scope.has_type(head):
                self._add(name, form, symbol, _seen_by_types(scope))
            elif form == "attribute" and head == symbol:
                self._add(name, "type", with_attribute_suffix(symbol), scope)
            return

        variable = scope.variable(head, name.nodes[0].start_byte)
        if len(name.words) > 1 and variable:
            self._read_members(name, 1, variable.type_name)
        elif len(name.words) > 1:
            self._read_members(name, 1, taken_from=head)
        elif variable and variable.type_name and name.holder in IMPLYING:
            for member in implied_members(name, variable.type_name):
                self._add(name, "implied member", member, scope, variable.type_name)
        if variable or scope.has_type(head):
            return
        if form == "lone member":
            symbol = member_symbol(name, 0)
        elif name.after == "<" and arguments_of(name):
            symbol = without_arity(symbol)  # the type arguments are a method's
        self._add(name, form, symbol, scope)

    def _read_loaded_type(self, arguments: Node) -> None:
        """Takes the name in `Type.GetType("A.B, Assembly")`."""
        literal = next(iter(arguments.named_children), arguments)
        found = _TYPE_NAME.fullmatch(text_of(literal))
        if found:
            start = self._tree.span_inside_quotes(literal).start
            span = Span(start, start + len(found[1]))
            usage = Usage("type", ROOTED + found[1], "")
            self._loaded.append(WrittenImport(line_of(literal), found[1], span, usage))

    def _open_initializer(self, node: Node, parent: Node, outer: Scope) -> Scope:
        """`new Bag { 1, 2 }` calls `Add`."""
        if self._created and parent.type == "object_creation_expression" and node.named_child_count:
            first = node.named_child(0)
            if first and first.type != "assignment_expression":
                receiver = last_word_of_type(parent.child_by_field_name("type"))
                self._add(self._created, "implied member", "Add/", outer, receiver)
        return outer

    def _read_members_of_value(self, name: DottedName, previous: DottedName | None) -> None:
        """Takes a name that follows an expression and a dot."""
        if previous is None or not is_receiver(previous, name):
            self._read_members(name, 0, type_before_dot(name))
            return
        word = plain(previous.words[0])
        variable = previous.scope.variable(word, previous.nodes[0].start_byte)
        if variable:
            self._read_members(name, 0, variable.type_name)
        else:
            self._read_members(name, 0, taken_from=word)

    def _read_members(
        self, name: DottedName, start: int, receiver: str = "", taken_from: str = ""
    ) -> None:
        """Takes the words from `start` on. What is known of the receiver holds for the first."""
        for position in range(start, len(name.words)):
            symbol = member_symbol(name, position)
            key: _Use = ("member", symbol, name.scope.body, receiver, taken_from)
            self._first_uses.setdefault(key, (name, position))
            receiver = ""
            taken_from = ""

    def _add(
        self, name: DottedName, form: Form, symbol: str, scope: Scope, receiver: str = ""
    ) -> None:
        self._first_uses.setdefault((form, symbol, scope.body, receiver, ""), (name, 0))

    def _names_in_code(self) -> list[WrittenImport[Usage]]:
        """The names that may lead to another file."""
        names: dict[Usage, WrittenImport[Usage]] = {}
        for key, (name, position) in self._first_uses.items():
            usage = _usage_of(*key)
            if usage is None or usage in names:
                continue
            if usage.form == "member":
                node = name.nodes[position]
                span = self._tree.span(node, node)
                names[usage] = WrittenImport(line_of(node), name.words[position], span, usage)
            else:
                names[usage] = self._as_written(name, usage, line_of(name.nodes[0]))
        return list(names.values())

    def _as_written(self, name: DottedName, usage: Usage, line: int) -> WrittenImport[Usage]:
        text = ".".join(name.words)
        first = name.nodes[0]
        if name in self._qualifiers:
            text = f"{self._qualifiers[name].words[0]}::{text}"
            first = self._qualifiers[name].nodes[0]
        return WrittenImport(line, text, self._tree.span(first, name.nodes[-1]), usage)


def _open_namespace(node: Node, parent: Node, outer: Scope) -> Scope:
    return Scope("namespace", outer, Place(outer.place.namespace))


def _open_part(node: Node, parent: Node, outer: Scope) -> Scope:
    return Scope(node.type, outer)


def _seen_by_types(scope: Scope) -> Scope:
    """Where a type is sought. A type's bases and constraints do not see its members."""
    if scope.kind in _TYPE_HEADERS and scope.outer is scope.body:
        return scope.body.outer or scope
    return scope


def _open_pattern(node: Node, parent: Node, outer: Scope) -> Scope:
    """The grammar takes `Point(1, 2)` and `(A, B)` for constants, as it does a type by itself."""
    return Scope("pattern", outer)


def _usage_of(form: Form, symbol: str, body: Scope, receiver: str, taken_from: str) -> Usage | None:
    """What is left of a use once every member is known.

    `taken_from` is the word before a member, if that is no local variable: a field, or a type.
    """
    namespace, _, heirs = body.place
    if taken_from:
        member = body.member(taken_from)
        if member is None:
            return Usage(form, symbol, namespace, heirs, "", STATIC + taken_from)
        receiver = member.type_name
    if form in ("member", "implied member"):
        return Usage(form, symbol, namespace, "", "", receiver)
    head = first_word(symbol).partition("/")[0]
    if form == "attribute" and head == symbol:
        if body.has_member_type(with_attribute_suffix(symbol)):
            return None
        if body.has_member_type(head):  # it hides `Audit`, and not `AuditAttribute`
            return Usage("type", with_attribute_suffix(symbol), namespace, heirs)
    if body.has_member_type(head):
        return None
    if form in ("expression", "lone member") and body.member(head):
        return None
    return Usage(form, symbol, namespace, heirs)

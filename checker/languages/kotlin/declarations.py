"""What a Kotlin file declares: for other files to use, and for its own scopes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from archline.checker.languages.jvm.kinds import (
    ACTUAL,
    ALIAS,
    EXPECTED,
    FACADE,
    FUNCTION,
    INTERFACE,
    OVERRIDES,
    PROPERTY,
)
from archline.checker.languages.kotlin import nodes
from archline.checker.languages.support.names.declared_names import (
    INNER_TYPE,
    NAMESPACE,
    NOT_PUBLIC,
    TYPE,
    Declaration,
)
from archline.checker.languages.support.names.dotted_names import (
    DottedName,
    last_word,
    open_block,
    open_braces,
    qualified,
)
from archline.checker.languages.support.names.members import NESTED, PRIVATE
from archline.checker.languages.support.names.scopes import EVERYWHERE, Place, Scope, Variable

if TYPE_CHECKING:
    from tree_sitter import Node

    from archline.checker.languages.support.names.dotted_names import Opener

CALLED = "/"  # after the name of a function, among a scope's variables and a type's members
NO_FUNCTION = "?"  # the type of a variable of which only that much is known

_TYPES = ("class_declaration", "object_declaration", "object_literal", "enum_entry")
_CALLABLES = ("function_declaration", "property_declaration", "anonymous_function")
_BLOCKS = """for_statement catch_block when_expression secondary_constructor setter type_alias
    function_type do_while_statement""".split()
_VARIABLES = ("variable_declaration", "parameter", "class_parameter", "catch_block", "setter")
_HOLDERS = frozenset(
    [
        *_TYPES,
        *_VARIABLES,
        "function_declaration",
        "companion_object",
        "type_alias",
        "type_parameter",
    ]
)
_MARKS = {"expect": EXPECTED, "actual": ACTUAL}


class Declarations:
    """The members of a companion object count as those of its class."""

    def __init__(self, package: str) -> None:
        self.file = Scope("file", place=Place(package))
        self._package = package
        self._top_level: list[Declaration] = []
        self._types: list[tuple[Declaration, Scope]] = []
        self._members: dict[Scope, list[str]] = {}  # by the scope of a type that has a full name
        self._overrides: list[str] = []
        self._is_internal: dict[str, bool] = {}  # whether each overload of a name is

    def openers(self) -> dict[str, Opener]:
        openers: dict[str, Opener] = dict.fromkeys(_BLOCKS, open_block)
        openers |= dict.fromkeys(_TYPES, self._open_type)
        openers |= dict.fromkeys(_CALLABLES, _open_callable)
        openers["companion_object"] = _open_companion
        openers["lambda_literal"] = open_braces
        openers["block"] = _open_braces
        return openers

    def all(self, jvm_name: str) -> list[Declaration]:
        """The first is always the file's package, which may be ""."""
        declarations = [Declaration(NAMESPACE, self._package), *self._top_level]
        for name, is_internal in self._is_internal.items():
            if is_internal:
                declarations.append(Declaration(NOT_PUBLIC, name))
        for declaration, scope in self._types:
            declarations.append(declaration._replace(members=" ".join(self._members[scope])))
        if any(each.kind in (FUNCTION, PROPERTY) for each in self._top_level):
            declarations.append(Declaration(FACADE, jvm_name))
        if self._overrides:
            declarations.append(Declaration(OVERRIDES, "", "", " ".join(self._overrides)))
        return declarations

    def add_top_level(self, declaration: Declaration, modifiers: Sequence[str]) -> None:
        """Takes one whose name is a single word. A private one is kept to the file."""
        if declaration.kind in (TYPE, ALIAS):
            self.file.types.add(declaration.name)
        elif "private" in modifiers:
            word = declaration.name + (CALLED if declaration.kind == FUNCTION else "")
            self.file.variables[word] = Variable()
        if "private" not in modifiers:
            name = qualified(self._package, declaration.name)
            self._top_level.append(declaration._replace(name=name))
            self._mark(name, modifiers)

    def read(self, name: DottedName) -> bool:
        """Whether the name's last word is declared here. Those before it are its receiver."""
        holder = name.last_parent
        if holder.type not in _HOLDERS or (name.before == "=" and len(name.words) == 1):
            return False
        if holder.type in _VARIABLES and name.before == ":":
            return False
        word = name.words[-1].strip("`")
        around = name.scope.outer or name.scope
        if holder.type == "type_parameter":
            name.scope.types.add(word)
        elif holder.type == "function_declaration":
            self._add_function(word, holder, around)
        elif holder.type in _VARIABLES:
            self._add_variable(word, name)
        elif holder.type == "type_alias" and around is self.file:
            alias = Declaration(ALIAS, word, nodes.type_in(holder))
            self.add_top_level(alias, nodes.modifiers_of(holder))
        elif holder.type == "enum_entry":
            self._add_member(around, word, Variable(), [])
        else:
            around.types.add(word)
            self._list(around, NESTED + word, nodes.modifiers_of(holder))
        return True

    def _open_type(self, node: Node, parent: Node, outer: Scope) -> Scope:
        bases = nodes.bases_of(node)
        word = nodes.word_of(node.child_by_field_name("name"))
        modifiers = nodes.modifiers_of(node)
        receivers = [word, *map(last_word, bases), outer.place.bases]
        holder = _owner_of_members(outer)
        name = qualified(holder.place.owner or self._package, word)
        scope = Scope("type", outer, Place(self._package, name, " ".join(filter(None, receivers))))
        is_top_level = outer is self.file and "private" not in modifiers
        if word and (outer is self.file or holder in self._members):
            kind = TYPE if is_top_level else INNER_TYPE
            self._types.append((Declaration(kind, name, " ".join(bases)), scope))
            self._members[scope] = []
        if word and is_top_level:
            self._mark(name, modifiers)
            if nodes.child_of(node, "interface"):
                self._top_level.append(Declaration(INTERFACE, name))
        return scope

    def _mark(self, name: str, modifiers: Sequence[str]) -> None:
        self._is_internal[name] = "internal" in modifiers and self._is_internal.get(name, True)
        for modifier in modifiers:
            if modifier in _MARKS:
                self._top_level.append(Declaration(_MARKS[modifier], name))

    def _add_function(self, word: str, node: Node, around: Scope) -> None:
        modifiers = nodes.modifiers_of(node)
        if around is self.file:
            function = Declaration(
                FUNCTION, word, nodes.receiver_of(node), nodes.parameters_of(node)
            )
            self.add_top_level(function, modifiers)
        else:
            self._add_member(around, word + CALLED, Variable(), modifiers)

    def _add_variable(self, word: str, name: DottedName) -> None:
        holder = name.last_parent
        type_name = last_word(nodes.type_in(holder))
        scope = name.scope
        if holder.type == "class_parameter" and nodes.child_of(holder, "val", "var"):
            self._add_member(scope, word, Variable(type_name), nodes.modifiers_of(holder))
            return
        above = name.ancestors_of_last()
        statement = next(node for node in above if not node.type.endswith("variable_declaration"))
        if statement.type != "property_declaration" or scope.outer is None:
            scope.variables[word] = Variable(type_name, _extent_in(statement))
            return
        called = nodes.called_in(statement)
        if not type_name and called[:1].isupper():
            type_name = called
        elif not type_name and called == word:  # `val clock = clock()`
            type_name = NO_FUNCTION
        modifiers = nodes.modifiers_of(statement)
        if scope.outer is self.file:
            self.add_top_level(Declaration(PROPERTY, word, nodes.receiver_of(statement)), modifiers)
        elif scope.outer.kind in ("type", "companion"):
            self._add_member(scope.outer, word, Variable(type_name), modifiers)
        else:
            extent = range(statement.end_byte, EVERYWHERE.stop)
            scope.outer.variables[word] = Variable(type_name, extent)

    def _add_member(
        self, scope: Scope, word: str, variable: Variable, modifiers: Sequence[str]
    ) -> None:
        _owner_of_members(scope).variables[word] = variable
        self._list(scope, word, modifiers)
        if "override" in modifiers:
            self._overrides.append(word.removesuffix(CALLED))

    def _list(self, scope: Scope, member: str, modifiers: Sequence[str]) -> None:
        if "private" in modifiers:
            member = PRIVATE + member
        self._members.get(_owner_of_members(scope), []).append(member)


def _extent_in(statement: Node) -> range:
    """A loop's variable is not seen in what it runs through."""
    if statement.type == "for_statement":
        return range(statement.children[-1].start_byte, statement.end_byte)
    return EVERYWHERE


def _owner_of_members(scope: Scope) -> Scope:
    if scope.kind == "companion" and scope.outer:
        return scope.outer
    return scope


def _open_companion(node: Node, parent: Node, outer: Scope) -> Scope:
    return _with_receivers("companion", outer, list(map(last_word, nodes.bases_of(node))))


def _open_callable(node: Node, parent: Node, outer: Scope) -> Scope:
    receiver = nodes.receiver_of(node)
    if receiver:
        return _with_receivers("block", outer, [last_word(receiver)])
    return Scope("block", outer)


def _with_receivers(kind: str, outer: Scope, receivers: list[str]) -> Scope:
    bases = " ".join([*receivers, *outer.place.bases.split()])
    return Scope(kind, outer, outer.place._replace(bases=bases))


def _open_braces(node: Node, parent: Node, outer: Scope) -> Scope:
    if parent.type == "do_while_statement":  # its condition sees the variables of its body
        return outer
    return open_braces(node, parent, outer)

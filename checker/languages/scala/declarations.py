"""What a Scala file declares: for other files to use, and for its own scopes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.jvm.kinds import (
    ALIAS,
    FUNCTION,
    GIVEN,
    OBJECT,
    OF_OBJECT,
    OVERRIDES,
    PACKAGE_OBJECT,
    PROPERTY,
)
from archline.checker.languages.jvm.overloads import ANY_PARAMETERS
from archline.checker.languages.scala import nodes
from archline.checker.languages.support.names.declared_names import (
    INNER_TYPE,
    NAMESPACE,
    TYPE,
    Declaration,
)
from archline.checker.languages.support.names.dotted_names import (
    DottedName,
    last_word,
    open_block,
    qualified,
)
from archline.checker.languages.support.names.members import NESTED, PRIVATE
from archline.checker.languages.support.names.scopes import EVERYWHERE, Place, Scope, Variable

if TYPE_CHECKING:
    from tree_sitter import Node

    from archline.checker.languages.support.names.dotted_names import Opener

PACKAGE = "package"  # the kind of a scope whose definitions are top-level ones
FUNCTION_BODY = "function"

_CLASSES = ("class_definition", "trait_definition", "enum_definition", "full_enum_case")
_TYPES = (*_CLASSES, "object_definition")
_FUNCTIONS = ("function_definition", "function_declaration")
_VALUES = ("val_definition", "var_definition", "val_declaration", "var_declaration")
_BLOCKS = """block indented_block case_clause catch_clause for_expression lambda_expression
    colon_argument type_definition type_lambda type_case_clause function_type""".split()
_PARAMETERS = ("parameter", "binding", "name_and_type")
_TYPE_PARAMETERS = """type_parameters covariant_type_parameter contravariant_type_parameter
    type_lambda""".split()
_PATTERNS = frozenset(
    """tuple_pattern case_class_pattern infix_pattern capture_pattern typed_pattern repeat_pattern
    alternative_pattern named_pattern named_tuple_pattern identifiers""".split()
)


class Declarations:
    def __init__(self) -> None:
        self.file = Scope(PACKAGE)
        self._packages: list[str] = []
        self._top_level: list[Declaration] = []
        self._types: list[tuple[Declaration, Scope]] = []
        self._members: dict[Scope, list[str]] = {}  # by the scope of a type that has a full name
        self._receivers: dict[Scope, str] = {}  # of each `extension` and implicit class
        self._overrides: list[str] = []

    def openers(self) -> dict[str, Opener]:
        openers: dict[str, Opener] = dict.fromkeys(_BLOCKS, open_block)
        openers |= dict.fromkeys(_TYPES, self._open_type)
        openers["template_body"] = self._open_body
        openers |= dict.fromkeys(_FUNCTIONS, _open_function)
        openers["extends_clause"] = _open_bases
        openers["given_definition"] = self._open_given
        openers["extension_definition"] = self._open_extension
        return openers

    def all(self) -> list[Declaration]:
        """The first is always the package that the file starts with, which may be ""."""
        packages = dict.fromkeys(self._packages or [self.file.place.namespace])
        declarations = [Declaration(NAMESPACE, package) for package in packages]
        declarations += self._top_level
        for declaration, scope in self._types:
            declarations.append(declaration._replace(members=" ".join(self._members[scope])))
        if self._overrides:
            declarations.append(Declaration(OVERRIDES, "", "", " ".join(self._overrides)))
        return declarations

    def add_package_object(self, package: str, bases: list[str]) -> None:
        """Takes one, or an `export` that gives a package all the members of `bases`."""
        self._packages.append(package)
        self._top_level.append(Declaration(PACKAGE_OBJECT, package, " ".join(bases)))

    def add_export(self, word: str, scope: Scope) -> None:
        if scope.kind == PACKAGE:
            self._packages.append(scope.place.namespace)
            self._top_level.append(Declaration(ALIAS, qualified(scope.place.namespace, word)))
        else:
            self._list(scope, NESTED + word, [])

    def _add_term(self, word: str, scope: Scope, node: Node, kind: str = PROPERTY) -> None:
        receiver = self._receivers.get(scope, "")
        modifiers = nodes.modifiers_of(node)
        scope.variables[word] = Variable(nodes.type_of(node))
        if "override" in modifiers:
            self._overrides.append(word)
        if receiver and scope.outer and kind == FUNCTION:
            if scope.kind == "extension":
                scope.outer.variables[word] = Variable()
            scope = scope.outer
        if scope.kind == PACKAGE:
            parameters = ANY_PARAMETERS if kind == FUNCTION else ""
            self._add_top_level(Declaration(kind, word, receiver, parameters), scope, node)
        elif not receiver:
            self._list(scope, word, modifiers)

    def read(self, name: DottedName) -> bool:
        """Whether the name is that of something which is declared here."""
        if len(name.words) > 1:
            return False
        word = name.words[0].strip("`")
        holder = name.holder
        around = name.scope.outer or name.scope
        if name.field == "name" and holder in _TYPES:
            self._add_type(word, around, name.parent)
        elif name.field == "name" and holder in _FUNCTIONS:
            self._add_term(word, around, name.parent, FUNCTION)
        elif name.field == "name" and holder == "given_definition":
            self._add_term(word, around, name.parent)
        elif name.field == "name" and holder == "type_definition":
            self._add_alias(word, around, name.parent)
        elif name.field == "name" and holder in _TYPE_PARAMETERS:
            name.scope.types.add(word)
        elif name.field == "name" and holder in ("class_parameter", "simple_enum_case"):
            name.scope.variables[word] = Variable(nodes.type_of(name.parent))
            self._list(name.scope, word, nodes.modifiers_of(name.parent))
        elif _binds(name):
            self._bind(word, name)
        else:
            return False
        return True

    def _bind(self, word: str, name: DottedName) -> None:
        statement = next(node for node in name.ancestors() if node.type not in _PATTERNS)
        if statement.type in _VALUES:
            self._add_term(word, name.scope, statement)
        elif statement.type == "enumerator":  # in `for (kiln <- kiln.all)`, the second is not it
            extent = range(statement.end_byte, EVERYWHERE.stop)
            name.scope.variables.setdefault(word, Variable(nodes.type_of(name.parent), extent))
        else:
            name.scope.variables[word] = Variable(nodes.type_of(name.parent))

    def _add_type(self, word: str, scope: Scope, node: Node) -> None:
        """A class has a term of its name too, by which Scala 3 makes one."""
        scope.variables[word] = Variable(word)
        if node.type in _CLASSES:
            scope.types.add(word)
        self._list(scope, NESTED + word, nodes.modifiers_of(node))

    def _add_alias(self, word: str, scope: Scope, node: Node) -> None:
        scope.types.add(word)
        if scope.kind == PACKAGE:
            self._add_top_level(Declaration(ALIAS, word, nodes.type_of(node)), scope, node)
        else:
            self._list(scope, NESTED + word, nodes.modifiers_of(node))

    def _add_top_level(self, declaration: Declaration, scope: Scope, node: Node) -> None:
        package = scope.place.namespace
        self._packages.append(package)
        self._top_level.append(declaration._replace(name=qualified(package, declaration.name)))
        if "implicit" in nodes.modifiers_of(node):
            self._add_given(package, node)

    def _add_given(self, package: str, node: Node) -> None:
        written = node.children_by_field_name("return_type") + node.children_by_field_name("type")
        self._packages.append(package)
        self._top_level.append(Declaration(GIVEN, package, nodes.words_in(written)))

    def _list(self, scope: Scope, member: str, modifiers: list[str]) -> None:
        if "private" in modifiers:
            member = PRIVATE + member
        self._members.get(scope, []).append(member)

    def _open_type(self, node: Node, parent: Node, outer: Scope) -> Scope:
        bases = nodes.bases_of(node)
        word = nodes.name_of(node)
        package = outer.place.namespace
        name = qualified(outer.place.owner or package, word)
        scope = with_bases("type", outer, name, bases + nodes.self_types_of(node))
        is_implicit = "implicit" in nodes.modifiers_of(node)
        if is_implicit and node.type == "class_definition":
            self._receivers[scope] = nodes.receiver_of(node)
        is_object = node.type == "object_definition"
        if word and (outer.kind == PACKAGE or outer in self._members):
            declaration = Declaration(INNER_TYPE, name, " ".join(bases))
            if is_object:  # a class that extends its companion has none of its members
                declaration = declaration._replace(name=name + OF_OBJECT)
            elif outer.kind == PACKAGE:
                declaration = declaration._replace(kind=TYPE)
            self._types.append((declaration, scope))
            self._members[scope] = []
        if word and outer.kind == PACKAGE:
            self._packages.append(package)
            if is_object:
                self._top_level += [Declaration(TYPE, name), Declaration(OBJECT, name)]
            if is_implicit:
                self._add_given(package, node)
        return scope

    def _open_body(self, node: Node, parent: Node, outer: Scope) -> Scope:
        """Only that of `new A { }` is a scope. A named type's has its parameters too."""
        if parent.type == "instance_expression":
            return self._open_type(parent, parent, outer)
        return outer

    def _open_given(self, node: Node, parent: Node, outer: Scope) -> Scope:
        if outer.kind == PACKAGE:
            self._add_given(outer.place.namespace, node)
        body = node.child_by_field_name("body")
        if body and body.type.endswith("template_body"):
            return with_bases("type", outer, outer.place.owner, nodes.bases_of(node))
        return Scope("block", outer)

    def _open_extension(self, node: Node, parent: Node, outer: Scope) -> Scope:
        scope = Scope("extension", outer)
        self._receivers[scope] = nodes.receiver_of(node)
        return scope


def with_bases(kind: str, outer: Scope, owner: str, bases: list[str]) -> Scope:
    words = dict.fromkeys([*map(last_word, bases), *outer.place.bases.split()])
    return Scope(kind, outer, Place(outer.place.namespace, owner, " ".join(words)))


def _open_bases(node: Node, parent: Node, outer: Scope) -> Scope:
    """What a type inherits cannot name its bases."""
    around = outer.outer or outer
    return Scope("bases", outer, outer.place._replace(bases=around.place.bases))


def _open_function(node: Node, parent: Node, outer: Scope) -> Scope:
    return Scope(FUNCTION_BODY, outer)


def _binds(name: DottedName) -> bool:
    """Whether a word makes a new variable. In a pattern, one with a capital is a constant."""
    holder = name.holder
    if name.nodes[0].type == "type_identifier":
        return False
    if holder in _VALUES:
        return name.field in ("pattern", "name")
    if holder in _PARAMETERS:
        return name.field == "name"
    if holder == "enumerator":
        return name.after in ("<-", "←", "=")
    if holder in ("self_type", "identifiers") or name.field in ("parameters", "lambda_start"):
        return True
    is_pattern = holder in _PATTERNS or name.field == "pattern"
    return is_pattern and name.field != "operator" and name.words[0][0].islower()

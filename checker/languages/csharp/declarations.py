"""What a C# file declares: for other files to use, and for its own scopes."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from archline.checker.languages.csharp.symbols import (
    NAMESAKE,
    PARTIAL,
    STATIC,
    arity_suffix,
    count_of,
    last_word_of_type,
    operator_symbol,
    plain,
)
from archline.checker.languages.support.declared_names import (
    INNER_TYPE,
    NAMESPACE,
    NOT_PUBLIC,
    TYPE,
    Declaration,
)
from archline.checker.languages.support.dotted_names import DottedName, qualified
from archline.checker.languages.support.members import NESTED, PRIVATE
from archline.checker.languages.support.scopes import Place, Scope, Variable
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

# More kinds of declaration. That of extensions has the name of their class, extends the type of
# their receiver ("" for any), and has each method once for every number of arguments that it takes.
PARTIAL_TYPE = "partial"
EXTENSIONS = "extensions"
FRIENDS = "friends"  # other projects may use what is not public in the file's project
ANY_NUMBER = "*"

TYPES = frozenset(
    """class_declaration struct_declaration interface_declaration enum_declaration
    record_declaration delegate_declaration""".split()
)
DECLARING_FIELDS = ("name", "left", "parameters")  # the parts that a declared name can play
METHODS = ("method_declaration", "local_function_statement")
_VARIABLES = frozenset(
    """variable_declarator parameter parameter_list bracketed_parameter_list receiver_parameter
    property_declaration event_declaration enum_member_declaration catch_declaration
    declaration_expression declaration_pattern recursive_pattern list_pattern var_pattern
    parenthesized_variable_designation tuple_pattern from_clause let_clause join_clause
    join_into_clause query_expression""".split()
)
_INHERITED = re.compile(rb"(?:public|protected|internal)\s")
_ANYTHING = ("dynamic", "Object")


class Declarations:
    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._plain: list[Declaration] = []  # those that have no members
        self._types: list[tuple[Declaration, Scope]] = []
        self._members: dict[Scope, list[str]] = {}  # by the scope of their type
        self._extensions: dict[tuple[str, str], list[str]] = {}  # by class and receiver
        self._receiver = ""  # of the last `extension` block
        self._member_start = 0  # the byte at which the last field's modifiers start

    def all(self) -> list[Declaration]:
        declarations = list(self._plain)
        for declaration, scope in self._types:
            members = " ".join(dict.fromkeys(self._members[scope]))
            declarations.append(declaration._replace(members=members))
        for (owner, receiver), extensions in self._extensions.items():
            declarations.append(Declaration(EXTENSIONS, owner, receiver, " ".join(extensions)))
        return list(dict.fromkeys(declarations))

    def enter_namespace(self, name: str, scope: Scope) -> None:
        """Names the namespace of a scope: a namespace's own, or that of the whole file."""
        if scope.outer:
            name = qualified(scope.outer.place.namespace, name)
        scope.place = Place(name)
        self._plain.append(Declaration(NAMESPACE, scope.place.namespace))

    def add_friends(self) -> None:
        self._plain.append(Declaration(FRIENDS, ""))

    def open_type(self, node: Node, parent: Node, outer: Scope) -> Scope:
        symbol = plain(text_of(node.child_by_field_name("name") or node.children[0]))
        modifiers = []
        bases = []
        parameters = None
        for child in node.children:
            kind = child.type
            if kind == "modifier":
                modifiers.append(text_of(child))
            elif kind == "base_list":
                bases = list(filter(None, map(last_word_of_type, child.named_children)))
            elif kind == "type_parameter_list":
                parameters = child
                symbol += arity_suffix(child)

        around = outer.place
        full_name = qualified(around.owner or around.namespace, symbol)
        sources = bases + around.bases.split()
        if "partial" in modifiers:
            sources.append(PARTIAL + full_name)
        place = Place(around.namespace, full_name, " ".join(dict.fromkeys(sources)))
        scope = Scope(node.type, outer, place)
        scope.types.update(_names_in(parameters))
        self._members[scope] = []

        kind = TYPE
        if around.owner or "file" in modifiers:
            kind = INNER_TYPE
            outer.body.types.add(symbol)
            is_inherited = not {"public", "protected", "internal"}.isdisjoint(modifiers)
            self._add_member(outer, NESTED + symbol, is_inherited=is_inherited)
        elif "partial" in modifiers:
            self._plain.append(Declaration(PARTIAL_TYPE, full_name))
        elif "public" not in modifiers:
            self._plain.append(Declaration(NOT_PUBLIC, full_name))
        self._types.append((Declaration(kind, full_name, " ".join(bases)), scope))
        return scope

    def open_method(self, node: Node, parent: Node, outer: Scope) -> Scope:
        scope = Scope("method", outer)
        scope.types.update(_names_in(node.child_by_field_name("type_parameters")))
        return scope

    def open_extension_block(self, node: Node, parent: Node, outer: Scope) -> Scope:
        scope = Scope("extension", outer)
        for child in node.children:
            if child.type == "type_parameter_list":
                scope.types.update(_names_in(child))
            elif child.type == "receiver_parameter":
                self._receiver = _extended_type(child, node, scope)
        return scope

    def open_operator(self, node: Node, parent: Node, outer: Scope) -> Scope:
        if outer.kind == "extension":
            symbols = [operator_symbol(child.type) for child in node.children]
            extensions = self._extensions.setdefault((outer.place.owner, self._receiver), [])
            extensions.extend(filter(None, symbols))
        return Scope("block", outer)

    def open_field(self, node: Node, parent: Node, outer: Scope) -> Scope:
        self._member_start = node.start_byte
        return outer

    def read(self, name: DottedName) -> bool:
        """Whether the name is that of something which is declared here."""
        holder = name.holder
        if name.field == "name":
            if holder in _VARIABLES:
                self._declare_variable(name)
            elif holder in METHODS:
                self._declare_method(name)
            return name.before not in (".", "::") and holder != "attribute"
        if holder == "foreach_statement" and name.field == "left":
            body = name.parent.children[-1]
            type_name = _type_of(name.parent.child_by_field_name("type"), name.scope)
            extent = range(body.start_byte, body.end_byte)
            name.scope.variables[plain(name.words[0])] = Variable(type_name, extent)
            return True
        if holder == "lambda_expression" and name.field == "parameters":
            name.scope.variables[plain(name.words[0])] = Variable()
            return True
        return False

    def _declare_variable(self, name: DottedName) -> None:
        word = plain(name.words[0])
        scope = name.scope
        declaration = name.parent
        start = declaration.start_byte
        if name.holder == "variable_declarator":
            start = self._member_start
            declaration = declaration.parent or declaration
        written = declaration.child_by_field_name("type")
        if written and written.type == "implicit_type" and name.after == "=":
            value = name.parent.children[-1]
            if value.type == "object_creation_expression":
                written = value.child_by_field_name("type")
        variable = Variable(_type_of(written, scope))

        scope.variables[word] = variable
        is_inherited = scope.kind == "record_declaration" and name.holder == "parameter"
        is_inherited = is_inherited or name.holder == "enum_member_declaration"
        if scope in self._members:
            is_inherited = is_inherited or _is_inherited(self._text_before(name, start), scope)
            if variable.type_name == word:
                word += NAMESAKE
            self._add_member(scope, word, is_inherited=is_inherited)
        elif scope.kind == "extension" and name.holder == "property_declaration":
            self._add_extension(name, self._receiver, [self._static_mark(name) + word])

    def _declare_method(self, name: DottedName) -> None:
        word = plain(name.words[0])
        scope = name.scope.outer or name.scope
        scope.variables.setdefault(word, Variable())
        parameters = name.parent.child_by_field_name("parameters")
        if parameters is None or name.before == ".":  # it implements an interface's explicitly
            return
        if scope.kind == "extension":
            spellings = _spellings(self._static_mark(name) + word, parameters, skipped=0)
            self._add_extension(name, self._receiver, spellings)
            return
        receiver = self._receiver_among(parameters)
        if receiver:
            type_name = _extended_type(receiver, name.parent, name.scope)
            self._add_extension(name, type_name, _spellings(word, parameters, skipped=1))
        elif scope in self._members:
            modifiers = self._text_before(name, name.parent.start_byte)
            member = f"{word}/"
            if b"static " not in modifiers:
                member += str(count_of(parameters))
            self._add_member(scope, member, is_inherited=_is_inherited(modifiers, scope))

    def _receiver_among(self, parameters: Node) -> Node | None:
        """The parameter with `this`."""
        if self._tree.data.find(b"this", parameters.start_byte, parameters.end_byte) != -1:
            for parameter in parameters.named_children:
                if "this" in _modifiers(parameter):
                    return parameter
        return None

    def _static_mark(self, name: DottedName) -> str:
        if "static" in _modifiers(name.parent):
            return STATIC
        return ""

    def _text_before(self, name: DottedName, start: int) -> bytes:
        """What stands before a member's name. Searching it is quicker than reading its nodes."""
        return self._tree.data[start : name.nodes[0].start_byte]

    def _add_member(self, scope: Scope, member: str, *, is_inherited: bool) -> None:
        if not is_inherited:
            member = PRIVATE + member
        if scope in self._members:
            self._members[scope].append(member)

    def _add_extension(self, name: DottedName, receiver: str, spellings: list[str]) -> None:
        owner = name.scope.place.owner
        self._extensions.setdefault((owner, receiver), []).extend(spellings)


def _is_inherited(modifiers: bytes, scope: Scope) -> bool:
    return scope.kind == "interface_declaration" or bool(_INHERITED.search(modifiers))


def _modifiers(node: Node) -> list[str]:
    return [text_of(child) for child in node.children if child.type == "modifier"]


def _names_in(type_parameters: Node | None) -> list[str]:
    if type_parameters is None:
        return []
    names: list[str] = []
    for parameter in type_parameters.named_children:
        names += map(text_of, parameter.children_by_field_name("name"))
    return names


def _type_of(written: Node | None, scope: Scope) -> str:
    """The last word of a type, or "" if it says nothing of the value's members."""
    type_name = last_word_of_type(written)
    if type_name in _ANYTHING or scope.has_type(type_name):  # it may be a type parameter
        return ""
    return type_name


def _extended_type(receiver: Node, declaration: Node, scope: Scope) -> str:
    """The type of an extension's receiver. For a type parameter, it is the first constraint."""
    type_name = last_word_of_type(receiver.child_by_field_name("type"))
    if type_name in _ANYTHING:
        return ""
    if type_name not in scope.types:
        return type_name
    for clause in declaration.children:
        if clause.type != "type_parameter_constraints_clause":
            continue
        parameter, *constraints = clause.named_children
        for constraint in constraints:
            bound = _type_of(constraint.child_by_field_name("type"), scope)
            if bound and text_of(parameter) == type_name:
                return bound
    return ""


def _spellings(word: str, parameters: Node, skipped: int) -> list[str]:
    """A method's name with each number of arguments that a call may have."""
    if any(child.type == "params" for child in parameters.children):
        return [f"{word}/{ANY_NUMBER}"]
    listed = [child for child in parameters.children if child.type == "parameter"][skipped:]
    required = 0
    for parameter in listed:
        if not any(child.type in ("=", "attribute_list") for child in parameter.children):
            required += 1
    return [f"{word}/{count}" for count in range(required, len(listed) + 1)]

"""What a C# file declares: for other files to use, and for its own scopes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.csharp.extents import extent_of
from archline.checker.languages.csharp.symbols import (
    NAMESAKE,
    STATIC,
    arity_suffix,
    count_of,
    last_word_of_type,
    name_of_type,
    operator_symbol,
    plain,
)
from archline.checker.languages.support.names.declared_names import (
    INNER_TYPE,
    NAMESPACE,
    NOT_PUBLIC,
    TYPE,
    Declaration,
)
from archline.checker.languages.support.names.dotted_names import DottedName, qualified
from archline.checker.languages.support.names.members import INTERNAL, NESTED, PRIVATE
from archline.checker.languages.support.names.scopes import EVERYWHERE, Place, Scope, Variable
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

# More kinds of declaration. That of extensions has the name of their class, extends the type of
# their receiver ("" for any), and has each method once for every number of arguments that it takes.
PARTIAL_TYPE = "partial"
INTERFACE = "interface"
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
_MEMBERS = ("variable_declarator", "property_declaration", "event_declaration")
_ANYTHING = ("dynamic", "Object")


class Declarations:
    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._plain: list[Declaration] = []  # those that have no members
        self._types: list[tuple[Declaration, Scope]] = []
        self._members: dict[Scope, list[str]] = {}  # by the scope of their type
        self._extensions: dict[tuple[str, str], list[str]] = {}  # by class and receiver
        self._receiver = ""  # of the last `extension` block
        self._member = tree.root  # the last field or property
        self._parameters_end = 0  # the byte at which the last list of parameters ends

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
                bases = list(filter(None, map(name_of_type, child.named_children)))
            elif kind == "type_parameter_list":
                parameters = child
                symbol += arity_suffix(child)

        around = outer.place
        full_name = qualified(around.owner or around.namespace, symbol)
        heirs = around.bases
        if bases or "partial" in modifiers:
            heirs = f"{full_name} {heirs}".strip()
        place = Place(around.namespace, full_name, heirs)
        scope = Scope(node.type, outer, place)
        scope.types.update(_names_in(parameters))
        self._members[scope] = []

        kind = TYPE
        if around.owner or "file" in modifiers:
            kind = INNER_TYPE
            outer.body.types.add(symbol)
            self._add_member(outer, _mark(modifiers, outer) + NESTED + symbol)
        elif "partial" in modifiers:
            self._plain.append(Declaration(PARTIAL_TYPE, full_name))
        elif "public" not in modifiers:
            self._plain.append(Declaration(NOT_PUBLIC, full_name))
        if node.type == "interface_declaration":
            self._plain.append(Declaration(INTERFACE, full_name))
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

    def open_member(self, node: Node, parent: Node, outer: Scope) -> Scope:
        self._member = node
        return outer

    def open_parameters(self, node: Node, parent: Node, outer: Scope) -> Scope:
        self._parameters_end = node.end_byte
        return outer

    def read(self, name: DottedName) -> bool:
        """Whether the name is that of something which is declared here."""
        holder = name.holder
        if name.field == "name":
            if name.before == ".":
                pass  # it implements an interface's member explicitly, and has no name of its own
            elif holder in _VARIABLES:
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
        if name.holder == "variable_declarator":
            declaration = name.ancestor(1)
        written = declaration.child_by_field_name("type")
        if written and written.type == "implicit_type" and name.after == "=":
            value = name.parent.children[-1]
            if value.type == "object_creation_expression":
                written = value.child_by_field_name("type")
        type_name = _type_of(written, scope)

        if scope in self._members:
            self._declare_in_type(name, word, type_name)
        elif scope.kind == "extension" and name.holder == "property_declaration":
            self._add_extension(name, self._receiver, [self._static_mark(name) + word])
        elif name.nodes[0].start_byte < self._parameters_end:  # a default does not see it
            scope.variables[word] = Variable(type_name, EVERYWHERE[self._parameters_end :])
        elif name.holder == "query_expression":  # its `into` ends the variables before it
            scope.variables = {word: Variable(type_name)}
        elif name.holder == "variable_declarator":
            _block_of(scope).variables[word] = Variable(type_name)
        else:
            scope.variables[word] = Variable(type_name, extent_of(name))

    def _declare_in_type(self, name: DottedName, word: str, type_name: str) -> None:
        """Takes a member, a parameter of the type itself, or a variable in an initializer."""
        scope = name.scope
        mark = PRIVATE
        if name.holder in _MEMBERS:
            mark = _mark(self._modifiers_before(name, self._member), scope)
        elif name.holder == "enum_member_declaration":
            mark = ""
        elif name.holder not in ("parameter", "parameter_list"):
            known = scope.variables.get(word)
            if known is None or known.extent is not EVERYWHERE:
                scope.variables[word] = Variable(type_name, range(self._member.end_byte))
            return
        elif scope.kind == "record_declaration":
            mark = ""
        scope.variables[word] = Variable(type_name)
        if type_name == word:
            word += NAMESAKE
        self._add_member(scope, mark + word)

    def _declare_method(self, name: DottedName) -> None:
        word = plain(name.words[0])
        scope = name.scope.outer or name.scope
        _block_of(scope).variables.setdefault(word, Variable())
        parameters = name.parent.child_by_field_name("parameters")
        if parameters is None:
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
            modifiers = self._modifiers_before(name, name.parent)
            member = f"{word}/"
            if "static" not in modifiers:
                member += str(count_of(parameters))
            self._add_member(scope, _mark(modifiers, scope) + member)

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

    def _modifiers_before(self, name: DottedName, member: Node) -> list[str]:
        """A member's modifiers, among other words. Text is quicker to read than nodes are."""
        text = self._tree.data[member.start_byte : name.nodes[0].start_byte]
        if b"[" in text or b"/" in text or b"=" in text or b"#" in text:
            return _modifiers(member)
        return text.decode(errors="replace").split()

    def _add_member(self, scope: Scope, member: str) -> None:
        if scope in self._members:
            self._members[scope].append(member)

    def _add_extension(self, name: DottedName, receiver: str, spellings: list[str]) -> None:
        owner = name.scope.place.owner
        self._extensions.setdefault((owner, receiver), []).extend(spellings)


def _mark(modifiers: list[str], scope: Scope) -> str:
    """What says how far a member is inherited."""
    if "private" in modifiers:
        return INTERNAL if "protected" in modifiers else PRIVATE
    if "public" in modifiers or "protected" in modifiers:
        return ""
    if "internal" in modifiers:
        return INTERNAL
    if scope.kind == "interface_declaration":
        return ""
    return PRIVATE


def _block_of(scope: Scope) -> Scope:
    """The scope that a statement declares in. The sections of a `switch` share one."""
    if scope.kind == "switch_section" and scope.outer:
        return scope.outer
    return scope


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

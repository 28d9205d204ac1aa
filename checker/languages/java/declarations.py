"""What a Java file declares: for other files to use, and for its own scopes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.java.patterns import PatternVariables
from archline.checker.languages.jvm.kinds import MODULE, REQUIRED_MODULE
from archline.checker.languages.support.names.declared_names import (
    INNER_TYPE,
    NAMESPACE,
    NOT_PUBLIC,
    TYPE,
    Declaration,
)
from archline.checker.languages.support.names.dotted_names import DottedName, first_word, qualified
from archline.checker.languages.support.names.members import INTERNAL, NESTED, PRIVATE
from archline.checker.languages.support.names.scopes import Place, Scope, Variable
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

TYPES = frozenset(
    """class_declaration interface_declaration enum_declaration record_declaration
    annotation_type_declaration""".split()
)
BODIES = ("class_body", "interface_body", "enum_body", "annotation_type_body")
OPEN_BODIES = ("interface_body", "annotation_type_body")  # whose members are all public

_NAMED_VARIABLES = frozenset(
    """variable_declarator formal_parameter enum_constant catch_formal_parameter resource
    enhanced_for_statement""".split()
)
_PATTERNS = ("type_pattern", "record_pattern_component", "instanceof_expression")
_LAMBDAS = ("lambda_expression", "inferred_parameters")
_HOLDERS = frozenset([*TYPES, *_NAMED_VARIABLES, *_PATTERNS, *_LAMBDAS, "type_parameter"])
_BASE_LISTS = ("superclass", "super_interfaces", "extends_interfaces")
_TYPE_WRAPPERS = ("scoped_type_identifier", "generic_type", "annotated_type")
_ANY_VARIABLE = Variable()


class Declarations:
    def __init__(self, tree: SyntaxTree) -> None:
        self._package = ""
        self._types: list[tuple[Declaration, Scope]] = []
        self._members: dict[Scope, list[str]] = {}  # by the body of their type
        self._nameable: set[Scope] = set()  # the bodies of types that are not local or anonymous
        self._local_types: set[str] = set()  # the simple names of the others
        self.patterns = PatternVariables()
        self._type_parameters: dict[str, set[Scope]] = {}  # with the scopes that declare each
        self._not_public: list[Declaration] = []
        self._module = ""
        self._required: list[str] = []
        self._passed_on: list[str] = []
        self._exported: list[str] = []
        # In a compact source file, every type is a member of a class that has no name.
        self._is_compact = any(child.type == "method_declaration" for child in tree.root.children)

    def all(self) -> list[Declaration]:
        declarations = [Declaration(NAMESPACE, self._package), *self._not_public]
        for declaration, body in self._types:
            # A base with the name of a local class may be that class, which cannot be looked up.
            bases = declaration.extends.split()
            extends = " ".join(base for base in bases if first_word(base) not in self._local_types)
            members = " ".join(self._members[body])
            declarations.append(declaration._replace(extends=extends, members=members))
        if self._module:
            passed_on = " ".join(self._passed_on)
            declarations.append(
                Declaration(MODULE, self._module, passed_on, " ".join(self._exported))
            )
        for module in self._required:
            declarations.append(Declaration(REQUIRED_MODULE, module))
        return declarations

    def open_body(self, body: Node, owner: Node, outer: Scope) -> Scope:
        """The scope of a type's members. The type may have no name."""
        bases = _bases_of(owner)
        around = outer.place
        word = ""
        holder = outer
        if owner.type in TYPES:
            word = text_of(owner.child_by_field_name("name") or owner.children[0])
            holder = outer.outer or outer
        is_nameable = bool(word) and (holder.kind == "file" or holder in self._nameable)
        if not is_nameable:
            self._local_types.add(word)
            word = f"{len(self._types)}{word}"  # as in the name of its class file
        full_name = qualified(around.owner or self._package, word)
        heirs = around.bases
        if bases:
            heirs = f"{full_name} {heirs}".strip()
        scope = Scope(body.type, outer, Place(self._package, full_name, heirs))
        kind = TYPE
        if around.owner or self._is_compact or not is_nameable:
            kind = INNER_TYPE
        self._types.append((Declaration(kind, full_name, " ".join(bases)), scope))
        self._members[scope] = []
        if is_nameable:
            self._nameable.add(scope)
        if kind == TYPE and "public" not in modifiers_of(owner):
            self._not_public.append(Declaration(NOT_PUBLIC, full_name))
        return scope

    def read_header(self, name: DottedName, statement: Node) -> None:
        """Takes the name of the package, or one in `module-info.java`."""
        spelling = ".".join(name.words)
        if name.before == "package":
            self._package = spelling
        elif name.before == "module":
            self._module = spelling
        elif name.before == "exports":
            self._exported.append(spelling)
        else:
            self._required.append(spelling)
            if "transitive" in map(text_of, statement.children):
                self._passed_on.append(spelling)

    def read(self, name: DottedName) -> bool:
        """Whether the name is that of something which is declared here."""
        holder = name.holder
        if holder not in _HOLDERS:
            return False
        word = name.words[0]
        if holder == "type_parameter":
            name.scope.types.add(word)
            self._type_parameters.setdefault(word, set()).add(name.scope)
        elif holder in TYPES:
            around = name.scope.outer or name.scope
            around.types.add(word)
            self._add_member(around, NESTED + word, name.parent)
        elif holder in _PATTERNS and _declares_a_variable(name):
            self.patterns.declare(name)
        elif _declares_a_variable(name):
            name.scope.variables[word] = self._variable(name)
            if name.scope in self._nameable:
                self._add_member(name.scope, word, name.ancestor(1))
        else:
            return False
        return True

    def is_type_parameter(self, name: DottedName) -> bool:
        """Whether a name means one that is declared after it, as in `<A extends B, B>`."""
        return name.scope in self._type_parameters.get(name.words[0], ())

    def _add_member(self, scope: Scope, member: str, declaration: Node) -> None:
        if scope not in self._nameable:
            return
        modifiers = modifiers_of(declaration)
        is_open = scope.kind in OPEN_BODIES or declaration.type == "enum_body"
        if "private" in modifiers:
            member = PRIVATE + member
        elif not is_open and "public" not in modifiers and "protected" not in modifiers:
            member = INTERNAL + member
        self._members[scope].append(member)

    def _variable(self, name: DottedName) -> Variable:
        if name.holder == "enhanced_for_statement":
            body = name.parent.children[-1]
            return Variable(extent=range(body.start_byte, body.end_byte))
        if name.holder == "resource":  # it is not seen in a `catch` or a `finally`
            statement = name.ancestor(2)
            body = statement.child_by_field_name("body") or name.parent
            return Variable(extent=range(body.end_byte))
        return _ANY_VARIABLE


def modifiers_of(declaration: Node) -> list[str]:
    if not declaration.child_count:
        return []
    first = declaration.child(0)
    if first is None or first.type != "modifiers":
        return []
    return [child.type for child in first.children]


def _declares_a_variable(name: DottedName) -> bool:
    if name.holder in _NAMED_VARIABLES or name.holder == "instanceof_expression":
        return name.field == "name"
    if name.holder == "lambda_expression":
        return name.field == "parameters"
    return name.nodes[0].type == "identifier"


def _bases_of(owner: Node) -> list[str]:
    """The name of each type that a class extends or implements."""
    types: list[Node] = []
    # The `Inner` of `outer.new Inner() {}` is a member of a type that is not known.
    if owner.type == "object_creation_expression" and owner.children[0].type == "new":
        types = owner.children_by_field_name("type")
    return list(filter(None, map(name_of_type, types + listed_bases(owner))))


def listed_bases(declaration: Node) -> list[Node]:
    """The types after `extends` and `implements`."""
    types = []
    for child in declaration.children:
        if child.type in _BASE_LISTS:
            listed = child.children[-1]
            if listed.type == "type_list":
                types += listed.named_children
            else:
                types.append(listed)
    return types


def name_of_type(written: Node) -> str:
    """A type as it is written, without its annotations and arguments."""
    words = []
    stack = [written]
    while stack:
        node = stack.pop()
        if node.type == "type_identifier":
            words.append(text_of(node))
        elif node.type in _TYPE_WRAPPERS:
            stack += reversed(node.children)
    return ".".join(words)

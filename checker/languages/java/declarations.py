"""What a Java file declares: for other files to use, and for its own scopes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.support.declared_names import (
    INNER_TYPE,
    NAMESPACE,
    NOT_PUBLIC,
    TYPE,
    Declaration,
)
from archline.checker.languages.support.dotted_names import DottedName, last_word, qualified
from archline.checker.languages.support.members import NESTED
from archline.checker.languages.support.scopes import Place, Scope, Variable
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

# More kinds of declaration. A module extends those that it requires transitively, and its members
# are the packages that it exports.
MODULE = "module"
REQUIRED_MODULE = "requires"

TYPES = frozenset(
    """class_declaration interface_declaration enum_declaration record_declaration
    annotation_type_declaration""".split()
)
BODIES = ("class_body", "interface_body", "enum_body", "annotation_type_body")

_NAMED_VARIABLES = frozenset(
    """variable_declarator formal_parameter enum_constant catch_formal_parameter resource
    enhanced_for_statement instanceof_expression""".split()
)
_PATTERNS = ("type_pattern", "record_pattern_component", "instanceof_expression")
_LAMBDAS = ("lambda_expression", "inferred_parameters")
_HOLDERS = frozenset([*TYPES, *_NAMED_VARIABLES, *_PATTERNS, *_LAMBDAS, "type_parameter"])
_BASE_LISTS = ("superclass", "super_interfaces", "extends_interfaces")
_ANY_VARIABLE = Variable()


class Declarations:
    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._package = ""
        self._types: list[tuple[Declaration, Scope]] = []
        self._members: dict[Scope, list[str]] = {}  # those that can be inherited, by body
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
            declarations.append(declaration._replace(members=" ".join(self._members[body])))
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
        name = owner.child_by_field_name("name")
        full_name = around.owner
        if name:
            full_name = qualified(around.owner or self._package, text_of(name))
        all_bases = " ".join(dict.fromkeys(bases + around.bases.split()))
        scope = Scope("body", outer, Place(self._package, full_name, all_bases))
        if owner.type in TYPES:
            kind = TYPE
            if around.owner or self._is_compact:
                kind = INNER_TYPE
            self._types.append((Declaration(kind, full_name, " ".join(bases)), scope))
            self._members[scope] = []
            if kind == TYPE and not _has_modifier(owner, "public"):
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
        elif _declares_a_variable(name):
            name.scope.variables[word] = _variable(name)
            if name.scope in self._members:
                self._add_member(name.scope, word, name.parent.parent or name.parent)
        else:
            return False
        return True

    def is_type_parameter(self, name: DottedName) -> bool:
        """Whether a name means one that is declared after it, as in `<A extends B, B>`."""
        return name.scope in self._type_parameters.get(name.words[0], ())

    def _add_member(self, scope: Scope, member: str, declaration: Node) -> None:
        if scope in self._members and not _has_modifier(declaration, "private"):
            self._members[scope].append(member)


def _has_modifier(declaration: Node, modifier: str) -> bool:
    first = declaration.child(0)
    if first is None or first.type != "modifiers":
        return False
    return any(child.type == modifier for child in first.children)


def _declares_a_variable(name: DottedName) -> bool:
    if name.holder in _NAMED_VARIABLES:
        return name.field == "name"
    if name.holder == "lambda_expression":
        return name.field == "parameters"
    return name.nodes[0].type == "identifier"


def _variable(name: DottedName) -> Variable:
    if name.holder == "enhanced_for_statement":
        body = name.parent.children[-1]
        return Variable(extent=range(body.start_byte, body.end_byte))
    if name.holder in _PATTERNS:
        return _pattern_variable(name.parent)
    return _ANY_VARIABLE


def _pattern_variable(pattern: Node) -> Variable:
    """It ends with its statement, but outlasts one such as `if (!(a instanceof B b)) return;`."""
    node: Node | None = pattern
    while node and node.type != "unary_expression":
        if node.type.endswith(("statement", "declaration", "switch_rule", "statement_group")):
            return Variable(extent=range(node.start_byte, node.end_byte))
        node = node.parent
    return _ANY_VARIABLE


def _bases_of(owner: Node) -> list[str]:
    """The last word of each type that a class extends or implements."""
    types: list[Node] = []
    if owner.type == "object_creation_expression":
        types = owner.children_by_field_name("type")
    for child in owner.children:
        if child.type in _BASE_LISTS:
            listed = child.children[-1]
            if listed.type == "type_list":
                types += listed.named_children
            else:
                types.append(listed)
    bases = [last_word(text_of(base).partition("<")[0]).strip() for base in types]
    return [base for base in bases if base.isidentifier()]

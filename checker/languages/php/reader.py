"""One walk over a PHP syntax tree, for all that the file declares, names and includes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from archline.canonical.base.errors import LimitExceeded
from archline.checker.languages.php import node_types
from archline.checker.languages.php.folding import Folder, arguments_of, function_of, operator_of
from archline.checker.languages.php.forms import Declaration, Kind, Usage, Written
from archline.checker.languages.php.includes import INCLUDES, include_at
from archline.checker.languages.php.namespaces import Alias, Namespace
from archline.checker.languages.php.use_statements import aliases_in
from archline.checker.languages.support.loading.path_templates import is_literal
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_TESTS_OF_CLASSES = ("class_exists", "interface_exists", "trait_exists", "enum_exists")
_TESTS_OF_FILES = ("file_exists", "is_file", "is_readable")
_LONGEST_NAME = 500


class Reader:
    def __init__(self, tree: SyntaxTree) -> None:
        self.declarations: list[Declaration] = []
        self._tree = tree
        self._imports: list[Written] = []
        self._aliases: list[Alias] = []
        self._namespace = Namespace("")
        self._folder = Folder()
        self._tested: set[str] = set()  # the classes and paths that the code asks to exist
        self._function_end = 0  # the byte at which the outermost one ends
        self._has_halted = False

    def read(self) -> list[Written]:
        """The imports, in the order of the file."""
        pending = [self._tree.root]
        while pending and not self._has_halted:
            node = pending.pop()
            visit = _VISITS.get(node.type)
            if visit:
                pending += visit(self, node)[::-1]
            else:
                pending += node.named_children[::-1]
        for alias in self._aliases:
            self._imports += alias.imports()
        return sorted(map(self._with_tests, self._imports), key=lambda written: written.span)

    def _with_tests(self, written: Written) -> Written:
        if self._tested.isdisjoint(written.detail.names):
            return written
        return written._replace(detail=written.detail._replace(is_optional=True))

    def _use(self, kind: Kind, node: Node) -> None:
        name = text_of(node)
        usage = self._namespace.use(kind, name)
        if usage:
            self._imports.append(Written(line_of(node), name, self._tree.span(node, node), usage))

    def _declare(self, kind: Kind, name: Node | None, path: str | None = None) -> None:
        if name:
            full_name = self._namespace.full_name(text_of(name))
            self.declarations.append(Declaration(kind, full_name, path or ""))

    # Each of the following takes a node, and returns those inside it that are left to visit.

    def _nothing(self, node: Node) -> Sequence[Node]:
        return ()

    def _constant(self, node: Node) -> Sequence[Node]:
        if not text_of(node).startswith("__"):
            self._use("const", node)
        return ()

    def _namespace_definition(self, node: Node) -> Sequence[Node]:
        name = "".join(map(text_of, node.children_by_field_name("name")))
        if len(name) > _LONGEST_NAME:  # it would be copied into each name in it
            cause = f"a namespace is longer than the limit of {_LONGEST_NAME} characters"
            raise LimitExceeded(cause, line_of(node))
        self._namespace = Namespace(name)
        return node.children_by_field_name("body")

    def _use_statement(self, node: Node) -> Sequence[Node]:
        for short_name, alias in aliases_in(self._tree, node):
            self._aliases.append(alias)
            self._namespace.add_alias(short_name, alias)
        return ()

    def _class(self, node: Node) -> Sequence[Node]:
        self._declare("class", node.child_by_field_name("name"))
        return self._member(node)

    def _class_body(self, node: Node) -> Sequence[Node]:
        """A class's constants are its members, unlike those that `_constants` declares."""
        left = []
        for member in node.named_children:
            if member.type == "const_declaration":
                left += member.named_children
            else:
                left.append(member)
        return left

    def _constants(self, node: Node) -> Sequence[Node]:
        for element in node.named_children:
            if element.type == "const_element":
                parts = element.named_children
                self._declare("const", parts[0], self._folder.fold(parts[-1]))
        return node.named_children

    def _interpolated(self, node: Node) -> Sequence[Node]:
        """Without braces around it, `$a[key]` in a string has a plain word for its key."""
        left = []
        for part in node.named_children:
            is_in_braces = self._tree.data[part.start_byte - 1 : part.start_byte] == b"{"
            if is_in_braces or part.type not in ("subscript_expression", "dynamic_variable_name"):
                left.append(part)
        return left

    def _after_first(self, node: Node) -> Sequence[Node]:
        return node.named_children[1:]

    def _named_function(self, node: Node) -> Sequence[Node]:
        self._declare("function", node.child_by_field_name("name"))
        return self._function(node)

    def _function(self, node: Node) -> Sequence[Node]:
        self._function_end = max(self._function_end, node.end_byte)
        return [child for child in node.named_children if child.type != "name"]

    def _member(self, node: Node) -> Sequence[Node]:
        name = node.child_by_field_name("name")
        if name is None or name.type != "name":
            return node.named_children
        return [child for child in node.named_children if child != name]

    def _classes_in(self, node: Node) -> Sequence[Node]:
        left = []
        for child in node.named_children:
            if child.type in node_types.NAMES:
                self._use("class", child)
            else:
                left.append(child)
        return left

    def _static_access(self, node: Node) -> Sequence[Node]:
        scope, *rest = node.named_children
        left = [child for child in rest if child.type != "name"]
        if scope.type not in node_types.NAMES:
            return [scope, *left]
        self._use("class", scope)
        return left

    def _binary(self, node: Node) -> Sequence[Node]:
        *left, right = node.named_children
        if right.type in node_types.NAMES and operator_of(node) == "instanceof":
            self._use("class", right)
            return left
        return node.named_children

    def _assignment(self, node: Node) -> Sequence[Node]:
        parts = node.named_children
        if parts[0].type == "variable_name":
            is_plain = node.type == "assignment_expression"
            self._folder.assign(parts[0], parts[-1] if is_plain else None)
        return parts

    def _binding(self, node: Node) -> Sequence[Node]:
        """A parameter, or the variable of a loop, hides any path that the name had before."""
        parts = node.named_children
        for part in parts:
            if part.type == "variable_name":
                self._folder.assign(part, None)
        return parts

    def _call(self, node: Node) -> Sequence[Node]:
        function, *rest = node.named_children
        if function.type not in node_types.NAMES:
            return node.named_children
        self._use("function", function)
        name = function_of(node)
        if name == "__halt_compiler":  # what follows is data
            self._has_halted = True
        elif name == "define":
            self._define(arguments_of(node))
        elif name in _TESTS_OF_CLASSES or name in _TESTS_OF_FILES:
            self._note_test(arguments_of(node))
        return rest

    def _define(self, arguments: list[Node]) -> None:
        name = self._folder.fold(arguments[0]) if len(arguments) > 1 else None
        if name and is_literal(name) and len(name) <= _LONGEST_NAME:
            path = self._folder.fold(arguments[1])
            self.declarations.append(Declaration("const", name, path or ""))

    def _note_test(self, arguments: list[Node]) -> None:
        for argument in arguments[:1]:
            self._tested.add(self._folder.fold(argument) or "")
            if argument.end_byte - argument.start_byte > _LONGEST_NAME:
                continue
            name = text_of(argument).removesuffix("::class").strip("'\"").replace("\\\\", "\\")
            self._tested.update([name.lstrip("\\"), self._namespace.meaning("class", name)[0]])

    def _include(self, node: Node) -> Sequence[Node]:
        found = include_at(self._tree, node, self._folder)
        if found:
            usage = Usage(
                "include",
                [found.template],
                is_optional=found.is_silenced,
                is_deferred=node.start_byte < self._function_end,
            )
            self._imports.append(Written(line_of(node), found.name, found.span, usage))
        return node.named_children


_VISITS: dict[str, Callable[[Reader, Node], Sequence[Node]]] = {
    **dict.fromkeys(node_types.WITHOUT_NAMES, Reader._nothing),
    **dict.fromkeys(node_types.NAMES, Reader._constant),
    **dict.fromkeys(node_types.CLASSES, Reader._class),
    **dict.fromkeys(node_types.FUNCTIONS, Reader._function),
    **dict.fromkeys(node_types.NAMING_CLASSES, Reader._classes_in),
    **dict.fromkeys(node_types.NAMING_MEMBERS, Reader._member),
    **dict.fromkeys(node_types.STATIC_ACCESSES, Reader._static_access),
    **dict.fromkeys(node_types.INTERPOLATED, Reader._interpolated),
    **dict.fromkeys(INCLUDES, Reader._include),
    **dict.fromkeys(("foreach_statement", "pair", "simple_parameter"), Reader._binding),
    "assignment_expression": Reader._assignment,
    "augmented_assignment_expression": Reader._assignment,
    "binary_expression": Reader._binary,
    "const_declaration": Reader._constants,
    "const_element": Reader._after_first,
    "declaration_list": Reader._class_body,
    "enum_declaration_list": Reader._class_body,
    "function_call_expression": Reader._call,
    "function_definition": Reader._named_function,
    "namespace_definition": Reader._namespace_definition,
    "namespace_use_declaration": Reader._use_statement,
}

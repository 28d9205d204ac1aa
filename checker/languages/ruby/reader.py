"""One walk over a Ruby syntax tree, for all that the file defines, names and requires."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias

from archline.canonical.base.errors import LimitExceeded
from archline.checker.languages.ruby import settings
from archline.checker.languages.ruby.calls import METHODS, Calls, Context
from archline.checker.languages.ruby.collected import Collected
from archline.checker.languages.ruby.folding import Folder
from archline.checker.languages.ruby.forms import COMPUTED, Body, Declaration, Kind, Usage
from archline.checker.languages.ruby.nodes import call_at, constant_path, field_text, operands_of
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

# A context holds for the nodes after it.
_Steps: TypeAlias = "Sequence[Node | Context]"

_DEEPEST = 100
_CONSTANTS = ("constant", "scope_resolution")
_CONDITIONS = ("if", "elsif", "unless", "if_modifier", "unless_modifier", "conditional")
_PARAMETERS = ("block_parameters", "lambda_parameters", "method_parameters")
_FORGIVEN = re.compile(r"LoadError|NameError")
_LONGEST_CONDITION = 1000  # in bytes. One may hold another, which is searched again.
_ASKS_IF_IT_EXISTS = re.compile(rb"defined\?|\.(?:exists?|file)\?")


class Reader:
    """`text` is the file's own. For a template, the tree's has the same offsets."""

    def __init__(self, tree: SyntaxTree, text: str) -> None:
        self.declarations: list[Declaration] = []
        self.collected = Collected(text)
        self._tree = tree
        self._folder = Folder()
        self._calls = Calls(tree, self.collected, self._folder)
        self._context = Context()

    def read(self) -> None:
        pending: list[Node | Context] = [self._tree.root]
        while pending:
            step = pending.pop()
            if isinstance(step, Context):
                self._context = step
                continue
            visit = _VISITS.get(step.type)
            if visit:
                pending += visit(self, step)[::-1]
            elif step.named_child_count:
                pending += step.named_children[::-1]

    def _within(self, context: Context, nodes: Sequence[Node]) -> _Steps:
        return [context, *nodes, self._context]

    def _use(self, node: Node, form: Literal["constant", "superclass"], method: str = "") -> None:
        context = self._context
        usage = Usage(form, method, context.scope, context.is_optional, context.is_deferred)
        self.collected.add(self._tree.span(node, node), usage)

    def _declare(self, kind: Kind, name: str, value: str = "", body: Body = "code") -> None:
        self.declarations.append(Declaration(kind, name, self._context.scope, value, body))

    # Each of the following takes a node, and returns what is left to visit in it.

    def _constant(self, node: Node) -> _Steps:
        if constant_path(node):
            self._use(node, "constant")
            return ()
        start = node  # as in `self.class::A::B`
        while start.type == "scope_resolution":
            start = start.named_children[0]
        return [start]

    def _definition(self, node: Node) -> _Steps:
        name = constant_path(node.child_by_field_name("name"))
        body = node.children_by_field_name("body")
        base = node.child_by_field_name("superclass")
        bases = operands_of(base)[:1] if base else []
        if not name:
            return [*bases, *body]
        outer = self._context
        if outer.depth == _DEEPEST:
            cause = f"classes and modules are nested too deeply: the limit is {_DEEPEST} levels"
            raise LimitExceeded(cause, line_of(node))
        base_name = ""
        if bases:
            base_name = constant_path(bases[0]) or COMPUTED
        kind: Kind = "class" if node.type == "class" else "module"
        self._declare(kind, name, base_name, _body_of(body))
        inner = Context(len(self.declarations) - 1, outer.depth + 1, outer.is_deferred)
        if bases and base_name != COMPUTED:
            self._context = inner
            self._use(bases.pop(), "superclass")
            self._context = outer
        return [*bases, *self._within(inner, body)]

    def _singleton_class(self, node: Node) -> _Steps:
        return self._within(self._context._replace(is_singleton=True), node.named_children)

    def _method(self, node: Node) -> _Steps:
        name = node.child_by_field_name("name")
        if name and (node.type == "singleton_method" or self._context.is_singleton):
            self._declare("method", text_of(name))
        parts = [child for child in node.named_children if child != name]
        return self._within(self._context._replace(is_deferred=True), parts)

    def _lambda(self, node: Node) -> _Steps:
        return self._within(self._context._replace(is_deferred=True), node.named_children)

    def _statements(self, node: Node) -> _Steps:
        statements = node.named_children
        for clause in statements:
            if clause.type == "rescue" and _FORGIVEN.search(field_text(clause, "exceptions")):
                return self._within(self._context._replace(is_optional=True), statements)
        return statements

    def _condition(self, node: Node) -> _Steps:
        parts = node.named_children
        condition = node.child_by_field_name("condition")
        if condition is None:
            return parts
        end = min(condition.end_byte, condition.start_byte + _LONGEST_CONDITION)
        if not _ASKS_IF_IT_EXISTS.search(self._tree.data, condition.start_byte, end):
            return parts
        guarded = self._context._replace(is_optional=True)
        if parts[0].type == "return" and guarded.is_deferred:
            return [guarded, *parts]  # it holds for the rest of the method
        return self._within(guarded, parts)

    def _assignment(self, node: Node) -> _Steps:
        target, *values = operands_of(node)
        if target.type in ("identifier", "constant") and values:
            self._folder.assign(text_of(target), values[0] if node.type == "assignment" else None)
        elif target.type == "call" and values:
            self.declarations += settings.added_to(target, values, self._folder)
            self.declarations += settings.gem_name_in(target, values[0])
        targets = target.named_children if target.type == "left_assignment_list" else [target]
        left = []
        for each in targets:
            if constant_path(each):
                self._declare("value", constant_path(each))
            else:
                left.append(each)
        return [*left, *(child for child in node.named_children if child != target)]

    def _parameters(self, node: Node) -> _Steps:
        """Each hides any path that a variable of its name had before."""
        parameters = node.named_children
        for parameter in parameters:
            self._folder.assign(field_text(parameter, "name") or text_of(parameter), None)
        return parameters

    def _binary(self, node: Node) -> _Steps:
        parts = node.named_children
        if parts[0].type in ("call", "global_variable") and field_text(node, "operator") == "<<":
            self.declarations += settings.added_to(parts[0], parts[1:], self._folder)
        return parts

    def _unary(self, node: Node) -> _Steps:
        is_short = node.end_byte - node.start_byte <= _LONGEST_CONDITION
        if is_short and field_text(node, "operator") == "defined?":
            self.collected.note_test(field_text(node, "operand").strip("( )"))
        return node.named_children

    def _call(self, node: Node) -> _Steps:
        name = node.child_by_field_name("method")
        if name is None:
            return node.named_children
        method = text_of(name)
        parts = [child for child in node.named_children if child != name]
        if parts and parts[0].type in _CONSTANTS and constant_path(parts[0]):
            self._use(parts.pop(0), "constant", method)
        if method == "with_options":
            shared = self._context.options | call_at(node).options()
            return self._within(self._context._replace(options=shared), parts)
        if method in METHODS:
            self.declarations += self._calls.read(call_at(node), self._context)
        return parts

    def _nothing(self, node: Node) -> _Steps:
        return ()


def _body_of(body: list[Node]) -> Body:
    kinds = set()
    for statement in operands_of(body[0]) if body else ():
        if statement.type in ("class", "module"):
            kinds.add("namespaces")
        elif statement.type != "assignment" or not constant_path(statement.named_children[0]):
            return "code"
    return "namespaces" if kinds else "constants"


_VISITS: dict[str, Callable[[Reader, Node], _Steps]] = {
    **dict.fromkeys(_CONDITIONS, Reader._condition),
    **dict.fromkeys(_PARAMETERS, Reader._parameters),
    "alias": Reader._nothing,
    "assignment": Reader._assignment,
    "begin": Reader._statements,
    "binary": Reader._binary,
    "body_statement": Reader._statements,
    "call": Reader._call,
    "class": Reader._definition,
    "constant": Reader._constant,
    "lambda": Reader._lambda,
    "method": Reader._method,
    "module": Reader._definition,
    "operator_assignment": Reader._assignment,
    "scope_resolution": Reader._constant,
    "singleton_class": Reader._singleton_class,
    "singleton_method": Reader._method,
    "unary": Reader._unary,
    "undef": Reader._nothing,
}

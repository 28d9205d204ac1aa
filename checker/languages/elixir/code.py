"""Going through an Elixir file for the modules that it names and defines."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from archline.checker.languages.api import ParsedFile
from archline.checker.languages.beam.modules import Declaration
from archline.checker.languages.elixir import definitions, directives, loading
from archline.checker.languages.elixir.found import Found
from archline.checker.languages.elixir.mix_files import read_project
from archline.checker.languages.elixir.references import USE, Kind, Reference
from archline.checker.languages.elixir.routes import ROUTES, Routes
from archline.checker.languages.elixir.scopes import Scoped
from archline.checker.languages.elixir.syntax import (
    BLOCKS,
    GRAMMAR,
    arguments_of,
    end_of_block,
    options_in,
    target_of,
)
from archline.checker.languages.elixir.templates import TEMPLATE_SUFFIXES, names_in, parse_template
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_Reads = Callable[[Found, "Node"], None]

# A generator's template of a module, which has the suffix of one.
_NOT_YET_CODE = re.compile(r"^defmodule [\w.]*+<%=", re.MULTILINE)
_TYPESPECS = ("spec", "type", "typep", "opaque", "callback", "macrocallback")
_TEMPLATE_SIGILS = ("H", "L", "E")


def parse(text: str, suffix: str) -> ParsedFile[Reference, Declaration]:
    if suffix in TEMPLATE_SUFFIXES:
        return parse_template(text, suffix)
    tree = SyntaxTree(text, GRAMMAR)
    fault = tree.fault()
    if fault and _NOT_YET_CODE.search(text):
        return ParsedFile([], [])
    found = Found(text, tree)
    _Code(found).read()
    if any(each.kind == USE and each.values[0] == "Mix.Project" for each in found.declarations):
        read_project(found)
    return ParsedFile(found.imports(), found.declarations, fault)


class _Code:
    def __init__(self, found: Found) -> None:
        self._found = found
        self._kind_of_values: Scoped[Kind] = Scoped("value")
        routes = Routes()
        self._local_calls: dict[str, _Reads] = {
            **dict.fromkeys(("alias", "import", "require", "use"), directives.read_directive),
            **dict.fromkeys(("def", "defp", "defmacro", "defmacrop"), directives.read_function),
            **dict.fromkeys(("defmodule", "defprotocol"), definitions.read_module),
            **dict.fromkeys(("embeds_one", "embeds_many"), definitions.read_embedded_schema),
            **dict.fromkeys(ROUTES, routes.read_route),
            "scope": routes.read_scope,
            "defimpl": definitions.read_implementation,
            "defmock": definitions.read_mock,
            "defdelegate": _read_delegate,
            "using": directives.read_case_template,
            "quote": directives.read_quote,
            "unquote": directives.read_unquote,
            "apply": _read_apply,
            "import_config": loading.read_configuration,
            "embed_templates": loading.read_embedded_templates,
        }
        self._remote_calls: dict[str, _Reads] = {
            **dict.fromkeys(("require_file", "eval_file", "compile_file"), loading.read_code_file),
            **dict.fromkeys(("extract", "extract_all"), loading.read_record),
            **dict.fromkeys(("ensure_loaded?", "ensure_loaded"), self._read_optional),
            "ensure_compiled": self._read_optional,
            "defmock": definitions.read_mock,
        }
        self._visits: dict[str, Callable[[Node], None]] = {
            **dict.fromkeys(BLOCKS, self._enter_block),
            "alias": self._read_name,
            "call": self._read_call,
            "dot": self._read_dot,
            "sigil": self._read_sigil,
            "struct": self._read_struct,
            "unary_operator": self._read_attribute,
        }

    def read(self) -> None:
        """In the order of the text, and each node before its parts, which it may take.

        A query, or asking a node for its parent, would cost more the deeper the node lies.
        """
        pending = [self._found.tree.root]
        while pending:
            node = pending.pop()
            visit = self._visits.get(node.type)
            if visit:
                visit(node)
            if node.named_child_count:
                pending += node.named_children[::-1]

    def _enter_block(self, block: Node) -> None:
        end = end_of_block(block)
        self._found.scopes.end_of_block.set(end, until=end)

    def _read_name(self, name: Node) -> None:
        self._found.add_node(name, self._kind_of_values.at(name.start_byte))

    def _read_dot(self, dot: Node) -> None:
        left = dot.child_by_field_name("left")
        right = dot.child_by_field_name("right")
        if left is None or right is None:
            return
        if right.type == "alias":
            self._read_name(dot)
        elif right.type == "identifier" and _may_be_module(left):
            is_in_typespec = self._kind_of_values.at(dot.start_byte) == "value in type"
            self._found.add_node(left, "type" if is_in_typespec else "module")

    def _read_struct(self, struct: Node) -> None:
        for name in filter(_may_be_module, struct.named_children):
            self._found.add_node(name, "module")

    def _read_call(self, call: Node) -> None:
        target = call.child_by_field_name("target")
        read = None
        if target and target.type == "identifier":
            read = self._local_calls.get(text_of(target))
        elif target and target.type == "dot":
            parts = target.named_children
            if parts[0].type == "alias":
                read = self._remote_calls.get(text_of(parts[-1]))
        if read:
            read(self._found, call)

    def _read_attribute(self, operation: Node) -> None:
        attribute = operation.child_by_field_name("operand")
        if attribute is None or operation.children[0].type != "@":
            return
        name = target_of(attribute)
        if name in _TYPESPECS:
            self._kind_of_values.set("value in type", until=attribute.end_byte)
        elif name == "behaviour":
            _add_if_named(self._found, arguments_of(attribute)[:1])
        elif name == "compile" and "no_warn_undefined" in text_of(attribute):
            self._kind_of_values.set("optional", until=attribute.end_byte)

    def _read_optional(self, found: Found, call: Node) -> None:
        if target_of(call).startswith("Code."):
            self._kind_of_values.set("optional", until=call.end_byte)

    def _read_sigil(self, sigil: Node) -> None:
        parts = sigil.named_children
        if len(parts) > 1 and text_of(parts[0]) in _TEMPLATE_SIGILS:
            found = self._found
            template = found.tree.span(parts[1], parts[-1])
            for span, kind in names_in(found.text, template, is_heex=text_of(parts[0]) == "H"):
                found.add_in_template(span, kind, sigil.start_byte)


def _may_be_module(node: Node) -> bool:
    if node.type == "dot":
        return node.children[-1].type == "alias"  # as in `__MODULE__.Item`
    return node.type in ("alias", "atom", "quoted_atom")


def _read_apply(found: Found, call: Node) -> None:
    arguments = arguments_of(call)
    if len(arguments) == 3:
        _add_if_named(found, arguments[:1])


def _read_delegate(found: Found, call: Node) -> None:
    options = options_in(arguments_of(call))
    if "to" in options:
        _add_if_named(found, [options["to"]])


def _add_if_named(found: Found, nodes: list[Node]) -> None:
    """In these places a mere atom is a module too, as in `@behaviour :gen_server`."""
    for node in nodes:
        if found.scopes.name_of(node):
            found.add_node(node, "module")

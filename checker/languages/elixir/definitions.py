"""The calls that define a module."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.beam.modules import MODULE
from archline.checker.languages.elixir.found import Found
from archline.checker.languages.elixir.references import ALIAS
from archline.checker.languages.elixir.scopes import Alias, is_too_long, words_of
from archline.checker.languages.elixir.syntax import arguments_of, has_block, options_in
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node


def read_module(found: Found, call: Node) -> None:
    arguments = arguments_of(call)
    if arguments:
        _define(found, call, arguments[0])


def read_embedded_schema(found: Found, call: Node) -> None:
    """Ecto's `embeds_one :name, Module do … end` defines the module."""
    arguments = arguments_of(call)
    if len(arguments) > 1 and has_block(call):
        _define(found, call, arguments[1])


def _define(found: Found, call: Node, node: Node) -> None:
    """A module inside another gets that one's name before its own, and an alias."""
    scopes = found.scopes
    outer = scopes.module.at(call.start_byte)
    is_quoted = scopes.is_quoted.at(call.start_byte)
    if is_quoted or is_too_long(outer or ""):
        outer = ""
    module = ""
    if node.type == "alias" and outer is not None and not text_of(node).startswith("Elixir."):
        first = words_of(node).partition(".")[0]
        if outer:
            module = f"{outer}.{words_of(node)}"
            found.declare(ALIAS, outer, first, f"{outer}.{first}")
        scopes.bind(first, Alias(outer and f"{outer}.{first}"), call)
    elif not is_quoted:
        name = scopes.name_of(node)
        module = name.module if name else ""
    if node.type != "call":
        found.take(node)
    _enter(found, call, module)


def _enter(found: Found, call: Node, module: str) -> None:
    if module and not is_too_long(module):
        found.declare(MODULE, module)
    found.scopes.module.set(module, until=call.end_byte)
    if not found.scopes.is_quoted.at(call.start_byte):
        found.scopes.function.set("", until=call.end_byte)


def read_implementation(found: Found, call: Node) -> None:
    """`defimpl Protocol, for: Type` defines the module `Protocol.Type`."""
    arguments = arguments_of(call)
    if not arguments:
        return
    protocol = found.scopes.name_of(arguments[0])
    found.add_node(arguments[0], "module", call)
    type_name = found.scopes.module.at(call.start_byte)
    written_type = options_in(arguments).get("for")
    if written_type:
        name = found.scopes.name_of(written_type)
        type_name = name.module if name else ""
        if name:
            found.add_node(written_type, "module", call)
    module = ""
    if protocol and type_name and not found.scopes.is_quoted.at(call.start_byte):
        module = f"{protocol.module}.{type_name}"
    _enter(found, call, module)


def read_mock(found: Found, call: Node) -> None:
    """Mox's `defmock(Module, for: Behaviour)`."""
    for node in arguments_of(call)[:1]:
        name = found.scopes.name_of(node)
        if name and not is_too_long(name.module):
            found.take(node)
            found.declare(MODULE, name.module)

"""Phoenix's router, in which `scope "/", Web do` puts `Web` before the module of each route."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.elixir.found import Found
from archline.checker.languages.elixir.references import Reference
from archline.checker.languages.elixir.scopes import Scoped, is_too_long
from archline.checker.languages.elixir.syntax import arguments_of, has_block, options_in, target_of
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

ROUTES = tuple(
    "get post put patch delete options head connect trace match resources live forward".split()
)


class Routes:
    def __init__(self) -> None:
        self._prefix: Scoped[str | None] = Scoped("")  # None where it is computed

    def read_scope(self, found: Found, call: Node) -> None:
        arguments = arguments_of(call)
        if not has_block(call):
            return
        node = options_in(arguments).get("alias")
        if len(arguments) > 1 and arguments[1].type not in ("keywords", "list"):
            node = arguments[1]
        if node is None:
            return
        outer = self._prefix.at(call.start_byte)
        name = found.scopes.name_of(node)
        prefix = None
        if text_of(node) == "false":
            prefix = ""
        elif name:
            found.take(node)
            if name.alias:
                name.alias.serves_others = True
            if outer is not None and not is_too_long(outer):
                prefix = f"{outer}{name.module}."
        self._prefix.set(prefix, until=call.end_byte)

    def read_route(self, found: Found, call: Node) -> None:
        prefix = self._prefix.at(call.start_byte)
        if prefix == "":
            return  # its module is then a name like any other
        arguments = arguments_of(call)
        position = 2 if target_of(call) == "match" else 1
        opting_out = options_in(arguments).get("alias")
        if len(arguments) <= position or (opting_out and text_of(opting_out) == "false"):
            return
        node = arguments[position]
        name = found.scopes.name_of(node)
        if name is None:
            return
        found.take(node)
        if prefix is not None:
            found.add(Reference("module", name.module, name.last_use, prefix), node)

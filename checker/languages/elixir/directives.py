"""`alias`, `import`, `require` and `use`, and the functions and quotes that hand them on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.elixir.found import Found
from archline.checker.languages.elixir.references import ALIAS, UNQUOTE, USE, Reference, owner_in
from archline.checker.languages.elixir.scopes import Alias, Name, words_of
from archline.checker.languages.elixir.syntax import (
    arguments_of,
    atom_in,
    has_block,
    items_of,
    options_in,
    target_of,
)
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_QUOTED_FUNCTION = "quoted function"  # stands for the name of any that a quote defines


def read_directive(found: Found, call: Node) -> None:
    arguments = arguments_of(call)
    if not arguments:
        return
    directive = target_of(call)
    new_name = options_in(arguments).get("as") if directive in ("alias", "require") else None
    named = _modules_in(found, arguments[0])
    if new_name:
        found.take(new_name)
    for node, name in named:
        if name and directive == "use":
            _add_use(found, call, node, name)
        elif name and directive != "alias":
            found.add(Reference("module", name.module, name.last_use), node, call)
        if directive == "alias" or new_name:
            _bind(found, call, node, name, new_name)


def _modules_in(found: Found, argument: Node) -> list[tuple[Node, Name | None]]:
    """The one module that a directive names, or each of `A.{B, C}`."""
    left = argument.child_by_field_name("left")
    right = argument.child_by_field_name("right")
    if argument.type != "dot" or left is None or right is None or right.type != "tuple":
        name = found.scopes.name_of(argument)
        if name or argument.type != "call":
            found.take(argument)
        return [(argument, name)]
    found.take(left)
    named = []
    for item in items_of(right):
        if item.type == "alias":
            found.take(item)
            named.append((item, found.scopes.name_of(left, words_of(item))))
    return named


def _bind(found: Found, call: Node, node: Node, name: Name | None, new_name: Node | None) -> None:
    short_name = text_of(new_name or node).rpartition(".")[2].strip()
    if name is None:
        found.scopes.bind(short_name, Alias(""), call)
        return
    if new_name is None:
        short_name = name.module.rpartition(".")[2]
    is_quoted = found.scopes.is_quoted.at(call.start_byte)
    alias = Alias(name.module, name.last_use, serves_others=is_quoted)
    found.scopes.bind(short_name, alias, call)
    found.add_alias(alias, node, call)
    owner = _owner_of(found, call)
    if owner:
        found.declare(ALIAS, owner, short_name, name.module)


def _add_use(found: Found, call: Node, node: Node, name: Name) -> None:
    argument = "".join(map(atom_in, arguments_of(call)[1:2]))
    previous = found.scopes.last_use.at(call.start_byte)
    reference = Reference("use", name.module, name.last_use, "", argument, previous)
    written = found.add(reference, node, call)
    until = found.scopes.end_of_block.at(call.start_byte)
    found.scopes.last_use.set(written.span.start, until=until)
    owner = _owner_of(found, call)
    if owner:
        found.declare(USE, owner, name.module, argument)


def _owner_of(found: Found, directive: Node) -> str:
    """Whose the directive is, if it can matter to another file."""
    offset = directive.start_byte
    module = found.scopes.module.at(offset) or ""
    function = found.scopes.function.at(offset)
    if not module or not function:
        return module
    # One inside a function that the quote defines does not reach the module around that.
    if found.scopes.is_quoted.at(offset) and function != _QUOTED_FUNCTION:
        return owner_in(module, function)
    return ""


def read_function(found: Found, call: Node) -> None:
    """`__using__(:view)` is noted as the function `view`, since `use Web, :view` runs either."""
    heads = arguments_of(call)[:1]
    if heads and heads[0].type == "binary_operator":  # it has a guard
        heads = items_of(heads[0])[:1]
    if not heads:
        return
    name = target_of(heads[0]) or text_of(heads[0])
    if name == "__using__":
        name = "".join(map(atom_in, arguments_of(heads[0]))) or name
    if found.scopes.is_quoted.at(call.start_byte):
        name = _QUOTED_FUNCTION
    found.scopes.function.set(name, until=call.end_byte)


def read_case_template(found: Found, call: Node) -> None:
    """ExUnit's `using do … end`."""
    if has_block(call):
        found.scopes.function.set("__using__", until=call.end_byte)


def read_quote(found: Found, call: Node) -> None:
    if has_block(call):
        found.scopes.is_quoted.set(True, until=call.end_byte)


def read_unquote(found: Found, call: Node) -> None:
    owner = _owner_of(found, call)
    module = found.scopes.module.at(call.start_byte)
    for function in map(target_of, arguments_of(call)):
        if owner and module and function.isidentifier():
            found.declare(UNQUOTE, owner, owner_in(module, function))

"""The calls that read another file, such as `Code.require_file` and `import_config`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.elixir.found import Found
from archline.checker.languages.elixir.references import EMBEDS, Kind, Reference
from archline.checker.languages.elixir.syntax import (
    arguments_of,
    content_of,
    options_in,
    string_in,
    target_of,
)
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_OWN_FOLDER = "__DIR__"


def read_code_file(found: Found, call: Node) -> None:
    if not target_of(call).startswith("Code."):
        return
    arguments = arguments_of(call)
    maker = target_of(arguments[0]) if len(arguments) == 1 else ""
    if maker == "Path.expand":
        arguments = arguments_of(arguments[0])
    elif maker == "Path.join":
        arguments = arguments_of(arguments[0])[::-1]
    if len(arguments) == 2 and text_of(arguments[1]) == _OWN_FOLDER:
        _add(found, call, "file", arguments[0])
    elif len(arguments) == 1:
        _add(found, call, "project file", arguments[0])


def read_configuration(found: Found, call: Node) -> None:
    for path in arguments_of(call):
        if not string_in(path).endswith(".secret.exs"):  # which is never committed
            _add(found, call, "file", path)


def read_record(found: Found, call: Node) -> None:
    """`Record.extract(:name, from: "include/a.hrl")`."""
    header = options_in(arguments_of(call)).get("from")
    if header and target_of(call).startswith("Record."):
        _add(found, call, "project file", header)


def read_embedded_templates(found: Found, call: Node) -> None:
    arguments = arguments_of(call)
    module = found.scopes.module.at(call.start_byte)
    content = content_of(arguments[0]) if arguments else None
    if content is None or not module:
        return
    root = string_in(options_in(arguments).get("root")) or "."
    pattern = f"{root}/{text_of(content)}"
    found.add(Reference("templates", pattern), content, call)
    found.declare(EMBEDS, module, pattern)


def _add(found: Found, call: Node, kind: Kind, path: Node) -> None:
    content = content_of(path)
    if content:
        found.add(Reference(kind, text_of(content)), content, call)

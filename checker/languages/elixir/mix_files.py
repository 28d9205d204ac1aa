"""What a `mix.exs` says of its project. It is code, so only what is written out can be read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.elixir.found import Found
from archline.checker.languages.elixir.references import (
    APPLICATION,
    BORROWED,
    LOCAL,
    PUBLISHED,
    UMBRELLA,
)
from archline.checker.languages.elixir.syntax import atom_in, items_of, options_in, string_in
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_QUERY = """
    (pair key: (keyword) @key value: (_) @value)
    (unary_operator operand: (call target: (identifier) @attribute (arguments . (atom) @value .)))
    (tuple . (atom)) @dependency
    (list (string) @folder)
    (call target: (identifier) (arguments . (atom) @helped))
"""
_REMOTE_OPTIONS = ("git", "github", "hex")


def read_project(found: Found) -> None:
    attributes: dict[str, str] = {}
    applications = []
    for match in found.tree.matches(_QUERY):
        if "dependency" in match:
            _read_dependency(found, items_of(match["dependency"]))
        elif "folder" in match:  # as in `elixirc_paths: ["lib", "proto/lib"]`
            project, _, last = string_in(match["folder"]).rpartition("/")
            if project and last == "lib":
                found.declare(BORROWED, project)
        elif "helped" in match:  # as in `sibling(:shop)`
            found.declare(LOCAL, atom_in(match["helped"]))
        elif "attribute" in match:
            attributes[f"@{text_of(match['attribute'])}"] = atom_in(match["value"])
        elif text_of(match["key"]).strip() == "app:":
            applications.append(match["value"])
        elif text_of(match["key"]).strip() == "apps_path:":
            found.declare(UMBRELLA, string_in(match["value"]) or "apps")
    for value in applications:
        name = atom_in(value) or attributes.get(text_of(value))
        if name:
            found.declare(APPLICATION, name)
            return


def _read_dependency(found: Found, parts: list[Node]) -> None:
    if len(parts) < 2:
        return
    name = atom_in(parts[0])
    options = options_in(parts)
    has_version = parts[1].type in ("string", "unary_operator")  # `"~> 1.0"` or `@version`
    if string_in(options.get("path")):
        found.declare(LOCAL, name, string_in(options["path"]))
    elif "path" in options or "in_umbrella" in options:
        found.declare(LOCAL, name)
    elif has_version or any(option in options for option in _REMOTE_OPTIONS):
        found.declare(PUBLISHED, name)
    else:
        found.declare(LOCAL, name)

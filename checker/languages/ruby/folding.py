"""Working out the path that an expression spells, as a path template."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.ruby.nodes import call_at, field_text, operands_of
from archline.checker.languages.support.loading.path_templates import (
    APPLICATION,
    THIS_FILE,
    THIS_FOLDER,
    Variables,
    is_literal,
    symbol,
)
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

# Among the settings of a Rails application it is its folder. Elsewhere it is unknown.
BARE_ROOT = symbol("root")

_DEEPEST = 30
_PLACES = {"__FILE__": THIS_FILE, "__dir__": THIS_FOLDER}
_ROOTS = ("Rails", "::Rails", "config", "app", "app.config", "Rails.application.config")
_JOINED = ("string", "bare_string", "chained_string", "interpolation", "parenthesized_statements")
_UNCHANGED = ("to_s", "to_path", "freeze", "realpath", "cleanpath")
_METHODS = (*_UNCHANGED, "expand_path", "join", "dirname", "parent", "new", "Pathname")


class Folder:
    """Folds expressions in the order of the file."""

    def __init__(self) -> None:
        self._variables = Variables()

    def assign(self, name: str, value: Node | None) -> None:
        self._variables.assign(name, value and self.fold(value))

    def fold(self, node: Node, depth: int = 0) -> str | None:
        """None if the value is known only at run time."""
        if depth > _DEEPEST:
            return None
        kind = node.type
        if kind == "string_content":
            return text_of(node).replace("\0", "")
        if kind in ("identifier", "constant"):
            return self._variable(text_of(node))
        if kind in _JOINED or (kind == "binary" and field_text(node, "operator") == "+"):
            parts = self._each(operands_of(node), depth)
            if parts and kind == "binary" and parts[0] in (APPLICATION, BARE_ROOT):
                return "/".join(parts)  # it is a `Pathname`
            return "".join(parts) if parts else None
        if kind == "call":
            return self._call(node, depth)
        return None

    def _variable(self, name: str) -> str | None:
        if name == "root" and not self._variables.has(name):
            return BARE_ROOT
        return _PLACES.get(name) or self._variables.get(name)

    def _each(self, nodes: list[Node], depth: int) -> list[str] | None:
        parts = []
        for node in nodes:
            part = self.fold(node, depth + 1)
            if part is None:
                return None
            parts.append(part)
        return parts

    def _call(self, node: Node, depth: int) -> str | None:
        method = field_text(node, "method")
        if method == "root" and field_text(node, "receiver") in _ROOTS:
            return APPLICATION
        if method not in _METHODS:
            return None
        call = call_at(node)
        operands = call.arguments
        owner = text_of(call.receiver) if call.receiver and _is_class(call.receiver) else ""
        if call.receiver and not owner:
            operands = [call.receiver, *operands]
        if method == "new" and not owner.endswith("Pathname"):
            return None
        parts = self._each(operands, depth)
        if not parts:
            return None
        return _result_of(method, parts)


def _is_class(node: Node) -> bool:
    if node.type not in ("constant", "scope_resolution"):
        return False
    return text_of(node).lstrip(":") in ("File", "Pathname")


def _result_of(method: str, parts: list[str]) -> str:
    if method == "join":
        return "/".join(parts)
    if method in ("dirname", "parent"):
        return f"{parts[0]}/.."
    if method != "expand_path" or not is_literal(parts[0]) or parts[0].startswith(("/", "~")):
        return parts[0]
    start = parts[1] if len(parts) > 1 else "."
    return f"{start}/{parts[0]}"

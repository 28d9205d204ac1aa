"""Working out the path that an expression spells, as a path template."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.checker.languages.support.loading.path_templates import (
    APPLICATION,
    THIS_FILE,
    THIS_FOLDER,
    Variables,
    symbol,
)
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_DEEPEST = 30
_CONSTANTS = {"__FILE__": THIS_FILE, "__DIR__": THIS_FOLDER, "DIRECTORY_SEPARATOR": "/"}
_LARAVEL_FOLDERS = {
    "base_path": "",
    "app_path": "app/",
    "config_path": "config/",
    "database_path": "database/",
    "resource_path": "resources/",
}
_JOINED = ("string", "encapsed_string", "parenthesized_expression", "argument")


class Folder:
    """Folds expressions in the order of the file, and remembers the variables that hold a path."""

    def __init__(self) -> None:
        self._variables = Variables()

    def assign(self, variable: Node, value: Node | None) -> None:
        self._variables.assign(text_of(variable), value and self.fold(value))

    def fold(self, node: Node, depth: int = 0) -> str | None:
        """None if the value is known only at run time."""
        if depth > _DEEPEST:
            return None
        kind = node.type
        if kind == "string_content":
            return text_of(node)
        if kind in _JOINED or (kind == "binary_expression" and operator_of(node) == "."):
            return self._joined(node, depth)
        if kind == "variable_name":
            return self._variables.get(text_of(node))
        if kind in ("name", "qualified_name"):
            name = text_of(node).lstrip("\\")
            return _CONSTANTS.get(name.upper()) or symbol(name)
        if kind == "function_call_expression":
            return self._call(node, depth)
        return None

    def _joined(self, node: Node, depth: int) -> str | None:
        template = ""
        for part in operands_of(node):
            folded = self.fold(part, depth + 1)
            if folded is None:
                return None
            template += folded
        return template

    def _call(self, call: Node, depth: int) -> str | None:
        function = function_of(call)
        if function not in ("dirname", "realpath", "plugin_dir_path", *_LARAVEL_FOLDERS):
            return None
        arguments = arguments_of(call)
        path = self.fold(arguments[0], depth + 1) if arguments else ""
        if path is None:
            return None
        if function in _LARAVEL_FOLDERS:
            return f"{APPLICATION}/{_LARAVEL_FOLDERS[function]}{path}"
        if function == "realpath":
            return path
        if function == "plugin_dir_path":  # WordPress
            return f"{path}/../"
        levels = text_of(arguments[1]) if len(arguments) > 1 else "1"
        if levels not in list("123456789"):
            return None
        return path + "/.." * int(levels)


def operands_of(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra]


def operator_of(binary: Node) -> str:
    operator = binary.child_by_field_name("operator")
    return operator.type if operator else ""


def function_of(call: Node) -> str:
    """The name of the function that is called, in lower case."""
    function = call.child_by_field_name("function")
    if function is None or function.type not in ("name", "qualified_name"):
        return ""
    return text_of(function).lstrip("\\").lower()


def arguments_of(call: Node) -> list[Node]:
    arguments = call.child_by_field_name("arguments")
    return operands_of(arguments) if arguments else []

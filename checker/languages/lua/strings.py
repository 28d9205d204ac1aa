"""The strings that Lua code builds its module names and paths from."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Span
from archline.checker.languages.lua.syntax import arguments_of, assigned, field_text, parts_of
from archline.checker.languages.support.loading.constant_strings import (
    THIS_FILE,
    THIS_FOLDER,
    UNKNOWN,
    ConstantStrings,
)
from archline.checker.languages.support.loading.loads import Regions
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

THIS_MODULE = "<module>"  # `...`, which holds the name by which the file was required
PARENT_MODULE = "<parent>"  # the same, less its last part

_BINDINGS = """
    (assignment_statement) @assignment
    (parameters (identifier) @variable)
    (for_generic_clause (variable_list (identifier) @variable))
    (for_numeric_clause name: (identifier) @variable)
"""
_FUNCTIONS = "[(function_declaration) (function_definition)] @it"
_OWN_PATH = re.compile(r"""arg\[0\]|debug\.getinfo\(1(?:, ?['"]\w+['"])?\)\.(?:source|short_src)""")
# The Lua patterns with which a module cuts the last part off its name, by the method they go to.
_CUTS_LAST_PART = {
    "match": re.compile(
        r"\^?\(\.[-+*](?:%\.)?\)(?:%\.\??)?(?:\[\^%?\.[%/\\]*\](?:[-+*]\$|\+)|\.[-+*]\$?)?"
    ),
    "gsub": re.compile(r"(?:%\.\??)?(?:\[\^%?\.[%/\\]*\][-+*]|%w\+)\$|%\.\w+\$"),
}
_INIT = re.compile(r"(?:%?\.\??|\[[%./\\]+\]\??)?init\$?")
_FOLDER_OF_A_PATH = re.compile(r"\^?(?:@\??)?\(\.[-+*](?:/|\[[/\\%]+\])?\).*")


class LuaStrings(ConstantStrings["Node"]):
    def __init__(self, tree: SyntaxTree) -> None:
        super().__init__()
        self._tree = tree

    def evaluate(self, expression: Node) -> str:
        match expression.type:
            case "string":
                return field_text(expression, "content").replace("\\\\", "/")
            case "identifier":
                return self.variable(text_of(expression))
            case "vararg_expression":
                if expression.start_byte in self._functions:
                    return UNKNOWN  # there, `...` is that function's arguments
                return THIS_MODULE
            case "parenthesized_expression":
                return "".join(map(self.fold, parts_of(expression)))
            case "binary_expression":
                return self._operation(expression)
            case "function_call":
                return self._method_call(expression)
        if _OWN_PATH.fullmatch(text_of(expression)):
            return THIS_FILE
        return UNKNOWN

    def bindings(self) -> Iterator[tuple[str, Node | None]]:
        for match in self._tree.matches(_BINDINGS):
            if "variable" in match:
                yield text_of(match["variable"]), None
                continue
            for variable, value in assigned(match["assignment"]):
                if variable.type == "identifier":
                    yield text_of(variable), value

    @cached_property
    def _functions(self) -> Regions:
        return Regions(Span(*match["it"].byte_range) for match in self._tree.matches(_FUNCTIONS))

    def _operation(self, operation: Node) -> str:
        operator = field_text(operation, "operator")
        left = self.fold(operation.child_by_field_name("left"))
        if operator == "..":
            return left + self.fold(operation.child_by_field_name("right"))
        # As in `(...) and (...) .. "." or ""`, whose other branch is for a file run as a program.
        if operator == "and" and left == THIS_MODULE:
            return self.fold(operation.child_by_field_name("right"))
        if operator == "or" and left.startswith((THIS_MODULE, PARENT_MODULE, THIS_FILE)):
            return left
        return UNKNOWN

    def _method_call(self, call: Node) -> str:
        """The ways in which a file gets from its own name or path to that of its folder."""
        callee = call.child_by_field_name("name")
        if callee is None or callee.type != "method_index_expression":
            return UNKNOWN
        subject = self.fold(callee.child_by_field_name("table"))
        method = field_text(callee, "method")
        arguments = arguments_of(call)
        if not arguments:
            return UNKNOWN
        pattern = field_text(arguments[0], "content")
        if subject == THIS_MODULE and method in _CUTS_LAST_PART:
            replacement = "".join(map(self.fold, arguments[1:2]))
            return _part_of_own_name(method, pattern) + replacement
        if subject == THIS_FILE and method == "sub" and list(map(text_of, arguments)) == ["2"]:
            return THIS_FILE  # without the `@` before it
        takes_folder = "/" in pattern and _FOLDER_OF_A_PATH.fullmatch(pattern)
        if subject == THIS_FILE and method == "match" and takes_folder:
            return f"{THIS_FOLDER}/"
        return UNKNOWN


def _part_of_own_name(method: str, pattern: str) -> str:
    if method == "gsub" and _INIT.fullmatch(pattern):
        return f"{THIS_MODULE}."
    if "." in pattern.replace("(.", "") and _CUTS_LAST_PART[method].fullmatch(pattern):
        return f"{PARENT_MODULE}."
    return UNKNOWN

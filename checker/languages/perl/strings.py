"""The strings that Perl code builds its paths from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.checker.languages.perl.syntax import arguments_of, items_of
from archline.checker.languages.support.loading.constant_strings import (
    THIS_FILE,
    THIS_FOLDER,
    UNKNOWN,
    ConstantStrings,
)
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_BINDINGS = """
    (assignment_expression left: (_) @variable right: (_) @value)
    (for_statement variable: (_) @variable)
"""
_OF_THE_PROGRAM = {
    "0": THIS_FILE,
    **dict.fromkeys(("FindBin::Bin", "FindBin::RealBin", "FindBin::Dir"), THIS_FOLDER),
}
_EXPORTED_BY_FINDBIN = ("Bin", "RealBin")
# Functions and methods of File::Spec, File::Basename, Cwd, Path::Tiny, Path::Class and Mojo::File.
_JOIN = frozenset(
    """abs_path absolute canonpath catdir catfile child dir file path realpath rel2abs resolve
    stringify subdir to_abs to_string""".split()
)
_CONSTANTS = {"__FILE__": THIS_FILE, "curfile": THIS_FILE, "updir": "..", "curdir": "."}


class PerlStrings(ConstantStrings["Node"]):
    """`is_program` says whether `$0` and FindBin mean this file, as they do not in a module."""

    def __init__(self, tree: SyntaxTree, is_program: bool) -> None:
        super().__init__()
        self._tree = tree
        self._is_program = is_program

    def evaluate(self, expression: Node) -> str:
        match expression.type:
            case "string_literal" | "interpolated_string_literal":
                return self._string(expression.child_by_field_name("content"))
            case "quoted_word_list":
                return "/".join(self._string(expression.child_by_field_name("content")).split())
            case "scalar":
                return self._scalar(_name_of(expression))
            case "bareword" | "function" | "func0op_call_expression":
                return _CONSTANTS.get(text_of(expression), UNKNOWN)
            case "parenthesized_expression" if expression.named_child_count == 1:
                return self.fold(expression.named_children[0])
            case "binary_expression":
                return self._concatenation(expression)
            case "function_call_expression" | "ambiguous_function_call_expression":
                return self._call(expression, expression.child_by_field_name("function"), [])
            case "method_call_expression":
                return self._method_call(expression)
        return UNKNOWN

    def bindings(self) -> Iterator[tuple[str, Node | None]]:
        for match in self._tree.matches(_BINDINGS):
            variables = items_of(match["variable"])
            if match["variable"].type == "variable_declaration":
                variables = items_of(*match["variable"].named_children)
            value = match.get("value")
            if len(variables) > 1:
                value = None  # each gets only a part of it
            for variable in variables:
                if variable.type == "scalar":
                    yield _name_of(variable), value

    def _string(self, content: Node | None) -> str:
        if content is None:
            return ""
        pieces = []
        done = content.start_byte
        for part in content.named_children:
            pieces.append(self._tree.data[done : part.start_byte].decode(errors="replace"))
            pieces.append(self.fold(part))
            done = part.end_byte
        pieces.append(self._tree.data[done : content.end_byte].decode(errors="replace"))
        return "".join(pieces)

    def _scalar(self, name: str) -> str:
        if name in _EXPORTED_BY_FINDBIN and b"FindBin" in self._tree.data:
            name = f"FindBin::{name}"
        if name in _OF_THE_PROGRAM and self._is_program:
            return _OF_THE_PROGRAM[name]
        return self.variable(name)

    def _concatenation(self, operation: Node) -> str:
        operator = operation.child_by_field_name("operator")
        if operator is None or operator.type != ".":
            return UNKNOWN
        left = self.fold(operation.child_by_field_name("left"))
        return left + self.fold(operation.child_by_field_name("right"))

    def _method_call(self, call: Node) -> str:
        method = call.child_by_field_name("method")
        invocant = call.child_by_field_name("invocant")
        if invocant and invocant.type == "bareword" and text_of(invocant) == "File::Spec":
            return self._call(call, method, [])
        return self._call(call, method, [self.fold(invocant)])

    def _call(self, call: Node, callee: Node | None, start: list[str]) -> str:
        """`start` has the path whose method is called, if any."""
        if callee is None:
            return UNKNOWN
        _, _, name = text_of(callee).rpartition("::")
        arguments = [self.fold(argument) for argument in arguments_of(call)]
        parts = [*start, *arguments]
        if not parts:
            return _CONSTANTS.get(name, UNKNOWN)
        if name == "sibling":
            return "/".join([*start, "..", *arguments])
        # As a function, `dir` joins its arguments.
        goes_up = name in ("dirname", "parent") or (name == "dir" and start)
        if goes_up and len(parts) == 1:
            return f"{parts[0]}/.."
        if name in _JOIN:
            return "/".join(parts)
        return UNKNOWN


def _name_of(scalar: Node) -> str:
    return text_of(scalar).strip("${}")

"""The modules and files that a Lua file loads, and what it says about where they are found."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from archline.checker.languages.api import ParsedFile, Span, WrittenImport
from archline.checker.languages.lua.strings import PARENT_MODULE, THIS_MODULE, LuaStrings
from archline.checker.languages.lua.syntax import arguments_of, assigned, field_text, parsed
from archline.checker.languages.support.loading.constant_strings import UNKNOWN, is_known
from archline.checker.languages.support.loading.loads import Load, Regions, distinct
from archline.checker.languages.support.syntax_trees import line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_LOADERS = {
    "require": "module",
    "_G.require": "module",
    "dofile": "file",
    "loadfile": "file",
    "love.filesystem.load": "file",
}
_PROTECTED_CALLS = {"pcall": 1, "xpcall": 2}  # where the arguments that they pass on start
_SETS_SEARCH_PATH = "love.filesystem.setRequirePath"
_LOVE_CALLBACK = re.compile(r"love\.(?:load|update|draw|run)\b")
_TEMPLATE_ENDINGS = ("?.lua", "?/init.lua")

_QUERY = """
    (function_call name: [(identifier) (dot_index_expression)] @callee) @call
    [(function_declaration) (function_definition)] @function
"""
_ASSIGNMENTS = """
    (assignment_statement (variable_list . [(dot_index_expression) (bracket_index_expression)])) @it
"""


class Setting(NamedTuple):
    """What a file says about where modules are found.

    A "root" is a folder that it puts on the search path, and "usual roots" stands among them where
    it keeps the path that it found. A module that is "preloaded" needs no file.
    """

    kind: Literal["root", "usual roots", "preloaded", "host"]
    value: str = ""


USES_LOVE = Setting("host", "love")
_USUAL_ROOTS = Setting("usual roots")


def parse(text: str, suffix: str) -> ParsedFile[Load, Setting]:
    reader = _Reader(text)
    return ParsedFile(distinct(reader.imports()), list(reader.settings()), reader.tree.fault())


class _Reader:
    def __init__(self, text: str) -> None:
        self.tree = parsed(text)
        self._text = text
        self._strings = LuaStrings(self.tree)
        self._calls: list[tuple[str, Node]] = []
        functions = []
        protected = []
        for match in self.tree.matches(_QUERY):
            if "function" in match:
                functions.append(match["function"])
                continue
            callee = _short_text(match["callee"])
            if callee in _PROTECTED_CALLS:
                protected.append(match["call"])
            if callee in _LOADERS or callee in _PROTECTED_CALLS or callee == _SETS_SEARCH_PATH:
                self._calls.append((callee, match["call"]))
        self._functions = Regions(Span(*node.byte_range) for node in functions)
        self._protected = Regions(Span(*node.byte_range) for node in protected)

    def imports(self) -> Iterator[WrittenImport[Load]]:
        for callee, call in self._calls:
            arguments = arguments_of(call)
            loader = callee
            if callee in _PROTECTED_CALLS and arguments:
                loader = _short_text(arguments[0])
                arguments = arguments[_PROTECTED_CALLS[callee] :]
            if loader in _LOADERS and arguments:
                yield from self._import(loader, call, arguments[0])

    def settings(self) -> Iterator[Setting]:
        if _LOVE_CALLBACK.search(self._text):
            yield USES_LOVE
        for callee, call in self._calls:
            if callee == _SETS_SEARCH_PATH:
                yield from _roots_in("".join(map(self._strings.fold, arguments_of(call))))
        if "package." not in self._text:
            return
        search_paths = []
        for match in self.tree.matches(_ASSIGNMENTS):
            for variable, value in assigned(match["it"]):
                if _short_text(variable) == "package.path":
                    search_paths.append(list(_roots_in(self._strings.fold(value))))
                elif field_text(variable, "table") in ("package.preload", "package.loaded"):
                    yield from self._preloaded(variable, value)
        yield from _combined(search_paths)

    def _import(self, loader: str, call: Node, argument: Node) -> Iterator[WrittenImport[Load]]:
        value = self._strings.fold(argument)
        is_deferred = call.start_byte in self._functions
        if not is_known(value) or value in (THIS_MODULE, PARENT_MODULE):
            return
        is_optional = loader == "loadfile" or call.start_byte in self._protected
        load = Load(_LOADERS[loader], value, is_deferred, is_optional)
        written = argument.child_by_field_name("content") or argument
        span = self.tree.span(written, written)
        name = self._text[span.start : span.end]
        yield WrittenImport(line_of(call), name, span, load)

    def _preloaded(self, variable: Node, value: Node | None) -> Iterator[Setting]:
        if value is None or value.type == "nil":  # which unloads it
            return
        if variable.type == "dot_index_expression":
            yield Setting("preloaded", field_text(variable, "field"))
        else:
            yield Setting("preloaded", self._strings.fold(variable.child_by_field_name("field")))


def _short_text(node: Node) -> str:
    """The text of what may be a known name. That of each link in a long chain would cost much."""
    if node.end_byte - node.start_byte > len(_SETS_SEARCH_PATH):
        return ""
    return text_of(node)


def _combined(search_paths: list[list[Setting]]) -> deque[Setting]:
    """The roots after several assignments, each of which adds to the front or to the end."""
    combined: deque[Setting] = deque()
    for roots in search_paths:
        position = len(roots)
        if _USUAL_ROOTS in roots:
            position = roots.index(_USUAL_ROOTS)
        combined.extendleft(reversed(roots[:position]))
        combined.extend(roots[position:])
    return combined


def _roots_in(search_path: str) -> Iterator[Setting]:
    """The folders of templates such as `lib/?.lua;lib/?/init.lua`."""
    for template in search_path.split(";"):
        if template == UNKNOWN:
            yield _USUAL_ROOTS
        for ending in _TEMPLATE_ENDINGS:
            folder = template.removesuffix(ending) or "./"
            if template.endswith(ending) and folder.endswith("/") and is_known(folder):
                yield Setting("root", folder)

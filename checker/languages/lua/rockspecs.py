"""What a rockspec says: the files of its modules, and the rocks that it needs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.lua.strings import LuaStrings
from archline.checker.languages.lua.syntax import assigned, parsed, parts_of
from archline.checker.languages.support.line_ends import decode_with_any_line_ends
from archline.checker.languages.support.loading.constant_strings import is_known
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_ROCK_NAME = re.compile(r"[\w.-]*")


class Rockspec(NamedTuple):
    modules: dict[str, list[str]]  # the paths of each, from the root of the rock's sources
    dependencies: list[str]


def parse_rockspec(data: bytes) -> Rockspec:
    text, _ = decode_with_any_line_ends(data)
    tree = parsed(text)
    fault = tree.fault()
    if fault:
        raise InvalidInput(f"it is not valid Lua: {fault.cause}", fault.line)
    reader = _Reader(LuaStrings(tree))
    for match in tree.matches("(chunk (assignment_statement) @it)"):
        for variable, value in assigned(match["it"]):
            reader.read(text_of(variable), value)
    return reader.rockspec


class _Reader:
    def __init__(self, strings: LuaStrings) -> None:
        self.rockspec = Rockspec({}, [])
        self._strings = strings

    def read(self, variable: str, value: Node | None) -> None:
        if variable in ("dependencies", "test_dependencies", "build_dependencies"):
            for dependency in self._listed(value):
                name = _ROCK_NAME.match(dependency)
                assert name
                self.rockspec.dependencies.append(name[0].lower())
        elif variable == "build":
            platforms = self._fields(self._fields(value).get("platforms"))
            for build in [value, *platforms.values()]:
                fields = self._fields(build)
                self._read_modules(fields.get("modules"))
                self._read_modules(self._fields(fields.get("install")).get("lua"))

    def _read_modules(self, table: Node | None) -> None:
        """A module in C has a list of sources, which may stand under the key `sources`."""
        for name, value in self._fields(table).items():
            paths = self._listed(self._fields(value).get("sources") or value)
            self.rockspec.modules.setdefault(name, []).extend(paths)

    def _listed(self, node: Node | None) -> list[str]:
        """One string, or the strings in a list."""
        items = [node]
        if node and node.type == "table_constructor":
            items = [value for key, value in self._entries(node) if key is None]
        return list(filter(is_known, map(self._strings.fold, items)))

    def _fields(self, table: Node | None) -> dict[str, Node]:
        return {key: value for key, value in self._entries(table) if key is not None}

    def _entries(self, table: Node | None) -> Iterator[tuple[str | None, Node]]:
        for field in parts_of(table):
            key = field.child_by_field_name("name")
            value = field.child_by_field_name("value")
            if field.type != "field" or value is None:
                continue
            if key is None:
                yield None, value
            elif field.children[0].type == "[":
                yield self._strings.fold(key), value
            else:
                yield text_of(key), value

"""A closer look at a Lua file."""

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import MakesInspector
from archline.checker.languages.lua.syntax import parsed
from archline.checker.languages.support.inspectors import ParsedInspector
from archline.checker.languages.support.loading.loads import Load, LoadInspector
from archline.checker.languages.support.syntax_trees import SyntaxTree


class LuaInspector(ParsedInspector[Load], LoadInspector):
    @cached_property
    def tree(self) -> SyntaxTree:
        return parsed(self.text)


INSPECTOR: MakesInspector = LuaInspector

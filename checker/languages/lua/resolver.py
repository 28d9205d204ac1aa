"""Where Lua's `require` and `dofile` lead.

The search path is set at run time, so the likely folders are tried, from the surest on.
"""

from collections.abc import Iterator
from posixpath import dirname

from archline.checker.files.paths import joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.lua.imports import Setting
from archline.checker.languages.lua.other_roots import OtherRoots
from archline.checker.languages.lua.projects import Projects
from archline.checker.languages.lua.standard import ALWAYS_LOADED, is_standard
from archline.checker.languages.lua.strings import PARENT_MODULE, THIS_MODULE
from archline.checker.languages.support.loading.loads import (
    Load,
    LoadResolver,
    eager_first,
    loaded_file,
)
from archline.checker.languages.support.loading.module_paths import ModulePaths, one_of

_ENDINGS = (".lua", "/init.lua")
# What a module is built from, where its Lua or its library is not committed.
_ENDINGS_OF_SOURCES = (".tl", ".moon", ".fnl", ".c", "/init.tl", "/init.moon", "/init.fnl")
# Outside packages and the host program put their modules below these too.
_SHARED = frozenset(
    "resty ngx vim love luci luasnip lualine/themes kong/plugins telescope/_extensions".split()
)


class Resolver(LoadResolver):
    def __init__(self, codebase: Codebase[Load, Setting]) -> None:
        super().__init__(codebase)
        self._codebase = codebase
        self._projects = Projects(codebase)
        self._modules = ModulePaths(codebase, _ENDINGS)
        self._sources = ModulePaths(codebase, _ENDINGS_OF_SOURCES)
        self._others = OtherRoots(codebase, self._projects)

    def links(self, path: str) -> Iterator[tuple[WrittenImport[Load], Target]]:
        for written in eager_first(self._codebase.parsed(path).imports):
            for target in self._leads_to(path, written.detail):
                yield written, target

    def _leads_to(self, path: str, load: Load) -> list[Target]:
        if load.kind == "file":
            folders = [*self._projects.around(path), dirname(path)]
            return [loaded_file(self._codebase, path, load, folders)]
        if load.value.startswith((THIS_MODULE, PARENT_MODULE)):
            return self._relative(path, load)
        if load.value.startswith("<"):
            return []  # a path, where a name belongs
        name = load.value.replace("/", ".").removeprefix("..").removeprefix(".")
        if name in ALWAYS_LOADED or "" in name.split("."):
            return [Target("external", load.value)]
        found = self._on_search_path(path, name) or self._elsewhere(path, name)
        if found:
            return found
        if load.is_optional:
            return [Target("external", name)]
        return self._missing(path, name)

    def _on_search_path(self, path: str, name: str) -> list[Target]:
        stem = name.replace(".", "/")
        found = self._modules.find(stem, self._projects.roots_set_in(path))
        if found:
            return [found]
        for project in self._projects.around(path):
            listed = self._projects.rock(project).modules.get(name, [])
            files = [Target("file", file) for file in listed if self._codebase.tree.has(file)]
            if files:
                return files
            found = self._modules.find(stem, self._projects.usual_roots(path, project))
            if found:
                return [found]
        return []

    def _elsewhere(self, path: str, name: str) -> list[Target]:
        if is_standard(name):
            return []
        files = self._modules.files_by_root(name.replace(".", "/"))
        for chosen in self._others.choices(path, name, files):
            if chosen:
                return [one_of(chosen, name)]
        return []

    def _missing(self, path: str, name: str) -> list[Target]:
        stem = name.replace(".", "/")
        projects = self._projects.around(path)
        roots = self._projects.roots_set_in(path)
        for project in projects:
            roots = [*roots, *self._projects.usual_roots(path, project)]
        rock = self._projects.rock(projects[-1])

        def is_shared(prefix: str) -> bool:
            return prefix in _SHARED or prefix in rock.dependencies

        expected_at = self._modules.expected_at(stem, roots, is_shared)
        expected_at = next(iter(rock.modules.get(name, [])), expected_at)
        if expected_at is None or is_standard(name):
            return [Target("external", name)]
        source = self._sources.find(stem, roots)
        if source:
            return [source]
        if self._others.is_preloaded(name):
            return []
        return [Target("unresolved", name, expected_at)]

    def _relative(self, path: str, load: Load) -> list[Target]:
        """A name that is built on `...`, the name by which this file was required."""
        marker, _, rest = load.value.partition(">")
        own = path.removesuffix(".lua")
        starts = [own]
        if f"/{own}".endswith("/init"):
            starts = [dirname(own), own]  # it can be required by either name
        if f"{marker}>" == PARENT_MODULE:
            starts = [dirname(start) for start in starts]
        stems = [joined("", f"./{start}{rest.replace('.', '/')}") for start in starts]
        for stem in stems:
            found = self._modules.find(stem, [""])
            if found:
                return [found]
        if load.is_optional:
            return []
        return [Target("unresolved", stems[0].replace("/", "."), f"{stems[0]}.lua")]

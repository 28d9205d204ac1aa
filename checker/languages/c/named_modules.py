"""Where the import of a C++ module leads."""

import posixpath

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.c.directives import Detail
from archline.checker.languages.c.submodules import submodule_called
from archline.checker.languages.registry import language_of


class NamedModules:
    def __init__(self, codebase: Codebase[Detail, str]) -> None:
        self._codebase = codebase
        self._files: dict[str, list[str]] = {}  # by the module or partition that they declare
        for path in dict.fromkeys(map(codebase.real_path, codebase.paths)):
            if language_of(path) != "c":  # behind a link
                continue
            for name in dict.fromkeys(codebase.declarations(path)):
                self._files.setdefault(name, []).append(path)

    def resolve(self, path: str, name: str, *, is_own: bool) -> Target:
        """`is_own` is for the module that the file says it implements."""
        if name.startswith(":"):
            name = self._module_of(path) + name
        files = self._files.get(name, [])
        if not self._codebase.is_test(path):
            files = [file for file in files if not self._codebase.is_test(file)] or files
        files = _nearest(path, files)
        if len(files) == 1:
            return Target("file", files[0])
        family = _family_of(name)
        submodule = submodule_called(self._codebase, family)
        if submodule and not files:
            return Target("file", submodule)
        if files or is_own or ":" in name or family in self._own_families:
            return Target("unresolved", name)
        return Target("external", name)

    def _module_of(self, path: str) -> str:
        parsed = self._codebase.parsed(path)
        for name in parsed.declarations:
            return name.partition(":")[0]
        for written in parsed.imports:
            if written.detail == "own module":
                return written.name
        return ""

    @cached_property
    def _own_families(self) -> set[str]:
        families = set()
        for name, files in self._files.items():
            if not all(map(self._codebase.is_test, files)):
                families.add(_family_of(name))
        return families


def _family_of(name: str) -> str:
    """The first word of a module's name, which by custom is its project's."""
    return name.partition(":")[0].partition(".")[0]


def _nearest(path: str, files: list[str]) -> list[str]:
    """Those with the most folders in common with `path`. A program has one module of a name."""
    by_length: dict[int, list[str]] = {}
    for file in files:
        by_length.setdefault(len(posixpath.commonpath([path, file])), []).append(file)
    if not by_length:
        return []
    return by_length[max(by_length)]

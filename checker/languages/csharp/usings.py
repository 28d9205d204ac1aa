"""The `using`s that are in force in a file."""

from functools import lru_cache
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Codebase, WrittenImport
from archline.checker.languages.csharp.names import USING_FORMS, Usage
from archline.checker.languages.csharp.projects import Projects
from archline.checker.languages.csharp.symbols import ROOTED
from archline.checker.languages.support.names.declared_names import (
    Declaration,
    DeclaredNames,
    ImportKey,
)
from archline.checker.languages.support.names.dotted_names import first_word, prefixes, qualified


class Using(NamedTuple):
    name: str  # fully qualified
    alias: str
    key: ImportKey | None  # None if it is not written in the file that it is in force in


class Level(NamedTuple):
    """One namespace around a name, with the `using`s that are written in it."""

    prefix: str  # the namespace and a dot, or "" for the outermost
    aliases: dict[str, Using]
    imported: dict[str, Using]  # by the name of a namespace, or of a type for `using static`


class Usings:
    def __init__(
        self, codebase: Codebase[Usage, Declaration], declared: DeclaredNames, projects: Projects
    ) -> None:
        self._codebase = codebase
        self._declared = declared
        self._projects = projects
        self._project_levels: dict[str | None, Level] = {}
        self._written_in = lru_cache(maxsize=16)(self._find_written)  # a file and its bases' files

    def levels(self, path: str, namespace: str) -> list[Level]:
        """Where a name that is written in a namespace is sought, from the inside outwards."""
        levels = {name: Level(f"{name}.", {}, {}) for name in prefixes(namespace)}
        levels[""] = Level("", {}, {})
        for name, level in levels.items():
            for using in self._written_in(path).get(name, ()):
                _add(level, using)
        for project in self._projects.compiling(path):
            own = levels[""]
            shared = self._level_of(project)
            levels[""] = Level("", shared.aliases | own.aliases, shared.imported | own.imported)
        return list(levels.values())

    def _find_written(self, path: str) -> dict[str, list[Using]]:
        """A file's own `using`s, by the namespace that each is written in."""
        usings: dict[str, list[Using]] = {}
        for written in self._codebase.parsed(path).imports:
            usage = written.detail
            if usage.form not in USING_FORMS:
                break  # they come first
            using = Using(self.full_name(usage), usage.alias, key_of(written))
            usings.setdefault(usage.namespace, []).append(using)
        return usings

    def _level_of(self, project: str | None) -> Level:
        """The `using`s that hold throughout a project."""
        if project not in self._project_levels:
            level = Level("", {}, {})
            for using in self._global_usings.get(project, ()):
                _add(level, using)
            for item in self._projects.using_items(project):
                _add(level, Using(item.name.removeprefix(ROOTED), item.alias, key=None))
            self._project_levels[project] = level
        return self._project_levels[project]

    def full_name(self, using: Usage) -> str:
        """What a `using` names. The innermost namespace that holds its first word decides."""
        if using.symbol.startswith(ROOTED):
            return using.symbol.removeprefix(ROOTED)
        for namespace in prefixes(using.namespace):
            name = qualified(namespace, first_word(using.symbol))
            if name in self._declared.namespaces or name in self._declared.types:
                return qualified(namespace, using.symbol)
        return using.symbol

    @cached_property
    def _global_usings(self) -> dict[str | None, list[Using]]:
        """The `global using`s of each project."""
        usings: dict[str | None, list[Using]] = {}
        for path in self._codebase.paths:
            for written in self._codebase.parsed(path).imports:
                usage = written.detail
                if usage.form not in USING_FORMS:
                    break  # they come first
                if usage.form == "global using":
                    using = Using(self.full_name(usage), usage.alias, key=None)
                    for project in self._projects.compiling(path):
                        usings.setdefault(project, []).append(using)
        return usings


def _add(level: Level, using: Using) -> None:
    if using.alias:
        level.aliases.setdefault(using.alias, using)
    else:
        level.imported.setdefault(using.name, using)


def key_of(written: WrittenImport[Usage]) -> ImportKey:
    return written.line, written.detail.symbol

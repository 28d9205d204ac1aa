"""Scanning the source files of a tree."""

import os
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple, cast

from archline.canonical.base.errors import InvalidInput, MissingExtra
from archline.checker.files.cache import Cache
from archline.checker.files.tree import Tree, blob_id
from archline.checker.languages.api import Facts, LanguageModule, Mention, Resolves, Sources
from archline.checker.languages.registry import LANGUAGES, SOURCE_SUFFIXES, language_of, suffix_of
from archline.checker.languages.zones import Zones

GRAMMAR_MISSING = "its grammar is not installed"


class Import(NamedTuple):
    source: str
    line: int
    kind: str  # as in `Link`
    target: str
    type_only: bool


class Unreadable(NamedTuple):
    path: str
    line: int
    cause: str


class Scan(NamedTuple):
    imports: list[Import]
    unreadable: list[Unreadable]


# These skip the Python code of a NamedTuple's constructor, which would run for every import.
_new_import = partial(tuple.__new__, Import)
_new_mention = partial(tuple.__new__, Mention)


class Scanner:
    def __init__(self, tree: Tree, zones: Zones, include_dirs: Sequence[str], cache: Cache) -> None:
        self.zones = zones
        self._tree = tree
        self._include_dirs = include_dirs
        self._cache = cache
        self._facts: dict[str, Facts] = {}
        self._resolvers: dict[str, Resolves] = {}
        self._complaints: dict[str, set[Unreadable]] = {}

    @cached_property
    def paths(self) -> list[str]:
        """Every source file, of every zone."""
        named = [path for path in self._tree.paths if path.endswith(SOURCE_SUFFIXES)]
        repositories = set(self._tree.submodules())  # one may be called `three.js`
        return [path for path in named if path not in repositories]

    def scan(self, paths: Iterable[str]) -> Scan:
        """Raises `MissingExtra` if not one of the files can be read for want of its grammar."""
        imports, unreadable, languages = list[Import](), set[Unreadable](), set[str]()
        for path in paths:
            languages.add(language := language_of(path) or "")
            facts = self.facts(path)
            if facts.fault:
                unreadable.add(Unreadable(path, *facts.fault))
            if facts.mentions:
                imports += map(_new_import, _imports(path, facts, self._resolver(language)))
        if languages and not any(map(_grammar_version, languages)):
            titles = ", ".join(sorted(LANGUAGES[language].title for language in languages))
            raise MissingExtra.needed_by(f"reading {titles}", "scan", hook=True)
        unreadable.update(*(self._complaints.get(language, ()) for language in languages))
        return Scan(imports, sorted(unreadable))

    def facts(self, path: str) -> Facts:
        if path not in self._facts:
            try:
                self._facts[path] = self._extract(path)
            except OSError as error:
                self._facts[path] = Facts(fault=(1, f"it cannot be read: {error.strerror}"))
            except InvalidInput as error:
                self._facts[path] = Facts(fault=(error.line or 1, error.cause))
        return self._facts[path]

    def _extract(self, path: str) -> Facts:
        language = language_of(suffix := suffix_of(path)) or ""
        if not (version := _grammar_version(language)):
            return Facts(fault=(1, GRAMMAR_MISSING))
        known_id = self._tree.content_id(path)
        data = None if known_id else self._tree.read(path)
        if data is not None and not self._cache.keeps:
            return _module(language).extract(data, suffix)
        key = f"{known_id or blob_id(data or b'')}{suffix}{version}"
        if stored := self._cache.get("imports", key):
            mentions, declares, fault = stored
            return Facts(list(map(_new_mention, mentions)), declares, fault and tuple(fault))
        facts = _module(language).extract(
            self._tree.read_identified(path) if data is None else data, suffix
        )
        self._cache.put("imports", key, [list(map(tuple, facts.mentions)), *facts[1:]])
        return facts

    def _resolver(self, language: str) -> Resolves:
        if language not in self._resolvers:
            complaints = self._complaints.setdefault(language, set())
            sources = Sources(
                self._tree,
                [path for path in self.paths if path.endswith(LANGUAGES[language].suffixes)],
                self.facts,
                self._include_dirs,
                lambda path, line, cause: complaints.add(Unreadable(path, line, cause)),
            )
            self._resolvers[language] = _module(language).Resolver(sources)
        return self._resolvers[language]


def _imports(path: str, facts: Facts, resolver: Resolves) -> Iterable[tuple[object, ...]]:
    """The fields of each `Import`, once."""
    only_declares = path.endswith((".d.ts", ".d.mts", ".d.cts", ".pyi"))  # so none of it runs
    return {
        (path, mention.line, kind, target, mention.type_only or only_declares): None
        for mention in facts.mentions
        for kind, target in resolver.resolve(path, mention)
    }


@cache
def _module(language: str) -> LanguageModule:
    return cast(LanguageModule, import_module(f"{__package__}.{language}"))


@cache
def _grammar_version(language: str) -> str:
    """Changes when a grammar is reinstalled, and is empty if one is missing."""
    version = ":"
    grammars = LANGUAGES[language].grammars
    for module in (*grammars, "tree_sitter") if grammars else ():
        spec = find_spec(module)
        if spec is None or spec.origin is None:
            return ""
        version += f"{os.stat(spec.origin).st_mtime_ns // 1000 % 16**8:x}"
    return version

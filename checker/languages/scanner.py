"""Scanning the source files of a tree."""

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.cache import Cache
from archline.checker.files.links import Links
from archline.checker.files.tree import Tree
from archline.checker.languages.api import (
    AnyCodebase,
    IgnoreComment,
    ParseFault,
    Target,
    companions_by,
)
from archline.checker.languages.grammars import grammar_version, require_a_grammar
from archline.checker.languages.parsed_files import (
    FILES_WORTH_A_CORE,
    Parsed,
    ParsedFiles,
    support_for,
)
from archline.checker.languages.registry import LANGUAGES, SOURCE_SUFFIXES, language_of
from archline.checker.languages.resolution import Import, Resolution, Setting, UnreadableFile
from archline.checker.languages.sources import SourceKind, Sources
from archline.checker.languages.zones.zoning import Zones

if TYPE_CHECKING:
    from archline.checker.languages.inspected_files import InspectedFile

_NO_SOURCE = SourceKind("")


class Scan(NamedTuple):
    imports: list[Import]
    unreadable: list[UnreadableFile]


class Scanner:
    def __init__(
        self,
        tree: Tree,
        zones: Zones,
        include_dirs: Sequence[str],
        cache: Cache,
        python_path: Sequence[str] = (),
    ) -> None:
        self.zones = zones
        self.links = Links(tree)
        self.sources = Sources(tree, self.links)
        self.tree = tree
        self.files = ParsedFiles(tree, self.links, self.sources, cache)
        self._cache = cache
        self._setting = Setting(
            links=self.links,
            zones=zones,
            files=self.files,
            paths_in=self._paths_in,
            include_dirs=include_dirs,
            python_path=python_path,
        )
        self._resolutions: dict[str, Resolution] = {}  # by language
        self._recalled: set[str] = set()  # languages
        # All by path.
        self._imports: dict[str, Collection[Import]] = {}
        self._plain: set[str] = set()  # known to have no fault and no ignore comment
        self._inspected: dict[str, InspectedFile] = {}

    @cached_property
    def paths(self) -> list[str]:
        """Every file, of every zone, that has the usual suffix of a language which is read."""
        return [path for path in self.sources.candidates if path.endswith(SOURCE_SUFFIXES)]

    @cached_property
    def languages(self) -> set[str]:
        """Those that `paths` are in."""
        return set(filter(None, map(language_of, self.paths)))

    def can_read(self, path: str) -> bool:
        """Whether the file is in a language that is read."""
        kind = self.sources.kind_of(path)
        return kind is not None and kind.language is not None

    def expect(self, paths: Iterable[str]) -> set[str]:
        """Gets ready for questions about many files, from the cache. Returns their languages."""
        languages = {kind.language for kind in set(map(self.sources.kind_of, paths)) if kind}
        read = set(filter(None, languages))
        for language in sorted(read - self._recalled):
            self._recalled.add(language)
            resolution = self._resolution(language)
            resolution.recall()
            self._imports.update(resolution.imports)
            self._plain.update(resolution.plain)
        return read

    def scan(self, paths: Sequence[str]) -> Scan:
        """The imports of some source files, and what could not be read.

        Raises `MissingExtra` if not one of the files can be read for want of its grammar.
        """
        languages = self.expect(paths)
        self.share_out(paths)
        imports: list[Import] = []
        unreadable: set[UnreadableFile] = set()
        for path in paths:
            fault = self.fault_of(path)
            if fault:
                unreadable.add(UnreadableFile(path, fault.line, fault.cause))
            imports += self.imports_of(path)
        require_a_grammar(languages)
        for language in languages:
            unreadable.update(self._resolution(language).unreadable)
        return Scan(imports, sorted(unreadable))

    def share_out(self, paths: Sequence[str]) -> None:
        """Finds the imports of source files on several cores, if so many are not yet known."""
        unknown = sorted(filter(self.can_read, set(paths).difference(self._imports)))
        if len(unknown) < 2 * FILES_WORTH_A_CORE:
            return
        from archline.checker.languages.parsing_ahead import parsing_ahead  # few runs have so many

        with parsing_ahead(self.files, unknown) as in_order:
            for path in in_order:
                self.imports_of(path)

    def imports_of(self, path: str) -> Collection[Import]:
        """Where the imports of a file lead. One in a language that is not read has none."""
        if path not in self._imports:
            language = self._kind_of(path).language
            if language is None:
                return ()
            self._imports[path] = self._resolution(language).resolve(path)
        return self._imports[path]

    def parsed(self, path: str) -> Parsed:
        """What a source file holds, with every import as it is written."""
        return self.files.get(path)

    def fault_of(self, path: str) -> ParseFault | None:
        """Why imports of a source file may have been missed."""
        if path in self._plain:
            return None
        return self.parsed(path).fault

    def ignore_comments(self, path: str) -> Sequence[IgnoreComment]:
        """A file's ignore comments, in order. One in a language that is not read has none."""
        if path in self._plain or not self.can_read(path):
            return ()
        return self.parsed(path).ignores

    def files_with_ignores(self, paths: Iterable[str]) -> list[str]:
        """Those of the files that have an ignore comment."""
        return list(filter(self.ignore_comments, paths))

    def is_deferred(self, found: Import) -> bool:
        """Whether an import is dynamic, or stands inside a function."""
        target = Target(found.kind, found.target, found.expected_at)
        return self._inspect(found.source).is_deferred(found.line, target, found.type_only)

    def names_taken(self, found: Import) -> Sequence[str]:
        """The names that an import takes from its target. All of them at once are "*"."""
        target = Target(found.kind, found.target, found.expected_at)
        return self._inspect(found.source).names_taken(found.line, target, found.type_only)

    def written_name(self, found: Import) -> str:
        """The name that an import spells, such as `../db` or an alias."""
        written = self.parsed(found.source).imports
        return next((each.name for each in written if each.span == found.span), found.target)

    def is_standard(self, found: Import) -> bool:
        """Whether an import is of the standard library of its file's language."""
        from archline.checker.languages.standard import is_standard_in  # few rules ask

        language = self._kind_of(found.source).language or ""
        return found.kind == "external" and is_standard_in(language, found.target)

    def companions(self, path: str) -> Iterable[str]:
        """The other source files that are in use whenever this one is, though no import says so."""
        language = self._kind_of(path).language
        if language is None:
            return ()
        return companions_by(self._resolution(language).resolver, path)

    def _inspect(self, path: str) -> "InspectedFile":
        if path not in self._inspected:
            from archline.checker.languages.inspected_files import InspectedFile  # few rules ask

            _, language, suffix = self._kind_of(path)
            assert language, "only a file in a language that is read has imports"
            self._inspected[path] = InspectedFile(
                path,
                self.parsed(path).imports,
                suffix=suffix,
                only_declares=path.endswith(LANGUAGES[language].type_only_endings),
                support=support_for(language),
                resolver=self._resolution(language).resolver,
                tree=self.tree,
                stored_at=self.links.in_folders.get(path, path),
                cache=self._cache,
                version=grammar_version(language),
            )
        return self._inspected[path]

    def _kind_of(self, path: str) -> SourceKind:
        return self.sources.kind_of(path) or _NO_SOURCE

    def codebase_of(self, language: str) -> AnyCodebase:
        """What the language's resolver is given. With it, one can be asked about any name."""
        return self._resolution(language).codebase

    def _resolution(self, language: str) -> Resolution:
        if language not in self._resolutions:
            self._resolutions[language] = Resolution(
                language, self.tree, self._setting, self._cache
            )
        return self._resolutions[language]

    def _paths_in(self, language: str) -> list[str]:
        """A language's files, also by the names that they have behind links to folders."""
        paths = self.paths
        if self.links.in_folders:
            paths = sorted([*paths, *self.links.in_folders])
        suffixes = LANGUAGES[language].suffixes
        return [path for path in paths if path.endswith(suffixes)]

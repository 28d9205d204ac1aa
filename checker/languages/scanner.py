"""Scanning the source files of a tree."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import InvalidInput, require_size
from archline.canonical.base.registry import Registry
from archline.checker.files.cache import Cache
from archline.checker.files.links import Links
from archline.checker.files.tree import Tree, blob_id
from archline.checker.languages.api import (
    AnyCodebase,
    Codebase,
    IgnoreComment,
    LanguageSupport,
    ParsedFile,
    ParseFault,
    Resolves,
    Span,
    Target,
    TargetKind,
    WrittenImport,
    companions_by,
)
from archline.checker.languages.grammars import grammar_version, require_a_grammar
from archline.checker.languages.registry import LANGUAGES, SOURCE_SUFFIXES, language_of
from archline.checker.languages.sources import SourceKind, Sources
from archline.checker.languages.zones.zoning import Zones

if TYPE_CHECKING:
    from archline.checker.languages.inspected_files import InspectedFile

GRAMMAR_MISSING = "its grammar is not installed"

_Support = LanguageSupport[Any, Any]
_Parsed = ParsedFile[Any, Any]
_SUPPORTS: Registry[_Support] = Registry("archline.checker.languages", "SUPPORT", tuple(LANGUAGES))
_CACHE_SECTION = "imports"
_NO_SOURCE = SourceKind("")

# Makes a NamedTuple from all its fields in half the time of its constructor. The row "hook with
# reconcile, Django" makes three for every import in the repository.
_new = tuple.__new__


class Import(NamedTuple):
    """One place that an import leads to."""

    source: str
    line: int
    kind: TargetKind
    target: str  # a path for a file, and otherwise the imported name
    type_only: bool
    span: Span  # of the name in `source`: the first on that line, if several lead here
    expected_at: str = ""  # see `Target`
    one_of: tuple[str, ...] = ()  # likewise


class UnreadableFile(NamedTuple):
    """A source file or a manifest that could not be read in full."""

    path: str
    line: int
    cause: str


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
        self._include_dirs = include_dirs
        self._python_path = python_path
        self._cache = cache
        # All by path.
        self._parsed: dict[str, _Parsed] = {}
        self._imports: dict[str, Collection[Import]] = {}
        self._inspected: dict[str, InspectedFile] = {}
        # Both by language.
        self._resolvers: dict[str, Resolves[Any]] = {}
        self._reported_by_resolver: dict[str, set[UnreadableFile]] = {}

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

    def scan(self, paths: Iterable[str]) -> Scan:
        """The imports of some source files, and what could not be read.

        Raises `MissingExtra` if not one of the files can be read for want of its grammar.
        """
        imports: list[Import] = []
        unreadable: set[UnreadableFile] = set()
        languages: set[str] = set()
        for path in paths:
            languages.add(self._kind_of(path).language or "")
            fault = self.parsed(path).fault
            if fault:
                unreadable.add(UnreadableFile(path, fault.line, fault.cause))
            imports += self.imports_of(path)
        require_a_grammar(languages)
        for language in languages:
            unreadable.update(self._reported_by_resolver.get(language, ()))
        return Scan(imports, sorted(unreadable))

    def imports_of(self, path: str) -> Collection[Import]:
        """Where the imports of a file lead. One in a language that is not read has none."""
        if path not in self._imports:
            self._imports[path] = self._resolve(path)
        return self._imports[path]

    def parsed(self, path: str) -> _Parsed:
        """What a source file holds, with every import as it is written."""
        parsed = self._parsed.get(path)
        if parsed is None:
            try:
                parsed = self._parse(path)
            except OSError as error:
                parsed = ParsedFile(fault=ParseFault(1, f"it cannot be read: {error.strerror}"))
            except InvalidInput as error:
                parsed = ParsedFile(fault=ParseFault(error.line or 1, error.cause))
            self._parsed[path] = parsed
        return parsed

    def ignore_comments(self, path: str) -> Sequence[IgnoreComment]:
        """A file's ignore comments, in order. One in a language that is not read has none."""
        if not self.can_read(path):
            return ()
        return self.parsed(path).ignores

    def files_with_ignores(self, paths: Iterable[str]) -> list[str]:
        """Those of the files that have an ignore comment."""
        found = []
        for path in paths:
            # Most are parsed by now, and the row "hook with reconcile, Django" asks about all.
            parsed = self._parsed.get(path)
            if (parsed is None or parsed.ignores) and self.ignore_comments(path):
                found.append(path)
        return found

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
        return companions_by(self._resolver(language), path)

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
                resolver=self._resolver(language),
                tree=self.tree,
                stored_at=self.links.in_folders.get(path, path),
                cache=self._cache,
                version=grammar_version(language),
            )
        return self._inspected[path]

    def _kind_of(self, path: str) -> SourceKind:
        return self.sources.kind_of(path) or _NO_SOURCE

    def _parse(self, path: str) -> _Parsed:
        _, language, suffix = self._kind_of(path)
        assert language, "only a file in a language that is read can be parsed"
        path = self.links.in_folders.get(path, path)
        version = grammar_version(language)
        if not version:
            return ParsedFile(fault=ParseFault(1, GRAMMAR_MISSING))
        support = support_for(language)

        data = None
        content_id = self.tree.content_id(path)
        if not content_id:
            data = self.tree.read(path)
            if not self._cache.keeps:
                return _read(support, data, suffix)
            content_id = blob_id(data)

        key = f"{content_id}{suffix}{version}"
        stored = self._cache.get(_CACHE_SECTION, key)
        if stored:
            return _from_stored(support, stored)
        if data is None:
            data = self.tree.read_identified(path)
        parsed = _read(support, data, suffix)
        if self._cache.keeps:
            self._cache.put(_CACHE_SECTION, key, _to_stored(support, parsed))
        return parsed

    def _resolve(self, path: str) -> Collection[Import]:
        """One `Import` for each line, kind, target and type_only, in the order of the file."""
        language = self._kind_of(path).language
        if language is None:
            return ()
        parsed = self.parsed(path)
        if not parsed.imports:
            return ()
        resolve = self._resolver(language).resolve
        only_declares = path.endswith(LANGUAGES[language].type_only_endings)
        imports: dict[tuple[int, Target, bool], Import] = {}
        for written in parsed.imports:
            line, _, span, _, type_only = written
            type_only = type_only or only_declares
            for target in resolve(path, written):
                kind, name, expected_at, one_of = target
                fields = (path, line, kind, name, type_only, span, expected_at, one_of)
                imports.setdefault((line, target, type_only), _new(Import, fields))
        return imports.values()

    def codebase_of(self, language: str) -> AnyCodebase:
        """What the language's resolver is given. With it, one can be asked about any name."""
        reported = self._reported_by_resolver.setdefault(language, set())

        def report_unreadable(path: str, line: int, cause: str) -> None:
            reported.add(UnreadableFile(self.links.in_folders.get(path, path), line, cause))

        def parsed_with_kin(path: str) -> _Parsed:
            """A name that an unread file of its kin declares would pass for a library's."""
            parsed = self.parsed(path)
            lacks_grammar = parsed.fault and parsed.fault.cause == GRAMMAR_MISSING
            if lacks_grammar and self.zones.is_judged(path):
                report_unreadable(path, 1, GRAMMAR_MISSING)
            return parsed

        return Codebase(
            tree=self.links.opened,
            paths=self._paths_in(language),
            parsed=parsed_with_kin if LANGUAGES[language].kin else self.parsed,
            include_dirs=self._include_dirs,
            python_path=self._python_path,
            report_unreadable=report_unreadable,
            is_test=self.zones.is_test,
            is_judged=self.zones.is_judged,
            real_path=self.links.real_path,
            paths_in=self._paths_in,
        )

    def _resolver(self, language: str) -> Resolves[Any]:
        if language not in self._resolvers:
            resolver = support_for(language).resolver(self.codebase_of(language))
            if self.links.real_files:
                from archline.checker.languages.through_links import ThroughLinks  # few have any

                resolver = ThroughLinks(resolver, self.links)
            self._resolvers[language] = resolver
        return self._resolvers[language]

    def _paths_in(self, language: str) -> list[str]:
        """A language's files, also by the names that they have behind links to folders."""
        paths = self.paths
        if self.links.in_folders:
            paths = sorted([*paths, *self.links.in_folders])
        suffixes = LANGUAGES[language].suffixes
        return [path for path in paths if path.endswith(suffixes)]


@cache
def support_for(language: str) -> _Support:
    """What reads a language. Its module is imported at the first call."""
    return _SUPPORTS[language]


def _read(support: _Support, data: bytes, suffix: str) -> _Parsed:
    require_size(len(data))
    parsed = support.read(data, suffix)
    if _may_have_ignores(data):
        from archline.checker.languages.ignores import read_ignores  # few files have any

        return parsed._replace(ignores=read_ignores(support, data, suffix, parsed.imports))
    return parsed


def _may_have_ignores(data: bytes) -> bool:
    """One search settles most files, which the row "check with reconcile, Django, cold" needs."""
    if b"ignore" in data:
        return b"archline:" in data or b"tach-ignore" in data
    return b"\0" in data  # in UTF-16, the words have other bytes


def _to_stored(support: _Support, parsed: _Parsed) -> list[Any]:
    """A parsed file as the cache keeps it, with no NamedTuple left."""
    imports = []
    for written in parsed.imports:
        span = written.span
        detail = written.detail
        if support.load_detail:
            detail = list(detail)
        imports.append(
            [written.line, written.name, span.start, span.end, detail, written.type_only]
        )
    declarations = parsed.declarations
    if support.load_declaration:
        declarations = [list(declaration) for declaration in declarations]
    stored = [imports, declarations, list(parsed.fault or ())]
    if parsed.ignores:
        stored.append([list(comment) for comment in parsed.ignores])
    return stored


def _from_stored(support: _Support, stored: list[Any]) -> _Parsed:
    """The reverse of `_to_stored`."""
    ignores: Sequence[IgnoreComment] = ()
    if len(stored) == 3:
        stored_imports, declarations, stored_fault = stored
    else:
        stored_imports, declarations, stored_fault, stored_ignores = stored
        ignores = list(map(IgnoreComment._make, stored_ignores))
    load_detail = support.load_detail
    imports = []
    for line, name, start, end, detail, type_only in stored_imports:
        if load_detail:
            detail = load_detail(detail)
        span = _new(Span, (start, end))
        imports.append(_new(WrittenImport, (line, name, span, detail, type_only)))
    if support.load_declaration:
        declarations = list(map(support.load_declaration, declarations))
    fault = ParseFault(*stored_fault) if stored_fault else None
    return _new(ParsedFile, (imports, declarations, fault, ignores))

"""What each source file of a tree holds. That is cached by its content."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from archline.canonical.base.errors import InvalidInput, require_size
from archline.canonical.base.registry import Registry
from archline.checker.files.cache import Cache
from archline.checker.files.links import Links
from archline.checker.files.tree import Tree, blob_id
from archline.checker.languages.api import (
    IgnoreComment,
    LanguageSupport,
    ParsedFile,
    ParseFault,
    Span,
    WrittenImport,
)
from archline.checker.languages.grammars import grammar_version
from archline.checker.languages.registry import LANGUAGES
from archline.checker.languages.sources import Sources

GRAMMAR_MISSING = "its grammar is not installed"
FILES_WORTH_A_CORE = 500

Parsed = ParsedFile[Any, Any]
_Support = LanguageSupport[Any, Any]
_SUPPORTS: Registry[_Support] = Registry("archline.checker.languages", "SUPPORT", tuple(LANGUAGES))
_NO_ID = ""  # of a file that cannot be read

# Makes a NamedTuple from all its fields in half the time of its constructor. A commit that adds a
# file makes two for every import in the repository.
_new = tuple.__new__


@cache
def support_for(language: str) -> _Support:
    """What reads a language. Its module is imported at the first call."""
    return _SUPPORTS[language]


class Unparsed:
    """A file's bytes, and all else that parsing them takes. With no cache, it has no `key`."""

    def __init__(self, path: str, support: _Support, suffix: str, data: bytes, key: str) -> None:
        self.path = path
        self.support = support
        self.suffix = suffix
        self.data = data
        self.key = key

    def parse(self) -> Parsed:
        return _read(self.support, self.data, self.suffix)

    def stored_form(self, parsed: Parsed) -> tuple[Any, ...]:
        return _to_stored(self.support, parsed)


class ParsedFiles:
    """What it reads stays off the tree's `record`, and is noted in `ids` and `languages` instead.

    An edit that leaves a file's imports alone can then be told from one that does not.
    """

    def __init__(self, tree: Tree, links: Links, sources: Sources, cache: Cache) -> None:
        self._content = tree.content
        self._links = links
        self._sources = sources
        self._cache = cache
        self._parsed: dict[str, Parsed] = {}
        # What this run rests on. The ids are there only if the cache keeps anything.
        self.ids: dict[str, str] = {}  # by path
        self.languages: set[str] = set()
        # For each file that another core is parsing, what waits for that, and then calls `add`.
        self.awaited: dict[str, Callable[[], None]] = {}

    def get(self, path: str) -> Parsed:
        """What a source file holds, with every import as it is written."""
        if path not in self._parsed:
            if path in self.awaited:
                self.awaited[path]()
            file = self.look_up(path)
            if file:
                self._parse(file)
        return self._parsed[path]

    def look_up(self, path: str) -> Unparsed | None:
        """What is left to parse. None if `get` can answer without that, as from the cache."""
        try:
            if path not in self._parsed:
                return self._look_up(path)
        except OSError as error:
            self._give_up(path, ParseFault(1, f"it cannot be read: {error.strerror}"))
        except InvalidInput as error:
            self._give_up(path, ParseFault(error.line or 1, error.cause))
        return None

    def add(self, file: Unparsed, stored: tuple[Any, ...]) -> None:
        """Takes a file that was parsed elsewhere, in its `stored_form`."""
        self._parsed[file.path] = _from_stored(file.support, stored)
        if self._cache.keeps:
            self._cache.put(_section_for(file.key), file.key, stored)

    def earlier(self, path: str, content_id: str) -> Parsed | None:
        """What the file held when it had that id, if the cache still knows."""
        kind = self._sources.kind_of(path)
        if kind is None or kind.language is None or content_id == _NO_ID:
            return None  # a script has lost its `#!` line, or the file could not be read
        return self._cached(kind.language, _key(content_id, kind.suffix, kind.language))

    def check_ids(self, earlier_ids: dict[str, str]) -> list[str]:
        """Adds those listed files to `ids`, and returns the ones whose id is another now."""
        paths = [path for path in earlier_ids if path not in self.ids]
        stored_at = paths
        if self._links.in_folders:
            stored_at = [self._links.in_folders.get(path, path) for path in paths]
        known_ids = self._content.content_ids(stored_at)
        for path, real_path, content_id in zip(paths, stored_at, known_ids, strict=True):
            self.ids[path] = content_id or self._id_by_reading(real_path)
        return [path for path, earlier_id in earlier_ids.items() if self.ids[path] != earlier_id]

    def _give_up(self, path: str, fault: ParseFault) -> None:
        self._parsed[path] = ParsedFile(fault=fault)
        self.ids[path] = _NO_ID  # the next attempt may succeed, as within a limit of time

    def _id_by_reading(self, path: str) -> str:
        try:
            return blob_id(self._content.read(path))
        except (OSError, InvalidInput):
            return _NO_ID

    def _look_up(self, path: str) -> Unparsed | None:
        kind = self._sources.kind_of(path)
        assert kind and kind.language, "only a file in a language that is read can be parsed"
        language = kind.language
        suffix = kind.suffix
        self.languages.add(language)
        if not grammar_version(language):
            self._parsed[path] = ParsedFile(fault=ParseFault(1, GRAMMAR_MISSING))
            return None
        support = support_for(language)
        stored_at = self._links.in_folders.get(path, path)
        self._links.require_followed(stored_at)

        data = None
        content_id = self._content.content_id(stored_at)
        if not content_id:
            data = self._content.read(stored_at)
            if not self._cache.keeps:
                return Unparsed(path, support, suffix, data, "")
            content_id = blob_id(data)
        self.ids[path] = content_id

        key = _key(content_id, suffix, language)
        parsed = self._cached(language, key)
        if parsed is not None:
            self._parsed[path] = parsed
            return None
        if data is None:
            data = self._content.read_identified(stored_at)
        return Unparsed(path, support, suffix, data, key)

    def _parse(self, file: Unparsed) -> None:
        try:
            parsed = file.parse()
        except InvalidInput as error:
            self._give_up(file.path, ParseFault(error.line or 1, error.cause))
            return
        self._parsed[file.path] = parsed
        if self._cache.keeps:
            self._cache.put(_section_for(file.key), file.key, file.stored_form(parsed))

    def _cached(self, language: str, key: str) -> Parsed | None:
        stored = self._cache.get(_section_for(key), key)
        if stored is None:
            return None
        return _from_stored(support_for(language), stored)


def _key(content_id: str, suffix: str, language: str) -> str:
    return f"{content_id}{suffix}{grammar_version(language)}"


def _section_for(key: str) -> str:
    """One of sixteen, so that a commit of one file reads and writes only a part of the cache."""
    return f"imports-{key[0]}"


def _read(support: _Support, data: bytes, suffix: str) -> Parsed:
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


def _to_stored(support: _Support, parsed: Parsed) -> tuple[Any, ...]:
    """A parsed file as the cache keeps it, with no NamedTuple left."""
    imports = []
    for line, name, span, detail, type_only in parsed.imports:
        if support.load_detail:
            detail = tuple(detail)
        imports.append((line, name, tuple(span), detail, type_only))
    declarations = parsed.declarations
    if support.load_declaration:
        declarations = list(map(tuple, declarations))
    return imports, declarations, tuple(parsed.fault or ()), list(map(tuple, parsed.ignores))


def _from_stored(support: _Support, stored: tuple[Any, ...]) -> Parsed:
    """The reverse of `_to_stored`."""
    stored_imports, declarations, stored_fault, stored_ignores = stored
    load_detail = support.load_detail
    imports = []
    for line, name, span, detail, type_only in stored_imports:
        if load_detail:
            detail = load_detail(detail)
        imports.append(_new(WrittenImport, (line, name, _new(Span, span), detail, type_only)))
    if support.load_declaration:
        declarations = list(map(support.load_declaration, declarations))
    fault = None
    if stored_fault:
        fault = ParseFault(*stored_fault)
    ignores: Sequence[IgnoreComment] = ()
    if stored_ignores:
        ignores = list(map(IgnoreComment._make, stored_ignores))
    return _new(ParsedFile, (imports, declarations, fault, ignores))

"""What an `Inspector` says of a file's imports, kept by content and matched with their targets."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.cache import Cache
from archline.checker.files.tree import Tree, blob_id
from archline.checker.languages.api import LanguageSupport, Resolves, Target, WrittenImport

# Apart from the imports, so that a run which asks nothing does not load it.
_CACHE_SECTION = "inspected"


class _Facts(NamedTuple):
    """What is known of one import as it is written."""

    is_deferred: bool
    names: Sequence[str]


_Known = tuple[WrittenImport[Any], _Facts]
_ByTarget = dict[tuple[Target, bool], list[_Known]]  # and by whether they are type-only


class InspectedFile:
    """The file is read at `stored_at`, which differs from `path` behind a link to a folder."""

    def __init__(
        self,
        path: str,
        imports: Sequence[WrittenImport[Any]],
        *,
        suffix: str,
        only_declares: bool,
        support: LanguageSupport[Any, Any],
        resolver: Resolves[Any],
        tree: Tree,
        stored_at: str,
        cache: Cache,
        version: str,
    ) -> None:
        self._path = path
        self._imports = imports
        self._suffix = suffix
        self._only_declares = only_declares
        self._support = support
        self._resolver = resolver
        self._tree = tree
        self._stored_at = stored_at
        self._cache = cache
        self._version = version
        self._shared_lines: dict[int, _ByTarget] = {}  # a minified file has all imports on one

    def is_deferred(self, line: int, target: Target, type_only: bool) -> bool:
        """Whether each import of that line which leads to the target is deferred."""
        behind = self._behind(line, target, type_only)
        return bool(behind) and all(facts.is_deferred for _, facts in behind)

    def names_taken(self, line: int, target: Target, type_only: bool) -> list[str]:
        names = []
        for written, facts in self._behind(line, target, type_only):
            names += [name for name in facts.names if self._is_taken_from(target, written, name)]
        return list(dict.fromkeys(names))

    def _is_taken_from(self, target: Target, written: WrittenImport[Any], name: str) -> bool:
        """Whether the target is the module that the import names, and `name` no file of its own."""
        taking_only = self._support.taking_only
        if taking_only is None or name == "*":
            return True
        if not self._leads_to(target, taking_only(written, [])):
            return False
        return self._leads_to(target, taking_only(written, [name]))

    def _behind(self, line: int, target: Target, type_only: bool) -> list[_Known]:
        """The written imports that the scan has made one `Import` of."""
        on_line = self._by_line.get(line, [])
        if len(on_line) == 1:
            return on_line
        if line not in self._shared_lines:
            self._shared_lines[line] = self._by_target(on_line)
        return self._shared_lines[line].get((target, type_only), [])

    def _by_target(self, imports: list[_Known]) -> _ByTarget:
        by_target: _ByTarget = {}
        for written, facts in imports:
            type_only = written.type_only or self._only_declares
            for target in self._resolver.resolve(self._path, written):
                by_target.setdefault((target, type_only), []).append((written, facts))
        return by_target

    def _leads_to(self, target: Target, written: WrittenImport[Any]) -> bool:
        return target in self._resolver.resolve(self._path, written)

    @cached_property
    def _by_line(self) -> dict[int, list[_Known]]:
        try:
            rows = self._rows()
        except (OSError, InvalidInput):
            return {}  # the file has gone or changed since it was scanned
        by_line: dict[int, list[_Known]] = {}
        for written, row in zip(self._imports, rows, strict=False):
            by_line.setdefault(written.line, []).append((written, _Facts(*row)))
        return by_line

    def _rows(self) -> list[list[Any]]:
        """The fields of `_Facts` for each import, from the cache if it has them."""
        data = None
        content_id = self._tree.content_id(self._stored_at)
        if not content_id:
            data = self._tree.read(self._stored_at)
            content_id = blob_id(data)
        key = f"{content_id}{self._suffix}{self._version}"
        rows: list[list[Any]] | None = self._cache.get(_CACHE_SECTION, key)
        if rows is None:
            if data is None:
                data = self._tree.read_identified(self._stored_at)
            rows = self._inspect(data)
            self._cache.put(_CACHE_SECTION, key, rows)
        return rows

    def _inspect(self, data: bytes) -> list[list[Any]]:
        from archline.checker.languages.inspector import inspector_for  # the cache needs none

        file = inspector_for(self._support, data, self._suffix)
        return [[file.is_deferred(written), file.names(written)] for written in self._imports]

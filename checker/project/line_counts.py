"""How many lines the files of a tree have."""

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.files.cache import Cache
from archline.checker.files.tree import Tree

_CACHE_SECTION = "lines"


class LineCounts:
    def __init__(self, tree: Tree, cache: Cache) -> None:
        self._tree = tree
        self._cache = cache
        self._counts: dict[str, int | None] = {}  # by path

    def of(self, path: str) -> int | None:
        """The lines that an editor shows, blank ones too. None if the file is no readable text."""
        if path not in self._counts:
            try:
                self._counts[path] = self._count(path)
            except (OSError, InvalidInput):
                self._counts[path] = None
        return self._counts[path]

    def _count(self, path: str) -> int:
        content_id = self._tree.content_id(path)
        if not content_id:  # counting is as quick as making an id
            return _lines_in(self._tree.read(path))
        count: int | None = self._cache.get(_CACHE_SECTION, content_id)
        if count is None:
            count = _lines_in(self._tree.read_identified(path))
            self._cache.put(_CACHE_SECTION, content_id, count)
        return count


def _lines_in(data: bytes) -> int:
    text = text_to_lf(decode(data, "replace"))
    count = text.count("\n")
    if text and not text.endswith("\n"):
        count += 1
    return count

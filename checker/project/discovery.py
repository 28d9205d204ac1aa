"""Finding the files that may be diagrams or matrices."""

from itertools import islice

from archline.canonical.base.cached import cached_property
from archline.canonical.base.encoding import ascii_of
from archline.canonical.base.errors import LimitExceeded
from archline.checker.config.model import Config
from archline.checker.files.cache import Cache
from archline.checker.files.tree import Tree
from archline.checker.matrix import MATRIX_SUFFIX
from archline.checker.notations.registry import SUFFIXES, UNREAD_SUFFIXES, is_page_name

# A page without this word has no diagram that opts in. One with it is "marked".
_MARK = "archline"
_MOST_PAGES_READ_SINGLY = 200  # for more, it pays to have the tree search them all at once
_MOST_UNUSED_MARKS = 5000  # those of other branches, and of the tree before a change


class Discovery:
    """Each list has only the paths that the config selects. A suffix may be in any case."""

    def __init__(self, tree: Tree, config: Config, cache: Cache) -> None:
        self._tree = tree
        self._config = config
        self._cache = cache
        self._marks_by_path: dict[str, bool] = {}  # of the pages that this run has read

    def ending_in(self, suffixes: tuple[str, ...]) -> list[str]:
        """The files with one of the suffixes, which are those of matrices or of diagram files."""
        paths = [path for path in self._other_candidates if path.lower().endswith(suffixes)]
        return self._selected(paths)

    def pages(self) -> list[str]:
        return self._selected(self._all_pages)

    def unread_files(self) -> list[str]:
        """The files that are named as those of a notation which archline does not read."""
        return self._selected(self._tree.paths.ending_in(UNREAD_SUFFIXES))

    def marked_pages(self) -> list[str]:
        """The pages that may have a diagram which opts in.

        A site has thousands that do not, and the hook may spend only a look-up on each of those.
        """
        if not self._all_pages:
            return []
        ids = self._tree.ids_for_outlines(self._all_pages)
        marks = self._marks
        ids_by_path = {}  # of the pages that are not known to be unmarked
        for path, content_id in zip(self._all_pages, ids, strict=True):
            if marks.get(content_id or "") is not False:
                ids_by_path[path] = content_id
        paths = self._selected(list(ids_by_path))

        with_ids = [path for path in paths if ids_by_path[path] is not None]
        unknown = [path for path in with_ids if ids_by_path[path] not in marks]
        if len(unknown) > _MOST_PAGES_READ_SINGLY:
            suffixes = {path[path.rfind(".") :] for path in unknown}
            view = self._tree.view_for_outline(unknown[0])
            marks.update(dict.fromkeys(view.ids_without(_MARK, suffixes), False))
        marked = [path for path in paths if self._is_marked(path, ids_by_path[path])]
        if unknown:
            self._store_marks(ids)
        return marked

    def is_marked(self, page: str) -> bool:
        return self._is_marked(page, self._tree.view_for_outline(page).content_id(page))

    def _is_marked(self, page: str, content_id: str | None) -> bool:
        if content_id is not None and content_id in self._marks:
            return self._marks[content_id]
        if page not in self._marks_by_path:
            self._marks_by_path[page] = self._has_mark(page)
        if content_id is not None:
            self._marks[content_id] = self._marks_by_path[page]
        return self._marks_by_path[page]

    def _has_mark(self, page: str) -> bool:
        try:
            data = self._tree.view_for_outline(page).read(page)
        except (OSError, LimitExceeded):
            return True  # its reader will say what is wrong
        return _MARK.encode() in ascii_of(data).lower()

    @cached_property
    def _marks(self) -> dict[str, bool]:
        """Whether a page is marked, by its content id. They are cached as one entry, for speed."""
        marks: dict[str, bool] = self._cache.get("pages", "marks") or {}
        return marks

    def _store_marks(self, ids_in_use: list[str | None]) -> None:
        marks = self._marks
        in_use = set(ids_in_use)
        unused = [content_id for content_id in marks if content_id not in in_use]
        for content_id in islice(reversed(unused), _MOST_UNUSED_MARKS, None):
            del marks[content_id]
        self._cache.put("pages", "marks", marks)

    def _selected(self, paths: list[str]) -> list[str]:
        if self._config.selects_everything:
            return paths
        return list(filter(self._config.selects, paths))

    @cached_property
    def _all_pages(self) -> list[str]:
        return list(filter(is_page_name, self._candidates))

    @cached_property
    def _other_candidates(self) -> list[str]:
        return sorted(set(self._candidates).difference(self._all_pages))

    @cached_property
    def _candidates(self) -> list[str]:
        return self._tree.paths.ending_in((*SUFFIXES, MATRIX_SUFFIX))

"""A tree with a change laid over it in memory, to judge the change before it is made."""

from collections.abc import Collection, Mapping, Sequence, Set

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import spellings_in
from archline.checker.files.tree import Content, Listing, Tree, blob_id, missing


class OverlayTree(Tree):
    """`base`, less the `removed` files, and with the `written` ones added or replaced.

    A path that is both removed and written is written, so two files can swap their names. A link
    is followed by `base`, and so gives its target's old content unless it is overlaid itself.
    """

    def __init__(
        self, base: Tree, written: Mapping[str, bytes], removed: Collection[str] = ()
    ) -> None:
        self._base = base
        self._written = dict(written)
        self._overlaid = frozenset(written).union(removed)
        self._views: dict[Tree, Tree] = {}
        super().__init__(
            _OverlayListing(base, self._written, self._overlaid),
            _OverlayContent(base, self._written, self._overlaid),
        )

    def view_for_outline(self, path: str) -> Tree:
        """The base's view, under the same change: a diagram may include an overlaid file."""
        if path in self._overlaid:
            return self
        view = self._base.view_for_outline(path)
        if view is self._base:
            return self
        if view not in self._views:
            self._views[view] = OverlayTree(view, self._written, removed=self._overlaid)
        return self._views[view]


class _OverlayListing(Listing):
    """`overlaid` has the paths that are written or removed, about which `base` is never asked."""

    def __init__(self, base: Tree, written: Collection[str], overlaid: Set[str]) -> None:
        self._base = base
        self._written = written
        self._overlaid = overlaid

    def list_paths(self) -> Sequence[str]:
        kept = [path for path in self._base.paths if path not in self._overlaid]
        return sorted([*kept, *self._written])

    def has(self, path: str) -> bool:
        if path in self._overlaid:
            return path in self._written
        return self._base.has(path)

    def spellings(self, start: str, ending: str) -> list[str]:
        kept = set(self._base.spellings(start, ending)) - self._overlaid
        return [*kept, *spellings_in(self._written_in_order, start, ending)]

    @cached_property
    def _written_in_order(self) -> list[str]:
        return sorted(self._written)

    def submodules(self) -> Sequence[str]:
        return [path for path in self._base.submodules() if path not in self._overlaid]

    def links(self) -> Sequence[str]:
        return [path for path in self._base.links() if path not in self._overlaid]

    def closed_folders(self) -> Sequence[str]:
        return self._base.closed_folders()

    def leaves_out(self, path: str) -> bool:
        return path not in self._overlaid and self._base.leaves_out(path)


class _OverlayContent(Content):
    """An overlaid file never has the base's content id, under which a cache has its old content."""

    def __init__(self, base: Tree, written: Mapping[str, bytes], overlaid: Set[str]) -> None:
        self._base = base
        self._written = written
        self._overlaid = overlaid

    def read(self, path: str) -> bytes:
        if path in self._written:
            return self._written[path]
        if path in self._overlaid:
            raise missing(path)
        return self._base.read(path)

    def content_id(self, path: str) -> str | None:
        if path in self._written:
            return blob_id(self._written[path])
        if path in self._overlaid:
            return None
        return self._base.content_id(path)

    def read_identified(self, path: str) -> bytes:
        if path in self._overlaid:
            return self.read(path)
        return self._base.read_identified(path)

    def link_text(self, path: str) -> str | None:
        if path in self._overlaid:
            return None
        return self._base.link_text(path)

    def expects_crlf(self, path: str) -> bool:
        """git's attributes go by the path, so they hold for a new file too."""
        return self._base.expects_crlf(path)

"""A tree in which some files have other names, to judge a move before it is made."""

from collections.abc import Sequence

from archline.checker.files.renames import Renames
from archline.checker.files.tree import Content, Listing, Tree, missing


class MovedTree(Tree):
    """No file is read for it, and each keeps its content id, so the cache still knows it."""

    def __init__(self, base: Tree, renames: Renames) -> None:
        super().__init__(_MovedListing(base, renames), _MovedContent(base, renames))


class _MovedListing(Listing):
    def __init__(self, base: Tree, renames: Renames) -> None:
        self._base = base
        self._renames = renames

    def list_paths(self) -> Sequence[str]:
        return self._renamed(self._base.paths)

    def submodules(self) -> Sequence[str]:
        return self._renamed(self._base.submodules())

    def links(self) -> Sequence[str]:
        return self._renamed(self._base.links())

    def closed_folders(self) -> Sequence[str]:
        return self._base.closed_folders()

    def _renamed(self, paths: Sequence[str]) -> list[str]:
        return sorted(map(self._renames.new_path, paths))


class _MovedContent(Content):
    def __init__(self, base: Tree, renames: Renames) -> None:
        self._base = base
        self._renames = renames

    def read(self, path: str) -> bytes:
        if path in self._renames:
            raise missing(path)
        return self._base.read(self._renames.old_path(path))

    def content_id(self, path: str) -> str | None:
        if path in self._renames:
            return None
        return self._base.content_id(self._renames.old_path(path))

    def read_identified(self, path: str) -> bytes:
        return self._base.read_identified(self._renames.old_path(path))

    def link_text(self, path: str) -> str | None:
        if path in self._renames:
            return None
        return self._base.link_text(self._renames.old_path(path))

    def expects_crlf(self, path: str) -> bool:
        return self._base.expects_crlf(self._renames.old_path(path))

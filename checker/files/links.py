"""Symbolic links, followed within a tree and never on disk."""

from collections.abc import Mapping, Sequence

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import covered
from archline.checker.files.paths import folders_above, joined, route
from archline.checker.files.tree import Content, Listing, Tree

# Each link to a folder repeats its files. Past this many, an import through one is unresolved.
_MOST_ALIASES = 500_000


class Links:
    """Where a tree's links lead. One that is broken, or leaves the tree, is left out."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    @cached_property
    def to_files(self) -> dict[str, str]:
        """The real file behind each link to a file."""
        return {link: end for link, end in self._ends.items() if self._tree.has(end)}

    @cached_property
    def to_folders(self) -> dict[str, str]:
        """The real folder behind each link to a folder."""
        folders = {}
        for link, end in self._ends.items():
            if link not in self.to_files and any(covered(end, self._tree.paths)):
                folders[link] = end
        return folders

    @cached_property
    def in_folders(self) -> dict[str, str]:
        """The real file behind each path that goes through a link to a folder."""
        real_files: dict[str, str] = {}
        for link, folder in self.to_folders.items():
            if len(real_files) > _MOST_ALIASES:
                break
            for path in covered(folder, self._tree.paths):
                alias = joined(link, path.removeprefix(folder).lstrip("/"))
                real_files[alias] = self.to_files.get(path, path)
        return real_files

    @cached_property
    def real_files(self) -> dict[str, str]:
        """The real file behind each other name that it has."""
        return self.to_files | self.in_folders

    def real_path(self, path: str) -> str:
        """Where `path` is behind its links, whether or not anything is there."""
        for link in (path, *folders_above(path)):
            if link in self._ends:
                return joined(self._ends[link], path.removeprefix(link).lstrip("/"))
        return path

    @cached_property
    def opened(self) -> Tree:
        """The tree as a compiler sees it, in which a link to a folder has that folder's files."""
        if not self.to_folders:
            return self._tree
        listing = _OpenedListing(self._tree, self.to_folders, self.in_folders)
        return Tree(listing, _OpenedContent(self._tree, self.in_folders))

    def require_followed(self, path: str) -> None:
        """Raises `OSError` for a link that is left out. The disk may follow it all the same."""
        if path in self._texts and path not in self._ends:
            list(route(path, self._texts.get))

    @cached_property
    def _texts(self) -> dict[str, str | None]:
        return {link: self._tree.link_text(link) for link in self._tree.links()}

    @cached_property
    def _ends(self) -> dict[str, str]:
        ends = {}
        for link in self._texts:
            try:
                *_, end = route(link, self._texts.get)
            except OSError:
                continue  # it is reported when it is read
            if end != link:
                ends[link] = end
        return ends


class _OpenedListing(Listing):
    def __init__(self, base: Tree, links: Mapping[str, str], aliases: Mapping[str, str]) -> None:
        self._base = base
        self._links = links
        self._aliases = aliases

    def list_paths(self) -> Sequence[str]:
        kept = [path for path in self._base.paths if path not in self._links]
        return sorted([*kept, *self._aliases])

    def submodules(self) -> Sequence[str]:
        return self._base.submodules()

    def links(self) -> Sequence[str]:
        return [path for path in self._base.links() if path not in self._links]

    def leaves_out(self, path: str) -> bool:
        return self._base.leaves_out(path)


class _OpenedContent(Content):
    def __init__(self, base: Tree, aliases: Mapping[str, str]) -> None:
        self._base = base
        self._aliases = aliases

    def read(self, path: str) -> bytes:
        return self._base.read(self._aliases.get(path, path))

    def link_text(self, path: str) -> str | None:
        return self._base.link_text(path)

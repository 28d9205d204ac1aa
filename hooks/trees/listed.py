"""Trees that git both lists and reads: a commit, the index, and the index before a change."""

import errno
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from contextlib import suppress

from archline.checker.files.paths import route
from archline.checker.files.tree import Content, Tree, missing
from archline.hooks.git.listing import (
    LINK_MODE,
    SUBMODULE_MODE,
    CommitListing,
    GitEntry,
    GitListing,
    IndexListing,
    ListingBefore,
)
from archline.hooks.git.process import Git


class GitContent(Content):
    """The blobs that a listing names. Links are followed within the listing, never on disk."""

    def __init__(self, git: Git, listing: GitListing) -> None:
        self._git = git
        self._listing = listing

    def read(self, path: str) -> bytes:
        return self._blob(self.resolved(path))

    def content_id(self, path: str) -> str | None:
        entry = self._listing.entry(path)
        if entry is None or entry.mode == LINK_MODE:  # a link's id says nothing of what is read
            return None
        return entry.object_id

    def content_ids(self, paths: Sequence[str]) -> list[str | None]:
        ids: list[str | None] = list(self._listing.object_ids(paths))
        links = set(self._listing.links())
        if not links.isdisjoint(paths):
            for position, path in enumerate(paths):
                if path in links:
                    ids[position] = None
        return ids

    def ids_without(self, word: str, suffixes: Collection[str]) -> Collection[str]:
        from archline.hooks.git.search import blobs_without  # only a cold cache needs it

        return blobs_without(self._git, word, suffixes)

    def resolved(self, path: str) -> str:
        """The file that `path` is, or that its links lead to. Raises `OSError` if there is none."""
        if not self._listing.has(path):
            raise missing(path)
        end = list(self.route(path))[-1]
        if not self._listing.has(end):
            raise OSError(errno.ENOENT, "it is a link to a file that git does not track", path)
        return end

    def route(self, path: str) -> Iterator[str]:
        """Each link on the way to `path`, and then where it ends. Raises `OSError`."""
        return route(path, self.link_text)

    def link_text(self, path: str) -> str | None:
        entry = self._listing.entry(path)
        if entry is None or entry.mode != LINK_MODE:
            return None
        return self._blob(path).decode(errors="surrogateescape")

    def _blob(self, path: str) -> bytes:
        entry = self._listing.entry(path)
        if entry is None or entry.mode == SUBMODULE_MODE:  # whose commit is another repository's
            raise missing(path)
        return self._git.blob(entry.object_id, path)


class GitTree(Tree):
    """A tree that comes from git alone. Other trees are built on its `listing` and `content`."""

    content: GitContent

    def __init__(self, git: Git, listing: GitListing) -> None:
        self.listing = listing
        super().__init__(listing, GitContent(git, listing))

    def links_through(self, paths: Set[str], wanted: Callable[[str], bool]) -> set[str]:
        """The `wanted` links whose way leads through one of `paths`."""
        found: set[str] = set()
        for link in filter(wanted, self.links()):
            with suppress(OSError):  # a broken link is reported when it is read
                if not paths.isdisjoint(self.content.route(link)):
                    found.add(link)
        return found


class CommitTree(GitTree):
    def __init__(self, git: Git, commit: str) -> None:
        super().__init__(git, CommitListing(git, commit))


class IndexTree(GitTree):
    """The index, less the paths in `intent_to_add`, which a commit would leave out."""

    def __init__(self, git: Git, intent_to_add: Collection[str] = ()) -> None:
        self._index_listing = IndexListing(git, intent_to_add=intent_to_add)
        super().__init__(git, self._index_listing)

    def is_assumed_unchanged(self, path: str) -> bool:
        """Whether git has been told not to look at the file on disk."""
        return self._index_listing.is_assumed_unchanged(path)

    def ids_for_outlines(self, paths: Sequence[str]) -> list[str | None]:
        return self.content.content_ids(paths)


class IndexBefore(GitTree):
    """The commit that a staged change starts from: the index, with that change taken back.

    A `CommitTree` has the same files, but listing them again would double the time of the rows
    "hook, 100,000 files".
    """

    def __init__(
        self,
        git: Git,
        index: IndexTree,
        old_entries: Mapping[str, GitEntry],
        added: Collection[str],
    ) -> None:
        super().__init__(git, ListingBefore(index.listing, old_entries, added))

"""The commit in the making, whose paths are those of the index."""

from collections.abc import Collection, Sequence, Set

from archline.checker.files.paths import position_in
from archline.checker.files.tree import Content, Tree
from archline.checker.languages.registry import LANGUAGES, language_of, suffix_of
from archline.hooks.git.process import Git
from archline.hooks.trees.checkout import CheckoutContent, CheckoutListing
from archline.hooks.trees.listed import IndexTree
from archline.hooks.workspace import Workspace


class StashedTree(Tree):
    """The commit in the making, as pre-commit shows it: the index's paths, the disk's contents.

    The paths in `intent_to_add` are left out. `touched` are those that the commit may change.
    With `is_commit`, every other source file is taken from the index. pre-commit has made the disk
    the same, and asking git whether it is would be a fifth of the rows "hook, Home Assistant".
    """

    def __init__(
        self,
        workspace: Workspace,
        git: Git,
        intent_to_add: Collection[str],
        touched: Collection[str] = (),
        *,
        is_commit: bool = False,
    ) -> None:
        self.index = IndexTree(git, intent_to_add)
        self._touched = touched
        listing = _StagedListing(workspace, git, self.index)
        on_disk = frozenset(touched) if is_commit else None
        super().__init__(listing, _StashedContent(workspace, git, self.index, on_disk))

    def view_for_outline(self, path: str) -> Tree:
        """The index, for a file that the commit leaves alone, which spares looking at the disk."""
        if path not in self._touched and self.index.listing.has(path):
            return self.index
        return self

    def ids_for_outlines(self, paths: Sequence[str]) -> list[str | None]:
        ids = self.index.ids_for_outlines(paths)
        for path in self._touched:
            position = position_in(paths, path)
            if position is not None:
                ids[position] = self.content_id(path)
        return ids


class StagedTree(Tree):
    """The index. It looks at the disk only to say that a file is there, but is not staged."""

    def __init__(self, workspace: Workspace, git: Git, intent_to_add: Collection[str]) -> None:
        self.index = IndexTree(git, intent_to_add)
        super().__init__(_StagedListing(workspace, git, self.index), self.index.content)

    def ids_for_outlines(self, paths: Sequence[str]) -> list[str | None]:
        return self.index.ids_for_outlines(paths)


class _StagedListing(CheckoutListing):
    """The index's paths."""

    def list_paths(self) -> Sequence[str]:
        return self._index.paths

    def submodules(self) -> Sequence[str]:
        return self._index.submodules()

    def links(self) -> Sequence[str]:
        return self._index.links()


class _StashedContent(Content):
    """The checkout's content, with the index's links, and its ids for the source files.

    Only the source files `on_disk` are read from there. If none are given, git says which differ.
    """

    def __init__(
        self, workspace: Workspace, git: Git, index: IndexTree, on_disk: Set[str] | None
    ) -> None:
        self._git = git
        self._index = index
        self._checkout = CheckoutContent(workspace, index.listing, index)
        self._on_disk = on_disk
        self._unstaged: dict[str, set[str]] = {}  # by language

    def read(self, path: str) -> bytes:
        if self._index.has(path):
            # On disk, a link could lead to a file that the commit leaves out.
            path = self._index.content.resolved(path)
            if self._index.is_assumed_unchanged(path):  # so nothing has stashed its edits
                return self._index.read(path)
            if self._on_disk is not None and self.content_id(path):
                return self._index.read(path)
        return self._checkout.read(path)

    def content_id(self, path: str) -> str | None:
        """Only of source files, so that a commit without any need not ask git what is unstaged."""
        language = language_of(path)
        if language is None or path in self._on_disk_in(language):
            return None
        return self._index.content.content_id(path)

    def content_ids(self, paths: Sequence[str]) -> list[str | None]:
        """The same, and far faster, for the rows "hook, Home Assistant"."""
        ids = self._index.content.content_ids(paths)
        unknown: set[str] = set()
        for suffix in set(map(suffix_of, paths)):
            language = language_of(suffix)
            if language is None:
                unknown.update(path for path in paths if suffix_of(path) == suffix)
            else:
                unknown.update(self._on_disk_in(language))
        for position, path in enumerate(paths):
            if path in unknown:
                ids[position] = None
        return ids

    def read_identified(self, path: str) -> bytes:
        return self._index.read(path)

    def link_text(self, path: str) -> str | None:
        return self._index.link_text(path)

    def expects_crlf(self, path: str) -> bool:
        """CRLF that git turns into LF never reaches the commit."""
        from archline.hooks.git.line_ends import conversion_of  # for start-up time: CRLF is rare

        return conversion_of(self._git, path).to_lf_when_staged

    def _on_disk_in(self, language: str) -> Set[str]:
        """At least those of a language's files that have to be read from the disk."""
        if self._on_disk is not None:
            return self._on_disk
        if language not in self._unstaged:
            command = ["diff-files", "-z", "--name-only", "--ignore-submodules"]
            globs = [f"*{suffix}" for suffix in LANGUAGES[language].suffixes]
            paths = self._git.fields("--no-literal-pathspecs", *command, "--", *globs)
            self._unstaged[language] = set(paths)
        return self._unstaged[language]

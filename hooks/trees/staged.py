"""The commit in the making, whose paths are those of the index."""

from collections.abc import Collection, Sequence

from archline.checker.files.paths import position_in
from archline.checker.files.tree import Content, Tree
from archline.hooks.git.process import Git
from archline.hooks.trees.checkout import CheckoutContent, CheckoutListing
from archline.hooks.trees.listed import IndexTree
from archline.hooks.workspace import Workspace


class StashedTree(Tree):
    """The commit in the making, as pre-commit shows it: the index's paths, the disk's contents.

    The paths in `intent_to_add` are left out. `touched` are those that the commit may change.
    """

    def __init__(
        self,
        workspace: Workspace,
        git: Git,
        intent_to_add: Collection[str],
        touched: Collection[str] = (),
    ) -> None:
        self.index = IndexTree(git, intent_to_add)
        self._touched = touched
        listing = _StagedListing(workspace, git, self.index)
        super().__init__(listing, _StashedContent(workspace, git, self.index))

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
    """The checkout's content, with the index's links, and its ids for the source files."""

    def __init__(self, workspace: Workspace, git: Git, index: IndexTree) -> None:
        self._git = git
        self._index = index
        self._checkout = CheckoutContent(workspace, index.listing, index)
        self._unstaged: dict[str, set[str]] = {}  # by language

    def read(self, path: str) -> bytes:
        if self._index.has(path):
            # On disk, a link could lead to a file that the commit leaves out.
            path = self._index.content.resolved(path)
            if self._index.is_assumed_unchanged(path):  # so nothing has stashed its edits
                return self._index.read(path)
        return self._checkout.read(path)

    def content_id(self, path: str) -> str | None:
        """Only of source files, so that a commit without any need not ask git what is unstaged."""
        language = _language_of(path)
        if language is None or path in self._unstaged_in(language):
            return None
        return self._index.content.content_id(path)

    def content_ids(self, paths: Sequence[str]) -> list[str | None]:
        """The same, and far faster, for the rows "hook, Home Assistant"."""
        ids = self._index.content.content_ids(paths)
        unknown: set[str] = set()
        for ending in {path[path.rfind(".") :] for path in paths}:
            language = _language_of(ending)
            if language is None:
                unknown.update(path for path in paths if path[path.rfind(".") :] == ending)
            else:
                unknown.update(self._unstaged_in(language))
        if unknown:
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

    def _unstaged_in(self, language: str) -> set[str]:
        """A language's files with unstaged edits.

        git looks at each file that it is asked about, and in the row "hook with reconcile, Django"
        three in four are no source files.
        """
        if language not in self._unstaged:
            from archline.checker.languages.registry import LANGUAGES

            command = ["diff-files", "-z", "--name-only", "--ignore-submodules"]
            globs = [f"*{suffix}" for suffix in LANGUAGES[language].suffixes]
            paths = self._git.fields("--no-literal-pathspecs", *command, "--", *globs)
            self._unstaged[language] = set(paths)
        return self._unstaged[language]


def _language_of(path: str) -> str | None:
    from archline.checker.languages.registry import language_of  # most commits ask about no file

    return language_of(path)

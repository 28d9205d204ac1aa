"""Trees that look at the disk, for their paths, their content or both.

| Tree | Listing | Content |
| --- | --- | --- |
| `FolderTree` | the disk | the disk |
| `WorkingTree` | the disk, less what git ignores | the disk |
| `StashedTree` | the index | the disk |
| `StagedTree` | the index | the index |
"""

import os
import stat
from collections.abc import Collection, Iterable, Sequence

from archline.canonical.base.cached import cached_property
from archline.canonical.base.files import read_file
from archline.checker.files.paths import is_outside, position_in, route
from archline.checker.files.tree import Content, Listing, Tree
from archline.checker.languages.registry import LANGUAGES, language_of
from archline.hooks.git.process import Git, os_name, tree_name
from archline.hooks.trees.listed import IndexTree
from archline.hooks.workspace import Workspace, could_be_a_path

# Outside a repository there is no .gitignore to say that these hold no one's diagrams.
_NEVER_SEARCHED = {".git", ".hg", ".svn", ".tox", ".venv", "node_modules", "__pycache__"}

# The tags that `git ls-files -t` puts before a path.
_UNTRACKED = "? "
_DELETED = "R "


class FolderTree(Tree):
    """Every file under the root."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(_FolderListing(workspace), _DiskContent(workspace))


class WorkingTree(Tree):
    """What is on disk, less what git ignores."""

    def __init__(self, workspace: Workspace, git: Git) -> None:
        self.index = IndexTree(git)
        listing = _WorkingListing(workspace, git, self.index)
        super().__init__(listing, _CheckoutContent(workspace, listing, self.index))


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


def working_tree(workspace: Workspace) -> Tree:
    """The files that a user sees, inside a repository or outside one."""
    if workspace.git is None:
        return FolderTree(workspace)
    return WorkingTree(workspace, workspace.git)


class _FolderListing(Listing):
    """Every file under the root. A link to a folder counts as a file, as it does for git."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._closed_folders: set[str] = set()

    def list_paths(self) -> Sequence[str]:
        paths: list[str] = []
        for folder, subfolders, files in os.walk(self._workspace.root, onerror=self._note_closed):
            subfolders[:] = set(subfolders) - _NEVER_SEARCHED
            links = [name for name in subfolders if os.path.islink(os.path.join(folder, name))]
            folder_path = self._workspace.path_of(folder)
            for name in files + links:
                paths.append(f"{folder_path}/{tree_name(name)}".lstrip("/"))
        return sorted(paths)

    def links(self) -> Sequence[str]:
        return _links_among(self.paths, self._workspace)

    def closed_folders(self) -> Sequence[str]:
        if not self.paths:  # asking for them is what finds the closed folders
            return ()
        return sorted(self._closed_folders)

    def _note_closed(self, error: OSError) -> None:
        self._closed_folders.add(self._workspace.path_of(error.filename))

    def has(self, path: str) -> bool:
        """Without listing every folder, which a command on one named file has no need of."""
        if is_outside(path) or "\0" in path:
            return False
        if not os.path.isfile(self._workspace.on_disk(path)):
            return False
        # Step by step, since the file system may ignore case or follow a link.
        folder = self._workspace.root
        for name in os_name(path).split("/"):
            if os.path.islink(folder) or name not in os.listdir(folder):
                return False
            folder = os.path.join(folder, name)
        return True


def _links_among(paths: Iterable[str], workspace: Workspace) -> list[str]:
    return [path for path in paths if os.path.islink(workspace.on_disk(path))]


class _CheckoutListing(Listing):
    """A listing in a repository, where the disk may have files that git does not list."""

    def __init__(self, workspace: Workspace, git: Git, index: IndexTree) -> None:
        self._workspace = workspace
        self._git = git
        self._index = index

    def leaves_out(self, path: str) -> bool:
        if is_outside(path):
            return False
        name = self._workspace.on_disk(path)
        if not os.path.lexists(name):
            return False
        command = ["ls-files", "--others"]
        if os.path.isdir(name):
            # A folder that holds only ignored files, such as __pycache__, has nothing to add.
            command.append("--exclude-standard")
        return bool(self._git.answer(*command, "--", path or "."))


class _StagedListing(_CheckoutListing):
    """The index's paths."""

    def list_paths(self) -> Sequence[str]:
        return self._index.paths

    def submodules(self) -> Sequence[str]:
        return self._index.submodules()

    def links(self) -> Sequence[str]:
        return self._index.links()


class _WorkingListing(_CheckoutListing):
    """The index's paths, less the deleted files, and with the untracked ones."""

    def list_paths(self) -> Sequence[str]:
        deleted = set(filter(self._is_gone, self._tagged(_DELETED)))
        tracked = [path for path in self._index.paths if path not in deleted]
        untracked = [path.rstrip("/") for path in self._tagged(_UNTRACKED)]
        return sorted(tracked + untracked)

    def submodules(self) -> Sequence[str]:
        return self._repositories

    def links(self) -> Sequence[str]:
        untracked = _links_among(self._tagged(_UNTRACKED), self._workspace)
        return sorted([*filter(self.has, self._index.links()), *untracked])

    def _is_gone(self, path: str) -> bool:
        """git also calls a file deleted if its folder cannot be opened."""
        try:
            os.lstat(self._workspace.on_disk(path))
        except OSError as error:
            return not isinstance(error, PermissionError)
        return True

    @cached_property
    def _repositories(self) -> list[str]:
        """The submodules, and the untracked repositories, which git prints with a final slash."""
        nested = [path.rstrip("/") for path in self._tagged(_UNTRACKED) if path.endswith("/")]
        return [*self._index.submodules(), *nested]

    def _tagged(self, tag: str) -> list[str]:
        return [row.removeprefix(tag) for row in self._differences if row.startswith(tag)]

    @cached_property
    def _differences(self) -> list[str]:
        """A tagged row for each path that only the disk has, or only the index."""
        return self._git.fields(
            "ls-files", "-z", "-t", "--others", "--deleted", "--exclude-standard"
        )


class _DiskContent(Content):
    """What the files under the root hold. A link that leads out of the root is not followed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._real_folders: dict[str, str] = {}

    def read(self, path: str) -> bytes:
        data = read_file(self._real_name(path))
        if could_be_a_path(data) and self.link_text(path) is not None:
            return read_file(self._workspace.confined(path))
        return data

    def link_text(self, path: str) -> str | None:
        file = self._workspace.on_disk(path)
        try:
            return tree_name(os.readlink(file)).replace(os.sep, "/")
        except OSError:
            return self._workspace.plain_link_text(file)

    def expects_crlf(self, path: str) -> bool:
        from archline.hooks.git.line_ends import conversion_of  # for start-up time: CRLF is rare

        git = self._workspace.git
        return git is not None and conversion_of(git, path).to_crlf_when_checked_out

    def _real_name(self, path: str) -> str:
        """`Workspace.confined(path)`, but following each folder's links only once.

        That costs more than reading a source file, in the row "check with reconcile, Django, cold".
        """
        folder, _, name = path.rpartition("/")
        if folder not in self._real_folders:
            self._real_folders[folder] = self._real_folder(folder) + os.sep
        file = self._real_folders[folder] + os_name(name)
        if _may_leave_folder(name) or os.path.islink(file):
            return self._workspace.confined(path)
        return file

    def _real_folder(self, folder: str) -> str:
        parent, _, name = folder.rpartition("/")
        if parent in self._real_folders and not _may_leave_folder(name):
            real = self._real_folders[parent] + os_name(name)
            if _is_plain_folder(real):
                return real
        return self._workspace.confined(folder)


def _may_leave_folder(name: str) -> bool:
    return name.strip(".") == "" or "\\" in name


def _is_plain_folder(name: str) -> bool:
    """Whether it is a folder, and neither a link nor one of Windows' junctions."""
    try:
        status = os.lstat(name)
    except OSError:
        return False
    return stat.S_ISDIR(status.st_mode) and not getattr(status, "st_reparse_tag", 0)


class _CheckoutContent(_DiskContent):
    """The disk's content, and the index's for a file that lies outside a sparse checkout."""

    def __init__(self, workspace: Workspace, listing: Listing, index: IndexTree) -> None:
        super().__init__(workspace)
        self._listing = listing
        self._index = index

    def read(self, path: str) -> bytes:
        try:
            return super().read(path)
        except FileNotFoundError:
            if not self._listing.has(path):
                raise
            *_, end = route(path, self.link_text)  # a link may cross the checkout's edge
            if not self._listing.has(end):
                raise
        if os.path.lexists(self._workspace.on_disk(end)):
            return super().read(end)
        return self._index.read(end)

    def link_text(self, path: str) -> str | None:
        if os.path.lexists(self._workspace.on_disk(path)):
            return super().link_text(path)
        return self._index.link_text(path)


class _StashedContent(Content):
    """The checkout's content, with the index's links, and its ids for the source files."""

    def __init__(self, workspace: Workspace, git: Git, index: IndexTree) -> None:
        self._git = git
        self._index = index
        self._checkout = _CheckoutContent(workspace, index.listing, index)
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
        language = language_of(path)
        if language is None or path in self._unstaged_in(language):
            return None
        return self._index.content_id(path)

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
            command = ["diff-files", "-z", "--name-only", "--ignore-submodules"]
            globs = [f"*{suffix}" for suffix in LANGUAGES[language].suffixes]
            paths = self._git.fields("--no-literal-pathspecs", *command, "--", *globs)
            self._unstaged[language] = set(paths)
        return self._unstaged[language]

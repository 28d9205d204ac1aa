"""The files that a user sees, in a repository or in a plain folder."""

import os
from collections.abc import Iterable, Sequence

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import is_outside
from archline.checker.files.tree import Listing, Tree
from archline.hooks.git.process import Git, os_name, tree_name
from archline.hooks.trees.checkout import CheckoutContent, CheckoutListing, DiskContent
from archline.hooks.trees.listed import IndexTree
from archline.hooks.workspace import Workspace

# Outside a repository there is no .gitignore to say that these hold no one's diagrams.
_NEVER_SEARCHED = {".git", ".hg", ".svn", ".tox", ".venv", "node_modules", "__pycache__"}

# The tags that `git ls-files -t` puts before a path.
_UNTRACKED = "? "
_DELETED = "R "


class FolderTree(Tree):
    """Every file under the root."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(_FolderListing(workspace), DiskContent(workspace))


class WorkingTree(Tree):
    """What is on disk, less what git ignores."""

    def __init__(self, workspace: Workspace, git: Git) -> None:
        self.index = IndexTree(git)
        listing = _WorkingListing(workspace, git, self.index)
        super().__init__(listing, CheckoutContent(workspace, listing, self.index))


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


class _WorkingListing(CheckoutListing):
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

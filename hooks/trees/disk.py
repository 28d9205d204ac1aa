"""Trees whose contents come from the disk."""

import os
from collections.abc import Collection, Sequence
from functools import cached_property

from archline.canonical.base.files import read_file
from archline.checker.files.paths import is_outside
from archline.checker.files.tree import Tree
from archline.checker.languages.registry import language_of
from archline.hooks.git.line_ends import conversion_of
from archline.hooks.git.process import Git, os_name, tree_name
from archline.hooks.trees.listed import IndexTree
from archline.hooks.workspace import Workspace

# Outside a repository there is no .gitignore to say that these hold no one's diagrams.
_NEVER_SEARCHED = {".git", ".hg", ".svn", ".tox", ".venv", "node_modules", "__pycache__"}


class FolderTree(Tree):
    """Every file under the root. Nothing is listed until something needs the list."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._real_folders: dict[str, str] = {}

    def list_paths(self) -> Sequence[str]:
        paths = list[str]()
        for folder, folders, files in os.walk(self.workspace.root):
            folders[:] = set(folders) - _NEVER_SEARCHED
            links = [name for name in folders if os.path.islink(os.path.join(folder, name))]
            prefix = self.workspace.path_of(folder)
            paths += (f"{prefix}/{tree_name(name)}".lstrip("/") for name in files + links)
        return sorted(paths)

    def has(self, path: str) -> bool:
        if is_outside(path) or "\0" in path or not os.path.isfile(self.workspace.on_disk(path)):
            return False
        # Step by step, since the file system may ignore case or follow a link.
        folder = self.workspace.root
        for name in os_name(path).split("/"):
            if os.path.islink(folder) or name not in os.listdir(folder):
                return False
            folder = os.path.join(folder, name)
        return True

    def read(self, path: str) -> bytes:
        # Following links costs more than reading a source file, so each folder is followed once.
        folder, _, name = path.rpartition("/")
        if folder not in self._real_folders:
            self._real_folders[folder] = self.workspace.confined(folder) + os.sep
        file = self._real_folders[folder] + os_name(name)
        plain = name.strip(".") and "\\" not in name and not os.path.islink(file)
        return read_file(file if plain else self.workspace.confined(path))

    def expects_crlf(self, path: str) -> bool:
        git = self.workspace.git
        return git is not None and conversion_of(git, path).to_crlf_when_checked_out


class _CheckoutTree(FolderTree):
    """A tree whose paths come from git."""

    def __init__(self, workspace: Workspace, git: Git, index: IndexTree) -> None:
        super().__init__(workspace)
        self._git = git
        self.index = index

    has = Tree.has

    def submodules(self) -> Sequence[str]:
        return self.index.submodules()

    def read(self, path: str) -> bytes:
        try:
            return super().read(path)
        except FileNotFoundError:
            if not self.has(path) or os.path.lexists(self.workspace.on_disk(path)):
                raise
            return self.index.read(path)  # it lies outside a sparse checkout

    def leaves_out(self, path: str) -> bool:
        if is_outside(path) or not os.path.lexists(self.workspace.on_disk(path)):
            return False
        # A folder that holds only ignored files, such as __pycache__, has nothing to add.
        ignoring = ["--exclude-standard"] if os.path.isdir(self.workspace.on_disk(path)) else []
        return bool(self._git.answer("ls-files", "--others", *ignoring, "--", path or "."))


class WorkingTree(_CheckoutTree):
    """What is on disk, less what git ignores."""

    def __init__(self, workspace: Workspace, git: Git) -> None:
        super().__init__(workspace, git, IndexTree(git))

    def list_paths(self) -> Sequence[str]:
        untracked = {row[2:].rstrip("/") for row in self._differences if row[0] == "?"}
        deleted = {row[2:] for row in self._differences if row[0] == "R"}
        return sorted([path for path in self.index.paths if path not in deleted] + [*untracked])

    def submodules(self) -> Sequence[str]:
        return self._repositories

    @cached_property
    def _repositories(self) -> list[str]:
        nested = [row[2:-1] for row in self._differences if row.endswith("/")]
        return [*self.index.submodules(), *nested]

    @cached_property
    def _differences(self) -> list[str]:
        return self._git.fields("ls-files", "-z", "-t", "-o", "-d", "--exclude-standard")


class StashedTree(_CheckoutTree):
    """The commit in the making, as pre-commit shows it: the index's paths, the disk's contents."""

    def __init__(
        self,
        workspace: Workspace,
        git: Git,
        promised: Collection[str],
        touched: Collection[str] = (),
    ) -> None:
        super().__init__(workspace, git, IndexTree(git, promised))
        self._touched = touched

    def list_paths(self) -> Sequence[str]:
        return self.index.paths

    def read(self, path: str) -> bytes:
        # On disk, a link could lead to a file that the commit leaves out.
        return super().read(self.index.resolved(path) if self.has(path) else path)

    def content_id(self, path: str) -> str | None:
        known = language_of(path) and path not in self._unstaged_sources
        return self.index.content_id(path) if known else None

    def view_for_outline(self, path: str) -> Tree:
        """What the change leaves alone is as the index has it, which spares looking at the disk."""
        return self if path in self._touched or not self.has(path) else self.index

    @cached_property
    def _unstaged_sources(self) -> set[str]:
        return set(self._git.fields("diff-files", "-z", "--name-only", "--ignore-submodules"))

    def read_identified(self, path: str) -> bytes:
        return self.index.read(path)

    def expects_crlf(self, path: str) -> bool:
        """CRLF that git turns into LF never reaches the commit."""
        return conversion_of(self._git, path).to_lf_when_staged


class StagedTree(StashedTree):
    """The index alone."""

    def read(self, path: str) -> bytes:
        return self.index.read(path)

    def content_id(self, path: str) -> str | None:
        return self.index.content_id(path)

    view_for_outline = Tree.view_for_outline

    def expects_crlf(self, path: str) -> bool:
        return False


def working_tree(workspace: Workspace) -> Tree:
    return WorkingTree(workspace, workspace.git) if workspace.git else FolderTree(workspace)

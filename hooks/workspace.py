"""The folder that a command works in: a git repository, or a plain one."""

import errno
import os
from collections.abc import Sequence
from functools import cached_property
from typing import Self

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import shell_word
from archline.checker.model.findings import Finding
from archline.hooks.git.process import Git, os_name, tree_name


class Workspace:
    def __init__(self, root: str, *, in_git: bool) -> None:
        self.root = root
        self.git = Git(root, os.environ) if in_git else None

    @classmethod
    def around(cls, names: Sequence[str] = ()) -> Self:
        """The current folder's repository, unless the files named lie outside it."""
        here = os.getcwd()
        if tree := os.environ.get("GIT_WORK_TREE"):
            return cls(os.path.realpath(tree), in_git=True)
        root = _repository_above(here) or (here if "GIT_DIR" in os.environ else None)
        folders = [p if os.path.isdir(p) else os.path.dirname(p) for p in map(_located, names)]
        if all(is_within(folder, root or here) for folder in folders):
            return cls(root or here, in_git=root is not None)
        root, *others = set(map(_repository_above, folders))
        if others:  # each has its own config, and refs that start at its own root
            raise ArchlineError("the paths are not all in one repository; run once for each")
        return cls(root or os.path.commonpath(folders), in_git=root is not None)

    def require_git(self, purpose: str) -> Git:
        if self.git is None:
            raise ArchlineError(f"{purpose} needs a git repository, and this folder is not in one")
        return self.git

    def path_of(self, name: str) -> str:
        """A name from the command line, as a path from the root."""
        relative = _from_here(_located(name), self.root)
        return "" if relative == os.curdir else tree_name(relative)

    def name_of(self, path: str) -> str:
        """The reverse: how the user would type it in the current folder."""
        return tree_name(_from_here(self.on_disk(path)))

    def on_disk(self, path: str) -> str:
        return os.path.join(self.root, os_name(path))

    def confined(self, path: str) -> str:
        """Where `path` really is. Raises `OSError` if a link or `..` leads out of the root."""
        real = os.path.realpath(self.on_disk(path))
        if not is_within(real, self.root):
            raise OSError(errno.EACCES, "it leads outside the repository", path)
        return real

    def state_folder(self, name: str) -> str:
        """A folder for archline's own files, which git never picks up. It may not exist yet."""
        return os.path.join(self._state, name)

    @cached_property
    def _state(self) -> str:
        usual = os.path.join(self.root, ".git")
        if self.git and os.path.isdir(usual) and "GIT_DIR" not in os.environ:
            return os.path.join(usual, "archline")  # which spares the hook a process
        if self.git:
            return self.git.own_path("archline")
        cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
        return os.path.join(cache or os.path.expanduser("~/.cache"), "archline")


def runnable_here(workspace: Workspace, finding: Finding) -> Finding:
    """Findings name paths from the root, but a command in a hint must work from any folder."""
    if "run `" not in finding.help or os.getcwd() == workspace.root:
        return finding
    advice, _, command = finding.help.partition("run `")
    move = f"cd {shell_word(_from_here(workspace.root))} && "
    return finding._replace(help=f"{advice}run `{move}{command}")


def _from_here(name: str, here: str = os.curdir) -> str:
    """With `/`, which Windows takes too."""
    try:
        name = os.path.relpath(name, here)
    except ValueError:  # it is on another drive
        name = os.path.abspath(name)
    return name.replace(os.sep, "/")


def _located(name: str) -> str:
    """The absolute name. A link to a file stays a link, since that is what git tracks."""
    if os.path.isdir(name):
        return os.path.realpath(name)
    folder, file = os.path.split(name)
    return os.path.join(os.path.realpath(folder), file)


def _repository_above(folder: str) -> str | None:
    """Asking git would cost a process, and in a linked worktree's hook it gives a wrong answer."""
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder


def is_within(name: str, folder: str) -> bool:
    return os.path.normcase(os.path.join(name, "")).startswith(
        os.path.normcase(os.path.join(folder, ""))
    )

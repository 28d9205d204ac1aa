"""The folder that a command works in: a git repository, or a plain one.

A path starts at its root and uses `/`. A name is what the user types, in their current folder.
"""

import errno
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import read_file, read_if_present
from archline.checker.files.paths import is_outside
from archline.hooks.git.process import Git, GitError, os_name, tree_name
from archline.hooks.surroundings import Surroundings

if TYPE_CHECKING:
    from archline.canonical.store.history import History
    from archline.hooks.git.plain_links import PlainLinks

_LONGEST_PATH_BYTES = 4096


class Workspace:
    """A root folder, as a user in `surroundings` sees it. `git` is None outside a repository."""

    def __init__(self, root: str, surroundings: Surroundings, *, in_git: bool) -> None:
        self.root = root
        self.surroundings = surroundings
        self.git: Git | None = None
        if in_git:
            self.git = Git(root, surroundings.environment)

    @classmethod
    def around(cls, surroundings: Surroundings, names: Sequence[str] = ()) -> Self:
        """The current folder's repository, unless the files named lie outside it."""
        work_tree = surroundings.environment.get("GIT_WORK_TREE")
        if work_tree:
            return cls(surroundings.real(work_tree), surroundings, in_git=True)

        repository = _repository_above(surroundings.folder)
        root = repository or surroundings.folder
        folders = [_folder_of(surroundings, name) for name in names]
        if all(is_within(folder, root) for folder in folders):
            in_git = repository is not None or "GIT_DIR" in surroundings.environment
            return cls(root, surroundings, in_git=in_git)

        repositories = {_repository_above(folder) for folder in folders}
        if len(repositories) > 1:  # each has its own config, and refs that start at its own root
            raise ArchlineError("the paths are not all in one repository; run once for each")
        repository = repositories.pop()
        if repository is None:
            return cls(os.path.commonpath(folders), surroundings, in_git=False)
        return cls(repository, surroundings, in_git=True)

    @classmethod
    def around_target(cls, surroundings: Surroundings, name: str) -> Self:
        """The workspace in which to write one file. For a link, it is that of the target."""
        return cls.around(surroundings, [surroundings.real(name)])

    def for_another_thread(self) -> "Workspace":
        """A copy that is seen from its own root. Threads cannot share one git process."""
        surroundings = Surroundings(self.root, self.surroundings.environment)
        copy = Workspace(self.root, surroundings, in_git=self.git is not None)
        copy._state = self._state  # finding it may take a process
        return copy

    def require_git(self, purpose: str) -> Git:
        if self.git is None:
            raise ArchlineError(f"{purpose} needs a git repository, and this folder is not in one")
        return self.git

    def path_of(self, name: str) -> str:
        """The path of the file that the user named."""
        relative = _relative(_located(self.surroundings, name), self.root)
        if relative == os.curdir:
            return ""
        return tree_name(relative)

    def name_of(self, path: str) -> str:
        """The name that the user would type for `path`."""
        return tree_name(_relative(self.on_disk(path), self.surroundings.folder))

    def name_in_hint(self, path: str) -> str:
        """The name of `path` in a command that the user is to paste, even if a hook prints it."""
        return tree_name(_relative(self.on_disk(path), self._users_folder))

    @cached_property
    def _users_folder(self) -> str:
        """The folder of the user's shell. git and pre-commit leave it for the root to run hooks."""
        environment = self.surroundings.environment
        folder = self.surroundings.folder
        is_in_hook = folder == self.root or "GIT_INDEX_FILE" in environment
        if is_in_hook and "GIT_PREFIX" in environment:
            folder = os.path.join(self.root, environment["GIT_PREFIX"])
        elif folder == self.root and environment.get("PRE_COMMIT"):
            folder = environment.get("PWD", folder)
        folder = self.surroundings.real(folder)
        if is_within(folder, self.root) and os.path.isdir(folder):
            return folder
        return self.surroundings.folder

    def on_disk(self, path: str) -> str:
        """The absolute name of `path`."""
        return os.path.join(self.root, os_name(path))

    def real_name(self, name: str) -> str:
        """The absolute name with every link followed, even one that git has made a plain file."""
        real = self.surroundings.real(name)
        if self.plain_link_text(real) is None:
            return real
        return os.path.realpath(self.on_disk(self._plain_links.end_of(self.path_of(real))))

    def past_plain_link(self, name: str) -> str:
        """A name that the system can open. It is `name`, unless git made a plain file of a link."""
        real = self.real_name(name)
        if real == self.surroundings.real(name):
            return name
        return real

    def plain_link_text(self, file: str) -> str | None:
        """Where `file` leads, if it is a link that git has checked out as a plain file."""
        if self.git is None or not _may_hold_a_path(file):
            return None
        return self._plain_links.text_of(self.path_of(file))

    @cached_property
    def _plain_links(self) -> "PlainLinks":
        from archline.hooks.git.plain_links import PlainLinks  # few files could be one

        return PlainLinks(self.require_git("following a link"))

    def confined(self, path: str) -> str:
        """Where `path` really is. Raises `OSError` if a link or `..` leads out of the root."""
        real = self.real_name(self.on_disk(path))
        if not is_within(real, self.root):
            raise OSError(errno.EACCES, "it leads outside the repository", path)
        return real

    def exists(self, path: str) -> bool:
        """Whether there is a file or folder at `path`, on disk or outside a sparse checkout."""
        return os.path.lexists(self.on_disk(path)) or self.is_off_disk(path)

    def is_off_disk(self, path: str) -> bool:
        """Whether git has a file or folder at `path`, and has left it out of the checkout."""
        if self.git is None or is_outside(path) or os.path.lexists(self.on_disk(path)):
            return False
        from archline.hooks.git.sparse import skipped_entries  # most files are on disk

        try:
            return bool(skipped_entries(self.git, path))
        except GitError:
            if self.is_sparse:
                raise
            return False  # the store works where git does not, as in another user's clone

    def read_if_present(self, path: str) -> bytes | None:
        """The file's bytes, from the index if it is off the disk. None if there is no such file."""
        data = read_if_present(self.on_disk(path))
        if data is not None or self.git is None or not self.is_off_disk(path):
            return data
        from archline.hooks.git.sparse import read_skipped  # as above

        return read_skipped(self.git, path)

    def read_named(self, name: str) -> bytes:
        """The same for the file that the user named. Raises `OSError` if there is none."""
        name = self.past_plain_link(name)
        try:
            return self.surroundings.read(name)
        except FileNotFoundError:
            if not name:  # which would be taken for the current folder
                raise
            data = self.read_if_present(self.path_of(self.real_name(name)))
            if data is None:
                raise
            return data

    def require_checked_out(self, path: str) -> None:
        """Raises `NotCheckedOut` if `path` is off the disk. Call it before writing a user's file.

        A file written there would replace the one that git has, or git would never notice it.
        """
        if self.git is not None and self.is_off_disk(path):
            from archline.hooks.git.sparse import not_checked_out  # as above

            raise not_checked_out(self.git, path)

    def writable(self, path: str) -> str:
        """`confined(path)`, for a file that is to be written. It may raise `NotCheckedOut` too."""
        real = self.confined(path)
        self.require_checked_out(self.path_of(real))
        return real

    @cached_property
    def is_sparse(self) -> bool:
        """Whether this is a sparse checkout, or has been one."""
        return self.git is not None and os.path.exists(self._git_path("info/sparse-checkout"))

    def state_folder(self, name: str) -> str:
        """A folder for archline's own files, which git never picks up. It may not exist yet."""
        return os.path.join(self._state, name)

    def history_of(self, file: str) -> "History":
        """The store's history of the file with that absolute name."""
        from archline.canonical.store.history import History  # most hooks need none

        index = ""
        if self.git is not None:
            index = os.path.join(os.path.dirname(self._state), "index")
        return History(self.state_folder("history"), file, index)

    @property
    def rename_journal(self) -> str:
        """The file that is there while a rename is being written, or after one was interrupted."""
        return os.path.join(self.state_folder("rename"), "journal")

    @property
    def move_journal(self) -> str:
        """The same for a move."""
        return os.path.join(self.state_folder("move"), "journal")

    def has_unfinished_rename(self) -> bool:
        return self._has_journal("rename")

    def has_unfinished_move(self) -> bool:
        return self._has_journal("move")

    def _has_journal(self, name: str) -> bool:
        try:
            return os.path.exists(os.path.join(self.state_folder(name), "journal"))
        except ArchlineError:  # with no folder for a journal, none was written
            return False

    @cached_property
    def _state(self) -> str:
        if self.git is None:
            return os.path.join(self.surroundings.cache_folder(), "archline")
        return self._git_path("archline")

    def _git_path(self, name: str) -> str:
        """Where git keeps `name` for this working tree."""
        usual = os.path.join(self.root, ".git")
        if os.path.isdir(usual) and "GIT_DIR" not in self.surroundings.environment:
            return os.path.join(usual, name)  # which spares the hook a process
        return self.require_git(name).own_path(name)


def is_within(name: str, folder: str) -> bool:
    """Whether `name` is `folder` or lies below it. Both are absolute."""
    return _as_prefix(name).startswith(_as_prefix(folder))


def could_be_a_path(data: bytes) -> bool:
    """Whether a file's bytes could be a link's. Few are, which spares asking git.

    JSON on one line is told by its quotes, which Windows allows in no path.
    """
    return 0 < len(data) <= _LONGEST_PATH_BYTES and b"\n" not in data and b'"' not in data


def _may_hold_a_path(file: str) -> bool:
    try:
        if not os.path.isfile(file) or os.path.getsize(file) > _LONGEST_PATH_BYTES:
            return False
        return could_be_a_path(read_file(file))
    except OSError:
        return False


def _as_prefix(name: str) -> str:
    """The name with a separator at its end, so that `/ab` does not start with `/a`."""
    return os.path.normcase(os.path.join(name, ""))


def _relative(absolute: str, folder: str) -> str:
    """The way from `folder` to a file. It uses `/`, which Windows takes too."""
    try:
        name = os.path.relpath(absolute, folder)
    except ValueError:  # it is on another drive
        name = os.path.normpath(absolute)
    return name.replace(os.sep, "/")


def _located(surroundings: Surroundings, name: str) -> str:
    """The absolute name. A link to a file stays a link, since that is what git tracks."""
    if surroundings.is_folder(name):
        return surroundings.real(name)
    folder, file = os.path.split(name)
    return os.path.join(surroundings.real(folder), file)


def _folder_of(surroundings: Surroundings, name: str) -> str:
    """The folder that is named, or that holds the file that is named."""
    located = _located(surroundings, name)
    if os.path.isdir(located):
        return located
    return os.path.dirname(located)


def _repository_above(folder: str) -> str | None:
    """The root of the repository that holds `folder`.

    Asking git would cost a process, and in a linked worktree's hook it gives a wrong answer.
    """
    while not os.path.exists(os.path.join(folder, ".git")):
        parent = os.path.dirname(folder)
        if parent == folder:
            return None
        folder = parent
    return folder

"""Reading the disk, for the trees whose paths or content come from there."""

import os
import stat
from contextlib import suppress

from archline.canonical.base.files import read_file
from archline.checker.files.paths import is_outside, route
from archline.checker.files.tree import Content, Listing
from archline.hooks.git.process import Git, os_name, tree_name
from archline.hooks.trees.listed import IndexTree
from archline.hooks.workspace import Workspace, could_be_a_path


class CheckoutListing(Listing):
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


class DiskContent(Content):
    """What the files under the root hold. A link that leads out of the root is not followed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._real_folders: dict[str, str] = {}

    def read(self, path: str) -> bytes:
        data = self._read_confined(path)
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

    def _read_confined(self, path: str) -> bytes:
        """Reads `Workspace.confined(path)`, but follows each folder's links only once.

        That costs more than reading a source file, in the row "check with reconcile, Django, cold".
        """
        folder, _, name = path.rpartition("/")
        if folder not in self._real_folders:
            self._real_folders[folder] = self._real_folder(folder) + os.sep
        file = self._real_folders[folder] + os_name(name)
        if not _may_leave_folder(name):
            status = os.lstat(file)
            if not stat.S_ISLNK(status.st_mode):
                return read_file(file, status)
        return read_file(self._workspace.confined(path))

    def _real_folder(self, folder: str) -> str:
        parent, _, name = folder.rpartition("/")
        if parent not in self._real_folders:
            with suppress(OSError):  # a link in it may lead back inside
                self._real_folders[parent] = self._workspace.confined(parent) + os.sep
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


class CheckoutContent(DiskContent):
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

"""Writing the files of a rename, and settling one that was interrupted.

A journal is written first, and deleted last. Whoever finds one under its lock settles that rename.
"""

import contextlib
import errno
import os
from collections.abc import Iterable, Iterator

from archline.app.moving.rename_plan import OpenProject, plan
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import read_file, read_if_present, replace_file
from archline.canonical.base.lock import write_locks
from archline.canonical.base.wording import some
from archline.hooks import precommit
from archline.hooks.journal import Rewrite
from archline.hooks.rename_journal import RenameJournal, UnfinishedRename
from archline.hooks.workspace import Workspace


class RenameWriter:
    def __init__(self, workspace: Workspace, open_project: OpenProject) -> None:
        self._workspace = workspace
        self._open_project = open_project
        self._journal = RenameJournal(workspace)

    @contextlib.contextmanager
    def alone(self) -> Iterator[str]:
        """Waits for any other rename, and settles one that died. Yields words for what it did."""
        with contextlib.ExitStack() as held:
            # A rename of one file needs no journal, and so works where none can be written.
            with contextlib.suppress(OSError):
                held.enter_context(self._journal.locked())
            notice = ""
            if self._workspace.has_unfinished_rename():
                notice = self._settle()
            yield notice

    def locks(self, files: Iterable[str]) -> contextlib.AbstractContextManager[None]:
        """The locks of the files, and that of the root, which is the baseline's."""
        present = [file for file in files if os.path.isdir(os.path.dirname(file))]
        return write_locks([*present, self._workspace.on_disk("archline")])

    def name_of(self, file: str) -> str:
        return self._workspace.name_of(self._workspace.path_of(file))

    def write(self, unfinished: UnfinishedRename) -> None:
        """Writes every file, or else takes back those that it has written and raises the error."""
        if len(unfinished.rewrites) == 1:
            self._replace(unfinished.rewrites[0])
            return
        for file, _, _ in unfinished.rewrites:
            if not os.access(file, os.W_OK) or not os.access(os.path.dirname(file), os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), self.name_of(file))
        self._journal.write(unfinished)
        try:
            for rewrite in unfinished.rewrites:
                self._replace(rewrite)
        except (ArchlineError, OSError, KeyboardInterrupt):
            if not self._settle_files(unfinished):
                raise
        self._journal.delete()

    def _settle(self) -> str:
        unfinished = self._journal.read()
        if unfinished is None:
            return ""
        if not os.path.isdir(unfinished.root):
            self._journal.delete()
            return ""
        if unfinished.root != self._workspace.root:  # it is another plain folder's
            workspace = Workspace(unfinished.root, self._workspace.surroundings, in_git=False)
            return RenameWriter(workspace, self._open_project)._settle()
        files = [rewrite.file for rewrite in unfinished.rewrites]
        with self.locks(files):
            if not any(each.is_in(read_if_present(each.file)) for each in unfinished.rewrites):
                # pre-commit may have put the half that was written aside, and will bring it back.
                if not precommit.is_running(self._workspace.surroundings.environment):
                    self._journal.delete()
                return ""
            done = "Completed" if self._settle_files(unfinished) else "Took back"
        names = some(list(map(self.name_of, files)))
        return f"{done} {_words_for(unfinished)}, in {names}."

    def _settle_files(self, unfinished: UnfinishedRename) -> bool:
        """Leaves the files all renamed, and returns true, or leaves none of them renamed."""
        try:
            is_complete = self._take_back_or_complete(unfinished)
        except (ArchlineError, OSError) as error:
            raise ArchlineError(
                f"{_words_for(unfinished)} can be neither completed nor taken back: {error}\n"
                f"Mend that, or delete {self._journal.file} and finish the rename by hand."
            ) from None
        self._journal.delete()
        return is_complete

    def _take_back_or_complete(self, unfinished: UnfinishedRename) -> bool:
        """It is taken back, unless that would overwrite an edit of a file that has the rename."""
        now = {rewrite.file: read_if_present(rewrite.file) for rewrite in unfinished.rewrites}
        done = [rewrite for rewrite in unfinished.rewrites if rewrite.is_in(now[rewrite.file])]
        if len(done) == len(unfinished.rewrites):
            return True
        if all(now[rewrite.file] == rewrite.after for rewrite in done):
            for file, before, after in reversed(done):
                self._replace(Rewrite(file, before=after, after=before))
            return False

        # The other files may have been edited too, so their part is planned anew.
        written = {rewrite.file: rewrite.before for rewrite in done}
        held = {unfinished.file: read_file(unfinished.file)} | written
        planned = plan(
            self._workspace, self._open_project, unfinished.file, unfinished.rename, held
        )
        rest = [rewrite for rewrite in planned.rewrites if rewrite.file not in written]
        self._journal.write(unfinished._replace(rewrites=done + rest))
        for rewrite in rest:
            self._replace(rewrite)
        return True

    def _replace(self, rewrite: Rewrite) -> None:
        scratch = self._workspace.history_of(rewrite.file).scratch()
        replace_file(rewrite.file, rewrite.after, seen=rewrite.before, scratch=scratch)


def _words_for(unfinished: UnfinishedRename) -> str:
    return f"the interrupted rename of {unfinished.rename.old} to {unfinished.rename.new}"

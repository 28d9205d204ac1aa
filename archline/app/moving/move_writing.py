"""Writing the files of a move, and taking back one that was interrupted.

A journal is written first. Files are then rewritten where they are, and one rename ends the move.
Whoever finds a journal under its lock can tell by that rename whether the move was made.
"""

import contextlib
import os
from collections.abc import Iterator

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import ChangedMeanwhile, read_if_present, replace_file
from archline.canonical.base.wording import some
from archline.hooks import precommit
from archline.hooks.move_journal import MoveJournal, Step, UnfinishedMove
from archline.hooks.workspace import Workspace, is_within


class MoveWriter:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._journal = MoveJournal(workspace)

    @contextlib.contextmanager
    def alone(self) -> Iterator[str]:
        """Waits for any other move, and settles one that died. Yields words for what it did."""
        with self._journal.locked():
            yield self._settle()

    def write(self, move: UnfinishedMove) -> None:
        """Makes the whole move, or else takes back what it has done and raises the error."""
        self._journal.write(move)
        try:
            for folder in move.folders:
                os.mkdir(folder)
            for file, data in move.created.items():
                self._replace(file, data, seen=None)
            for file, before, after in move.rewrites:
                self._replace(file, after, seen=before)
            for step in move.steps:
                _rename(step)
        except (ArchlineError, OSError, KeyboardInterrupt):
            if not _is_taken(move.steps[-1]):
                self._take_back(move)
                raise
        self._finish(move)

    def _settle(self) -> str:
        move = self._journal.read()
        if move is None:
            return ""
        source, destination = map(self._name_of, move.steps[-1])
        words = f"the interrupted move of {source} to {destination}"
        if _is_taken(move.steps[-1]):
            self._complete(move)
            return f"Completed {words}."
        if precommit.is_running(self._workspace.surroundings.environment):
            # It has put aside what is not staged, and will bring that back.
            raise ArchlineError(
                f"{words} is not settled; run `archline check`, which takes it back"
            )
        edited = self._take_back(move)
        if edited:
            names = some(list(map(self._name_of, edited)))
            return f"Took back {words}, but not in {names}, where there are later edits."
        return f"Took back {words}."

    def _complete(self, move: UnfinishedMove) -> None:
        """All else is done before the last rename, unless it was the user who made that."""
        for step in move.steps:
            if _is_there(step.old):
                os.makedirs(os.path.dirname(step.new), exist_ok=True)
                _rename(step)
        for file, data in move.created.items():
            if not os.path.lexists(_moved(file, move)):
                self._replace(_moved(file, move), data, seen=None)
        for file, before, after in move.rewrites:
            if read_if_present(_moved(file, move)) == before:
                self._replace(_moved(file, move), after, seen=before)
        self._finish(move)

    def _finish(self, move: UnfinishedMove) -> None:
        """git knows no empty folder, and Python would take one for a package."""
        for step in move.steps:
            folder = os.path.dirname(step.old)
            with contextlib.suppress(OSError):
                while folder not in (self._workspace.root, self._workspace.surroundings.folder):
                    os.rmdir(folder)
                    folder = os.path.dirname(folder)
        self._journal.delete()

    def _take_back(self, move: UnfinishedMove) -> list[str]:
        """Returns the files that were left as they are, since someone else has edited them."""
        edited = []
        try:
            for step in filter(_is_taken, move.steps):
                _rename(Step(step.new, step.old))
            for file, before, after in move.rewrites:
                now = read_if_present(file)
                if now == after:
                    self._replace(file, before, seen=after)
                elif now != before:
                    edited.append(file)
            for file, data in move.created.items():
                if read_if_present(file) == data:
                    os.unlink(file)
        except (ArchlineError, OSError) as error:
            raise ArchlineError(
                f"an interrupted move cannot be taken back: {error}\n"
                f"Mend that, or delete {self._journal.file} and undo the move by hand."
            ) from None
        for folder in reversed(move.folders):
            with contextlib.suppress(OSError):  # it was never made, or someone has filled it
                os.rmdir(folder)
        self._journal.delete()
        return edited

    def _replace(self, file: str, data: bytes, *, seen: bytes | None) -> None:
        replace_file(file, data, seen=seen, scratch=self._workspace.history_of(file).scratch())

    def _name_of(self, file: str) -> str:
        return self._workspace.name_of(self._workspace.path_of(file))


def is_occupied(step: Step) -> bool:
    """Whether something else has the new name. Where case is ignored, the old one may."""
    if not os.path.lexists(step.new):
        return False
    return step.old.lower() != step.new.lower() or _is_there(step.new)


def _moved(file: str, move: UnfinishedMove) -> str:
    for old, new in move.steps:
        if is_within(file, old):
            return new + file[len(old) :]
    return file


def _rename(step: Step) -> None:
    if is_occupied(step):
        raise ChangedMeanwhile(f"{step.new} appeared while archline worked; run it again")
    os.rename(step.old, step.new)


def _is_taken(step: Step) -> bool:
    return _is_there(step.new) and not _is_there(step.old)


def _is_there(name: str) -> bool:
    """Whether a file or folder has that very name, even on a disk that ignores case."""
    return os.path.lexists(name) and os.path.basename(name) in os.listdir(os.path.dirname(name))

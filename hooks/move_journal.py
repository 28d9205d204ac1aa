"""The journal of a move that is being written, from which a later command can take it back."""

import json
import zlib
from typing import NamedTuple

from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.files import read_if_present
from archline.hooks.journal import Journal, Rewrite
from archline.hooks.workspace import Workspace

_ANY_BYTES = "latin-1"  # each byte is one character, so JSON can hold a file of any encoding


class Step(NamedTuple):
    """A file or a folder getting a new name."""

    old: str
    new: str


class UnfinishedMove(NamedTuple):
    """Its parts in the order in which they are done. Every name is absolute."""

    folders: list[str]  # to make, the outermost first
    created: dict[str, bytes]
    rewrites: list[Rewrite]  # of the files in their old places
    steps: list[Step]  # the move is made once the last one is


class MoveJournal(Journal):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.move_journal)

    def write(self, move: UnfinishedMove) -> None:
        name = self._stored_name
        rewrites = []
        for file, before, after in move.rewrites:
            rewrites.append([name(file), before.decode(_ANY_BYTES), after.decode(_ANY_BYTES)])
        stored = {
            "folders": list(map(name, move.folders)),
            "created": {name(file): data.decode(_ANY_BYTES) for file, data in move.created.items()},
            "rewrites": rewrites,
            "steps": [list(map(name, step)) for step in move.steps],
        }
        self._store(zlib.compress(json.dumps(stored).encode(), level=1))

    def read(self) -> UnfinishedMove | None:
        name = self._absolute
        try:
            data = read_if_present(self.file)
            if data is None:
                return None
            stored = json.loads(zlib.decompress(data))
        except (InvalidInput, ValueError, zlib.error):
            raise ArchlineError(
                "a move was interrupted, and its journal is damaged; see what it changed with "
                f"`git status`, and then delete {self.file}"
            ) from None
        rewrites = []
        for file, before, after in stored["rewrites"]:
            rewrites.append(
                Rewrite(name(file), before.encode(_ANY_BYTES), after.encode(_ANY_BYTES))
            )
        created = {name(file): text.encode(_ANY_BYTES) for file, text in stored["created"].items()}
        steps = [Step(name(old), name(new)) for old, new in stored["steps"]]
        return UnfinishedMove(list(map(name, stored["folders"])), created, rewrites, steps)

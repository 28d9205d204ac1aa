"""The journal of a rename that is being written, from which a later command can settle it."""

import base64
import json
from typing import NamedTuple

from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.files import read_if_present
from archline.canonical.graph.renames import Rename
from archline.hooks.journal import Journal, Rewrite
from archline.hooks.workspace import Workspace


class UnfinishedRename(NamedTuple):
    root: str  # of its workspace
    file: str  # the graph that the user named
    rename: Rename
    rewrites: list[Rewrite]


class RenameJournal(Journal):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.rename_journal)

    def write(self, unfinished: UnfinishedRename) -> None:
        rows = []
        for file, before, after in unfinished.rewrites:
            contents = [base64.b64encode(data).decode() for data in (before, after)]
            rows.append([self._stored_name(file), *contents])
        names = [self._stored_name(name) for name in (unfinished.root, unfinished.file)]
        self._store(json.dumps([*names, unfinished.rename, rows]).encode())

    def read(self) -> UnfinishedRename | None:
        try:
            data = read_if_present(self.file)
            if data is None:
                return None
            root, file, ids, rows = json.loads(data)
            rewrites = []
            for name, before, after in rows:
                contents = (base64.b64decode(before), base64.b64decode(after))
                rewrites.append(Rewrite(self._absolute(name), *contents))
            return UnfinishedRename(
                self._absolute(root), self._absolute(file), Rename(*ids), rewrites
            )
        except (InvalidInput, ValueError, TypeError):
            raise ArchlineError(
                f"a rename was interrupted, and its journal is damaged; see what it changed with "
                f"`git diff`, and then delete {self.file}"
            ) from None

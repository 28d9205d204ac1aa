"""The journal of a rename that is being written, from which a later command can settle it."""

import base64
import json
from collections import Counter
from typing import NamedTuple

from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.files import read_if_present
from archline.canonical.graph.renames import Rename
from archline.hooks.journal import Journal
from archline.hooks.workspace import Workspace


class Rewrite(NamedTuple):
    file: str  # absolute, and past any link
    before: bytes
    after: bytes

    def is_in(self, data: bytes | None) -> bool:
        """Whether the file, which now holds `data`, has been rewritten. It may be edited since.

        An edited one is told by the strings that the rewrite has made more or less frequent.
        """
        if data is None:
            return False
        if data in (self.before, self.after):
            return data == self.after
        before = _strings_in(self.before)
        after = _strings_in(self.after)
        now = _strings_in(data)
        telling = [string for string in before | after if before[string] != after[string]]
        from_before = sum(abs(now[string] - before[string]) for string in telling)
        from_after = sum(abs(now[string] - after[string]) for string in telling)
        return from_after < from_before


def _strings_in(data: bytes) -> Counter[bytes]:
    return Counter(data.split(b'"'))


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

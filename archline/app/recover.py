"""The two ways out of a stale save: getting the lost work back, or saying that it is meant."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.files import read_file, replace_file
from archline.canonical.base.lock import write_lock
from archline.canonical.graph.document import Document
from archline.canonical.merge.graphs import Conflict, Merged, merge_graphs
from archline.canonical.stale.detect import StaleSave, stale_saves
from archline.hooks.git.change import staged_change
from archline.hooks.stale.saves import record_acceptance
from archline.hooks.stale.timeline import timeline, with_last_commit_as_save
from archline.hooks.store import Store
from archline.hooks.trees.listed import IndexTree
from archline.hooks.workspace import Workspace


class Recovery(NamedTuple):
    saves: Sequence[StaleSave]  # none, if nothing was lost
    conflicts: Sequence[Conflict] = ()  # these are marked in the file


class _NoCleanMerge(Exception):
    """Ends the store's edit with nothing written."""

    def __init__(self, seen: bytes, merged: Merged | None = None) -> None:
        self.seen = seen
        self.merged = merged


class Remedies:
    def __init__(self, name: str, purpose: str) -> None:
        self._name = name
        target = os.path.realpath(name)
        self._workspace = Workspace.around([target])
        self._git = self._workspace.require_git(purpose)
        self._path = self._workspace.path_of(target)
        old_paths = {new: old for old, new in staged_change(self._git).renames.items()}
        self._old_path = old_paths.get(self._path, self._path)

    def accept(self) -> None:
        """Both the file and what is staged of it: the finding may have been about either."""
        record_acceptance(self._workspace, self._git, self._old_path, read_file(self._name))
        with suppress(OSError, InvalidInput):
            staged = IndexTree(self._git).read(self._path)
            record_acceptance(self._workspace, self._git, self._old_path, staged)

    def recover(self) -> Recovery:
        store, saves = Store(self._name), list[StaleSave]()

        def merge_back(graph: Document) -> None:
            data = read_file(self._name)
            revisions = timeline(self._workspace, self._git, self._path, self._old_path, data)
            saves.extend(stale_saves(revisions))
            if not saves:  # a warning does not stop the commit
                earlier = with_last_commit_as_save(
                    self._workspace, self._git, self._old_path, revisions
                )
                saves.extend(stale_saves(earlier))
            if not saves:
                raise _NoCleanMerge(data)
            result = dict(graph)
            for start, end in (span for save in saves for span in save.spans):
                if start.document and end.document:
                    merged = merge_graphs(start.document, result, end.document)
                    if merged.conflicts:
                        raise _NoCleanMerge(data, merged)
                    result = merged.document
            graph.clear()
            graph.update(result)

        try:
            store.edit(merge_back)
        except _NoCleanMerge as stop:
            if stop.merged:
                marked = stop.merged.text().replace(b"\n", store.line_ending(stop.seen))
                with write_lock(store.path):
                    store.history.remember(stop.seen)
                    replace_file(
                        store.path, marked, seen=stop.seen, scratch=store.history.scratch()
                    )
                return Recovery(saves, stop.merged.conflicts)
        return Recovery(saves)

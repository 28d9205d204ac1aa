"""Reading and writing a graph file so that no writer loses another's work."""

import errno
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.files import ChangedMeanwhile, read_file, read_if_present
from archline.canonical.base.line_ends import LF, with_line_end
from archline.canonical.base.lock import write_lock
from archline.canonical.base.rev import rev_of
from archline.canonical.base.wording import some
from archline.canonical.format.proof import require_same_graph
from archline.canonical.format.reader import parse_graph
from archline.canonical.format.serialize import as_json, serialize_graph
from archline.canonical.graph.changes import changes
from archline.canonical.graph.document import (
    Document,
    is_graph_name,
    require_document,
    require_graph,
)
from archline.canonical.merge.graphs import merge_graphs
from archline.canonical.store.history import NEW, History, rev_or_new
from archline.canonical.store.spelling import restore_spellings

_MOST_CHANGES_NAMED = 10


class Snapshot(NamedTuple):
    """A graph as it was read, and the rev to give to `put` along with an edit of it."""

    rev: str
    graph: Document


class StaleRev(ArchlineError):
    """The file is no longer at the rev that a write was based on. Nothing was written.

    `rev` is the current one. `changed` names the records that differ from the writer's rev, if
    that is still known, and `conflicts` those that stopped a merge.
    """

    def __init__(
        self, message: str, rev: str, changed: Sequence[str] = (), conflicts: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.rev = rev
        self.changed = list(changed)
        self.conflicts = list(conflicts)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.rev, self.changed, self.conflicts)


class FileStore:
    """The graph file at the absolute `path`, which messages call `name`.

    Recent revisions are kept under the folder `history`, to merge from.
    """

    def __init__(self, path: str, history: str, name: str) -> None:
        self.path = os.path.normpath(path)
        self.history = History(history, self.path)
        self._name = name

    def rev(self) -> str:
        """The file's current rev."""
        return rev_of(self.read())

    def get(self) -> Snapshot:
        """The graph and its rev. Raises `InvalidInput` if the file is no graph document."""
        data = self.read()
        return Snapshot(rev_of(data), parse_graph(data))

    def read(self) -> bytes:
        """The file as it is, even if it is broken. A later `put` can merge from this revision."""
        data = self._read()
        self.history.remember(data)
        return data

    def put(self, graph: Mapping[str, Any], rev: str, *, merge: bool = False) -> str:
        """Write `graph` if the file is still at `rev`, and return the new rev. "new" creates.

        Otherwise raises `StaleRev`, unless `merge` is set and the two sets of changes agree.
        After a merge the file holds more than `graph`, so `get` it again before the next `put`.
        A number keeps its stored spelling where the one given is the same double.
        """
        return self.put_if(graph, lambda _current_rev: rev, merge=merge)

    def put_if(
        self, graph: Mapping[str, Any], rev_given: Callable[[str], str], *, merge: bool = False
    ) -> str:
        """As `put`, at the rev that `rev_given` returns for the file's own. It may raise instead.

        It is called under the lock, so what it has checked still holds at the write.
        """
        incoming = require_document(as_json(graph))
        self._require_writable()
        head_id = self.period()  # it may start a process, which other writers need not wait for
        with write_lock(self.path):
            current = read_if_present(self.path)
            rev = rev_given(rev_or_new(current))
            if rev == rev_or_new(current):
                document = self._replacement(incoming, current)
            elif merge:
                document = self._merged(incoming, rev, current)
            else:
                raise self._stale(rev, current)
            return self._write(document, current, head_id)

    def edit(self, change: Callable[[Document], object], rev: str | None = None) -> str:
        """Let `change` alter the graph in place, under the lock, and return the new rev."""
        self._require_writable()
        head_id = self.period()  # it may start a process, which other writers need not wait for
        with write_lock(self.path):
            current = read_if_present(self.path)
            if rev is not None and rev != rev_or_new(current):
                raise self._stale(rev, current)
            if current is None:
                raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), self._name)
            graph = parse_graph(current)
            change(graph)
            graph = require_document(as_json(graph))
            require_graph(graph)
            return self._write(graph, current, head_id)

    def line_ending(self, current: bytes | None) -> bytes:
        """What to end lines with, in a file that now holds `current`."""
        return LF

    def period(self) -> str:
        """The `head_id` for the next write. The name is public, through `archline.Store`."""
        return ""

    def _read(self) -> bytes:
        return read_file(self.path)

    def _require_writable(self) -> None:
        """Raises `ArchlineError` if what is on disk is not the file that a write must replace."""

    def _replacement(self, incoming: Document, current: bytes | None) -> Document:
        """What to write for a writer that has seen `current`. It may replace a broken graph."""
        base = graph_or_none(current)
        if base is not None:
            restore_spellings(incoming, base)
        elif current and not is_graph_name(self.path):
            raise ArchlineError(f"{self._name} is not a graph, so it was left as it is")
        return require_graph(incoming)

    def _merged(self, incoming: Document, rev: str, current: bytes | None) -> Document:
        """What to write for a writer that started from the earlier `rev`."""
        base = graph_or_none(self.history.recall(rev))
        theirs = graph_or_none(current)
        if base is None or theirs is None:
            raise self._stale(rev, current)
        restore_spellings(incoming, base)
        merged = merge_graphs(base, require_graph(incoming), theirs)
        if merged.conflicts:
            conflicts = [f"{conflict.key}: {conflict.cause}" for conflict in merged.conflicts]
            raise self._stale(rev, current, conflicts)
        return merged.document

    def _write(self, graph: Document, current: bytes | None, head_id: str) -> str:
        data = serialize_graph(graph)
        require_same_graph(graph, data)
        data = with_line_end(data, self.line_ending(current))
        new_rev = rev_of(data)
        if data == current:
            return new_rev
        try:
            self.history.replace(current, data, head_id)
        except ChangedMeanwhile:
            raise self._stale(rev_or_new(current), read_if_present(self.path)) from None
        return new_rev

    def _stale(self, rev: str, current: bytes | None, conflicts: Sequence[str] = ()) -> StaleRev:
        """The error for a writer that started from `rev`, when the file holds `current`."""
        base = graph_or_none(self.history.recall(rev))
        now = graph_or_none(current)
        changed = []
        if base is not None and now is not None:
            changed = [str(change.key) for change in changes(base, now)]
        if current is None:
            detail = "the file does not exist"
        elif rev == NEW:
            detail = "the file exists already"
        elif conflicts:
            detail = f"the changes conflict at {some(conflicts)}"
        elif base is None or now is None:
            detail = "what changed is not known, so it cannot be merged"
        else:
            names = some(changed, _MOST_CHANGES_NAMED) or "only its layout"
            detail = f"changed since: {names}"
        if current is not None:
            self.history.remember(current)  # the writer may go on from the rev that it is told
        current_rev = rev_or_new(current)
        message = f"{self._name} is at rev {current_rev}, not {rev}; {detail}"
        return StaleRev(message, current_rev, changed, conflicts)


def graph_or_none(data: bytes | None) -> Document | None:
    """The graph in `data`, or None if the file is missing or broken."""
    if data is None:
        return None
    try:
        return require_graph(parse_graph(data))
    except InvalidInput:
        return None

"""Reading and writing a graph file so that no writer loses another's work."""

import errno
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.files import ChangedMeanwhile, read_file, read_if_present, replace_file
from archline.canonical.base.lock import write_lock
from archline.canonical.base.rev import rev_of
from archline.canonical.base.wording import some
from archline.canonical.format.proof import require_same_graph
from archline.canonical.format.reader import parse_graph
from archline.canonical.format.serialize import as_json, serialize_graph
from archline.canonical.graph.changes import changes
from archline.canonical.graph.document import SUFFIX, Document, require_document, require_graph
from archline.canonical.merge.graphs import merge_graphs
from archline.canonical.store.history import History, Write
from archline.canonical.store.spelling import restore_spellings

NEW = "new"  # the rev of a file that does not exist


class Snapshot(NamedTuple):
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
    """One graph file. Recent revisions are kept under the folder `history`, to merge from."""

    def __init__(self, path: str | os.PathLike[str], history: str | os.PathLike[str]) -> None:
        self.path = os.path.abspath(path)
        self.history = History(os.fspath(history), self.path)
        self._name = os.fspath(path)

    def rev(self) -> str:
        return rev_of(self._serve())

    def get(self) -> Snapshot:
        """Raises `InvalidInput` if the file cannot be read as a graph document."""
        data = self._serve()
        return Snapshot(rev_of(data), parse_graph(data))

    def put(self, graph: Mapping[str, Any], rev: str, *, merge: bool = False) -> str:
        """Write `graph` if the file is still at `rev`, and return the new rev. "new" creates.

        Otherwise raises `StaleRev`, unless `merge` is set and the two sets of changes agree.
        After a merge the file holds more than `graph`, so `get` it again before the next `put`.
        A number keeps its stored spelling where the one given is the same double.
        """
        incoming = require_document(as_json(graph))
        period = self.period()  # it may start a process, which other writers need not wait for
        with write_lock(self.path):
            current = read_if_present(self.path)
            if rev == _rev(current):
                base, theirs = _parsed_if_sound(current), None
                if current and base is None and not self.path.endswith(SUFFIX):
                    raise ArchlineError(f"{self._name} is not a graph, so it was left as it is")
            else:
                base, theirs = _parsed_if_sound(self.history.recall(rev)), _parsed_if_sound(current)
                if not merge or base is None or theirs is None:
                    raise self._stale(rev, current)
            if base is not None:
                restore_spellings(incoming, base)
            require_graph(incoming)
            if base is not None and theirs is not None:
                merged = merge_graphs(base, incoming, theirs)
                if merged.conflicts:
                    raise self._stale(
                        rev, current, [f"{c.key}: {c.cause}" for c in merged.conflicts]
                    )
                incoming = merged.document
            return self._write(incoming, current, period)

    def edit(self, change: Callable[[Document], object], rev: str | None = None) -> str:
        """Let `change` alter the graph in place, under the lock, and return the new rev."""
        period = self.period()  # it may start a process, which other writers need not wait for
        with write_lock(self.path):
            current = read_if_present(self.path)
            if rev is not None and rev != _rev(current):
                raise self._stale(rev, current)
            if current is None:
                raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), self._name)
            graph = parse_graph(current)
            change(graph)
            graph = require_document(as_json(graph))
            require_graph(graph)
            return self._write(graph, current, period)

    def line_ending(self, current: bytes | None) -> bytes:
        """What to end lines with, in a file that now holds `current`."""
        return b"\n"

    def period(self) -> str:
        """A label for the journal that tells earlier writes from those since the last commit."""
        return ""

    def _serve(self) -> bytes:
        data = read_file(self.path)
        self.history.remember(data)
        return data

    def _write(self, graph: Document, current: bytes | None, period: str) -> str:
        data = serialize_graph(graph)
        require_same_graph(graph, data)
        data = data.replace(b"\n", self.line_ending(current))
        if data == current:
            return rev_of(data)
        write = Write(_rev(current), rev_of(data), period)
        try:
            replace_file(self.path, data, seen=current, scratch=self.history.scratch())
        except ChangedMeanwhile:
            raise self._stale(write.before, read_if_present(self.path)) from None
        with suppress(OSError):
            write = write._replace(time_ns=os.stat(self.path).st_mtime_ns)
        self.history.record(write)  # first, since it decides which revisions are kept
        for revision in (current, data):
            if revision is not None:
                self.history.remember(revision)
        return write.after

    def _stale(self, rev: str, current: bytes | None, conflicts: Sequence[str] = ()) -> StaleRev:
        base, now = _parsed_if_sound(self.history.recall(rev)), _parsed_if_sound(current)
        changed = [str(change.key) for change in changes(base, now)] if base and now else []
        if current is None:
            detail = "the file does not exist"
        elif rev == NEW:
            detail = "the file exists already"
        elif conflicts:
            detail = f"the changes conflict at {some(conflicts)}"
        elif base is None or now is None:
            detail = "what changed is not known, so it cannot be merged"
        else:
            detail = f"changed since: {some(changed, 10) or 'only its layout'}"
        if current is not None:
            self.history.remember(current)  # the writer may go on from the rev that it is told
        message = f"{self._name} is at rev {_rev(current)}, not {rev}; {detail}"
        return StaleRev(message, _rev(current), changed, conflicts)


def _rev(data: bytes | None) -> str:
    return NEW if data is None else rev_of(data)


def _parsed_if_sound(data: bytes | None) -> Document | None:
    """A writer that has seen a broken file may replace it."""
    try:
        return None if data is None else require_graph(parse_graph(data))
    except InvalidInput:
        return None

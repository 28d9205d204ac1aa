"""The states that a graph file has been in, read no further than a question needs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

import orjson

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import lines_of
from archline.canonical.format.layout import ENTRY_INDENT
from archline.canonical.format.reader import GraphFile, parse_graph
from archline.canonical.graph.document import Document, require_graph

_RECORD_START = ENTRY_INDENT + b"{"
_TABLE_ENTRY_START = ENTRY_INDENT + b'"'
_MOST_RECORDS_TRIED = 3


class Origin(NamedTuple):
    """How a revision came about. A save went around the store, and is not committed."""

    kind: Literal["commit", "merge", "write", "save"]
    name: str = ""  # a commit's id, or the rev that the store wrote
    author: str = ""  # an email address
    subject: str = ""
    co_authors: tuple[str, ...] = ()  # the addresses in a commit's `Co-authored-by` trailers
    sets_writes_aside: bool = False  # a save lacks writes because they were restored or unstaged
    is_in_doubt: bool = False  # whether it does: an old copy, saved twice, can look the same


SAVE = Origin("save")
SAVE_WITHOUT_WRITES = Origin("save", sets_writes_aside=True)
SAVE_IN_DOUBT = SAVE_WITHOUT_WRITES._replace(is_in_doubt=True)
# By whether git has restored the file since the store's last write.
SAVES_AFTER_WRITES = {"no": SAVE, "perhaps": SAVE_IN_DOUBT, "yes": SAVE_WITHOUT_WRITES}


class Revision:
    """One state of the file. `read` gives its bytes, which may take a call to git.

    A commit's `steps` gives the commit before it, and then the writes and saves that led to it.
    """

    def __init__(
        self,
        origin: Origin,
        read: Callable[[], bytes],
        steps: Callable[[], Sequence["Revision"]] = tuple,
    ) -> None:
        self.origin = origin
        self.read = read
        self.steps = steps

    @cached_property
    def document(self) -> Document | None:
        """The graph, or None if the file was broken then, or git no longer has it."""
        try:
            return require_graph(parse_graph(self.read()))
        except (InvalidInput, OSError):
            return None

    def lines(self, *, formatted: bool = False) -> set[bytes]:
        """The file's lines, less the commas between them, which move as records come and go."""
        try:
            data = self.read()
            if formatted:
                data = GraphFile(data).formatted()
        except (InvalidInput, OSError):
            return set()
        return lines_of(data)


def possible_bases(earlier: list[Revision], latest: Revision, saved: Revision) -> Iterator[int]:
    """The positions in `earlier`, newest first, that `saved` could be an old copy of.

    It is no copy of a revision if it keeps a record that was written after it. Lines show that
    without parsing the graph, and nearly always do.
    """
    if not earlier:
        return
    latest_lines = latest.lines()
    kept_lines = latest_lines & saved.lines()
    if _suggests_another_layout(kept_lines, latest_lines):
        latest_lines = latest.lines(formatted=True)
        kept_lines = latest_lines & saved.lines(formatted=True)
    for position in reversed(range(len(earlier))):
        old_lines = earlier[position].lines()
        if old_lines == latest_lines:
            continue  # a copy of it would undo nothing
        if not _has_new_record(gained=kept_lines - old_lines, dropped=old_lines - latest_lines):
            yield position


def _suggests_another_layout(kept_lines: set[bytes], latest_lines: set[bytes]) -> bool:
    """Whether a save kept less than half of the lines, or none that is a record."""
    if len(kept_lines) < len(latest_lines) / 2:
        return True
    return not any(_is_record(line) for line in kept_lines)


def _has_new_record(*, gained: set[bytes], dropped: set[bytes]) -> bool:
    """Whether a gained line is surely a new record, and not a dropped one in another spelling."""
    gained_records = islice(filter(_is_record, gained), _MOST_RECORDS_TRIED)
    try:
        dropped_values = [_parse_line(line) for line in dropped if b"{" in line]
        return any(_parse_line(line) not in dropped_values for line in gained_records)
    except ValueError:
        return False  # not one record a line, so lines prove nothing


def _is_record(line: bytes) -> bool:
    return line.startswith(_RECORD_START) and line.endswith(b"}")


def _parse_line(line: bytes) -> object:
    """The record of a list, or the entry of a table, on this line. Raises `ValueError` if none."""
    if _is_record(line):
        return orjson.loads(line)
    if line.startswith(_TABLE_ENTRY_START) and line.endswith(b"}"):
        return orjson.loads(b"{" + line + b"}")
    raise ValueError("not a whole entry")

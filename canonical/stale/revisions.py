"""The states that a graph file has been in, read no further than a question needs."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

import orjson

from archline.canonical.base.errors import InvalidInput
from archline.canonical.format.reader import GraphFile, parse_graph
from archline.canonical.graph.document import Document, require_graph

_RECORD = b"    {"
_WITNESSES_TRIED = 3


class Step(NamedTuple):
    """How a revision came about. A save went around the store, and is not committed."""

    kind: Literal["commit", "merge", "write", "save"]
    name: str = ""  # a commit's id, or the rev that the store wrote
    author: str = ""  # an email address
    subject: str = ""


SAVE = Step("save")


class Revision:
    def __init__(self, step: Step, read: Callable[[], bytes]) -> None:
        self.step = step
        self.read = read

    @cached_property
    def document(self) -> Document | None:
        """None if the file was broken then, or git no longer has it."""
        try:
            return require_graph(parse_graph(self.read()))
        except (InvalidInput, OSError):
            return None

    def lines(self, *, formatted: bool = False) -> set[bytes]:
        """Without the commas between them, which move as records come and go."""
        try:
            data = GraphFile(self.read()).formatted() if formatted else self.read()
        except (InvalidInput, OSError):
            return set()
        return set(data.replace(b"\r\n", b"\n").replace(b",\n", b"\n").split(b"\n"))


def possible_bases(earlier: list[Revision], latest: Revision, saved: Revision) -> Iterator[int]:
    """The positions in `earlier`, newest first, that `saved` could be an old copy of.

    It is no copy of a revision if it keeps a record that was written after it. Lines show that
    without parsing the graph, and nearly always do.
    """
    if not earlier:
        return
    current = latest.lines()
    kept = current & saved.lines()
    if len(kept) * 2 < len(current) or not any(map(_is_record, kept)):  # another layout
        current = latest.lines(formatted=True)
        kept = current & saved.lines(formatted=True)
    for position in reversed(range(len(earlier))):
        old = earlier[position].lines()
        if old != current and not _has_new_record(kept - old, old - current):
            yield position


def _has_new_record(gained: set[bytes], dropped: set[bytes]) -> bool:
    """Whether a line in `gained` is more than one of `dropped` in another spelling."""
    try:
        before = [_value(line) for line in dropped if b"{" in line]
        witnesses = islice(filter(_is_record, gained), _WITNESSES_TRIED)
        return any(_value(line) not in before for line in witnesses)
    except ValueError:
        return False  # not one record a line, so lines prove nothing


def _is_record(line: bytes) -> bool:
    return line.startswith(_RECORD) and line.endswith(b"}")


def _value(line: bytes) -> object:
    """A list's record, or a table's row."""
    is_row = line.startswith(b'    "') and line.endswith(b"}")
    return orjson.loads(b"{%s}" % line if is_row else line if _is_record(line) else b"")

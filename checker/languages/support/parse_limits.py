"""Running tree-sitter within limits on memory and time.

A tree takes up to 500 times the memory of its text. On some texts, such as a long run of syntax
errors, the time of a grammar or of a query grows with the square of their length.
"""

from __future__ import annotations

from time import thread_time
from typing import TYPE_CHECKING

from archline.canonical.base.errors import LimitExceeded

if TYPE_CHECKING:
    from tree_sitter import Node, Parser, QueryCursor, Tree

    _Match = tuple[int, dict[str, list[Node]]]

_MIB = 1024 * 1024
MAX_PARSED_BYTES = 32 * _MIB  # protoc writes Java files of 10 and more
MAX_SECONDS = 20  # of CPU time, so that a busy machine changes nothing

_NEVER_SLOW = 64 * 1024  # bytes. A shorter text is spared the clock, and a second parse.
_CHUNK = 1024  # bytes that a parser gets between two looks at the clock


def parse_within_limits(parser: Parser, data: bytes) -> Tree:
    """Raises `LimitExceeded`."""
    if len(data) > MAX_PARSED_BYTES:
        limit = f"{MAX_PARSED_BYTES // _MIB} MiB"
        raise LimitExceeded(f"the file is larger than the limit of {limit} for a grammar", line=1)
    if len(data) > _NEVER_SLOW:
        _rehearse(parser, data)
    return parser.parse(data)


def matches_within_limits(cursor: QueryCursor, root: Node) -> list[_Match]:
    """Raises `LimitExceeded`."""
    if root.end_byte <= _NEVER_SLOW:
        return cursor.matches(root)
    deadline = _Deadline()
    matches = cursor.matches(root, progress_callback=lambda offset: deadline.has_passed())
    deadline.require_met()
    return matches


def _rehearse(parser: Parser, data: bytes) -> None:
    """Only a parse that reads from a function can be stopped, and its nodes are slow to read.

    Once time is up, the rest of the text is blank. Perl's grammar may never return from a text that
    is cut short.
    """
    deadline = _Deadline()
    blank = b"\n".rjust(len(data))

    def chunk_at(offset: int, point: object) -> bytes:
        if deadline.has_passed():
            return blank[offset : offset + _CHUNK]
        return data[offset : offset + _CHUNK]

    parser.parse(chunk_at)
    deadline.require_met()


class _Deadline:
    def __init__(self) -> None:
        self._end = thread_time() + MAX_SECONDS

    def has_passed(self) -> bool:
        return thread_time() >= self._end

    def require_met(self) -> None:
        if self.has_passed():
            raise LimitExceeded(
                f"its grammar needs more than the limit of {MAX_SECONDS} seconds;"
                " look for a very long line, or a long run of syntax errors",
                line=1,
            )

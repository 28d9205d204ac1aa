"""Writing a diagram in another notation."""

from collections.abc import Callable

from archline.canonical.base.registry import Registry
from archline.canonical.graph.document import Record
from archline.checker.notations.registry import NOTATIONS, PACKAGE, TABLE

# A writer takes nodes and edges, as `export.plain_records` gives them, and returns a file's text.
Writer = Callable[[list[Record], list[Record]], str]


def _targets() -> tuple[str, ...]:
    """The notations that have a writer: first those that archline also reads, then the rest."""
    names = sorted(name for name in TABLE if TABLE[name].has_writer)
    also_read = [name for name in names if name in NOTATIONS]
    only_written = [name for name in names if name not in NOTATIONS]
    return (*also_read, *only_written)


TARGETS = _targets()

_WRITERS: Registry[Writer] = Registry(PACKAGE, "WRITER", TARGETS, inner="writer")


def write(nodes: list[Record], edges: list[Record], target: str) -> str:
    """The diagram's text in `target`, which is one of `TARGETS`."""
    return _WRITERS[target](nodes, edges)

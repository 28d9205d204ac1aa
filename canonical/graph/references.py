"""The fields of a graph document that may name a node."""

from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.graph.document import (
    PARENT_KEYS,
    Document,
    Record,
    edge_list_key,
    end_keys,
)

# Where the entries of other tables, such as regions or groups, name a node.
TABLE_KEYS = ("node", "nodeId", "nodes", "members")


class Reference(NamedTuple):
    """A field that may hold a node's id, or a list of them."""

    section: str  # a key of the document
    entry: int | str  # the record's position in a list, or its key in an object
    record: Record
    key: str


def node_references(document: Document) -> Iterator[Reference]:
    """The parents of nodes, the ends of edges, and the fields of other tables."""
    edge_key = edge_list_key(document)
    for entry, record in entries_of(document.get("nodes")):
        for key in PARENT_KEYS:
            if key in record:
                yield Reference("nodes", entry, record, key)
    for entry, record in entries_of(document.get(edge_key)):
        for key in end_keys(record) or ():
            yield Reference(edge_key, entry, record, key)
    yield from table_references(document)


def table_references(document: Document) -> Iterator[Reference]:
    """Those in the tables other than the nodes and the edges."""
    own_sections = ("nodes", edge_list_key(document))
    for section, value in document.items():
        if section in own_sections:
            continue
        for entry, record in entries_of(value):
            for key in TABLE_KEYS:
                if key in record:
                    yield Reference(section, entry, record, key)


def entries_of(section: object) -> list[tuple[int | str, Record]]:
    """The entries of a top-level list or table that are objects, each with its position or key."""
    entries: list[tuple[int | str, object]] = []
    if isinstance(section, dict):
        entries = list(section.items())
    elif isinstance(section, list):
        entries = list(enumerate(section))
    return [(entry, record) for entry, record in entries if isinstance(record, dict)]

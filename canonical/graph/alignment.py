"""Which records of several revisions of a graph are the same record."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from archline.canonical.graph.document import (
    EDGE_LISTS,
    Document,
    edge_ends,
    edge_list_key,
    has_positional_ids,
    id_texts,
    is_id,
    require_graph,
)
from archline.canonical.graph.parallel_edges import ParallelEdges

_MAY_LIST_BARE_NAMES = ("lanes", "kinds", "classes")

Ends = tuple[str, str]


class Key(NamedTuple):
    """Names one entry of a document, the same in every revision.

    `section` is a top-level key. `name` is an id, a table entry's key, an edge's two ends, or None
    for a section that counts as one value, such as a title.
    """

    section: str
    name: str | Ends | None = None
    parallel: int = 0  # tells apart the edges that have the same ends and no id

    def __str__(self) -> str:
        if self.name is None:
            return self.section
        if isinstance(self.name, tuple):
            start, end = self.name
            if self.parallel == 0:
                return f"edge {start} -> {end}"
            return f"edge {start} -> {end} #{self.parallel + 1}"
        if self.section == "nodes":
            return f"node {self.name}"
        if self.section in EDGE_LISTS:
            return f"edge {self.name}"
        return f"{self.section}.{self.name}"


Entries = dict[Key, Any]


class AmbiguousEdges(NamedTuple):
    """Parallel edges that one document has changed so that which is which is only a guess."""

    document: int  # its position among those that were aligned
    keys: list[Key]


def align(*documents: Document, ambiguous: list[AmbiguousEdges] | None = None) -> list[Entries]:
    """Each document's records, table entries and header values, in order, under shared keys.

    The first document is the base. Raises `InvalidInput` if one cannot be read as a graph.
    Guesses are added to `ambiguous`.
    """
    if ambiguous is None:
        ambiguous = []
    sections: dict[str, None] = {}
    for document in documents:
        require_graph(document)
        sections.update(dict.fromkeys(document))
    aligned: list[Entries] = [{} for _ in documents]
    for section in sections:
        if _is_edge_list(section, documents):
            parts = _align_edges(section, documents, ambiguous)
        else:
            parts = _align_section(section, documents)
        for entries, part in zip(aligned, parts, strict=True):
            entries.update(part)
    return aligned


def _is_edge_list(section: str, documents: Sequence[Document]) -> bool:
    """Whether each document that has the section keeps its edges there."""
    return all(edge_list_key(document) == section for document in documents if section in document)


def _align_section(section: str, documents: Sequence[Document]) -> list[Entries]:
    """The section entry by entry if every document allows that, and otherwise as one value."""
    if not _has_comparable_entries(section, documents):
        return _as_one_value(section, documents)
    aligned = []
    for document in documents:
        entries = _entries_by_name(section, document.get(section, {}))
        if entries is None:
            return _as_one_value(section, documents)
        aligned.append(entries)
    return aligned


def _has_comparable_entries(section: str, documents: Sequence[Document]) -> bool:
    """False if the section is empty everywhere, or is an object only in some of the documents."""
    if section == "nodes":
        return True
    values = [document[section] for document in documents if section in document]
    are_objects = [isinstance(value, dict) for value in values]
    is_mixed = any(are_objects) and not all(are_objects)
    return any(values) and not is_mixed


def _as_one_value(section: str, documents: Sequence[Document]) -> list[Entries]:
    aligned: list[Entries] = []
    for document in documents:
        if section in document:
            aligned.append({Key(section): document[section]})
        else:
            aligned.append({})
    return aligned


def _entries_by_name(section: str, value: Any) -> Entries | None:
    """The entries of one document's section, or None if they cannot be told apart."""
    if isinstance(value, dict):
        return {Key(section, name): entry for name, entry in value.items()}
    if not isinstance(value, list):
        return None
    if section == "nodes" and has_positional_ids(value):
        return {Key(section, str(position)): node for position, node in enumerate(value)}
    entries = {}
    for entry in value:
        name = _name_of(entry, section)
        if not is_id(name):
            return None
        entries[Key(section, str(name))] = entry
    if len(entries) < len(value):  # a name is repeated
        return None
    return entries


def _name_of(entry: Any, section: str) -> object:
    if isinstance(entry, dict):
        return entry.get("id")
    if section in _MAY_LIST_BARE_NAMES:
        return entry
    return None


def _align_edges(
    section: str, documents: Sequence[Document], ambiguous: list[AmbiguousEdges]
) -> list[Entries]:
    """An edge is known by its id, or else by its ends and its number among parallel edges."""
    parallel_edges: dict[Ends, ParallelEdges] = {}
    aligned: list[Entries] = []
    for document_position, document in enumerate(documents):
        if section not in document:
            aligned.append({})
            continue
        edges = document[section]
        keys, positions_by_ends = _keys_and_groups(section, document)
        for ends, positions in positions_by_ends.items():
            group = [edges[position] for position in positions]
            if document_position == 0:
                parallel_edges[ends] = ParallelEdges(group)
                numbers = list(range(len(group)))
            else:
                if ends not in parallel_edges:
                    parallel_edges[ends] = ParallelEdges([])
                numbers, guessed = parallel_edges[ends].identify(group)
                if guessed:
                    guessed_keys = [Key(section, ends, number) for number in guessed]
                    ambiguous.append(AmbiguousEdges(document_position, guessed_keys))
            for position, number in zip(positions, numbers, strict=True):
                keys[position] = Key(section, ends, number)
        aligned.append({keys[position]: edge for position, edge in enumerate(edges)})
    return aligned


def _keys_and_groups(
    section: str, document: Document
) -> tuple[dict[int, Key], dict[Ends, list[int]]]:
    """The key of each edge that has an id, by position; and the others' positions, by ends."""
    starts, ends = edge_ends(document)
    ends_of_edges = zip(id_texts(starts), id_texts(ends), strict=True)
    keys: dict[int, Key] = {}
    positions_by_ends: dict[Ends, list[int]] = {}
    for position, both_ends in enumerate(ends_of_edges):
        edge = document[section][position]
        if "id" in edge:
            keys[position] = Key(section, str(edge["id"]))
        else:
            positions_by_ends.setdefault(both_ends, []).append(position)
    return keys, positions_by_ends

"""The three-way merge of graphs: by record, then by field."""

from functools import reduce
from typing import Any, NamedTuple

from archline.canonical.format.serialize import serialize_graph
from archline.canonical.graph.alignment import AmbiguousEdges, Entries, Key, align
from archline.canonical.graph.document import (
    EDGE_LISTS,
    Document,
    edge_records,
    has_positional_ids,
    require_graph,
)
from archline.canonical.graph.equality import ABSENT, same
from archline.canonical.merge.bases import common_base
from archline.canonical.merge.markers import USUAL_MARKERS, Markers, marked_text
from archline.canonical.merge.order import merge_order
from archline.canonical.merge.references import mark_broken_references
from archline.canonical.merge.renames import mark_open_renames, with_shared_ids
from archline.canonical.merge.values import Conflict, MergedRecord, merge_record, ours_or_theirs

# The documents' positions in the call to `align`.
_OURS = 1
_THEIRS = 2


class Merged(NamedTuple):
    """`document` has our side of each conflict. It shares records with the inputs."""

    document: Document
    conflicts: list[Conflict]
    union: Document  # the same, with their record wherever we have none

    def text(self, markers: Markers = USUAL_MARKERS) -> bytes:
        """The canonical bytes, with conflict markers around the records that conflict."""
        if not self.conflicts:
            return serialize_graph(self.document)
        return marked_text(self.union, self.conflicts, markers)


class _Aligned(NamedTuple):
    base: Entries
    ours: Entries
    theirs: Entries


def merge_graphs(
    base: Document, ours: Document, theirs: Document, *other_bases: Document
) -> Merged:
    """The merge of two edits of `base`. Raises `InvalidInput` if a document is no graph.

    Where one of `other_bases` differs from `base`, the two sides conflict unless they agree.
    """
    base, ours, theirs, *others = _with_one_edge_list([base, ours, theirs, *other_bases])
    for document in (base, ours, theirs, *others):
        require_graph(document)
    (base, *others), ours, theirs, open_renames = with_shared_ids([base, *others], ours, theirs)
    ambiguous: list[AmbiguousEdges] = []
    first_base, our_entries, their_entries, *other_entries = align(
        base, ours, theirs, *others, ambiguous=ambiguous
    )
    base_entries = reduce(common_base, other_entries, first_base)
    aligned = _Aligned(base_entries, our_entries, their_entries)
    merged = _merge_records(aligned)
    if any(_positions_clash(each, ours, theirs) for each in (base, *others)):
        _mark_positional_records(merged, aligned)
    else:
        _mark_ambiguous_edges(merged, aligned, ambiguous)
        mark_open_renames(
            merged, open_renames, base=aligned.base, ours=aligned.ours, theirs=aligned.theirs
        )
        mark_broken_references(merged, aligned.ours, aligned.theirs)

    conflicts = []
    for key, record in merged.items():
        if record.cause:
            in_base = first_base.get(key, ABSENT)
            conflicts.append(Conflict(key, record.cause, record.ours, record.theirs, in_base))
    our_way = {key: record.ours for key, record in merged.items()}
    document = _assemble(our_way, base, ours, theirs)
    if not conflicts:
        return Merged(document, conflicts, union=document)
    either_way = {key: ours_or_theirs(record) for key, record in merged.items()}
    return Merged(document, conflicts, union=_assemble(either_way, base, ours, theirs))


def _with_one_edge_list(documents: list[Document]) -> list[Document]:
    """The documents, all with the new name if one side renamed `links` to `edges`, or back."""
    names_used: list[str] = []
    for document in documents:
        names = [name for name in EDGE_LISTS if name in document]
        if len(names) > 1:
            return documents  # its `links` are not edges, but the user's own data
        if names and names[0] not in names_used:
            names_used += names
    if len(names_used) < 2:
        return documents
    old_name, new_name = names_used
    return [_with_key_renamed(document, old_name, new_name) for document in documents]


def _with_key_renamed(document: Document, old_name: str, new_name: str) -> Document:
    renamed = {}
    for name, value in document.items():
        if name == old_name:
            renamed[new_name] = value
        else:
            renamed[name] = value
    return renamed


def _merge_records(aligned: _Aligned) -> dict[Key, MergedRecord]:
    """Each entry that either side has, merged on its own, in the merged order."""
    base_keys = _keys_by_section(aligned.base)
    our_keys = _keys_by_section(aligned.ours)
    their_keys = _keys_by_section(aligned.theirs)
    merged = {}
    for section in base_keys | our_keys | their_keys:
        keys = merge_order(
            base_keys.get(section, {}), our_keys.get(section, {}), their_keys.get(section, {})
        )
        for key in keys:
            merged[key] = merge_record(
                aligned.base.get(key, ABSENT),
                aligned.ours.get(key, ABSENT),
                aligned.theirs.get(key, ABSENT),
            )
    return merged


def _keys_by_section(entries: Entries) -> dict[str, dict[Key, None]]:
    sections: dict[str, dict[Key, None]] = {}
    for key in entries:
        sections.setdefault(key.section, {})[key] = None
    return sections


def _positions_clash(base: Document, ours: Document, theirs: Document) -> bool:
    """Whether ids are positions, both sides changed the graph, and at least one changed the nodes.

    One side's edges may then point at other nodes than it meant.
    """
    if not any(has_positional_ids(document["nodes"]) for document in (base, ours, theirs)):
        return False
    we_kept_nodes = same(base["nodes"], ours["nodes"])
    they_kept_nodes = same(base["nodes"], theirs["nodes"])
    if we_kept_nodes and they_kept_nodes:
        return False
    we_kept_all = we_kept_nodes and same(edge_records(base), edge_records(ours))
    they_kept_all = they_kept_nodes and same(edge_records(base), edge_records(theirs))
    return not (we_kept_all or they_kept_all)


def _mark_positional_records(merged: dict[Key, MergedRecord], aligned: _Aligned) -> None:
    """Makes a conflict of every node and edge on which the two sides differ."""
    cause = "ids are positions, and one side changed the nodes while the other changed the graph"
    for key in merged:
        if key.section != "nodes" and key.section not in EDGE_LISTS:
            continue
        ours = aligned.ours.get(key, ABSENT)
        theirs = aligned.theirs.get(key, ABSENT)
        if same(ours, theirs):
            merged[key] = MergedRecord(ours, ours)
        else:
            merged[key] = MergedRecord(ours, theirs, cause)


def _mark_ambiguous_edges(
    merged: dict[Key, MergedRecord], aligned: _Aligned, ambiguous: list[AmbiguousEdges]
) -> None:
    """Makes conflicts of edges that were matched by a guess, unless the other side left them be."""
    cause = "both sides changed parallel edges that cannot be told apart; give them ids"
    for edges in ambiguous:
        if edges.document not in (_OURS, _THEIRS):
            continue
        other_side = aligned.theirs if edges.document == _OURS else aligned.ours
        if all(_is_same_in(aligned.base, other_side, key) for key in edges.keys):
            continue
        for key in edges.keys:
            ours = aligned.ours.get(key, ABSENT)
            theirs = aligned.theirs.get(key, ABSENT)
            if not same(ours, theirs):
                merged[key] = MergedRecord(ours, theirs, cause)


def _is_same_in(one: Entries, other: Entries, key: Key) -> bool:
    return same(one.get(key, ABSENT), other.get(key, ABSENT))


def _assemble(entries: Entries, base: Document, ours: Document, theirs: Document) -> Document:
    """The document that has these entries. A section is a table or a list as it is in the sides."""
    sections = theirs | ours
    document: Document = {}
    for key, value in entries.items():
        if value is ABSENT:
            continue
        if key.name is None:
            document[key.section] = value
        elif isinstance(sections[key.section], dict):
            document.setdefault(key.section, {})[key.name] = value
        else:
            document.setdefault(key.section, []).append(value)
    # A section with no entry left stays, unless a side deleted the section itself.
    for section, value in sections.items():
        is_deleted = section in base and (section not in ours or section not in theirs)
        if section not in document and not is_deleted:
            document[section] = _empty_like(value)
    return document


def _empty_like(section: object) -> dict[str, Any] | list[Any]:
    if isinstance(section, dict):
        return {}
    return []

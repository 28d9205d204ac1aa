"""The three-way merge of graphs: by record, then by field."""

from collections.abc import Callable
from typing import Any, NamedTuple

from archline.canonical.graph.alignment import ABSENT, EDGE_LISTS, Doubt, Key, align, same
from archline.canonical.graph.document import Document, edge_list_key, has_positional_ids
from archline.canonical.merge.references import mark_broken_references
from archline.canonical.merge.values import Outcome, merge_order, merge_record


class Conflict(NamedTuple):
    key: Key
    cause: str
    ours: Any  # the record with every clean edit, and our side of the rest; or ABSENT
    theirs: Any


class Merged(NamedTuple):
    """`document` has our side of each conflict. It shares records with the inputs."""

    document: Document
    conflicts: list[Conflict]
    union: Document  # the same, with their record wherever we have none

    def text(self, marker_size: int = 7) -> bytes:
        """The canonical bytes, with conflict markers around the records that conflict."""
        from archline.canonical.merge.markers import marked_text

        return marked_text(self, marker_size)


def merge_graphs(base: Document, ours: Document, theirs: Document) -> Merged:
    """Raises `InvalidInput` if one of the three cannot be read as a graph."""
    documents = _with_one_edge_list(base, ours, theirs)
    doubts: list[Doubt] = []
    old, mine, other = align(*documents, doubts=doubts)
    outcomes = {
        key: merge_record(old.get(key, ABSENT), mine.get(key, ABSENT), other.get(key, ABSENT))
        for key in _in_merged_order(old, mine, other)
    }
    if _positions_clash(*documents):
        cause = (
            "ids are positions, and one side changed the nodes while the other changed the graph"
        )
        for key in outcomes:
            if key.section in ("nodes", *EDGE_LISTS):
                a, b = mine.get(key, ABSENT), other.get(key, ABSENT)
                outcomes[key] = Outcome(a, a) if same(a, b) else Outcome(a, b, cause)
    else:
        _mark_doubts(outcomes, doubts, old, mine, other)
        mark_broken_references(outcomes, (mine, other))
    conflicts = [Conflict(key, o.cause, o.ours, o.theirs) for key, o in outcomes.items() if o.cause]
    document = union = _assemble(documents, outcomes, lambda o: o.ours)
    if conflicts:
        union = _assemble(documents, outcomes, lambda o: o.theirs if o.ours is ABSENT else o.ours)
    return Merged(document, conflicts, union)


def _mark_doubts(
    outcomes: dict[Key, Outcome], doubts: list[Doubt], *aligned: dict[Key, Any]
) -> None:
    """A guess at which edge is which is harmless only if the other side left them all alone."""
    cause = "both sides changed parallel edges that cannot be told apart; give them ids"
    old, mine, other = aligned
    for side, keys in doubts:
        opposite = other if side == 1 else mine
        if all(same(old.get(key, ABSENT), opposite.get(key, ABSENT)) for key in keys):
            continue
        for key in keys:
            if not same(a := mine.get(key, ABSENT), b := other.get(key, ABSENT)):
                outcomes[key] = Outcome(a, b, cause)


def _with_one_edge_list(*documents: Document) -> list[Document]:
    """If one side renamed `links` to `edges`, the other side's edges have to follow."""
    names = [[name for name in EDGE_LISTS if name in document] for document in documents]
    used = list(dict.fromkeys(name for own in names for name in own))
    if len(used) < 2 or any(len(own) > 1 for own in names):
        return list(documents)
    return [{used[1] if k == used[0] else k: v for k, v in d.items()} for d in documents]


def _in_merged_order(*aligned: dict[Key, Any]) -> list[Key]:
    sections: dict[str, list[dict[Key, None]]] = {}
    for side, records in enumerate(aligned):
        for key in records:
            if key.section not in sections:
                sections[key.section] = [{}, {}, {}]
            sections[key.section][side][key] = None
    return [key for versions in sections.values() for key in merge_order(*versions)]


def _positions_clash(*documents: Document) -> bool:
    if not any(has_positional_ids(document["nodes"]) for document in documents):
        return False
    base, ours, theirs = ([d["nodes"], d.get(edge_list_key(d), [])] for d in documents)
    if same(base, ours) or same(base, theirs):
        return False
    return not (same(base[0], ours[0]) and same(base[0], theirs[0]))


def _assemble(
    documents: list[Document], outcomes: dict[Key, Outcome], choose: Callable[[Outcome], Any]
) -> Document:
    base, ours, theirs = documents
    shapes = theirs | ours
    result: Document = {}
    for key, outcome in outcomes.items():
        if (value := choose(outcome)) is ABSENT:
            continue
        if key.name is None:
            result[key.section] = value
        elif isinstance(shapes[key.section], dict):
            result.setdefault(key.section, {})[key.name] = value
        else:
            result.setdefault(key.section, []).append(value)
    for section, shape in shapes.items():
        is_kept = section not in base or (section in ours and section in theirs)
        if is_kept and section not in result:
            result[section] = {} if isinstance(shape, dict) else []
    return result

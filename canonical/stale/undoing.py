"""The rule: whether a graph is an old copy of `old`, given the changes from that to `new`."""

from archline.canonical.graph.alignment import Entries, Key, align
from archline.canonical.graph.document import Document, end_texts
from archline.canonical.stale.corrections import corrected_edges
from archline.canonical.stale.fields import Field, agree_on, differing_fields
from archline.canonical.stale.renames import nodes_by_id, renamed_ids

_UNDONE_FOR_EACH_REPEAT = 2


def undone_fields(old: Entries, new: Entries, copy: Entries) -> list[Field]:
    """The changes from `old` to `new` that `copy` undoes; none, if it has seen them."""
    undone = []
    repeated = []  # removals that `copy` makes too
    for field in differing_fields(old, new):
        if field.name is not None and field.record not in copy:
            continue  # deleting a record says nothing about its fields
        if agree_on(field, old, copy):
            undone.append(field)
        elif agree_on(field, new, copy):
            if field.record in copy:
                return []
            repeated.append(field)
    if not undone:
        return []
    edited = corrected_edges(old, new, copy) | _records_of(renamed_ids(old, new, copy), old, new)
    undone = [field for field in undone if field.record not in edited]
    if repeated and not _is_chance(repeated, undone, old, copy):
        return []
    return undone


def own_fields(old: Entries, new: Entries, copy: Entries) -> list[Field]:
    """The changes from `old` that `copy` has and `new` does not."""
    return [field for field in differing_fields(old, copy) if not agree_on(field, new, copy)]


def keeps_a_change(old: Document, new: Document, copy: Document) -> bool:
    """Whether `copy` has any of the changes from `old` to `new`."""
    old_entries, new_entries, copy_entries = align(old, new, copy)
    changed = differing_fields(old_entries, new_entries)
    return any(agree_on(field, new_entries, copy_entries) for field in changed)


def is_edge_at(record: object, node_ids: set[str]) -> bool:
    return not node_ids.isdisjoint(end_texts(record))


def _records_of(node_ids: set[str], old: Entries, new: Entries) -> set[Key]:
    """These nodes and their edges."""
    if not node_ids:
        return set()
    keys = set()
    for key, record in (old | new).items():
        if (key.section == "nodes" and key.name in node_ids) or is_edge_at(record, node_ids):
            keys.add(key)
    return keys


def _is_chance(repeated: list[Field], undone: list[Field], old: Entries, copy: Entries) -> bool:
    """Whether two writers may each have removed these records, without one seeing the other.

    It takes far more that is undone, and something old that is back: an edit that only removes
    things would otherwise be a copy of any revision that came before them.
    """
    removed_ids = nodes_by_id(old).keys() - nodes_by_id(copy).keys()
    repeats = [field for field in repeated if not is_edge_at(old[field.record], removed_ids)]
    if len(undone) <= _UNDONE_FOR_EACH_REPEAT * max(len(repeats), 1):
        return False
    return any(field.record in copy for field in undone)

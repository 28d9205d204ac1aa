"""The nodes that one side of a merge has renamed, as far as its baseline shows them.

A record keeps its id through a rename. git hands the merge driver no diagram to look at.
"""

from archline.canonical.base.errors import InvalidInput
from archline.checker.debt.baseline import BaselineRecord
from archline.checker.debt.identity import Identity
from archline.checker.debt.node_names import node_names, with_new_ids

Records = dict[str, BaselineRecord]  # by id
_NewIds = dict[str, dict[str, str]]  # by the diagram, and then by the old id


def with_shared_ids(base: Records, ours: Records, theirs: Records) -> list[Records]:
    """The three, with each side's renames made in all. Raises `InvalidInput` on a conflict."""
    our_renames = _renames(base, ours, theirs)
    their_renames = _renames(base, theirs, ours)
    new_ids: _NewIds = {}
    for diagram in our_renames | their_renames:
        new_ids[diagram] = dict(our_renames.get(diagram, {}))
        for old, new in their_renames.get(diagram, {}).items():
            if new_ids[diagram].setdefault(old, new) != new:
                raise InvalidInput(f"the two sides renamed {old} differently")
    return [_renamed(records, new_ids) for records in (base, ours, theirs)]


def _renamed(records: Records, new_ids: _NewIds) -> Records:
    renamed = {}
    for id_, record in records.items():
        identity = record.identity
        if identity.diagram in new_ids:
            identity = with_new_ids(identity, new_ids[identity.diagram])
        renamed[id_] = record.with_identity(identity)
    return renamed


def _renames(base: Records, side: Records, other: Records) -> _NewIds:
    names_before = _names_by_diagram(base)
    names_after = _names_by_diagram(side)
    new_ids: _NewIds = {}
    in_doubt = []
    for id_ in sorted(base.keys() & side.keys()):
        before = base[id_].identity
        after = side[id_].identity
        gone = node_names(before) - names_after.get(before.diagram, set())
        come = node_names(after) - names_before[before.diagram]
        rename = _rename_between(before, after, gone, come)
        # With one part for another, the side may as well have paid one debt and recorded another.
        if before.about != after.about or len(before.parts - after.parts) > 1:
            new_ids.setdefault(before.diagram, {}).update(rename)
        elif rename and _has_paid(other.get(id_), before.parts - after.parts):
            in_doubt.append((id_, before.diagram, rename))
    for id_, diagram, rename in in_doubt:
        if not rename.items() <= new_ids.get(diagram, {}).items():
            raise InvalidInput(f"both sides changed the parts of the record {id_}")
    return new_ids


def _rename_between(
    before: Identity, after: Identity, gone: set[str], come: set[str]
) -> dict[str, str]:
    """The renames that turn one identity into the other. Empty if none do."""
    rename = {}
    for (_, old), (_, new) in zip(before.about, after.about, strict=False):
        if old in gone and new in come:
            rename[old] = new
    gone = gone - rename.keys()
    come = come - set(rename.values())
    if len(gone) == 1 and len(come) == 1:
        with_one_more = rename | {min(gone): min(come)}
        if with_new_ids(before, with_one_more) == after:
            return with_one_more
    return rename


def _has_paid(record: BaselineRecord | None, parts: frozenset[str]) -> bool:
    return record is None or parts.isdisjoint(record.identity.parts)


def _names_by_diagram(records: Records) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for record in records.values():
        names.setdefault(record.identity.diagram, set()).update(node_names(record.identity))
    return names

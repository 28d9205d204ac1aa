"""Merging two edits of the baseline, record by record."""

from archline.canonical.base.errors import InvalidInput
from archline.canonical.graph.document import Document
from archline.canonical.merge.graphs import merge_graphs
from archline.checker.debt.baseline import (
    Baseline,
    BaselineError,
    BaselineRecord,
    parse_baseline,
    record_from_row,
)
from archline.checker.debt.merged_renames import with_shared_ids
from archline.checker.model.findings import split_part


def merge_baselines(base_data: bytes, our_data: bytes, their_data: bytes) -> bytes:
    """What either side has paid stays paid. Raises `InvalidInput` on a conflict."""
    base = _by_id(_parse(base_data))
    our_baseline = _parse(our_data)
    their_baseline = _parse(their_data)
    ours = _by_id(our_baseline)
    theirs = _by_id(their_baseline)
    if len(ours) < len(our_baseline.records) or len(theirs) < len(their_baseline.records):
        raise InvalidInput("two records of the baseline have the same id")
    base, ours, theirs = with_shared_ids(base, ours, theirs)

    records = []
    for id_, record in (ours | theirs).items():
        if id_ in base:
            _refuse_a_possible_move(base[id_], ours.get(id_), theirs.get(id_))
            _refuse_a_possible_move(base[id_], theirs.get(id_), ours.get(id_))
        if id_ in ours and id_ in theirs:
            merged = _merge_records(base.get(id_), ours[id_], theirs[id_])
            # Each side may have paid the other's parts. Left with none, it would cover any.
            both_name_parts = ours[id_].identity.parts and theirs[id_].identity.parts
            if merged.identity.parts or not both_name_parts:
                records.append(merged)
        elif id_ not in base:
            records.append(record)
        else:  # one side has paid what the base had
            added = _added_since(base[id_], record)
            if added:
                records.append(record.with_identity(record.identity.with_parts(added)))
    return our_baseline.serialize(records)


def _parse(data: bytes) -> Baseline:
    if not data:  # both sides added the file
        return Baseline()
    try:
        return parse_baseline(data)
    except BaselineError as error:
        first_line, _, _ = str(error).partition("\n")
        raise InvalidInput(first_line) from None


def _by_id(baseline: Baseline) -> dict[str, BaselineRecord]:
    return {record.id: record for record in baseline.records}


def _refuse_a_possible_move(
    base: BaselineRecord, side: BaselineRecord | None, other: BaselineRecord | None
) -> None:
    """A path that `side` has gained may be the new name of one that `other` has paid."""
    if side is None:
        return
    others = _parts_with_paths(other)
    lost_by_both = _parts_with_paths(base) - _parts_with_paths(side) - others
    gained = _parts_with_paths(side) - _parts_with_paths(base) - others
    if lost_by_both and gained:
        raise InvalidInput(f"both sides changed the parts of the record {side.id}")


def _parts_with_paths(record: BaselineRecord | None) -> set[str]:
    if record is None:
        return set()
    paths = record.identity.paths()
    return {part for part in record.identity.parts if split_part(part).value in paths}


def _merge_records(
    base: BaselineRecord | None, ours: BaselineRecord, theirs: BaselineRecord
) -> BaselineRecord:
    """Fields merge as those of a node do, parts as a set, and amounts by what each side did."""
    if base is None and "since" in ours.notes:  # both sides recorded it, perhaps on different days
        theirs = theirs.with_notes(since=ours.notes["since"])
    merged = merge_graphs(_as_graph(base), _as_graph(ours), _as_graph(theirs))
    if merged.conflicts or _are_marked_apart(base, ours, theirs):
        raise InvalidInput(f"both sides changed the record {ours.id}")
    [row] = merged.document["nodes"]
    record = record_from_row(row)

    parts = ours.identity.parts | theirs.identity.parts
    if base is not None:
        parts -= _paid_by(ours, base, theirs) | _paid_by(theirs, base, ours)
    amount = _merged_amount(base, ours.identity.amount, theirs.identity.amount)
    return record.with_identity(record.identity.with_parts(parts).with_amount(amount))


def _are_marked_apart(
    base: BaselineRecord | None, ours: BaselineRecord, theirs: BaselineRecord
) -> bool:
    """One side's status with the other's last day would be a mark that neither chose."""
    marks = {(each.status, each.excuse.until) for each in (base, ours, theirs) if each}
    return len(marks) == 3


def _merged_amount(base: BaselineRecord | None, ours: int, theirs: int) -> int:
    """What the merged code most likely comes to. git hands the merge driver no code to count."""
    if base is None or ours == theirs:
        return max(ours, theirs)
    before = base.identity.amount
    if max(ours, theirs) < before:
        return min(ours, theirs)  # both may have removed the same lines
    return ours + theirs - before


def _added_since(base: BaselineRecord, record: BaselineRecord) -> frozenset[str]:
    """The parts that one side has added.

    Those that it may only have written down count if it has also made a decision about them.
    """
    added = record.identity.parts - base.identity.parts
    if record.notes != base.notes:
        return added
    return added - _unnamed_at(base, record)


def _paid_by(side: BaselineRecord, base: BaselineRecord, other: BaselineRecord) -> frozenset[str]:
    """The parts that `side` has paid. Raises `InvalidInput` if there is no telling.

    If both have written down parts that the base covered unnamed, the shorter list has paid.
    """
    paid = base.identity.parts - side.identity.parts
    unnamed = _unnamed_at(base, side)
    for kind in {split_part(part).kind for part in unnamed}:
        written = _of_kind(kind, unnamed)
        others = _of_kind(kind, other.identity.parts)
        if written <= others:
            paid |= others - written
        elif not others <= written and not others.isdisjoint(written):
            raise InvalidInput(f"both sides changed the parts of the record {side.id}")
    return paid


def _of_kind(kind: str, parts: frozenset[str]) -> set[str]:
    return {part for part in parts if split_part(part).kind == kind}


def _unnamed_at(base: BaselineRecord, record: BaselineRecord) -> frozenset[str]:
    """The record's parts of the kinds that the base does not name, and so may have covered."""
    named = {split_part(part).kind for part in base.identity.parts}
    if named:
        named.add("")  # it was written with all the plain parts that it had
    return frozenset(part for part in record.identity.parts if split_part(part).kind not in named)


def _as_graph(record: BaselineRecord | None) -> Document:
    """A graph whose one node is the record, less its parts and its amount."""
    if record is None:
        return {"nodes": []}
    bare = record.with_identity(record.identity.with_amount(0).with_parts(()))
    return {"nodes": [bare.as_row()]}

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


def merge_baselines(base_data: bytes, our_data: bytes, their_data: bytes) -> bytes:
    """A record that either side has paid stays paid. Raises `InvalidInput` on a conflict."""
    base = _by_id(_parse(base_data))
    our_baseline = _parse(our_data)
    their_baseline = _parse(their_data)
    ours = _by_id(our_baseline)
    theirs = _by_id(their_baseline)
    if len(ours) < len(our_baseline.records) or len(theirs) < len(their_baseline.records):
        raise InvalidInput("two records of the baseline have the same id")

    records = []
    for id_, record in (ours | theirs).items():
        if id_ in ours and id_ in theirs:
            records.append(_merge_records(base.get(id_), ours[id_], theirs[id_]))
        elif id_ not in base:  # otherwise one side has paid it
            records.append(record)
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


def _merge_records(
    base: BaselineRecord | None, ours: BaselineRecord, theirs: BaselineRecord
) -> BaselineRecord:
    """Fields merge as those of a node do, and parts as a set."""
    base_parts: frozenset[str] = frozenset()
    if base is not None:
        base_parts = base.identity.parts
    elif "since" in ours.notes:  # both sides recorded it, perhaps on different days
        theirs = theirs.with_notes(since=ours.notes["since"])
    merged = merge_graphs(_as_graph(base), _as_graph(ours), _as_graph(theirs))
    if merged.conflicts:
        raise InvalidInput(f"both sides changed the record {ours.id}")
    [row] = merged.document["nodes"]
    record = record_from_row(row)

    kept_by_both = ours.identity.parts & theirs.identity.parts
    added_by_either = (ours.identity.parts | theirs.identity.parts) - base_parts
    return record.with_identity(record.identity.with_parts(kept_by_both | added_by_either))


def _as_graph(record: BaselineRecord | None) -> Document:
    """A graph whose one node is the record, less its parts."""
    if record is None:
        return {"nodes": []}
    return {"nodes": [record.as_row() | {"parts": []}]}

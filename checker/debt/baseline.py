"""The baseline file: findings that the team has on record, and that do not fail a check."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import orjson

from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.format.layout import lay_out
from archline.checker.debt import BASELINE_FILE
from archline.checker.debt.identity import Identity
from archline.checker.files.tree import Tree
from archline.checker.model.codes import UNCHECKED

# The hook reads the baseline at every commit. What only writing or a fault needs is imported there.
if TYPE_CHECKING:
    from archline.canonical.jsontext.locate import TextLines

FORMAT = 1
STATUSES = ("open", "wontfix", "false_positive")
# These say that something went unchecked, or are about the change or the baseline itself.
UNRECORDABLE = frozenset(
    (
        *UNCHECKED,
        "NOT_CANONICAL",
        "STALE_REV",
        "UML031_NO_DIAGRAMS",
        "BASELINE_STALE",
        "RULES_LOOSENED",
    )
)


class BaselineError(ArchlineError):
    pass


class Record(NamedTuple):
    id: str
    identity: Identity
    # `status`, `since`, `reason`, and whatever else someone has written on the line.
    notes: dict[str, Any]

    @property
    def status(self) -> str:
        return str(self.notes["status"])


class Baseline:
    def __init__(self, data: bytes = b"") -> None:
        self.records: Sequence[Record] = ()
        self.header: dict[str, Any] = {}
        self._data = data

    @cached_property
    def _lines(self) -> "TextLines":
        from archline.canonical.jsontext.locate import TextLines

        return TextLines(_exactly(self._data)[1])

    def line_of(self, position: int) -> int:
        return self._lines.line_of(("findings", position))

    def serialize(self, records: Iterable[Record]) -> bytes:
        """This baseline, with those records in place of its own."""
        from archline.canonical.format.serialize import as_json

        rows = [
            _row(record) for record in sorted(records, key=lambda r: (*r.identity.subject, r.id))
        ]
        return b"".join(lay_out(as_json(self.header | {"format": FORMAT, "findings": rows})))


def new_record(identity: Identity, since: str) -> Record:
    """Its id is the same on every branch that records it."""
    parts = [] if identity.has_path_parts else sorted(identity.parts)
    id_ = _digest(json.dumps([*identity.subject, parts]))
    return Record(id_, identity, {"status": "open", "since": since})


def _digest(text: str) -> str:
    import hashlib

    return hashlib.sha256(text.encode()).hexdigest()[:10]


def with_unique_ids(records: Iterable[Record]) -> list[Record]:
    """A record keeps its id when its file moves, so a new file in the old place would repeat it."""
    by_id: dict[str, Record] = {}
    for record in records:
        while record.id in by_id:
            record = record._replace(id=_digest(record.id))
        by_id[record.id] = record
    return list(by_id.values())


def load_baseline(tree: Tree) -> Baseline:
    """Raises `BaselineError`, which says what to do."""
    try:
        return parse_baseline(tree.read(BASELINE_FILE)) if tree.has(BASELINE_FILE) else Baseline()
    except OSError as error:
        raise BaselineError(f"{BASELINE_FILE}: {error.strerror}") from None


def parse_baseline(data: bytes) -> Baseline:
    try:
        value = _if_canonical(data) or _exactly(data)[0]
        if type(value.get("format")) is int and value["format"] > FORMAT:
            raise BaselineError(
                f"{BASELINE_FILE} has format {value['format']}, and this archline reads {FORMAT}; "
                "upgrade archline"
            )
        if str(value.get("format")) != str(FORMAT) or not isinstance(value.get("findings"), list):
            raise InvalidInput('it needs a "format" and a "findings" list', 1)
        baseline = Baseline(data)
        baseline.records = [_record(row, baseline, at) for at, row in enumerate(value["findings"])]
        baseline.header = value
    except InvalidInput as error:
        raise BaselineError(
            f"{BASELINE_FILE}:{error.line or 1}: {error.cause}\nCorrect it, or restore it with "
            f"`git checkout HEAD -- {BASELINE_FILE}`, or delete it and run `archline baseline`."
        ) from None
    return baseline


def _if_canonical(data: bytes) -> dict[str, Any] | None:
    """orjson has lost nothing if the same bytes come back, and no number was respelt."""
    try:
        value = orjson.loads(data)
        same = isinstance(value, dict) and b"".join(lay_out(value)) == data
    except ValueError:
        return None
    return value if same and not re.search(rb"[:,[]-?[0-9]+[.eE]", data) else None


def _exactly(data: bytes) -> tuple[dict[str, Any], str]:
    from archline.canonical.base.encoding import decode
    from archline.canonical.jsontext.exact import parse_graph_json

    exact = parse_graph_json(decode(data))
    return exact.value if isinstance(exact.value, dict) else {}, exact.text


def merge_baselines(base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """A record that either side has paid stays paid. Raises `InvalidInput` on a conflict."""
    from archline.canonical.merge.graphs import merge_graphs

    try:
        sides = [parse_baseline(data) if data else Baseline() for data in (base, ours, theirs)]
    except BaselineError as error:
        raise InvalidInput(str(error).partition("\n")[0]) from None
    was, mine, other = ({record.id: record for record in side.records} for side in sides)
    if len(mine) + len(other) < len(sides[1].records) + len(sides[2].records):
        raise InvalidInput("two records of the baseline have the same id")
    records = []
    for id_ in mine | other:
        if id_ in was and not (id_ in mine and id_ in other):
            continue  # one side has paid it
        left, right = mine.get(id_) or other[id_], other.get(id_) or mine[id_]
        if id_ not in was:  # both sides may have recorded it, on different days
            right = right._replace(notes=right.notes | {"since": left.notes.get("since")})
        merged = merge_graphs(*map(_as_graph, (was.get(id_), left, right)))
        if merged.conflicts:
            raise InvalidInput(f"both sides changed the record {id_}")
        record = _record(merged.document["nodes"][0], sides[1], 0)
        old = was[id_].identity.parts if id_ in was else frozenset()
        a, b = left.identity.parts, right.identity.parts
        parts = (a & b) | ((a | b) - old)
        records.append(record._replace(identity=record.identity._replace(parts=parts)))
    return sides[1].serialize(records)


def _as_graph(record: Record | None) -> dict[str, Any]:
    """For the merge by field. Parts are merged apart from it, as a set."""
    return {"nodes": [_row(record) | {"parts": []}] if record else []}


def _record(row: Any, baseline: Baseline, position: int) -> Record:
    notes = dict(row) if isinstance(row, dict) else {}
    id_, code, about = (notes.pop(key, None) for key in ("id", "code", "about"))
    parts = notes.pop("parts", [])
    if isinstance(about, dict) and isinstance(parts, list) and notes.get("status") in STATUSES:
        texts = (id_, code, about.get("diagram"), *about.values(), *parts)
        if all(isinstance(text, str) for text in texts):
            identity = Identity(str(code), tuple(sorted(about.items())), frozenset(parts))
            return Record(str(id_), identity, notes)
    cause = f"a record needs an id, a code, what it is about, and a status of {', '.join(STATUSES)}"
    raise InvalidInput(cause, baseline.line_of(position))


def _row(record: Record) -> dict[str, Any]:
    code, about, parts = record.identity
    row = {"id": record.id, "code": code, "about": dict(about), **record.notes}
    return row | {"parts": sorted(parts)} if parts else row

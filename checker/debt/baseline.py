"""The baseline file: findings that the team has on record, and that do not fail a check.

The hook reads it at every commit, so what only writing needs is imported there.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.jsontext.parsed import ParsedJson
from archline.checker.debt import BASELINE_FILE
from archline.checker.debt.identity import Identity, Key
from archline.checker.files.tree import Tree
from archline.checker.model.codes import tool_of
from archline.checker.model.findings import Excuse

FORMAT = 1
STATUSES = ("open", "wontfix", "false_positive")
_ID_LENGTH = 10
# JSON cannot hold a file's name that is not UTF-8. A record with one is percent-encoded.
_IS_ENCODED = "percentEncoded"
_BAD_BYTES = "\udc80-\udcff"
# A record of another tool, as archline writes it. Parsing 20,000 would double the hook's time.
_OUTSIDE_LINE = rb'\n    \{"id":"\w++","about":\{[^}\n]*+\},"code":"[\w-]++/.*"\}(?=,?\r?\n)'


class BaselineError(ArchlineError):
    """The baseline cannot be used. The message says what to do."""


class BaselineRecord(NamedTuple):
    id: str
    identity: Identity
    # `status`, `since`, `reason`, and whatever else someone has written on the line.
    notes: dict[str, Any]

    @property
    def status(self) -> str:
        return str(self.notes["status"])

    @property
    def excuse(self) -> Excuse:
        return Excuse(self.id, self.status, str(self.notes.get("until", "")))

    @property
    def tool(self) -> str:
        """The tool that its finding came from, or "" if that is archline's own."""
        return tool_of(self.identity.code)

    @property
    def is_of_a_warning(self) -> bool:
        """Only another tool's record says so."""
        return self.notes.get("severity") == "warning"

    def with_identity(self, identity: Identity) -> "BaselineRecord":
        return BaselineRecord(self.id, identity, self.notes)

    def with_notes(self, **notes: object) -> "BaselineRecord":
        return BaselineRecord(self.id, self.identity, self.notes | notes)

    def as_row(self) -> dict[str, Any]:
        """Its line of the file."""
        identity = self.identity
        notes = self.notes
        if _has_bad_bytes(identity):
            identity = _respelled(identity, _percent_encoded)
            notes = notes | {_IS_ENCODED: True}
        row = {"id": self.id, "code": identity.code, "about": dict(identity.about), **notes}
        if identity.parts:
            row["parts"] = sorted(identity.parts)
        if identity.amount:
            row["amount"] = identity.amount
        return row


class Baseline:
    """Without `parsed`, it is the empty baseline of a project that has no file."""

    def __init__(
        self, parsed: ParsedJson | None = None, by_row: Mapping[int, BaselineRecord] | None = None
    ) -> None:
        self._parsed = parsed
        self._by_row = by_row or {}  # by their places in the file's list
        self._rows = list(self._by_row)
        self.records: Sequence[BaselineRecord] = list(self._by_row.values())

    @property
    def exists(self) -> bool:
        return self._parsed is not None

    def without_outside_records(self) -> "Baseline":
        own = {row: record for row, record in self._by_row.items() if not record.tool}
        return Baseline(self._parsed, own)

    def line_of(self, position: int) -> int:
        assert self._parsed, "an empty baseline has no record"
        return self._parsed.line_of(("findings", self._rows[position]))

    def serialize(self, records: Iterable[BaselineRecord]) -> bytes:
        """This baseline, with those records in place of its own. Its other keys are kept."""
        from archline.canonical.format.layout import lay_out
        from archline.canonical.format.serialize import as_json

        document = {}
        if self._parsed:
            document.update(self._parsed.value)
        document["format"] = FORMAT
        document["findings"] = [record.as_row() for record in sorted(records, key=_file_order)]
        return b"".join(lay_out(as_json(document)))


def _file_order(record: BaselineRecord) -> tuple[Key, str]:
    return record.identity.key, record.id


def new_record(identity: Identity, notes: dict[str, Any]) -> BaselineRecord:
    """A record whose id is the same on every branch that records that finding."""
    id_ = _digest(json.dumps([identity.code, identity.about, sorted(identity.own_parts)]))
    return BaselineRecord(id_, identity, notes)


def with_unique_ids(records: Iterable[BaselineRecord]) -> list[BaselineRecord]:
    """A record keeps its id when its file moves, so a new file in the old place would repeat it."""
    by_id: dict[str, BaselineRecord] = {}
    for record in records:
        id_ = record.id
        while id_ in by_id:
            id_ = _digest(id_)
        by_id[id_] = BaselineRecord(id_, record.identity, record.notes)
    return list(by_id.values())


def _digest(text: str) -> str:
    import hashlib

    return hashlib.sha256(text.encode()).hexdigest()[:_ID_LENGTH]


def load_baseline(tree: Tree, *, only_own: bool = False) -> Baseline:
    """The tree's baseline, which is empty if it has no file. Raises `BaselineError`.

    `only_own` spares the hook the records of other tools, which may be tens of thousands.
    """
    if not tree.has(BASELINE_FILE):
        return Baseline()
    try:
        return parse_baseline(tree.read(BASELINE_FILE), only_own=only_own)
    except OSError as error:
        raise BaselineError(f"{BASELINE_FILE}: {error.strerror}") from None


def readable_baseline(tree: Tree, *, only_own: bool = False) -> Baseline:
    """An earlier tree's baseline. A damaged one excused nothing."""
    try:
        return load_baseline(tree, only_own=only_own)
    except BaselineError:
        return Baseline()


def parse_baseline(data: bytes, *, only_own: bool = False) -> Baseline:
    """Raises `BaselineError`."""
    if only_own and b'"severity"' in data:  # which only the records of other tools have
        # Each gives way to a short one, so that rows and lines keep their numbers.
        data = re.sub(_OUTSIDE_LINE, b'\n{"code":"tool/"}', data)
    try:
        parsed = ParsedJson(data, comments=False)
        _require_header(parsed.value)
        records = {}
        for position, row in enumerate(parsed.value["findings"]):
            if only_own and isinstance(row, dict) and tool_of(str(row.get("code"))):
                continue
            try:
                records[position] = record_from_row(row)
            except InvalidInput as error:
                raise InvalidInput(error.cause, parsed.line_of(("findings", position))) from None
    except InvalidInput as error:
        raise BaselineError(
            f"{BASELINE_FILE}:{error.line or 1}: {error.cause}\nCorrect it, or restore it with "
            f"`git checkout HEAD -- {BASELINE_FILE}`, or delete it and run `archline baseline`."
        ) from None
    return Baseline(parsed, records)


def _require_header(value: Any) -> None:
    header = {}
    if isinstance(value, dict):
        header = value
    stated = header.get("format")
    if type(stated) is int and stated > FORMAT:
        raise BaselineError(
            f"{BASELINE_FILE} has format {stated}, and this archline reads {FORMAT}; "
            "upgrade archline"
        )
    if str(stated) != str(FORMAT) or not isinstance(header.get("findings"), list):
        raise InvalidInput('it needs a "format" and a "findings" list', 1)


def record_from_row(row: Any) -> BaselineRecord:
    """Raises `InvalidInput`.

    It is checked by hand rather than by a shape, which the row "hook with reconcile, Django" needs
    for its hundreds of records.
    """
    if not _is_row(row):
        statuses = ", ".join(STATUSES)
        raise InvalidInput(
            f"a record needs an id, a code, what it is about, and a status of {statuses}"
        )
    if "until" in row and not is_day(row["until"]):
        raise InvalidInput('"until" must be a day, written as 2027-01-31')
    notes = dict(row)
    id_ = notes.pop("id")
    about = tuple(sorted(notes.pop("about").items()))
    identity = Identity(notes.pop("code"), about, frozenset(notes.pop("parts", ())))
    if "limit" in row["about"] and "amount" in notes:  # on any other record it is someone's note
        identity = identity.with_amount(_amount(notes.pop("amount")))
    if notes.get(_IS_ENCODED) is True:
        del notes[_IS_ENCODED]
        identity = _respelled(identity, _percent_decoded)
    return BaselineRecord(id_, identity.by_package(), notes)


def _has_bad_bytes(identity: Identity) -> bool:
    texts = [*identity.parts, *dict(identity.about).values()]
    return re.search(f"[{_BAD_BYTES}]", "".join(texts)) is not None


def _respelled(identity: Identity, spell: Callable[[str], str]) -> Identity:
    about = tuple((name, spell(value)) for name, value in identity.about)
    return identity._replace(about=about).with_parts(map(spell, identity.parts))


def _percent_encoded(text: str) -> str:
    """Only the bad bytes and `%` itself are, so that the rest stays readable."""
    from urllib.parse import quote

    return re.sub(f"[%{_BAD_BYTES}]", lambda sign: quote(sign[0], errors="surrogateescape"), text)


def _percent_decoded(text: str) -> str:
    from urllib.parse import unquote

    return unquote(text, errors="surrogateescape")


def is_day(value: object) -> bool:
    """Whether it is written so that days compare as their texts do."""
    import datetime

    try:
        return datetime.date.fromisoformat(str(value)).isoformat() == value
    except ValueError:
        return False


def _amount(value: object) -> int:
    if type(value) is not int or value < 1:
        raise InvalidInput("a record's amount must be a whole number, 1 or more")
    return value


def _is_row(row: Any) -> bool:
    if not isinstance(row, dict) or row.get("status") not in STATUSES:
        return False
    about = row.get("about")
    parts = row.get("parts", [])
    if not isinstance(about, dict) or not isinstance(parts, list):
        return False
    texts = [row.get("id"), row.get("code"), about.get("diagram"), *about.values(), *parts]
    return all(isinstance(text, str) for text in texts)

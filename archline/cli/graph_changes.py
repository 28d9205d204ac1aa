"""The changes to a graph's records, in the three formats of `archline diff`."""

from collections.abc import Iterator, Sequence

from archline.canonical.base.escaping import markdown_text, printable
from archline.canonical.format.layout import entry_lines
from archline.canonical.graph.changes import RecordChange
from archline.canonical.graph.equality import ABSENT

_TABLE_HEAD = "| Record | Change | Field | Before | After |\n| --- | --- | --- | --- | --- |\n"


def as_text(changes: Sequence[RecordChange]) -> str:
    lines: list[str] = []
    for change in changes:
        lines.extend(_text_lines(change))
    return "".join(printable(line) + "\n" for line in lines)


def as_json(changes: Sequence[RecordChange]) -> bytes:
    """JSON in the canonical layout, so that numbers are as they are spelt."""
    if not changes:
        return b'{\n  "changes": []\n}\n'
    entries = [_json_entry(change) for change in changes]
    return b'{\n  "changes": [\n    ' + entry_lines(entries) + b"\n  ]\n}\n"


def as_table(changes: Sequence[RecordChange]) -> str:
    """A Markdown table, with a row for each changed field and each added or removed record."""
    rows = [_TABLE_HEAD]
    for change in changes:
        if change.verb == "changed":
            for field, before, after in change.fields():
                rows.append(_table_row(change, field, before, after))
        else:
            rows.append(_table_row(change, "", change.before, change.after))
    return "".join(rows)


def _text_lines(change: RecordChange) -> Iterator[str]:
    if change.verb == "added":
        yield f"+ {change.key}: {_spelt(change.after)}"
    elif change.verb == "removed":
        yield f"- {change.key}: {_spelt(change.before)}"
    elif isinstance(change.before, dict) and isinstance(change.after, dict):
        yield f"~ {change.key}"
        for field, before, after in change.fields():
            yield f"    {field}: {_spelt(before)} -> {_spelt(after)}"
    else:
        yield f"~ {change.key}: {_spelt(change.before)} -> {_spelt(change.after)}"


def _json_entry(change: RecordChange) -> dict[str, object]:
    fields = []
    for field, before, after in change.fields():
        fields.append({"name": field, **_present_sides(before, after)})
    return {
        "change": change.verb,
        "section": change.key.section,
        "record": str(change.key),
        **_present_sides(change.before, change.after),
        "fields": fields,
    }


def _present_sides(before: object, after: object) -> dict[str, object]:
    sides = {}
    if before is not ABSENT:
        sides["before"] = before
    if after is not ABSENT:
        sides["after"] = after
    return sides


def _table_row(change: RecordChange, field: str, before: object, after: object) -> str:
    values = (_spelt(before, absent=""), _spelt(after, absent=""))
    cells = [markdown_text(cell) for cell in (str(change.key), change.verb, field, *values)]
    return f"| {' | '.join(cells)} |\n"


def _spelt(value: object, absent: str = "(none)") -> str:
    """The value as a graph file spells it."""
    if value is ABSENT:
        return absent
    return entry_lines([value]).decode()

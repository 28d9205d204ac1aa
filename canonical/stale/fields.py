"""Comparing aligned revisions field by field, and each of a node's refs on its own."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from archline.canonical.graph.alignment import Entries, Key
from archline.canonical.graph.document import Record
from archline.canonical.graph.equality import ABSENT, same

_POINT = ("x", "y")  # one field, since a drag may well leave either where it once was


class Field(NamedTuple):
    """The smallest thing that an edit can change."""

    record: Key
    name: str | None = None  # None: whether the record is there, or its value if it is no object
    ref: str | None = None  # with the name "refs": whether this ref is among them


def differing_fields(old: Entries, new: Entries) -> Iterator[Field]:
    """The fields that differ. A record that is added or removed counts as one."""
    for key in old | new:
        before = old.get(key, ABSENT)
        after = new.get(key, ABSENT)
        if same(before, after):
            continue
        if not (isinstance(before, dict) and isinstance(after, dict)):
            yield Field(key)
            continue
        for field in dict.fromkeys(_fields_of(key, before) + _fields_of(key, after)):
            if not agree_on(field, old, new):
                yield field


def agree_on(field: Field, one: Entries, other: Entries) -> bool:
    return same(_value_of(field, one), _value_of(field, other))


def record_names(fields: Iterable[Field]) -> list[str]:
    """What messages call the records that these fields belong to, each once."""
    keys = dict.fromkeys(field.record for field in fields)
    return [str(key) for key in keys]


def _fields_of(key: Key, record: Record) -> list[Field]:
    fields = []
    for name, value in record.items():
        if name == "refs" and _is_list_of_strings(value):
            fields += [Field(key, name, ref) for ref in value]
        elif name in _POINT:
            fields.append(Field(key, _POINT[0]))
        else:
            fields.append(Field(key, name))
    return fields


def _is_list_of_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _value_of(field: Field, entries: Entries) -> Any:
    record = entries.get(field.record, ABSENT)
    if field.name is None:
        if isinstance(record, dict):
            return {}  # it is there, and what it holds are fields of their own
        return record
    if field.name in _POINT and isinstance(record, dict):
        return [record.get(name, ABSENT) for name in _POINT]
    value = ABSENT
    if isinstance(record, dict):
        value = record.get(field.name, ABSENT)
    if field.ref is None:
        return value
    return isinstance(value, list) and field.ref in value

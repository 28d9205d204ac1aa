"""Undoing what a JavaScript client does to numbers: it reads each one as a double."""

from typing import Any

from archline.canonical.graph.alignment import align
from archline.canonical.graph.document import END_SPELLINGS, Document
from archline.canonical.jsontext.numbers import SpelledFloat

_ID_KEYS = ("id", "parent", *(key for pair in END_SPELLINGS for key in pair))
_LARGEST_EXACT = 2**53


def restore_spellings(incoming: Document, stored: Document) -> None:
    """Give each number of `incoming` its spelling in `stored`, where it is the same double."""
    _restore_ids(incoming, stored)
    old, new = align(stored, incoming)
    for key in old.keys() & new.keys():
        if isinstance(new[key], dict | list):
            _restored(new[key], old[key])
    # What is left are the entries that are plain numbers, and so cannot be changed in place.
    for name in incoming.keys() & stored.keys():
        incoming[name] = _restored(incoming[name], stored[name], depth=1)


def _restored(new: Any, old: Any, depth: int = -1) -> Any:
    if _is_number(new) and _is_number(old):
        return old if _double(new) == _double(old) else new
    if depth and isinstance(new, dict) and isinstance(old, dict):
        for key in new.keys() & old.keys():
            new[key] = _restored(new[key], old[key], depth - 1)
    elif depth and isinstance(new, list) and isinstance(old, list):
        # Items may have moved, so a number that is not at its old place is looked for by value.
        by_value = _by_double([item for item in old if _is_number(item)])
        for at, item in enumerate(new):
            new[at] = _restored(item, old[at], depth - 1) if at < len(old) else item
            if _is_number(item) and (at >= len(old) or new[at] is not old[at]):
                new[at] = by_value.get(_double(item), item)
    return new


def _restore_ids(incoming: Document, stored: Document) -> None:
    """Records are matched by id, so an id that was rounded has to be put right first."""
    long_ids = [
        record[key] for record, key in _id_fields(stored) if abs(record[key]) > _LARGEST_EXACT
    ]
    if by_value := _by_double(long_ids):
        for record, key in _id_fields(incoming):
            record[key] = by_value.get(_double(record[key]), record[key])


def _id_fields(document: Document) -> list[tuple[dict[str, Any], str]]:
    lists = (value for value in document.values() if isinstance(value, list))
    records = (record for entries in lists for record in entries if isinstance(record, dict))
    return [(record, key) for record in records for key in _ID_KEYS if _is_number(record.get(key))]


def _by_double(numbers: list[Any]) -> dict[float, Any]:
    """Without the doubles that stand for more than one of the numbers."""
    groups: dict[float, dict[str, Any]] = {}
    for number in numbers:
        groups.setdefault(_double(number), {})[getattr(number, "text", str(number))] = number
    return {
        double: next(iter(group.values())) for double, group in groups.items() if len(group) == 1
    }


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _double(number: float) -> float:
    """By way of text, since `float` refuses an integer that is too large."""
    return number if isinstance(number, SpelledFloat) else float(str(number))

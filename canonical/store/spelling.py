"""Undoing what a JavaScript client does to numbers: it reads each one as a double."""

from collections.abc import Iterator
from typing import Any

from archline.canonical.graph.alignment import align
from archline.canonical.graph.document import END_KEYS, Document, Record
from archline.canonical.jsontext.numbers import is_number, spelling_of

_ID_KEYS = ("id", "parent", *END_KEYS)
_LARGEST_EXACT_INTEGER = 2**53  # that a double holds


def restore_spellings(incoming: Document, stored: Document) -> None:
    """Gives each number of `incoming` its spelling in `stored`, where it is the same double."""
    _restore_ids(incoming, stored)
    stored_entries, incoming_entries = align(stored, incoming)
    for key in stored_entries.keys() & incoming_entries.keys():
        _restore_inside(incoming_entries[key], stored_entries[key], deep=True)
    # A section or an entry that is itself a number can only be replaced in what holds it.
    _restore_inside(incoming, stored, deep=False)
    for section in incoming.keys() & stored.keys():
        _restore_inside(incoming[section], stored[section], deep=False)


def _restore_inside(incoming: Any, stored: Any, *, deep: bool) -> None:
    """Restores the numbers in an object or a list; with `deep`, those further down too."""
    if isinstance(incoming, dict) and isinstance(stored, dict):
        for key in incoming.keys() & stored.keys():
            if _are_one_double(incoming[key], stored[key]):
                incoming[key] = stored[key]
            elif deep:
                _restore_inside(incoming[key], stored[key], deep=True)
    elif isinstance(incoming, list) and isinstance(stored, list):
        _restore_in_list(incoming, stored, deep=deep)


def _restore_in_list(incoming: list[Any], stored: list[Any], *, deep: bool) -> None:
    stored_by_double = _by_double([item for item in stored if is_number(item)])
    for position, item in enumerate(incoming):
        stored_item = stored[position] if position < len(stored) else None
        if _are_one_double(item, stored_item):
            incoming[position] = stored_item
        elif is_number(item):
            # Items may have moved, so a number that is not at its old place is looked for by value.
            incoming[position] = stored_by_double.get(_double(item), item)
        elif deep:
            _restore_inside(item, stored_item, deep=True)


def _restore_ids(incoming: Document, stored: Document) -> None:
    """Restores the ids that were rounded. It comes first, since records are matched by id."""
    long_ids = []
    for record, key in _numeric_id_fields(stored):
        if abs(record[key]) > _LARGEST_EXACT_INTEGER:
            long_ids.append(record[key])
    ids_by_double = _by_double(long_ids)
    if not ids_by_double:
        return
    for record, key in _numeric_id_fields(incoming):
        record[key] = ids_by_double.get(_double(record[key]), record[key])


def _numeric_id_fields(document: Document) -> Iterator[tuple[Record, str]]:
    """Each id, parent and edge end that is a number, as its record and its key."""
    for record in _listed_records(document):
        for key in _ID_KEYS:
            if is_number(record.get(key)):
                yield record, key


def _listed_records(document: Document) -> list[Record]:
    records = []
    for section in document.values():
        if isinstance(section, list):
            records += [entry for entry in section if isinstance(entry, dict)]
    return records


def _by_double(numbers: list[float]) -> dict[float, float]:
    """The numbers by their doubles, less any double that stands for more than one spelling."""
    groups: dict[float, list[float]] = {}
    for number in numbers:
        groups.setdefault(_double(number), []).append(number)
    unambiguous = {}
    for double, group in groups.items():
        spellings = {spelling_of(number) for number in group}
        if len(spellings) == 1:
            unambiguous[double] = group[0]
    return unambiguous


def _are_one_double(left: Any, right: Any) -> bool:
    return is_number(left) and is_number(right) and _double(left) == _double(right)


def _double(number: float) -> float:
    """The double that JavaScript reads. By way of text, since `float` refuses a huge integer."""
    return float(spelling_of(number))

"""What differs between two revisions of a graph, by record and field."""

from typing import Any, NamedTuple

from archline.canonical.graph.alignment import Entries, Key, align
from archline.canonical.graph.document import Document
from archline.canonical.graph.equality import ABSENT, same

# Any other section comes before these.
_SECTION_RANKS = {"nodes": 1, "edges": 2, "links": 2}


class RecordChange(NamedTuple):
    key: Key
    before: Any  # ABSENT if it was added
    after: Any  # ABSENT if it was removed

    @property
    def verb(self) -> str:
        if self.before is ABSENT:
            return "added"
        if self.after is ABSENT:
            return "removed"
        return "changed"

    def fields(self) -> list[tuple[str, Any, Any]]:
        """Name, before and after of each field that differs.

        A value that is not an object, such as a title, is one field with the name "".
        """
        before = _empty_if_absent(self.before)
        after = _empty_if_absent(self.after)
        if not (isinstance(before, dict) and isinstance(after, dict)):
            return [("", self.before, self.after)]
        differing = []
        for name in before | after:
            old = before.get(name, ABSENT)
            new = after.get(name, ABSENT)
            if not same(old, new):
                differing.append((name, old, new))
        return differing


def changes(old: Document, new: Document) -> list[RecordChange]:
    """The entries that differ: the header and tables first, then nodes, then edges.

    Layout, order and the spelling of numbers are not changes.
    """
    old_entries, new_entries = align(old, new)
    return changes_between(old_entries, new_entries)


def changes_between(old: Entries, new: Entries) -> list[RecordChange]:
    """The same as `changes`, for two of the results of one `align`."""
    found = []
    for key in old | new:
        before = old.get(key, ABSENT)
        after = new.get(key, ABSENT)
        if not same(before, after):
            found.append(RecordChange(key, before, after))
    return sorted(found, key=_section_rank)


def _section_rank(change: RecordChange) -> int:
    return _SECTION_RANKS.get(change.key.section, 0)


def _empty_if_absent(value: Any) -> Any:
    if value is ABSENT:
        return {}
    return value

"""What differs between two revisions of a graph, by record and field."""

from typing import Any, NamedTuple

from archline.canonical.graph.alignment import ABSENT, Key, align, same
from archline.canonical.graph.document import Document

__all__ = ["ABSENT", "RecordChange", "changes", "changes_between"]

_RANKS = {"nodes": 1, "edges": 2, "links": 2}


class RecordChange(NamedTuple):
    key: Key
    before: Any  # ABSENT if it was added
    after: Any  # ABSENT if it was removed

    @property
    def verb(self) -> str:
        if self.before is ABSENT:
            return "added"
        return "removed" if self.after is ABSENT else "changed"

    def fields(self) -> list[tuple[str, Any, Any]]:
        """Name, before and after of each field that differs.

        A value that is not an object, such as a title, is one field with the name "".
        """
        before = {} if self.before is ABSENT else self.before
        after = {} if self.after is ABSENT else self.after
        if not (isinstance(before, dict) and isinstance(after, dict)):
            return [("", self.before, self.after)]
        every = [
            (name, before.get(name, ABSENT), after.get(name, ABSENT)) for name in before | after
        ]
        return [field for field in every if not same(field[1], field[2])]


def changes(old: Document, new: Document) -> list[RecordChange]:
    """Layout, order and the spelling of numbers are not changes."""
    return changes_between(*align(old, new))


def changes_between(old: dict[Key, Any], new: dict[Key, Any]) -> list[RecordChange]:
    """The same, for two of the results of one `align`."""
    pairs = ((key, old.get(key, ABSENT), new.get(key, ABSENT)) for key in old | new)
    found = [RecordChange(*pair) for pair in pairs if not same(pair[1], pair[2])]
    return sorted(found, key=lambda change: _RANKS.get(change.key.section, 0))

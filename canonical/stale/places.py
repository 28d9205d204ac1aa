"""Where in a graph to report what it has lost."""

from collections.abc import Sequence

from archline.canonical.base.errors import JsonPath
from archline.canonical.graph.alignment import Entries, Key, align
from archline.canonical.graph.document import Document


def nearest_record(lost: Sequence[Key], before: Entries, after: Entries) -> Key:
    """The first of the `lost` records that `after` still has, or else a neighbour of the first.

    The neighbour is the record that stood before it, or failing that after it, in its section.
    """
    for key in lost:
        if key in after:
            return key
    first = lost[0]
    section = [key for key in before if key.section == first.section]
    if first in section:
        position = section.index(first)
        for key in [*reversed(section[:position]), *section[position:]]:
            if key in after:
                return key
    return Key(first.section)


def path_of(key: Key, document: Document) -> JsonPath:
    """Where the document has the record, or else its section, or else its nodes."""
    if key.section not in document:
        return ("nodes",)
    (entries,) = align(document)
    section = [other for other in entries if other.section == key.section]
    if key.name is None or key not in section:
        return (key.section,)
    if isinstance(document[key.section], dict):
        return (key.section, str(key.name))
    return (key.section, section.index(key))

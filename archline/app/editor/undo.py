"""The edit that takes a write back. It is the merge of that write in reverse.

It names the file's two revs, and holds an excerpt of each for when the history has dropped them.
An excerpt is text, so that its numbers keep their spelling on the way through a page.
"""

from collections.abc import Callable, Set
from typing import NamedTuple

from archline.app.editor.outcomes import Edit
from archline.canonical.format.reader import parse_graph
from archline.canonical.format.serialize import serialize_graph
from archline.canonical.graph.alignment import Entries, Key, align
from archline.canonical.graph.changes import changes_between
from archline.canonical.graph.document import Document, edge_list_key, has_positional_ids
from archline.canonical.graph.traits import nodes_with_ids
from archline.canonical.merge.references import named_nodes
from archline.canonical.store.file_store import Snapshot


class Step(NamedTuple):
    """A change to make in the file, as a graph without it and the same graph with it."""

    base: Document
    edited: Document


def undo_of(before: Snapshot, after: Snapshot) -> Edit | None:
    """What takes back the write between the two, or None if that changed no data."""
    old, new = align(before.graph, after.graph)
    changed = {change.key for change in changes_between(old, new)}
    if not changed:
        return None
    needed = changed | _context(changed, old, new) | _context(changed, new, old)
    sections = {"nodes"} | {key.section for key in changed}
    return {
        "op": "undo",
        "before": {"rev": before.rev, "excerpt": _excerpt(before.graph, old, needed, sections)},
        "after": {"rev": after.rev, "excerpt": _excerpt(after.graph, new, needed, sections)},
    }


def step_of_undo(undo: Edit, recall: Callable[[str], Document | None], current: Document) -> Step:
    """Whole graphs serve best, since only those show that another writer has renamed a node."""
    after = recall(undo["after"]["rev"])
    before = recall(undo["before"]["rev"])
    if after is not None and before is not None:
        return Step(after, before)
    after = parse_graph(undo["after"]["excerpt"])
    before = parse_graph(undo["before"]["excerpt"])
    if not has_positional_ids(current["nodes"]):
        # The merge must not take a node that the excerpts leave out for one of theirs, renamed.
        known = nodes_with_ids(after).keys() | nodes_with_ids(before).keys()
        others = [{"id": node["id"]} for node in current["nodes"] if str(node["id"]) not in known]
        after["nodes"] += others
        before["nodes"] += others
    return Step(after, before)


def _context(changed: Set[Key], entries: Entries, others: Entries) -> set[Key]:
    """The entries that a merge needs beside the changed ones."""
    changed_names = {(key.section, key.name) for key in changed}
    context = set()
    previous = None
    for key, record in entries.items():
        if (key.section, key.name) in changed_names:  # which takes in parallel edges
            context.add(key)
            context.update(Key("nodes", name) for name in named_nodes(key, record))
        if previous is not None and key not in others:
            context.add(previous)  # it says where the record goes back to
        previous = key
    return context


def _excerpt(document: Document, entries: Entries, needed: Set[Key], sections: Set[str]) -> str:
    """Those sections of the document, with only the needed nodes and edges."""
    excerpt = {section: document[section] for section in sections if section in document}
    if has_positional_ids(document["nodes"]):
        return serialize_graph(document).decode()  # a node's place in the whole list is its id
    needed_names = {(key.section, key.name) for key in needed}
    for section in excerpt.keys() & {"nodes", edge_list_key(document)}:
        excerpt[section] = []
        for key, record in entries.items():
            if key.section == section and (section, key.name) in needed_names:
                excerpt[section].append(record)
    return serialize_graph(excerpt).decode()

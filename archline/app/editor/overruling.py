"""Settling conflicts the user's way, while every other change by the other writer stays.

The merge's own side of a conflict will not do. Where it is in doubt, as about a rename, it marks
records that only the other writer has changed, and taking our side of those would undo their work.
"""

from typing import Any

from archline.app.editor.undo import Step
from archline.canonical.format.serialize import as_json
from archline.canonical.graph.alignment import Key, align
from archline.canonical.graph.changes import changes_between
from archline.canonical.graph.document import Document, has_positional_ids
from archline.canonical.graph.edits import Editor, EditRefused
from archline.canonical.graph.equality import ABSENT
from archline.canonical.graph.traits import names_in_use, nodes_with_ids
from archline.canonical.merge.renames import with_shared_ids
from archline.canonical.merge.values import merge_record


def overruled(step: Step, current: Document) -> Document:
    """A copy of `current` with each field and record that the step changes as the step has it."""
    is_positional = has_positional_ids(current["nodes"])
    if is_positional and len(current["nodes"]) != len(step.base["nodes"]):
        raise EditRefused("ids are positions here, and those have changed; make the edit again")
    [base], ours, theirs, _ = with_shared_ids([step.base], step.edited, current)
    result: Document = as_json(theirs)
    base_entries, our_entries, result_entries = align(base, ours, result)
    for key, before, after in changes_between(base_entries, our_entries):
        present = result_entries.get(key, ABSENT)
        wanted = _copy_of(merge_record(before, after, present).ours)
        _replace(result, key, present, wanted, like=ours.get(key.section))
    if not is_positional:
        _restore_needed_nodes(result, base, ours, theirs)
        _detach_removed_nodes(result, theirs)
    return result


def _copy_of(record: Any) -> Any:
    if record is ABSENT:
        return ABSENT
    return as_json(record)


def _replace(document: Document, key: Key, present: Any, wanted: Any, like: object) -> None:
    """Puts `wanted` in the place of `present`. Either may be ABSENT. `like` is our section."""
    if key.name is None:
        _set_or_delete(document, key.section, wanted)
    elif isinstance(document.get(key.section, like), dict):
        _set_or_delete(document.setdefault(key.section, {}), key.name, wanted)
    elif present is not ABSENT:
        records = document[key.section]
        position = [record is present for record in records].index(True)
        _set_or_delete(records, position, wanted)
    elif wanted is not ABSENT:
        document.setdefault(key.section, []).append(wanted)


def _set_or_delete(holder: Any, key: Any, value: Any) -> None:
    if value is not ABSENT:
        holder[key] = value
    elif isinstance(holder, list) or key in holder:
        del holder[key]


def _restore_needed_nodes(
    result: Document, base: Document, ours: Document, theirs: Document
) -> None:
    """Brings back the nodes that they deleted and our change needs, and their containers."""
    our_nodes = nodes_with_ids(ours)
    deleted = nodes_with_ids(base).keys() & our_nodes.keys()
    deleted -= nodes_with_ids(theirs).keys() | names_in_use(theirs)
    while True:
        needed = (deleted & names_in_use(result)) - nodes_with_ids(result).keys()
        if not needed:
            return
        result["nodes"] += [as_json(our_nodes[name]) for name in sorted(needed)]


def _detach_removed_nodes(result: Document, theirs: Document) -> None:
    """Removes, as any removal would, the edges that they drew to a node which we have removed."""
    their_nodes = nodes_with_ids(theirs)
    removed = their_nodes.keys() - nodes_with_ids(result).keys()
    still_named = sorted(removed & names_in_use(result))
    while still_named:
        result["nodes"] += [as_json(their_nodes[name]) for name in still_named]
        Editor(result).remove_nodes(still_named)
        still_named = sorted(removed & names_in_use(result))  # members may move up into another

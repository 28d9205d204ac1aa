"""Renaming a node from the page, in every file that names it."""

from archline.app.editor.outcomes import Conflicted, FileUnavailable, Saved, SaveRequest
from archline.app.editor.shared_graph import SharedGraph
from archline.app.moving.rename import RenameRequest, RenameResult, rename_node
from archline.app.session import Session
from archline.canonical.base.rev import rev_of
from archline.canonical.base.wording import quote, some
from archline.canonical.format.layout import entry_line
from archline.canonical.format.serialize import as_json
from archline.canonical.graph.alignment import Key
from archline.canonical.graph.document import Document, Record
from archline.canonical.graph.edits import Editor, EditRefused
from archline.canonical.graph.renames import node_renames
from archline.canonical.graph.traits import nodes_with_ids
from archline.canonical.merge.values import Conflict
from archline.canonical.store.file_store import Snapshot
from archline.checker.model.graph import Graph
from archline.hooks.git.sparse import NotCheckedOut


def save_rename(session: Session, file: SharedGraph, request: SaveRequest) -> Saved:
    """It is made in the file as it is now, since a new id takes nothing from another's edits."""
    [edit] = request.edits
    old = edit["id"]
    new = edit["to"]
    current = file.current()
    seen = file.recall(request.rev)
    own_rev = request.rev
    if seen is not None:
        renamed = as_json(seen)
        Editor(renamed).rename_node(old, new)
        own_rev = file.remember(renamed)
        old = _id_now(request, seen, current)
        if old == new:  # this request has come before, or the other writer thought alike
            return Saved(current.rev, own_rev, is_merged=own_rev != current.rev, undo=None)

    record = nodes_with_ids(current.graph).get(old, {})
    is_another = "was" in edit and record and _likeness(record) != edit["was"]
    if is_another and request.overrule != current.rev:
        cause = "changed since it was renamed, so it may be another node"
        conflict = Conflict(Key("nodes", old), cause, record | {"id": new}, record)
        raise Conflicted(request.path, current.rev, [conflict])
    # A name that is only used has a box too, and no undo could part the two again.
    is_undo = "was" in edit
    if not is_undo and new in Graph(current.graph).index:
        raise EditRefused(f"there is a node {quote(new)} already")
    name = session.workspace.on_disk(request.path)
    try:
        result = rename_node(session, RenameRequest(name, old, new, current.rev))
    except (OSError, NotCheckedOut) as error:
        raise FileUnavailable(f"{old} cannot be renamed yet: {error}") from None
    is_merged = request.rev != current.rev
    if not is_merged:
        own_rev = result.rev
    undo = {"op": "renameNode", "id": new, "to": old, "was": _likeness(record)}
    return Saved(result.rev, own_rev, is_merged, undo, _notes(result, old))


def _likeness(record: Record) -> str:
    """What an undo knows its node by. After a checkout, the same id may be another node's."""
    fields = {key: value for key, value in record.items() if key not in ("id", "x", "y")}
    return rev_of(entry_line(fields))


def _id_now(request: SaveRequest, seen: Document, current: Snapshot) -> str:
    """The id that the node has in the file. Raises `Conflicted` if another writer gave it one."""
    [edit] = request.edits
    old: str = edit["id"]
    new: str = edit["to"]
    nodes = nodes_with_ids(current.graph)
    if old in nodes:
        return old
    if new in nodes:
        return new
    theirs = node_renames(seen, current.graph).likely.get(old)
    if theirs is None:
        return old  # it is gone, as the rename will say
    if request.overrule != current.rev:
        mine = nodes[theirs] | {"id": new}
        conflict = Conflict(Key("nodes", old), "renamed in two ways", mine, nodes[theirs])
        raise Conflicted(request.path, current.rev, [conflict])
    return theirs


def _notes(result: RenameResult, old: str) -> list[str]:
    notes = []
    if result.rewritten:
        notes.append(f"Renamed it in {some(result.rewritten)} too.")
    if result.to_edit:
        notes.append(f"Rename {old} by hand at {some(result.to_edit)}.")
    return notes + result.notes

"""Comparing two versions of a graph. Each is a file's name, or `REV:path`."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.format.reader import GraphFile, parse_graph
from archline.canonical.graph.changes import RecordChange, changes
from archline.canonical.graph.document import (
    Document,
    edge_ends,
    edge_records,
    has_positional_ids,
    require_graph,
)
from archline.checker.views.change_picture import Records, change_picture
from archline.hooks.git.process import tree_name
from archline.hooks.workspace import Workspace

_REVISION_PREFIX = r"^(:[0-3]:|[^:]*:)"  # a stage of the index, or anything up to the first colon
_RELATIVE_PATH = r":(?P<name>\.\.?/.*)"


class GraphDiff(NamedTuple):
    before: Document
    after: Document
    changes: list[RecordChange]

    def picture(self) -> str:
        """Markdown with a Mermaid flowchart, or "" if no node or edge differs."""
        return change_picture(
            _records_with_all_fields(self.before), _records_with_all_fields(self.after)
        )


def diff_graphs(session: Session, old: str, new: str | None = None) -> GraphDiff:
    """What differs. Alone, a file is compared with HEAD, and a `REV:path` with the file now."""
    if new is not None:
        before = _read_version(session, old)
        after = _read_version(session, new)
    elif _is_revision(session, old):
        before = _read_revision(session, old)
        after = _read_version(session, _file_of_revision(session, old))
    else:
        before, after = _committed_and_current(session, old)
    return GraphDiff(before, after, changes(before, after))


def _is_revision(session: Session, name: str) -> bool:
    _, without_drive = os.path.splitdrive(name)
    return ":" in without_drive and not session.surroundings.exists(name)


def _file_of_revision(session: Session, revision: str) -> str:
    """The name of the file on disk that `REV:path` is a version of."""
    path = re.sub(_REVISION_PREFIX, "", revision)
    if path.startswith(("./", "../")):
        return path
    return session.workspace.on_disk(path)


def _committed_and_current(session: Session, name: str) -> tuple[Document, Document]:
    """The file in HEAD and on disk. A file that is new, or deleted, is empty on the other side."""
    workspace = Workspace.around(session.surroundings, [name])  # it may be another repository's
    git = workspace.require_git("comparing with HEAD")
    path = workspace.path_of(workspace.real_name(name))
    blob = git.blob_in_head(path)
    empty: Document = {"nodes": []}
    if blob is None:
        return empty, _read_file(session, name)
    committed = _parsed(f"HEAD:{path}", lambda: git.blob(blob, path))
    if not (session.surroundings.exists(name) or workspace.is_off_disk(path)):
        return committed, empty
    return committed, _read_file(session, name)


def _read_version(session: Session, name: str) -> Document:
    if _is_revision(session, name):
        return _read_revision(session, name)
    return _read_file(session, name)


def _read_file(session: Session, name: str) -> Document:
    workspace = Workspace.around_target(session.surroundings, name)
    return _parsed(name, lambda: workspace.read_named(name))


def _read_revision(session: Session, revision: str) -> Document:
    git = session.workspace.require_git(f"{revision} is not a file, and REV:path")
    from_root = tree_name(revision)
    # git runs from the root here, so it cannot resolve a path from the current folder itself.
    relative = re.search(_RELATIVE_PATH, revision)
    if relative:
        commit = tree_name(revision[: relative.start()])
        from_root = f"{commit}:{session.workspace.path_of(relative['name'])}"
    blob = git.object_at(from_root)
    if blob is None:
        raise ArchlineError(f"{revision} is neither a file nor a REV:path that git knows")
    return _parsed(revision, lambda: git.blob(blob, revision))


def _parsed(name: str, read: Callable[[], bytes]) -> Document:
    """The graph that `read` gives. Any fault, even too large a size, is told with name and line."""
    data = b""
    try:
        data = read()
        return require_graph(parse_graph(data))
    except InvalidInput as error:
        line = error.line or GraphFile(data).line_of(error.path)
        raise ArchlineError(f"{name}:{line}: {error.cause}") from None


def _records_with_all_fields(document: Document) -> Records:
    """The nodes and edges, with ids and ends in one spelling.

    Unlike `plain_records`, it keeps every other field, so that a change to any of them shows.
    """
    is_positional = has_positional_ids(document["nodes"])
    nodes = []
    for position, node in enumerate(document["nodes"]):
        fields = node if isinstance(node, dict) else {"label": node}
        node_id = position if is_positional else node["id"]
        nodes.append(fields | {"id": str(node_id)})

    defaults = {}
    if document.get("directed") is False:
        defaults["directed"] = False
    starts, ends = edge_ends(document)
    edges = []
    for edge, start, end in zip(edge_records(document), starts, ends, strict=True):
        edges.append(defaults | edge | {"from": str(start), "to": str(end)})
    return nodes, edges

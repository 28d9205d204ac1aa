"""Starting a diagram from the page."""

import os
from typing import NamedTuple

from archline.app.session import Session
from archline.app.starting.init import LeftOut, draft_graph, start_baseline
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import plural, some
from archline.canonical.graph.document import Document
from archline.canonical.store.file_store import StaleRev
from archline.canonical.store.history import NEW
from archline.hooks.store import WorkspaceStore
from archline.hooks.trees.disk import working_tree


class Started(NamedTuple):
    name: str
    notes: list[str]


class NameTaken(ArchlineError):
    """There is a file of that name already."""


def start_empty(session: Session, path: str, title: str) -> Started:
    workspace = session.workspace
    file = workspace.writable(path)
    graph: Document = {"nodes": [], "edges": []}
    if title:
        graph["title"] = title
    try:
        os.makedirs(os.path.dirname(file), exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise NameTaken(f"{path}: a file has the name of one of its folders") from None
    try:
        WorkspaceStore(workspace, file).put(graph, NEW)
    except StaleRev:
        raise NameTaken(f"{path} exists already") from None
    notes = []
    if not working_tree(workspace).has(path):
        notes.append(f"git ignores {path}, so archline neither lists nor checks it.")
    return Started(path, notes)


def start_from_code(session: Session) -> Started:
    """Drafts a graph and records what is wrong already, as `archline init` does."""
    graph = draft_graph(session, folder=None)
    notes = [f"Wrote {graph.name}: {plural(graph.nodes, 'node')}, {plural(graph.edges, 'edge')}."]
    if graph.left_out is not None:
        notes.append(_words_for(graph.left_out))
    if graph.unjudged:
        folders = [f"{folder} ({cause})" for folder, cause in graph.unjudged.items()]
        notes.append(f"Not judged, so not drawn: {some(folders)}.")
    try:
        baseline = start_baseline(session)
    except (ArchlineError, OSError) as error:
        return Started(graph.name, [*notes, f"Wrote no baseline: {error}"])
    if baseline.counts_by_code:
        findings = plural(baseline.counts_by_code.total(), "finding")
        notes.append(f"Wrote {baseline.name}, with what is wrong already: {findings}.")
    return Started(graph.name, notes)


def _words_for(left_out: LeftOut) -> str:
    paths = some(left_out.paths)
    if left_out.zones_to_add:
        advice = f"To keep them from being judged, add to {left_out.config}:"
        return f"Left out {paths}. {advice}\n{left_out.zones_to_add}"
    return f"Left out, by the zones in {left_out.config}: {paths}."

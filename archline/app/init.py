"""Starting out: a graph drafted from the code's imports, a baseline, and a first check."""

import posixpath
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from archline.app.baseline import update_baseline
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.store.history import NEW
from archline.checker.debt import BASELINE_FILE
from archline.checker.engine.report import Report
from archline.checker.languages.registry import LANGUAGES, language_of
from archline.checker.project.selection import select_everything
from archline.checker.refactor.drafting import draft, left_out, main_folder
from archline.hooks.git.process import os_name
from archline.hooks.store import WorkspaceStore

_GRAPH_FILE = "architecture.graph.json"


class DraftedGraph(NamedTuple):
    name: str
    nodes: int
    edges: int
    left_out: Sequence[str]  # what is not drawn because its zone is not judged


class FirstBaseline(NamedTuple):
    name: str
    counts_by_code: Counter[str]  # empty if no baseline was written
    was_there: bool


class FirstCheck(NamedTuple):
    report: Report
    needs_scan_extra: bool


def draft_graph(session: Session, folder: str | None, depth: int) -> DraftedGraph:
    """Write a graph with a node for each folder `depth` levels below the one that is named."""
    workspace = session.workspace
    name = workspace.name_of(_GRAPH_FILE)
    with session.working_project() as project:
        if workspace.exists(_GRAPH_FILE):
            raise ArchlineError(f"{name} exists already; `archline sync` brings it up to date")
        top = workspace.path_of(folder) if folder else main_folder(project)
        graph = draft(project, top, depth)
        not_drawn = left_out(project, top)
    WorkspaceStore(workspace, os_name(name)).put(graph, NEW)
    return DraftedGraph(
        name, nodes=len(graph["nodes"]), edges=len(graph["edges"]), left_out=not_drawn
    )


def draft_graph_for_rules(session: Session, folders: Sequence[str]) -> DraftedGraph:
    """Write a graph that names the parts of those folders, and leaves the verdicts to the rules."""
    workspace = session.workspace
    name = workspace.name_of(_GRAPH_FILE)
    with session.working_project() as project:
        if workspace.exists(_GRAPH_FILE):
            raise ArchlineError(f"{name} exists already")
        top = posixpath.commonpath(folders or [""])
        graph = draft(project, top, 1)
    graph["archline"]["reconcile"] = "rules"
    WorkspaceStore(workspace, os_name(name)).put(graph, NEW)
    return DraftedGraph(name, nodes=len(graph["nodes"]), edges=len(graph["edges"]), left_out=[])


def start_baseline(session: Session) -> FirstBaseline:
    """Record what is wrong already. A baseline that exists holds decisions, and is left alone."""
    name = session.workspace.name_of(BASELINE_FILE)
    if session.workspace.exists(BASELINE_FILE):
        return FirstBaseline(name, Counter(), was_there=True)
    return FirstBaseline(name, Counter(update_baseline(session, add=True).codes), was_there=False)


def first_check(session: Session) -> FirstCheck:
    with session.working_project() as project:
        report = session.judge(project, select_everything(project))
    return FirstCheck(report, _needs_grammars(report))


def _needs_grammars(report: Report) -> bool:
    """Whether a diagram is held to code that only tree-sitter can read."""
    for checked in report.diagrams:
        if checked.imports is None:
            continue
        for file in checked.imports.reconciliation.files:
            language = language_of(file)
            if language and LANGUAGES[language].grammars:
                return True
    return False

"""Starting out: a graph drafted from the code's imports, a baseline, and a first check."""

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


def start_baseline(session: Session) -> FirstBaseline:
    """Record what is wrong already. A baseline that exists holds decisions, and is left alone."""
    counts: Counter[str] = Counter()
    if not session.workspace.exists(BASELINE_FILE):
        counts.update(update_baseline(session, add=True).codes)
    return FirstBaseline(session.workspace.name_of(BASELINE_FILE), counts)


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

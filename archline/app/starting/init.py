"""Starting out: a graph drafted from the code's imports, a baseline, and a first check."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from archline.app.debt.baseline import update_baseline
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import replace_file
from archline.canonical.graph.document import SUFFIX
from archline.canonical.store.history import NEW
from archline.checker.config.model import OWN_FILE
from archline.checker.debt import BASELINE_FILE
from archline.checker.engine.report import Report
from archline.checker.languages.grammars import is_installed
from archline.checker.languages.registry import LANGUAGES
from archline.checker.project.project import Project
from archline.checker.project.selection import select_everything
from archline.checker.refactor.drafting.document import GRAPH_FILE, Draft, draft
from archline.checker.refactor.drafting.document import NothingToDraw as NothingToDraw
from archline.checker.refactor.drafting.extras import Extra
from archline.checker.refactor.drafting.zone_text import with_zones, zones_table
from archline.checker.tooling.suggestions import Suggestions as Suggestions
from archline.checker.tooling.suggestions import suggest_linters
from archline.hooks.git.ignoring import ignored
from archline.hooks.git.process import os_name
from archline.hooks.store import WorkspaceStore
from archline.hooks.workspace import Workspace


class LeftOut(NamedTuple):
    """The docs, examples and tools that a draft does not show."""

    paths: Sequence[str]
    config: str  # the name of the file that has to put them into zones
    zones_to_add: str = ""  # the text that the user must add, if that file could not be edited


class DraftedGraph(NamedTuple):
    name: str
    nodes: int
    edges: int
    unjudged: Mapping[str, str]  # the folders that have no node because of their zone or language
    left_out: LeftOut | None = None


class FirstBaseline(NamedTuple):
    name: str
    counts_by_code: Counter[str]  # empty if no baseline was written
    is_ignored: bool  # by git, as under the pattern `.*`, so that no check sees it


class FirstCheck(NamedTuple):
    report: Report
    extras: Sequence[str]  # of the package: those that the hook needs to give the same verdict
    unread_languages: Sequence[str]  # the keys of those whose grammar is not installed
    linters: Suggestions
    config: str  # the name of the file that they would go into


def existing_diagram(session: Session, *, held_to_code: bool) -> str | None:
    """The name of a diagram that makes a draft needless.

    Unless it must be `held_to_code`, any graph document will do that is no test's.
    """
    workspace = session.workspace
    if workspace.exists(GRAPH_FILE):
        return workspace.name_of(GRAPH_FILE)
    with session.working_project() as project:
        for path in filter(project.scanner.zones.is_judged, project.diagrams.drawn_paths):
            will_do = not held_to_code and path.lower().endswith(SUFFIX)
            if will_do or project.diagrams.outline(path).reconciled_roots:
                return workspace.name_of(path)
    return None


def draft_graph(session: Session, folder: str | None, depth: int | None = None) -> DraftedGraph:
    """Write a graph of the named folder or of all the code, and zone what it leaves out."""
    workspace = session.workspace
    folders = []
    if folder:
        folders.append(workspace.path_of(folder))
    with session.working_project() as project:
        _require_no_graph(workspace)
        drafted = draft(project, folders, depth)
    graph = _write(workspace, drafted)
    if not drafted.extras:
        return graph
    config = project.config.file or OWN_FILE
    return graph._replace(left_out=_leave_out(workspace, config, drafted.extras))


def draft_graph_for_rules(
    session: Session, folders: Sequence[str], depth: int | None = None
) -> DraftedGraph:
    """Write a graph that names the parts of those paths, and leaves the verdicts to the rules.

    It leaves nothing out, since a zone would take files away from the rules too.
    """
    with session.working_project() as project:
        _require_no_graph(session.workspace)
        drafted = draft(project, folders, depth, leave_out_extras=False)
    drafted.document["archline"]["reconcile"] = "rules"
    return _write(session.workspace, drafted)


def start_baseline(session: Session) -> FirstBaseline:
    """Record what is wrong already. A baseline that exists holds decisions, and is left alone."""
    counts: Counter[str] = Counter()
    if not session.workspace.exists(BASELINE_FILE):
        counts.update(update_baseline(session, add=True).codes)
    git = session.workspace.git
    is_ignored = bool(counts and git and ignored(git, [BASELINE_FILE]))
    return FirstBaseline(session.workspace.name_of(BASELINE_FILE), counts, is_ignored)


def first_check(session: Session) -> FirstCheck:
    with session.working_project() as project:
        report = session.judge(project, select_everything(project))
        languages = _languages_with_grammars(project)
        linters = suggest_linters(project)
    config = session.workspace.name_of(project.config.file or OWN_FILE)
    # A hook that read more than the draft did would refuse the first commit.
    installed = list(filter(is_installed, languages))
    unread = [language for language in languages if language not in installed]
    return FirstCheck(report, installed, unread, linters, config)


def _require_no_graph(workspace: Workspace) -> None:
    if workspace.exists(GRAPH_FILE):
        name = workspace.name_of(GRAPH_FILE)
        raise ArchlineError(f"{name} exists already; `archline sync` brings it up to date")


def _write(workspace: Workspace, drafted: Draft) -> DraftedGraph:
    name = workspace.name_of(GRAPH_FILE)
    graph = drafted.document
    WorkspaceStore(workspace, os_name(name)).put(graph, NEW)
    return DraftedGraph(name, len(graph["nodes"]), len(graph["edges"]), drafted.unjudged)


def _leave_out(workspace: Workspace, config: str, extras: Sequence[Extra]) -> LeftOut:
    left_out = LeftOut([extra.path for extra in extras], workspace.name_of(config))
    seen = workspace.read_if_present(config)
    edited = with_zones(config, seen or b"", extras)
    if edited is None:
        return left_out._replace(zones_to_add=zones_table(config, extras))
    replace_file(workspace.writable(config), edited, seen=seen)
    return left_out


def _languages_with_grammars(project: Project) -> list[str]:
    """Those of the judged files that only tree-sitter reads."""
    scanner = project.scanner
    languages = set()
    for path in filter(scanner.zones.is_judged, scanner.sources.candidates):
        kind = scanner.sources.kind_of(path)
        if kind and kind.language and LANGUAGES[kind.language].grammars:
            languages.add(kind.language)
    return sorted(languages)

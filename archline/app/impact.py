"""What depends on a change, and what tends to change with it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from archline.app.check import CheckRequest, check_working_tree
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.files.globs import covered
from archline.checker.model.diagram import Diagram
from archline.checker.project.checked_diagram import Case
from archline.checker.views.impact import companions, dependents, owners_of, redrawn_nodes
from archline.hooks.affected import project_before
from archline.hooks.git.change import working_change
from archline.hooks.git.commit_log import recent_commits
from archline.hooks.trees.listed import CommitTree

_MOST_IDS_TO_SUGGEST_FROM = 5000


class ImpactRequest(NamedTuple):
    """The change. With neither names nor ids, it is whatever is not committed yet."""

    names: Sequence[str] = ()
    node_ids: Sequence[str] = ()


class DiagramImpact(NamedTuple):
    name: str
    touched: list[str]  # node ids
    dependents: list[dict[str, Any]]
    changes_with: list[dict[str, Any]]


class ImpactResult(NamedTuple):
    diagrams: list[DiagramImpact]  # only those that the change touches
    is_complete: bool  # whether every diagram could be read


def impact(
    session: Session, request: ImpactRequest, on_unreadable: Callable[[str], None]
) -> ImpactResult:
    """`on_unreadable` hears of each diagram file that is left out, which may explain an error."""
    report = check_working_tree(session, CheckRequest()).report
    cases = report.cases
    unreadable = [source.path for source in report.sources if source.is_unreadable]
    for path in unreadable:
        on_unreadable(path)
    if not cases and not unreadable:
        raise ArchlineError("there is no diagram; `archline init` drafts one")
    _require_nodes(cases, request.node_ids)

    if request.names or request.node_ids:
        touched_by_case = _named_nodes(session, cases, request)
    else:
        touched_by_case = _uncommitted_nodes(session, cases)
    git = session.workspace.git
    commits: Sequence[Sequence[str]] = []
    if git is not None and any(touched_by_case):
        commits = recent_commits(git)

    diagrams = []
    for case, touched in zip(cases, touched_by_case, strict=True):
        if touched:
            diagrams.append(_impact_on(case, touched, commits))
    return ImpactResult(diagrams, is_complete=not unreadable)


def _impact_on(case: Case, touched: set[int], commits: Sequence[Sequence[str]]) -> DiagramImpact:
    return DiagramImpact(
        name=case.diagram.name,
        touched=[case.graph.ids[node] for node in sorted(touched)],
        dependents=dependents(case, touched),
        changes_with=companions(case, touched, commits),
    )


def _require_nodes(cases: list[Case], node_ids: Sequence[str]) -> None:
    known: list[str] = []
    for case in cases:
        known.extend(case.graph.ids)
    for node_id in node_ids:
        if node_id not in known:
            hint = did_you_mean(node_id, known[:_MOST_IDS_TO_SUGGEST_FROM])
            raise ArchlineError(f"there is no node {quote(node_id)}; {hint}")


def _named_nodes(session: Session, cases: list[Case], request: ImpactRequest) -> list[set[int]]:
    """For each diagram, the nodes that are named, or that own a file that is."""
    paths = []
    for name in request.names:
        path = session.workspace.path_of(name)
        # A file that is gone, or is yet to come, will do if a node would own it.
        if not session.surroundings.exists(name) and not _is_owned(cases, path):
            raise ArchlineError(f"{name}: no such file or folder")
        paths.append(path)

    nodes_by_case = []
    for case in cases:
        files = set(paths)
        for path in paths:
            files.update(covered(path, case.tree.paths))
        nodes = set(owners_of(case, files).values())
        for node_id in request.node_ids:
            if node_id in case.graph.index:
                nodes.add(case.graph.index[node_id])
        nodes_by_case.append(nodes)
    return nodes_by_case


def _is_owned(cases: list[Case], path: str) -> bool:
    return any(owners_of(case, [path]) for case in cases)


def _uncommitted_nodes(session: Session, cases: list[Case]) -> list[set[int]]:
    """For each diagram, the nodes that own a changed file, or are drawn differently."""
    git = session.workspace.require_git("`impact` with no PATH")
    change = working_change(git)
    if not cases:
        return []
    before = project_before(cases[0].project, change, CommitTree(git, change.base))
    nodes_by_case = []
    for case in cases:
        nodes = set(owners_of(case, change.paths).values())
        old_diagram = before.find_diagram(case.diagram.name)
        if isinstance(old_diagram, Diagram):
            nodes |= redrawn_nodes(old_diagram, case.diagram)
        nodes_by_case.append(nodes)
    return nodes_by_case

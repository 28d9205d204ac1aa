"""What depends on a change, and what tends to change with it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from archline.app.check import CheckRequest, check_working_tree
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.files.globs import covered
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.views.dependents import Dependent, Dependents
from archline.checker.views.impact import Companion, Companions, owners_of, redrawn_nodes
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
    dependents: list[Dependent]
    changes_with: list[Companion]


class ImpactResult(NamedTuple):
    diagrams: list[DiagramImpact]  # only those that the change touches
    is_complete: bool  # whether every diagram could be read


def impact(
    session: Session, request: ImpactRequest, on_unreadable: Callable[[str], None]
) -> ImpactResult:
    """`on_unreadable` hears of each diagram file that is left out, which may explain an error."""
    report = check_working_tree(session, CheckRequest()).report
    diagrams = report.diagrams
    unreadable = [file.path for file in report.files if file.is_unreadable]
    for path in unreadable:
        on_unreadable(path)
    if not diagrams and not unreadable:
        raise ArchlineError("there is no diagram; `archline init` drafts one")
    require_nodes(diagrams, request.node_ids)

    if request.names or request.node_ids:
        touched_by_diagram = _named_nodes(session, diagrams, request)
    else:
        touched_by_diagram = _uncommitted_nodes(session, diagrams)
    git = session.workspace.git
    commits: Sequence[Sequence[str]] = []
    if git is not None and any(touched_by_diagram):
        commits = recent_commits(git)

    companions = Companions(commits)
    impacts = []
    for checked, touched in zip(diagrams, touched_by_diagram, strict=True):
        if touched:
            impacts.append(_impact_on(checked, touched, companions))
    return ImpactResult(impacts, is_complete=not unreadable)


def _impact_on(checked: CheckedDiagram, touched: set[int], companions: Companions) -> DiagramImpact:
    return DiagramImpact(
        name=checked.diagram.name,
        touched=[checked.graph.ids[node] for node in sorted(touched)],
        dependents=list(Dependents(checked).of(touched)),
        changes_with=companions.of(checked, touched),
    )


def require_nodes(diagrams: Sequence[CheckedDiagram], node_ids: Sequence[str]) -> None:
    known: list[str] = []
    for checked in diagrams:
        known.extend(checked.graph.ids)
    for node_id in node_ids:
        if node_id not in known:
            hint = did_you_mean(node_id, known[:_MOST_IDS_TO_SUGGEST_FROM])
            raise ArchlineError(f"there is no node {quote(node_id)}; {hint}")


def _named_nodes(
    session: Session, diagrams: Sequence[CheckedDiagram], request: ImpactRequest
) -> list[set[int]]:
    """For each diagram, the nodes that are named, or that own a file that is."""
    paths = []
    for name in request.names:
        path = session.workspace.path_of(name)
        # A file that is gone, or is yet to come, will do if a node would own it.
        if not session.surroundings.exists(name) and not _is_owned(diagrams, path):
            raise ArchlineError(f"{name}: no such file or folder")
        paths.append(path)

    files = set(paths)
    if diagrams:
        for path in paths:
            files.update(covered(path, diagrams[0].project.tree.paths))
    in_order = sorted(files)

    nodes_by_diagram = []
    for checked in diagrams:
        nodes = set(owners_of(checked, in_order).values())
        for node_id in request.node_ids:
            if node_id in checked.graph.index:
                nodes.add(checked.graph.index[node_id])
        nodes_by_diagram.append(nodes)
    return nodes_by_diagram


def _is_owned(diagrams: Sequence[CheckedDiagram], path: str) -> bool:
    return any(owners_of(checked, [path]) for checked in diagrams)


def _uncommitted_nodes(session: Session, diagrams: Sequence[CheckedDiagram]) -> list[set[int]]:
    """For each diagram, the nodes that own a changed file, or are drawn differently."""
    git = session.workspace.require_git("`impact` with no PATH")
    change = working_change(git)
    if not diagrams:
        return []
    before = project_before(diagrams[0].project, change, CommitTree(git, change.base))
    nodes_by_diagram = []
    for checked in diagrams:
        nodes = set(owners_of(checked, change.paths).values())
        old_diagram = before.diagrams.find(checked.diagram.name)
        if old_diagram is not None:
            nodes |= redrawn_nodes(old_diagram, checked.diagram)
        nodes_by_diagram.append(nodes)
    return nodes_by_diagram

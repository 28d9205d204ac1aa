"""What one graph cannot say of an excess: who reports it, its node, and what a change adds."""

from collections import Counter
from collections.abc import Iterator, Sequence

from archline.checker.files.globs import covers_any
from archline.checker.matrix.judging.limits import Excess, once_each
from archline.checker.model.findings import Finding
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.file_graph.blaming import added_by
from archline.checker.project.file_graph.code_graph import CodeGraph, graph_by_path
from archline.checker.project.inputs import Inputs, in_its_project
from archline.checker.project.ownership import claims_of, file_owners

_MOST_IMPORTS_SHOWN = 5


def with_excesses_settled(
    findings: Sequence[Finding], graph: CodeGraph, inputs: Inputs
) -> list[Finding]:
    """The graph's findings, less the excesses that another graph of its matrix reports.

    The others are asked whether or not this run judges them, so that the hook and `check` agree.
    """
    settled = [finding for finding in findings if not finding.amount]
    if len(settled) == len(findings):
        return settled
    excesses = list(_excesses_in(graph))
    files: set[str] = set()
    for excess in filter(_is_of_a_path, excesses):
        files.update(_files_of(excess))
    paths = sorted(files)
    for rival in _rivals(graph, paths, inputs):
        excesses += filter(_is_of_a_path, _excesses_in(rival))

    owners = _owners(graph, paths, inputs)
    for excess in once_each(excesses):
        finding = excess.finding
        if finding.diagram != graph.name:
            continue
        if _is_of_a_path(excess):
            finding = finding._replace(node=_commonest_owner(excess, owners))
        settled.append(finding._replace(route=_imports_to_show(excess, graph, inputs.change)))
    return settled


def _imports_to_show(excess: Excess, graph: CodeGraph, change: ChangeContext | None) -> list[str]:
    """A few of a fan's imports. Those that the change adds come first."""
    added: set[int] = set()
    if change is not None:
        importers = {graph.imports[step].source for step in excess.steps}
        for path in importers.intersection(change.touched):
            added.update(added_by(path, graph, change))
    steps = sorted(excess.steps, key=lambda step: step not in added)
    words = list(graph.describe(steps[:_MOST_IMPORTS_SHOWN]))
    if len(steps) > _MOST_IMPORTS_SHOWN:
        words.append(f"and {len(steps) - _MOST_IMPORTS_SHOWN:,} more")
    return words


def _is_of_a_path(excess: Excess) -> bool:
    return "node" not in excess.finding.subject.names


def _excesses_in(graph: CodeGraph) -> Iterator[Excess]:
    for excess in graph.excesses:
        yield excess._replace(finding=excess.finding.in_diagram(graph.name))


def _files_of(excess: Excess) -> Sequence[str]:
    if "folder" in excess.finding.subject.names:
        return sorted(excess.counted)
    return [excess.finding.place.file]


def _rivals(graph: CodeGraph, paths: list[str], inputs: Inputs) -> Iterator[CodeGraph]:
    """The matrix's other graphs whose limits may be about one of the sorted paths."""
    project = inputs.project
    matrix = graph.matrix
    limits = [rule for rule in matrix.rules if rule.has_limit]
    if graph.nodes is not None and not all(rule.names_nodes for rule in limits):
        yield graph_by_path(matrix, project)
    if not any(rule.names_nodes for rule in limits):
        return
    in_run = {checked.diagram: checked for checked in inputs.diagrams}
    for diagram in project.matrices.governed_diagrams(matrix.file):
        if not diagram.reconciles or diagram.name == graph.name:
            continue
        if covers_any(project.diagrams.outline(diagram.file).refs, paths):
            checked = in_run.get(diagram) or in_its_project(diagram, project)
            if checked.code.file_graph is not None:
                yield checked.code.file_graph


def _owners(graph: CodeGraph, paths: list[str], inputs: Inputs) -> dict[str, str]:
    """The id of the node that owns each of the sorted paths, in some diagram under the matrix."""
    if graph.nodes is not None:
        owners = graph.nodes.reconciliation.owners
        return {path: graph.nodes.names[owners[path]] for path in paths if path in owners}
    project = inputs.project
    ids: dict[str, str] = {}
    diagrams = project.matrices.governed_diagrams(graph.matrix.file)
    for diagram in sorted(diagrams, key=lambda diagram: not diagram.reconciles):
        claims = claims_of(diagram, project.tree)
        for path, node in file_owners(diagram.graph, claims, paths).items():
            ids.setdefault(path, diagram.graph.ids[node])
    return ids


def _commonest_owner(excess: Excess, owners: dict[str, str]) -> str:
    counts = Counter(owners[path] for path in _files_of(excess) if path in owners)
    return max(counts, key=counts.__getitem__, default="")

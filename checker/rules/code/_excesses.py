"""Settling the excesses of files and folders, which the rules of several graphs may be about."""

from collections import Counter
from collections.abc import Iterator, Sequence

from archline.checker.files.globs import covers_any
from archline.checker.matrix.judging.limits import Excess, findings_of, topic_of
from archline.checker.model.findings import Finding
from archline.checker.model.refs import refs_of
from archline.checker.project.file_graph.code_graph import CodeGraph, graph_by_path
from archline.checker.project.inputs import Inputs, in_its_project
from archline.checker.project.ownership import file_owners


def with_excesses_settled(
    findings: Sequence[Finding], graph: CodeGraph, inputs: Inputs
) -> list[Finding]:
    """The graph's findings, less the excesses that another graph of its matrix reports.

    The others are asked whether or not this run judges them, so that the hook and `check` agree.
    """
    settled = [finding for finding in findings if not _is_of_a_path(finding)]
    if len(settled) == len(findings):
        return settled
    own = list(_excesses_in(graph))
    paths = sorted({path for excess in own for path in _files_of(excess)})
    excesses = list(own)
    for rival in _rivals(graph, paths, inputs):
        excesses += _excesses_in(rival)

    owners = _owners(graph, paths, inputs)
    nodes = {topic_of(excess.finding): _commonest_owner(excess, owners) for excess in own}
    for finding in findings_of(excesses):
        if finding.diagram == graph.name:
            settled.append(finding._replace(node=nodes[topic_of(finding)]))
    return settled


def _is_of_a_path(finding: Finding) -> bool:
    return finding.amount > 0 and "node" not in finding.subject.names


def _excesses_in(graph: CodeGraph) -> Iterator[Excess]:
    for excess in graph.excesses:
        if _is_of_a_path(excess.finding):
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
        claims = []
        for ref in refs_of(diagram):
            reading = ref.resolve(project.tree)
            if reading is not None:
                claims.append((ref, reading))
        for path, node in file_owners(diagram.graph, claims, paths).items():
            ids.setdefault(path, diagram.graph.ids[node])
    return ids


def _commonest_owner(excess: Excess, owners: dict[str, str]) -> str:
    counts = Counter(owners[path] for path in _files_of(excess) if path in owners)
    return max(counts, key=counts.__getitem__, default="")

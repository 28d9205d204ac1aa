"""What the diagrams and the matrices say about the files under review."""

from collections.abc import Collection, Iterator, Set
from itertools import islice

from archline.checker.engine.report import Report
from archline.checker.matrix.finder import Finder
from archline.checker.matrix.model import Entry, Matrix
from archline.checker.model.graph import Graph
from archline.checker.project.file_graph.code_graph import graph_by_path
from archline.checker.reporters.json import Data
from archline.checker.views.dependents import Dependents
from archline.checker.views.impact import owners_of

_LAYOUT_KEYS = ("x", "y")
_MOST_DEPENDENTS = 50  # of one node


def touched_nodes(report: Report, paths: Collection[str]) -> list[Data]:
    """Each node that owns one of the files, as it is drawn, with its edges and its dependents."""
    rows = []
    for checked in report.diagrams:
        touched = sorted(set(owners_of(checked, paths).values()))
        if not touched:
            continue
        edges = _edges_by_node(checked.graph, set(touched))
        dependents = Dependents(checked)
        for node in touched:
            name = checked.graph.ids[node]
            row: Data = {"diagram": checked.diagram.name, "id": name}
            if node < len(checked.graph.nodes):
                row |= _meaningful(checked.graph.nodes[node])
            row["edges"] = edges[node]
            nearest = list(islice(dependents.of([node]), _MOST_DEPENDENTS + 1))
            row["dependents"] = [each.in_words() for each in nearest[:_MOST_DEPENDENTS]]
            if len(nearest) > _MOST_DEPENDENTS:
                row["hasMoreDependents"] = True
            rows.append(row)
    return rows


def _edges_by_node(graph: Graph, nodes: Set[int]) -> dict[int, list[Data]]:
    """Those that leave each node, and those that enter it and say more than its dependents do."""
    edges: dict[int, list[Data]] = {node: [] for node in nodes}
    for edge, (source, target) in enumerate(graph.pairs()):
        for node in {source, target} & nodes:
            ends = graph.ends(edge)
            record = {**_meaningful(graph.edges[edge]), "from": ends.source, "to": ends.target}
            if source == node or len(record) > 2:
                edges[node].append(record)
    return edges


def rules_about(report: Report, paths: Collection[str]) -> list[Data]:
    """Each entry that names one of the files or its node, as written, with its reason."""
    assert report.project
    about: dict[Matrix, set[Entry]] = {}
    for checked in report.diagrams:
        nodes = set(owners_of(checked, paths).values())
        if nodes and checked.matrix and checked.applied_matrix:
            entries = about.setdefault(checked.matrix, set(checked.matrix.limits))
            finder = checked.applied_matrix.finder.with_members()
            entries.update(_naming(nodes, finder, checked.matrix))
            entries.update(_naming_files(paths, checked.files, checked.matrix))
    for matrix in report.code_matrices:
        finder = graph_by_path(matrix, report.project).finder
        about.setdefault(matrix, set()).update(_naming_files(paths, finder, matrix))
    return [_rules_of(matrix, entries) for matrix, entries in about.items() if entries]


def _rules_of(matrix: Matrix, entries: Set[Entry]) -> Data:
    row: Data = {"matrix": matrix.file}
    if matrix.deny_by_default:
        row["default"] = "deny"
    if not entries.isdisjoint(matrix.layers):  # one layer means nothing without the rest
        row["layersFromTheTop"] = [layer.values for layer in matrix.layers]
    row["rules"] = [entry.values for entry in [*matrix.rules, *matrix.limits] if entry in entries]
    return row


def _naming_files(paths: Collection[str], finder: Finder, matrix: Matrix) -> Iterator[Entry]:
    wanted = set(paths)
    items = {item for item, name in enumerate(finder.names) if name in wanted}
    return _naming(items, finder, matrix)


def _naming(items: Set[int], finder: Finder, matrix: Matrix) -> Iterator[Entry]:
    for entry in filter(finder.serves, matrix.entries):
        # One that draws on another's captures matches nothing by itself.
        selectors = [use.selector for use in entry.uses if not use.is_left_out]
        alone = [each for each in selectors if each.placeholders <= each.captures]
        if not items.isdisjoint(finder.all_matches(alone)):
            yield entry


def _meaningful(record: Data) -> Data:
    return {key: value for key, value in record.items() if key not in _LAYOUT_KEYS}

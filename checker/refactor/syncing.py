"""The edits that would bring a diagram up to date with the tree and the code."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from archline.canonical.graph.document import Document, edge_records
from archline.canonical.graph.edits import Editor
from archline.checker.model.refs import RefMoves, refs_of, resolve
from archline.checker.project.checked_diagram import Case
from archline.checker.project.project import Project
from archline.checker.rules.code import coverage, imports


class Step(NamedTuple):
    words: str
    apply: Callable[[Document], None]


def ref_steps(project: Project, path: str, moves: Mapping[str, str]) -> list[Step]:
    renames, steps = RefMoves(moves), []
    for diagram in project.judged_source(path).diagrams:
        root = diagram.path_setting("root") or ""
        for field in ("refs", "public"):
            for ref in refs_of(diagram, field):
                if not resolve(ref, project.tree) and (moved := renames.follow(ref, root)):
                    words = (
                        f"move {ref.written} to {moved} in {field} of {diagram.graph.ids[ref.node]}"
                    )
                    steps.append(
                        Step(words, partial(_set_ref, ref.node, field, ref.position, moved))
                    )
    return steps


def edge_steps(project: Project, path: str, prune: bool) -> list[Step]:
    steps = []
    for diagram in project.judged_source(path).diagrams:
        case = Case(diagram, project.usable_matrix(diagram), project)
        # Without its rules, nothing says which imports are permitted.
        if case.code is None or (case.matrix is None and project.matrix_path(diagram)):
            continue
        for edge in reversed(coverage.unbacked_edges(case, case.code) if prune else []):
            start, end = case.graph.ends(edge)
            steps.append(Step(f"remove the edge {start} -> {end}", partial(_remove_edge, edge)))
        undrawn = (f for f in imports.check(case, case.code) if f.code == imports.UNDRAWN.name)
        edges = (finding.evidence["edge"] for finding in undrawn)
        for start, end in sorted({(edge["from"], edge["to"]) for edge in edges}):
            steps.append(Step(f"draw the edge {start} -> {end}", partial(_add_edge, start, end)))
    return steps


def _set_ref(node: int, field: str, position: int, value: str, graph: Document) -> None:
    record = graph["nodes"][node]
    if isinstance(record[field], list):
        record[field][position] = value
    else:
        record[field] = value


def _remove_edge(edge: int, graph: Document) -> None:
    del edge_records(graph)[edge]


def _add_edge(start: str, end: str, graph: Document) -> None:
    Editor(graph).add_edge(start, end, {})

"""Exceptions that match no dependency, and what an `exact` rule allows in vain."""

from collections.abc import Iterator

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.wording import quote
from archline.checker.matrix.model import Entry, Matrix
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.project.file_graph.code_graph import graph_by_path
from archline.checker.project.inputs import Inputs, in_its_project
from archline.checker.rules.matrix.unmatched import RULE_UNMATCHED
from archline.checker.rules.rule import Rule


def check(inputs: Inputs) -> Iterator[Finding]:
    for matrix in inputs.matrices_in_use:
        rules = [rule for rule in matrix.rules if "except" in rule.values or "exact" in rule.values]
        unused: set[JsonPath] = set()
        if any(rule.names_nodes for rule in rules):
            unused |= _unused_in_every_diagram(matrix, inputs)
        if not all(rule.names_nodes for rule in rules):
            graph = graph_by_path(matrix, inputs.project)
            unused |= graph.applied.unused(graph)
        for _, position, key, item in sorted(unused):
            yield _finding(matrix.rules[int(position)], str(key), int(item))


def _unused_in_every_diagram(matrix: Matrix, inputs: Inputs) -> set[JsonPath]:
    """Of the rules that name nodes: what neither an edge nor an import of any diagram needs."""
    project = inputs.project
    in_run = {checked.diagram: checked for checked in inputs.diagrams}
    unused = []
    for diagram in project.matrices.governed_diagrams(matrix.file):
        checked = in_run.get(diagram) or in_its_project(diagram, project)
        assert checked.applied_matrix is not None
        paths = checked.applied_matrix.unused(checked.drawn_edges)
        graph = checked.imports and checked.code.file_graph
        if graph:
            paths &= graph.applied.unused(graph)
        unused.append(paths)
    if not unused:
        return set()
    return {path for path in set.intersection(*unused) if matrix.rules[int(path[1])].names_nodes}


def _finding(rule: Entry, key: str, position: int) -> Finding:
    if key == "except":
        ends = [" or ".join(map(str, rule.selectors(key, position, end))) for end in ("from", "to")]
        pattern = " -> ".join(ends)
        message = f"the exception {pattern} of {rule} matches no dependency"
    else:
        pattern = str(rule.selectors(key)[position])
        message = f"{quote(pattern)} in {key} of {rule} is not used, and the rule is exact"
    about = {"rule": rule.name, "pattern": pattern}
    finding = Finding(
        RULE_UNMATCHED,
        rule.place(key, position),
        message,
        subject=Subject(rule=rule.name, pattern=pattern, key=key),
        fix=Fix("remove it, so that the dependency cannot come back unnoticed"),
        evidence=about,
    )
    if key == "only" and rule.values.get("severity") != "warning":
        return finding.with_severity("error")
    return finding


RULE: Rule = check

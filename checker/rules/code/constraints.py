"""The matrix's rules that name nodes, on the code that a diagram is held to."""

from collections.abc import Iterator

from archline.checker.model.findings import Finding
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.inputs import Inputs
from archline.checker.rules.rule import Rule


def check(inputs: Inputs) -> Iterator[Finding]:
    for checked in inputs.diagrams:
        if checked.imports is not None:
            findings = findings_of_matrix(checked, inputs.change)
            if checked.code.file_graph is not None:
                from archline.checker.rules.code._excesses import with_excesses_settled  # as below

                findings = with_excesses_settled(findings, checked.code.file_graph, inputs)
            for finding in findings:
                yield finding.in_diagram(checked.diagram.name)


def findings_of_matrix(checked: CheckedDiagram, change: ChangeContext | None) -> list[Finding]:
    if checked.matrix is None:
        return []
    graph = checked.code.file_graph
    if graph is None:
        return checked.code.verdict
    # Few matrices have that.
    from archline.checker.project.file_graph.blaming import at_added_imports

    return at_added_imports(checked.code.verdict, graph, change)


RULE: Rule = check

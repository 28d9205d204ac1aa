"""The matrix's constraints, on the drawn edges."""

from collections.abc import Iterator

from archline.checker.model.findings import Finding
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.rules.rule import drawing_rule


def check(checked: CheckedDiagram) -> Iterator[Finding]:
    if checked.applied_matrix is not None:
        yield from checked.applied_matrix.check(checked.drawn_edges)


RULE = drawing_rule(check)

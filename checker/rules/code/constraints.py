"""The matrix's constraints, on the code's imports."""

from collections.abc import Iterator

from archline.checker.model.findings import Finding
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.imports import ImportedDependencies
from archline.checker.rules.rule import code_rule


def check(checked: CheckedDiagram, imports: ImportedDependencies) -> Iterator[Finding]:
    matrix = imports.reconciliation.matrix
    if matrix is not None:
        yield from matrix.check(imports)


RULE = code_rule(check)

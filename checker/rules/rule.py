"""What a rule is, and making one from checks that look at one diagram at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Finding
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.inputs import Inputs

if TYPE_CHECKING:
    from archline.checker.project.imports import ImportedDependencies

Rule = Callable[[Inputs], Iterable[Finding]]
DiagramCheck = Callable[[CheckedDiagram], Iterable[Finding]]
EarlierVersion = Callable[[], Diagram | None]
CheckWithPast = Callable[[CheckedDiagram, EarlierVersion], Iterable[Finding]]
ImportCheck = Callable[[CheckedDiagram, "ImportedDependencies"], Iterable[Finding]]


def drawing_rule(*checks: DiagramCheck) -> Rule:
    """A rule about the drawing alone. It runs when the diagram or its matrix has changed."""
    return lambda inputs: _on_each(inputs.drawings, checks)


def drawing_rule_with_past(check: CheckWithPast) -> Rule:
    """The same, where `check` also takes a function that gives the diagram before the change."""

    def rule(inputs: Inputs) -> Iterator[Finding]:
        def check_one(checked: CheckedDiagram) -> Iterable[Finding]:
            return check(checked, lambda: inputs.earlier_version(checked.diagram))

        return _on_each(inputs.drawings, [check_one])

    return rule


def binding_rule(*checks: DiagramCheck) -> Rule:
    """A rule that also runs when only the files that a diagram refers to have changed."""
    return lambda inputs: _on_each(inputs.diagrams, checks)


def code_rule(*checks: ImportCheck) -> Rule:
    """A rule for each diagram that is held to the code."""

    def check_imports(checked: CheckedDiagram) -> Iterator[Finding]:
        if checked.imports is not None:
            for check in checks:
                yield from check(checked, checked.imports)

    return binding_rule(check_imports)


def _on_each(
    diagrams: Sequence[CheckedDiagram], checks: Sequence[DiagramCheck]
) -> Iterator[Finding]:
    for checked in diagrams:
        for check in checks:
            for finding in check(checked):
                yield finding.in_diagram(checked.diagram.name)

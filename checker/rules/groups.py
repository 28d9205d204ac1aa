"""The rules that run on each diagram."""

from collections.abc import Callable, Iterable, Iterator

from archline.checker.constraints import allow_deny as dependencies
from archline.checker.model.findings import Finding
from archline.checker.project.checked_diagram import Case
from archline.checker.rules.binding import kinds, refs, tables
from archline.checker.rules.drawing import cycles, nodes

Rule = Callable[[Case], Iterable[Finding]]


def _check_chains(case: Case) -> Iterator[Finding]:
    if case.matrix and (case.matrix.limits or any(rule.transitive for rule in case.matrix.rules)):
        from archline.checker.constraints import max_chain as chains  # most matrices have neither

        yield from chains.check(case)


# These look at the diagram and its matrix alone.
DRAWING_RULES: tuple[Rule, ...] = (
    nodes.check_no_nodes,
    nodes.check_isolated,
    nodes.check_dangling,
    cycles.check,
    dependencies.check_rules,
    dependencies.check_layers,
    dependencies.check_required,
    _check_chains,
)


def _check_code(case: Case) -> Iterator[Finding]:
    if case.code:
        from archline.checker.rules.code import coverage, imports  # most diagrams do not reconcile

        yield from imports.check(case, case.code)
        yield from coverage.check(case, case.code)


# These hold the diagram to its tables, to the tree and to the code.
BINDING_RULES: tuple[Rule, ...] = (
    refs.check_unresolved,
    refs.check_ownership,
    tables.check_keys,
    tables.check_regions,
    kinds.check,
    _check_code,
)


def run_rules(rules: Iterable[Rule], case: Case) -> Iterator[Finding]:
    return (found._replace(diagram=case.diagram.name) for rule in rules for found in rule(case))

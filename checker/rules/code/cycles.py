"""Cycles of imports that the diagram does not show."""

from collections.abc import Iterator

from archline.canonical.base.wording import some
from archline.checker.model.codes import Code
from archline.checker.model.examples import import_example
from archline.checker.model.findings import Blame, Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.graph import Pair
from archline.checker.model.routes import shortest_path
from archline.checker.model.tangles import Tangle, describe_cycle, find_tangles, lowest_members
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.imports import ImportedDependencies
from archline.checker.rules.rule import code_rule

IMPORT_CYCLE = Code(
    "SRC_CYCLE",
    "error",
    category="cycles",
    lies_in="code",
    meaning="Imports form a cycle between nodes, and the diagram does not show it.",
    why="The parts are drawn as if one could stand without the other, and it cannot.",
    fix="Remove one of the imports, or move what both sides need into a third node.",
    bad=import_example(stock="import web\n"),
    good=import_example(),
)


def check(checked: CheckedDiagram, imports: ImportedDependencies) -> Iterator[Finding]:
    tangles = find_tangles(imports.successors)
    if not tangles:
        return
    drawn_tangle_of = lowest_members(find_tangles(checked.graph.successors))
    inner_steps = None
    for tangle in tangles:
        hidden = []
        for source, target in tangle.edges(imports.successors):
            if drawn_tangle_of.get(source, source) != drawn_tangle_of.get(target, target):
                hidden.append((source, target))
        if hidden:
            if inner_steps is None:
                inner_steps = _unreported_steps(imports, tangles)
            finding = _finding(imports, tangle, _likely_newcomer(imports, hidden))
            importers = imports.importer_parts(inner_steps.get(min(tangle.members), ()))
            yield finding.with_parts(finding.parts | importers)


def _unreported_steps(
    imports: ImportedDependencies, tangles: list[Tangle]
) -> dict[int, list[Pair]]:
    """The steps that form a cycle with no finding of their own, by their tangle's lowest member.

    Where a step is undrawn or forbidden, its imports are reported, and the others are innocent.
    """
    unreported = imports.unreported_successors()
    tangle_of = lowest_members(tangles)
    steps: dict[int, list[Pair]] = {}
    for inner in find_tangles(unreported):
        steps.setdefault(tangle_of[min(inner.members)], []).extend(inner.edges(unreported))
    return steps


def _likely_newcomer(imports: ImportedDependencies, pairs: list[Pair]) -> Pair:
    """The pair that has most likely just closed the cycle: undrawn, and with the fewest imports."""
    reconciliation = imports.reconciliation

    def age(pair: Pair) -> tuple[bool, int]:
        is_drawn = reconciliation.edge_for(pair) is not None
        return is_drawn, len(reconciliation.imports[pair])

    return min(pairs, key=age)


def _finding(imports: ImportedDependencies, tangle: Tangle, first_step: Pair) -> Finding:
    graph = imports.graph
    source, target = first_step
    way_back = shortest_path(target, imports.successors.__getitem__, lambda node: node == source)
    cycle = [source, *way_back]
    steps = imports.steps_along(cycle)
    names = graph.names(cycle)
    size = len(tangle.members)
    places = list(map(imports.place, steps))
    inside = [graph.ends_of(*pair) for pair in tangle.edges(imports.successors)]
    return Finding(
        IMPORT_CYCLE,
        places[0],
        f"import {describe_cycle(names, size)}; {imports.diagram.name} does not show it",
        subject=Subject(),
        parts=frozenset(map(str, inside)),
        fix=Fix(f"break it at one of {some(list(map(str, places)))}"),
        evidence={"cycle": names, "path": list(map(imports.evidence, steps)), "members": size},
        blame=Blame(dependencies=inside, cycle=list(map(imports.ends, steps)), in_code=True),
    )


RULE = code_rule(check)

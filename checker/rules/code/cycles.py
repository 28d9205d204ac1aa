"""Cycles of imports that the diagram does not show."""

from collections.abc import Iterator
from functools import partial

from archline.canonical.base.wording import some
from archline.checker.model.findings import Blame, Finding, Focus, Subject, part_of_kind
from archline.checker.model.fixes import Fix
from archline.checker.model.graph import Pair
from archline.checker.model.place import Place
from archline.checker.model.shared_codes import IMPORT_CYCLE
from archline.checker.model.tangles import (
    Tangle,
    cycle_through,
    describe_cycle,
    find_tangles,
    lowest_members,
)
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.imports import ImportedDependencies
from archline.checker.rules.rule import code_rule


def check(checked: CheckedDiagram, imports: ImportedDependencies) -> Iterator[Finding]:
    if not checked.diagram.must_draw_imports:
        return  # it hides no cycle, as it does not claim to show every import
    if checked.matrix is not None:
        imports = checked.code.without_excused()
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
        return is_drawn, len(imports.by_pair[pair])

    return min(pairs, key=age)


def _finding(imports: ImportedDependencies, tangle: Tangle, first_step: Pair) -> Finding:
    pairs = tangle.edges(imports.successors)
    return Finding(
        IMPORT_CYCLE,
        subject=Subject(),
        parts=frozenset(str(imports.graph.ends_of(*pair)) for pair in pairs),
        focus_on=partial(_focus_on_new_import, imports, tangle),
        **_focus(imports, tangle, first_step)._asdict(),
    )


def _focus_on_new_import(
    imports: ImportedDependencies, tangle: Tangle, new_parts: frozenset[str]
) -> Focus:
    """At the step that is new in a known tangle, or else in the file that has joined in one."""
    pairs = tangle.edges(imports.successors)
    new_pairs = [pair for pair in pairs if str(imports.graph.ends_of(*pair)) in new_parts]
    if new_pairs:
        return _focus(imports, tangle, _likely_newcomer(imports, new_pairs))
    for pair in pairs:
        for found in imports.by_pair[pair]:
            if part_of_kind("importer", found.source) in new_parts:
                return _focus(imports, tangle, pair)._replace(place=Place(found.source, found.line))
    raise AssertionError("each part of a tangle is one of its steps, or a file behind one")


def _focus(imports: ImportedDependencies, tangle: Tangle, first_step: Pair) -> Focus:
    graph = imports.graph
    cycle = cycle_through(first_step, imports.successors)
    steps = imports.steps_along(cycle)
    names = graph.names(cycle)
    size = len(tangle.members)
    places = list(map(imports.place, steps))
    inside = [graph.ends_of(*pair) for pair in tangle.edges(imports.successors)]
    return Focus(
        places[0],
        f"import {describe_cycle(names, size)}; {imports.diagram.name} does not show it",
        Fix(f"break it at one of {some(list(map(str, places)))}"),
        evidence={"cycle": names, "path": list(map(imports.evidence, steps)), "members": size},
        blame=Blame(dependencies=inside, cycle=list(map(imports.ends, steps)), in_code=True),
    )


RULE = code_rule(check)

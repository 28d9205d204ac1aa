"""Kinds against their units: every unit has a node, and every node of the kind a unit."""

from collections.abc import Iterator

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.model.codes import Code
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.units import Kind, Units
from archline.checker.rules.form.faults import LIMIT_EXCEEDED
from archline.checker.rules.rule import binding_rule


def _example(roots: str, ref: str) -> str:
    return f"""\
# shop.graph.json
{{"kinds":{{"service":{{"roots":["{roots}"],"marker":"main.go"}}}},
 "nodes":[{{"id":"billing","kind":"service","refs":["{ref}"]}}]}}
# services/billing/main.go
"""


_SOUND = _example("services/*", "services/billing")

UNIT_UNMAPPED = Code(
    "UNIT_UNMAPPED",
    "warning",
    category="binding",
    meaning="A unit of a kind exists in the tree, and no node stands for it.",
    why="The code has grown a part that the diagram does not show.",
    fix="Add a node with a ref to the unit, or with its id if the kind has an `index`.",
    bad=_SOUND + "# services/refunds/main.go\n",
    good=_SOUND,
)
KIND_MISMATCH = Code(
    "KIND_MISMATCH",
    "error",
    category="binding",
    meaning="A node has a kind with units, and stands for none of them.",
    why="The diagram shows a service, a job or a table that the code does not have.",
    fix="Point the node's ref at a unit, change its kind, or remove it.",
    bad=_example("services/*", "lib/money") + "# lib/money/money.go\n",
    good=_SOUND,
)
KIND_EMPTY = Code(
    "KIND_EMPTY",
    "error",
    category="binding",
    meaning="A kind says where its units live, and none is found there.",
    why="A reader that sees nothing would report full coverage for ever.",
    fix="Correct the kind's `roots` and `marker`, or its `index` and `pattern`.",
    bad=_example("apps/*", "services/billing"),
    good=_SOUND,
)


def check(checked: CheckedDiagram) -> Iterator[Finding]:
    for units in checked.units:
        if units.error is not None:
            yield _no_units(checked.diagram, units.kind, units.error)
        else:
            yield from _unmapped_units(checked.diagram, units)
            yield from nodes_without_unit(checked.diagram, units)


def _no_units(diagram: Diagram, kind: Kind, error: InvalidInput) -> Finding:
    code = KIND_EMPTY
    if isinstance(error, LimitExceeded):
        code = LIMIT_EXCEEDED
    return Finding(
        code,
        diagram.place_of(kind.path),
        f"the kind {kind.name} finds no unit: {error.cause}",
        subject=Subject(kind=kind.name),
        fix=Fix("correct where the kind looks for its units"),
        evidence={"kind": kind.name},
    )


def _unmapped_units(diagram: Diagram, units: Units) -> Iterator[Finding]:
    kind = units.kind
    fix = Fix("add a node with that id")
    if kind.is_by_path:
        fix = Fix("add a node with a ref to it")
    for unit in units.all:
        if unit in units.mapped:
            continue
        name = unit or "."  # the root can be a unit
        yield Finding(
            UNIT_UNMAPPED,
            diagram.place_of(kind.path),
            f"no node stands for the {kind.name} {name}",
            subject=Subject(kind=kind.name, unit=name),
            fix=fix,
            evidence={"kind": kind.name, "unit": name},
        )


def nodes_without_unit(diagram: Diagram, units: Units) -> Iterator[Finding]:
    kind = units.kind
    fix = Fix("correct its id, or change its kind")
    if kind.is_by_path:
        fix = Fix("correct its refs, or change its kind")
    for node, value in diagram.graph.field("kind"):
        if str(value) != kind.name or node in units.nodes:
            continue
        name = diagram.graph.ids[node]
        where = ", ".join(kind.watched())
        yield Finding(
            KIND_MISMATCH,
            diagram.node_place(node),
            f"{name} has the kind {kind.name}, but stands for none of those in {where}",
            subject=Subject(kind=kind.name, node=name),
            fix=fix,
            evidence={"kind": kind.name, "node": name},
        )


RULE = binding_rule(check)

"""Nodes that are missing, unused, or never declared."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from archline.canonical.base.wording import quote
from archline.checker.model.codes import Code
from archline.checker.model.diagram import Diagram
from archline.checker.model.examples import TWO_NODES
from archline.checker.model.findings import Blame, Finding, Focus, Subject, split_part
from archline.checker.model.fixes import Fix
from archline.checker.model.place import Place
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.rules.form.faults import NO_NODES
from archline.checker.rules.rule import EarlierVersion, drawing_rule_with_past

if TYPE_CHECKING:
    from archline.checker.project.dangling import DanglingName

ISOLATED = Code(
    "UML020_ISOLATED_NODE",
    "warning",
    category="form",
    meaning="A node that is not a container has no edge. In an illustration, that counts only "
    "among components and packages.",
    why="It is usually left over from a removal, or its edges were never drawn.",
    fix="Draw its edges, or remove it.",
    bad=TWO_NODES.replace('{"id":"web"}', '{"id":"fax"},{"id":"web"}'),
    good=TWO_NODES,
)
DANGLING = Code(
    "UML021_DANGLING_REFERENCE",
    "error",
    category="form",
    meaning="An edge's end, a node's parent, or an entry of a table such as `panels`, names "
    "something that nothing declares. In an illustration, an arrow is enough to declare a class, "
    "or a name in brackets or quotes, unless that is a slip or has just lost its declaration.",
    why="The arrow points at a thing that was renamed or removed, and rules written for the real "
    "node do not see it.",
    fix="Correct the name, declare the node, or remove the edge.",
    bad=TWO_NODES.replace('"to":"orders"', '"to":"order"'),
    good=TWO_NODES,
)


def check_no_nodes(checked: CheckedDiagram) -> Iterator[Finding]:
    if checked.illustration is not None and checked.illustration.is_partly_unread:
        return  # those lines are reported, and may well hold its nodes
    if not checked.graph.ids:
        yield Finding(
            NO_NODES,
            checked.diagram.place_of(("nodes",)),
            "the diagram has no node",
            subject=Subject(),
            fix=Fix("add nodes, or delete it"),
            evidence={"notation": checked.diagram.notation},
        )


def check_isolated(checked: CheckedDiagram) -> Iterator[Finding]:
    graph = checked.graph
    # Most nodes depend on something, and the row "check, 200 rules" has no time for a set of all.
    unused = {node for node in range(len(graph.nodes)) if not graph.successors[node]}
    plain_sources = [graph.sources[edge] for edge in graph.plain_links]
    for used in (plain_sources, graph.targets, graph.containers, graph.undeclared):
        if unused:
            unused.difference_update(used)
    if checked.diagram.reconciles and not checked.diagram.must_draw_imports:
        unused.difference_update(node for node, _ in graph.field("refs"))  # it only names parts
        unused.difference_update(node for node, _ in graph.field("packages"))
    for node in sorted(unused):
        if checked.illustration is not None and checked.illustration.may_stand_alone(node):
            continue
        name = graph.ids[node]
        yield Finding(
            ISOLATED,
            checked.diagram.node_place(node),
            f"{name} has no edge",
            subject=Subject(node=name),
            fix=Fix("draw its edges, or remove it"),
            evidence={"nodes": [checked.diagram.node_evidence(node)]},
        )


def check_dangling(checked: CheckedDiagram, earlier: EarlierVersion) -> Iterator[Finding]:
    if not (checked.graph.undeclared or checked.diagram.has_table_references):
        return
    from archline.checker.project.dangling import DanglingNames  # most graphs get no further

    for dangling in DanglingNames(checked, earlier):
        parts = frozenset(dangling.uses)
        focus_on = partial(_focus, checked.diagram, dangling)
        yield Finding(
            DANGLING,
            subject=Subject(node=dangling.name),
            parts=parts,
            focus_on=focus_on,
            **focus_on(parts)._asdict(),
        )


def _focus(diagram: Diagram, dangling: DanglingName, parts: frozenset[str]) -> Focus:
    name = dangling.name
    message = f"{name} is not declared"
    advice = "declare it, or remove what points at it"
    if dangling.lost_declaration:
        message = f"{name} is still used, and this change removes its declaration"
    if dangling.meant:
        message += f"; did you mean {quote(dangling.meant)}?"
        advice = f"correct the name, {advice}"
    place = _first_use(diagram, dangling, parts)
    evidence = {"nodes": [{"id": name, "line": place.line}]}
    return Focus(place, message, Fix(advice), evidence, Blame(node=name))


def _first_use(diagram: Diagram, dangling: DanglingName, parts: frozenset[str]) -> Place:
    """The first edge or member among `parts` that has the name, or else a table's first entry."""
    first_of_kind: dict[str, Place] = {}
    for part, path in dangling.uses.items():
        kind = split_part(part).kind
        if part in parts and kind not in first_of_kind:
            first_of_kind[kind] = diagram.place_of(path)
    in_table = first_of_kind.pop("entry", None)
    if first_of_kind:
        return min(first_of_kind.values())
    return in_table or diagram.node_place(diagram.graph.index[dangling.name])


def check(checked: CheckedDiagram, earlier: EarlierVersion) -> Iterator[Finding]:
    yield from check_no_nodes(checked)
    yield from check_isolated(checked)
    yield from check_dangling(checked, earlier)


RULE = drawing_rule_with_past(check)

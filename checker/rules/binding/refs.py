"""Refs that lead nowhere, and refs that two nodes claim."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from archline.canonical.base.wording import quote
from archline.checker.files.renames import NO_RENAMES
from archline.checker.files.tree import Tree
from archline.checker.model.codes import Code
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Finding, Subject, part_of_kind
from archline.checker.model.fixes import Command, Fix
from archline.checker.model.place import Ends, Place
from archline.checker.model.refs import PathRef, Reading, Ref, RefMoves, entry_refs_of
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.inputs import Inputs
from archline.checker.rules.rule import Rule


def _example(first: str, second: str) -> str:
    return f"""\
# shop.graph.json
{{"nodes":[{{"id":"billing","refs":["{first}"]}},{{"id":"tax","refs":["{second}"]}}]}}
# src/billing/invoice.py
# src/billing/tax.py
"""


REF_UNRESOLVED = Code(
    "REF_UNRESOLVED",
    "error",
    category="binding",
    meaning="One of the `refs` of a node, an edge, a region, a panel or a label matches no file or "
    "folder. At commit, only what is being committed counts.",
    why="Refs tie the drawing to the code. When the code moves and the ref stays, the diagram "
    "describes something that is gone.",
    fix="Point the ref at the new place, `git add` the path, or remove the ref.",
    bad=_example("src/invoices", "src/billing/tax.py"),
    good=_example("src/billing", "src/billing/tax.py"),
)
OWNERSHIP_CONFLICT = Code(
    "OWNERSHIP_CONFLICT",
    "warning",
    category="binding",
    meaning="Two nodes have the same ref, and neither contains the other.",
    why="A path belongs to the ref with the longest literal prefix. A tie leaves no one owner.",
    fix="Narrow one of the refs, or make one node the `parent` of the other.",
    bad=_example("src/billing", "src/billing"),
    good=_example("src/billing", "src/billing/tax.py"),
)

_MOST_HINTS = 50  # each takes a pass over the tree


class _Holder(NamedTuple):
    """What has a ref: a node, or another entry, which is an edge if it has `ends`."""

    noun: str
    name: str
    place: Place
    ends: Ends | None = None


def check(inputs: Inputs) -> Iterator[Finding]:
    renames = NO_RENAMES
    if inputs.change is not None:
        renames = inputs.change.renames
    moves = RefMoves(renames)
    for checked in inputs.diagrams:
        yield from _unresolved(checked, moves)
        yield from _conflicts(checked)


def _unresolved(checked: CheckedDiagram, moves: RefMoves) -> Iterator[Finding]:
    diagram = checked.diagram
    tree = checked.project.tree
    for count, (ref, holder) in enumerate(_unresolved_refs(checked)):
        about = {holder.noun: holder.name, "ref": ref.written}
        evidence = dict(about)
        fault = "matches nothing"
        fix = Fix("correct the ref, or remove it")
        moved_to = moves.follow(ref, diagram.root)
        if not ref.readings:
            fault = "is not a path inside the repository"
        elif moved_to:
            fault += f": this change moved it to {moved_to}"
            fix = Fix("point the ref there; `archline sync` does that")
            evidence["movedTo"] = moved_to
        elif count < _MOST_HINTS:
            fix = _likely_fix(tree, ref.readings[-1].pattern) or fix
        if holder.ends is not None:
            del about[holder.noun]
        yield Finding(
            REF_UNRESOLVED,
            holder.place,
            f"the ref {quote(ref.written)} of {holder.name} {fault}",
            subject=Subject(ends=holder.ends, file=None, **about),
            fix=fix,
            evidence=evidence,
            diagram=diagram.name,
        )


def _unresolved_refs(checked: CheckedDiagram) -> Iterator[tuple[PathRef, _Holder]]:
    diagram = checked.diagram
    graph = checked.graph
    for ref in checked.unresolved_refs:
        yield ref, _Holder("node", graph.ids[ref.node], diagram.ref_place(ref.node, ref.position))
    for other in entry_refs_of(diagram):
        if other.resolve(checked.project.tree) is None:
            name = diagram.entry_name(other.section, other.entry)
            holder = _Holder("entry", name, diagram.place_of((other.section, other.entry)))
            if other.section == graph.edge_key:
                holder = holder._replace(ends=graph.ends(int(other.entry)))
            yield other, holder


def _likely_fix(tree: Tree, pattern: str) -> Fix | None:
    if "\\" in pattern:
        return Fix("separate folders with / on every system")
    folded = pattern.lower()
    for path in tree.paths:
        if f"{path.lower()}/".startswith(f"{folded}/"):
            return Fix(f"case matters: the path is {path[: len(pattern)]}")
    if tree.leaves_out(pattern):
        command = Command("git add", pattern)
        return Fix("it is on disk, but git has no file of it: run {}", command)
    return None


def _conflicts(checked: CheckedDiagram) -> Iterator[Finding]:
    graph = checked.graph
    claimants: dict[Reading, dict[int, Ref]] = {}
    for ref, reading in checked.claims:
        claimants.setdefault(reading, {})[ref.node] = ref
    for reading, refs_by_node in claimants.items():
        for outer, inner in pairwise(sorted(refs_by_node, key=graph.nesting_order)):
            if not graph.contains(outer, inner):
                nodes = sorted((outer, inner))
                yield _conflict(checked.diagram, nodes, refs_by_node[inner], reading)


def _conflict(diagram: Diagram, nodes: list[int], ref: Ref, reading: Reading) -> Finding:
    first, second = diagram.graph.names(nodes)
    return Finding(
        OWNERSHIP_CONFLICT,
        diagram.node_place(max(nodes)),
        f"{first} and {second} both have the ref {quote(ref.written)}",
        subject=Subject(node=" ".join(sorted((first, second)))),
        parts=frozenset([part_of_kind("ref", reading.pattern or ".")]),
        fix=Fix("narrow one of the refs, or make one node the parent of the other"),
        evidence={"ref": ref.written, "nodes": list(map(diagram.node_evidence, nodes))},
        diagram=diagram.name,
    )


RULE: Rule = check

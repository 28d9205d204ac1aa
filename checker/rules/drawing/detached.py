"""Levels that come apart. Two diagrams are compared only on the nodes that both have."""

from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.canonical.graph.renames import node_renames
from archline.checker.model.codes import Code
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import path_in_name
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.project.inputs import Inputs
from archline.checker.rules.rule import Rule

_EXAMPLE = """\
# context.puml
component web
component orders
web --> orders
# detail.mmd
flowchart LR
%% archline: parent=context.puml
{}
"""

DETACHED = Code(
    "LEVEL_DETACHED",
    "warning",
    category="levels",
    meaning="A diagram shares no node with its parent, or the change takes a shared node out of "
    "only one of the two. It is an error when the parent renames a node and the child keeps the "
    "old id.",
    why="Levels are compared on the nodes that both have, so the edges of any other go unchecked.",
    fix="Give the node the same id in both. `archline node rename` does that in graph documents.",
    bad=_EXAMPLE.format("Web --> Orders"),
    good=_EXAMPLE.format("web --> orders"),
)


def check(inputs: Inputs) -> Iterator[Finding]:
    if inputs.levels is None:
        return
    for refinement in inputs.levels.refinements:
        parent = refinement.parent
        child = refinement.child
        yield from _nodes_taken_out(inputs, parent, child)
        if child.graph.ids and not _shared_ids(parent, child):
            yield _nothing_shared(parent, child)


def _shared_ids(parent: Diagram, child: Diagram) -> list[str]:
    return [name for name in child.graph.ids if name in parent.graph.index]


def _nothing_shared(parent: Diagram, child: Diagram) -> Finding:
    return Finding(
        DETACHED,
        child.place_of(("archline", "parent")),
        f"no node has the same id here and in the parent {parent.name}, so nothing is compared",
        subject=Subject(parent=path_in_name(parent.name)),
        fix=Fix("give the nodes that both show the same ids, or correct the `parent` setting"),
        evidence={"diagram": child.name, "parent": parent.name},
        diagram=child.name,
    )


def _nodes_taken_out(inputs: Inputs, parent: Diagram, child: Diagram) -> Iterator[Finding]:
    old_child = inputs.earlier_version(child)
    old_parent = _former_parent(inputs, old_child, parent)
    if old_child is None or old_parent is None:
        return
    shared = _shared_ids(old_parent, old_child)
    for old, new, other in ((old_parent, parent, child), (old_child, child, parent)):
        kept_by_other = [name for name in shared if name in other.graph.index]
        lost = [name for name in kept_by_other if name not in new.graph.index]
        if not lost:
            continue
        renames = node_renames(old.document, new.document).sure
        for name in lost:
            finding = _taken_out(name, renames.get(name), parent, child, keeper=other)
            # A child may rightly open a node up into one of another name.
            if name in renames and new is parent:
                finding = finding.with_severity("error")
            yield finding


def _former_parent(inputs: Inputs, old_child: Diagram | None, parent: Diagram) -> Diagram | None:
    """What the child refined before the change, if that was in the same file as today."""
    if inputs.change is None or old_child is None:
        return None
    name = old_child.path_setting("parent")
    if name is None or path_in_name(name) != inputs.change.renames.old_path(parent.file):
        return None
    return inputs.change.before.diagrams.find(name)


def _taken_out(
    name: str, new_name: str | None, parent: Diagram, child: Diagram, *, keeper: Diagram
) -> Finding:
    """It stands in the diagram that still has the node."""
    loser = f"the parent {parent.name}"
    if keeper is parent:
        loser = f"the child {child.name}"
    evidence = {"diagram": child.name, "parent": parent.name, "node": name}
    words = f"takes {name} out of {loser}"
    advice = "if that is not meant, give it the same id in both"
    if new_name is not None:
        words = f"renames {name} to {new_name} in {loser}"
        advice = f"rename it to {quote(new_name)} here too"
        evidence["renamedTo"] = new_name
    return Finding(
        DETACHED,
        keeper.node_place(keeper.graph.index[name]),
        f"this change {words}, so the two levels' edges of it are no longer compared",
        subject=Subject(node=name, parent=path_in_name(parent.name)),
        fix=Fix(advice),
        evidence=evidence,
        diagram=child.name,
    )


RULE: Rule = check

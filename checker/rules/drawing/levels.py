"""One architecture across levels: a diagram that names a parent must refine it."""

from collections.abc import Iterator

from archline.checker.model.codes import Code
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import path_in_name
from archline.checker.model.findings import Blame, Finding, Subject, part_of_kind
from archline.checker.model.fixes import Fix
from archline.checker.project.inputs import Inputs
from archline.checker.project.refinement import Levels, UnknownParent
from archline.checker.rules.rule import Rule

_CONTEXT = "# context.puml\ncomponent web\ncomponent orders\nweb --> orders\n"
_CHILD = "# detail.mmd\nflowchart LR\n%% archline: parent={}\n{}\n"
_SOUND = _CONTEXT + _CHILD.format("context.puml", "web --> gateway --> orders")

UNKNOWN_PARENT = Code(
    "UML028_UNKNOWN_PARENT",
    "error",
    category="levels",
    hides_findings=True,
    meaning="A diagram names a parent that is not there, or that holds no structure to compare.",
    why="The diagram claims to refine something, and the claim cannot be checked.",
    fix="Correct the path, which is relative to the diagram's file. For a file of several "
    "diagrams, add the number: `context.puml#2`.",
    bad=_CONTEXT + _CHILD.format("overview.puml", "web --> orders"),
    good=_SOUND,
)
REFINEMENT = Code(
    "UML029_REFINEMENT_VIOLATION",
    "error",
    category="levels",
    meaning="A diagram disagrees with its parent about two nodes that both have: it joins them "
    "and the parent does not (invented-edge), or the parent joins them and it has neither that "
    "edge nor a path (unexpanded-edge).",
    why="Readers of the two levels would come away with different architectures.",
    fix="Draw the dependency at both levels, or at neither.",
    bad=_CONTEXT + _CHILD.format("context.puml", "orders --> web"),
    good=_SOUND,
)
PARENT_CYCLE = Code(
    "UML030_PARENT_CYCLE",
    "error",
    category="levels",
    meaning="Following parents leads back to the same diagram.",
    why="Levels need a top.",
    fix="Remove the `parent` setting from the most general diagram.",
    bad=_SOUND.replace("component web", "' archline: parent=detail.mmd\ncomponent web"),
    good=_SOUND,
)


def check(inputs: Inputs) -> Iterator[Finding]:
    if inputs.levels is not None:
        yield from findings_of_levels(inputs.levels)


def findings_of_levels(levels: Levels) -> Iterator[Finding]:
    yield from map(_parent_cycle, levels.loops())
    yield from map(_unknown_parent, levels.unknown_parents)
    for refinement in levels.refinements:
        for edge in refinement.invented:
            yield _invented_edge(refinement.parent, refinement.child, edge)
        for edge in refinement.missing:
            yield _unexpanded_edge(refinement.parent, refinement.child, edge)


def _parent_cycle(loop: list[Diagram]) -> Finding:
    """It stands at the diagram that comes first by name."""
    names = [diagram.name for diagram in loop]
    first = names.index(min(names))
    cycle = [*names[first:], *names[:first], names[first]]
    return Finding(
        PARENT_CYCLE,
        loop[first].place_of(("archline", "parent")),
        f"parents form a loop: {' -> '.join(cycle)}",
        subject=Subject(),
        parts=frozenset(part_of_kind("diagram", diagram.file) for diagram in loop),
        fix=Fix("remove the `parent` setting from the most general diagram"),
        evidence={"cycle": cycle},
        diagram=names[first],
    )


def _unknown_parent(unknown: UnknownParent) -> Finding:
    child = unknown.child
    return Finding(
        UNKNOWN_PARENT,
        child.place_of(("archline", "parent")),
        f"the parent {unknown.name} {unknown.why}",
        subject=Subject(parent=path_in_name(unknown.name)),
        fix=Fix("correct the `parent` setting, or remove it"),
        evidence={"diagram": child.name, "parent": unknown.name},
        diagram=child.name,
    )


def _invented_edge(parent: Diagram, child: Diagram, edge: int) -> Finding:
    kind = "invented-edge"
    ends = child.graph.ends(edge)
    return Finding(
        REFINEMENT,
        child.edge_place(edge),
        f"{ends} is not in the parent {parent.name}, which has both nodes",
        subject=Subject(ends=ends, kind=kind, parent=path_in_name(parent.name)),
        fix=Fix(f"remove the edge, or draw it in {parent.name} too"),
        evidence={"kind": kind, "parent": parent.name, "edges": [child.edge_evidence(edge)]},
        blame=Blame(dependency=ends),
        diagram=child.name,
    )


def _unexpanded_edge(parent: Diagram, child: Diagram, edge: int) -> Finding:
    kind = "unexpanded-edge"
    ends = parent.graph.ends(edge)
    return Finding(
        REFINEMENT,
        child.node_place(child.graph.index[ends.source]),
        f"the parent has {ends}, and this diagram has no such edge or path",
        subject=Subject(ends=ends, kind=kind, parent=path_in_name(parent.name)),
        fix=Fix(f"draw it here, or remove it at {parent.edge_place(edge)}"),
        evidence={"kind": kind, "parent": parent.name, "edges": [parent.edge_evidence(edge)]},
        diagram=child.name,
    )


RULE: Rule = check

"""One architecture across levels: a diagram that names a parent must refine it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Code, Finding
from archline.checker.project.refinement import Refinement, compare

_CONTEXT = "# context.puml\ncomponent web\ncomponent orders\nweb --> orders\n"
_CHILD = "# detail.mmd\nflowchart LR\n%% archline: parent={}\n{}\n"
_SOUND = _CONTEXT + _CHILD.format("context.puml", "web --> gateway --> orders")

UNKNOWN_PARENT = Code(
    "UML028_UNKNOWN_PARENT",
    "error",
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
    meaning="Following parents leads back to the same diagram.",
    why="Levels need a top.",
    fix="Remove the `parent` setting from the most general diagram.",
    bad=_SOUND.replace("component web", "' archline: parent=detail.mmd\ncomponent web"),
    good=_SOUND,
)


class Levels(NamedTuple):
    parent_name: Callable[[Diagram], str | None]
    # The diagram of that name, or else why there is none, in words that follow the name.
    find: Callable[[str], Diagram | str]

    def parent_of(self, child: Diagram) -> Diagram | str | None:
        name = self.parent_name(child)
        return None if name is None else self.find(name)


def check(diagrams: Sequence[Diagram], levels: Levels) -> tuple[list[Finding], list[Any]]:
    """The findings, and the report's `pairs`."""
    findings, pairs = list(_loops(diagrams, levels)), []
    for child in diagrams:
        parent = levels.parent_of(child)
        if isinstance(parent, str):
            findings.append(_unknown_parent(child, levels.parent_name(child) or "", parent))
        elif parent is not None and parent is not child:
            refinement = compare(parent.graph, child.graph)
            findings += (f._replace(diagram=child.name) for f in _breaks(parent, child, refinement))
            pairs.append(_pair(parent, child, refinement))
    return findings, pairs


def _unknown_parent(child: Diagram, name: str, why: str) -> Finding:
    return UNKNOWN_PARENT.at(
        child.place_of(("archline", "parent")),
        f"the parent {name} {why}",
        {"diagram": child.name, "parent": name},
        "correct the `parent` setting, or remove it",
    )._replace(diagram=child.name)


def _loops(diagrams: Sequence[Diagram], levels: Levels) -> Iterator[Finding]:
    seen = set[str]()
    for start in diagrams:
        chain: dict[str, Diagram] = {}
        current: Diagram | str | None = start
        while isinstance(current, Diagram) and current.name not in seen:
            seen.add(current.name)
            chain[current.name] = current
            current = levels.parent_of(current)
        if isinstance(current, Diagram) and current.name in chain:
            names = list(chain)[list(chain).index(current.name) :]
            first = names.index(min(names))
            cycle = names[first:] + names[: first + 1]
            yield PARENT_CYCLE.at(
                chain[cycle[0]].place_of(("archline", "parent")),
                f"parents form a loop: {' -> '.join(cycle)}",
                {"cycle": cycle},
                "remove the `parent` setting from the most general diagram",
            )._replace(diagram=cycle[0])


def _breaks(parent: Diagram, child: Diagram, refinement: Refinement) -> Iterator[Finding]:
    for edge in refinement.invented:
        start, end = child.graph.ends(edge)
        yield REFINEMENT.at(
            child.edge_place(edge),
            f"{start} -> {end} is not in the parent {parent.name}, which has both nodes",
            {"kind": "invented-edge", "parent": parent.name, "edges": [child.edge_evidence(edge)]},
            f"remove the edge, or draw it in {parent.name} too",
        )
    for edge in refinement.missing:
        (start, end), drawn = parent.graph.ends(edge), parent.edge_evidence(edge)
        yield REFINEMENT.at(
            child.node_place(child.graph.index[start]),
            f"the parent has {start} -> {end}, and this diagram has no such edge or path",
            {"kind": "unexpanded-edge", "parent": parent.name, "edges": [drawn]},
            f"draw it here, or remove it at {parent.edge_place(edge)}",
        )


def _pair(parent: Diagram, child: Diagram, refinement: Refinement) -> dict[str, Any]:
    return {
        "parent": parent.name,
        "child": child.name,
        "parentNodes": len(parent.graph.ids),
        "childNodes": len(child.graph.ids),
        "parentEdges": len(parent.graph.edges),
        "childEdges": len(child.graph.edges),
        "inheritedEdges": refinement.inherited,
        "newEdges": refinement.new,
        "expandedEdges": list(map(parent.edge_evidence, refinement.expanded)),
        "missingEdges": list(map(parent.edge_evidence, refinement.missing)),
        "inventedEdges": list(map(child.edge_evidence, refinement.invented)),
    }

"""The names that a diagram uses and does not declare."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import JsonPath
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import part_of_kind
from archline.checker.model.slips import Names
from archline.checker.model.table_references import unknown_names
from archline.checker.project.checked_diagram import CheckedDiagram


class DanglingName(NamedTuple):
    name: str
    # Where each edge, member and entry of a table names it first, by its part of the finding.
    uses: dict[str, JsonPath]
    meant: str | None  # the id that it is likely a slip of
    lost_declaration: bool  # whether it is wrong only because the change removed that


class DanglingNames:
    """`earlier` gives the diagram as it was before the change, if there is one."""

    def __init__(self, checked: CheckedDiagram, earlier: Callable[[], Diagram | None]) -> None:
        self._diagram = checked.diagram
        self._graph = checked.graph
        self._illustration = checked.illustration
        self._earlier = earlier

    def __iter__(self) -> Iterator[DanglingName]:
        graph = self._graph
        illustration = self._illustration
        for name, uses in self._uses().items():
            node = graph.index.get(name)
            if illustration is None or node not in illustration.implied:
                yield DanglingName(name, uses, self._meant_by(name), lost_declaration=False)
            elif node in illustration.slips:
                yield DanglingName(name, uses, illustration.slips[node], lost_declaration=False)
            elif name in self._formerly_declared and not illustration.may_be_declared(name):
                yield DanglingName(name, uses, self._meant_by(name), lost_declaration=True)

    def _uses(self) -> dict[str, dict[str, JsonPath]]:
        graph = self._graph
        uses: dict[str, dict[str, JsonPath]] = {}
        for name in graph.names(sorted(graph.undeclared)):
            uses[name] = {}
        if graph.undeclared:
            for edge, pair in enumerate(graph.pairs()):
                for name in graph.names(graph.undeclared.intersection(pair)):
                    part = part_of_kind("edge", graph.ends(edge))
                    uses[name].setdefault(part, (graph.edge_key, edge))
        for member, parent in graph.parents.items():
            if parent in graph.undeclared:
                part = part_of_kind("member", graph.ids[member])
                uses[graph.ids[parent]][part] = ("nodes", member)
        if self._diagram.has_table_references:
            for unknown in unknown_names(self._diagram, self._formerly_declared):
                part = part_of_kind("entry", unknown.entry)
                uses.setdefault(unknown.name, {}).setdefault(part, unknown.path)
        return uses

    def _meant_by(self, name: str) -> str | None:
        for resemblance in self._declared.resembling(name):
            return resemblance.name
        return None

    @cached_property
    def _declared(self) -> Names:
        return Names(_declared_ids(self._diagram))

    @cached_property
    def _formerly_declared(self) -> set[str]:
        earlier = self._earlier()
        if earlier is None:
            return set()
        return _declared_ids(earlier)


def _declared_ids(diagram: Diagram) -> set[str]:
    graph = diagram.graph
    return {name for node, name in enumerate(graph.ids) if node not in graph.undeclared}

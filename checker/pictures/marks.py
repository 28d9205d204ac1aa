"""What is marked on each node and edge of a figure: its findings, and how it has changed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from archline.checker.model.findings import Finding
from archline.checker.model.place import Ends
from archline.checker.pictures.assessment import Assessment
from archline.checker.pictures.changes import Change, Changes
from archline.checker.pictures.figure import Figure


class Mark(NamedTuple):
    """Of one box or arrow."""

    findings: Sequence[Finding] = ()
    change: Change | None = None
    is_undrawn: bool = False  # the code has the dependency, and the diagram does not

    @property
    def gravity(self) -> str | None:
        """That of its worst finding: "error", "warning" or "recorded"."""
        found = set(map(gravity_of, self.findings))
        return next((each for each in ("error", "warning", "recorded") if each in found), None)


def gravity_of(finding: Finding) -> str:
    if finding.status == "recorded":
        return "recorded"
    return finding.severity


class Marks:
    """Edges go by their numbers in the figure. `undrawn` are those that only the code has."""

    def __init__(
        self, figure: Figure, assessment: Assessment, changes: Changes, undrawn: range
    ) -> None:
        self.changes = changes
        self.undrawn = undrawn
        self._edges = figure.edges
        self._numbers: dict[Ends, list[int]] = {}
        for number, edge in enumerate(figure.edges):
            if self.change_of(number) != "removed":
                self._numbers.setdefault(edge.ends, []).append(number)
        self.of_nodes: dict[str, list[Finding]] = {}
        self.of_edges: dict[int, list[Finding]] = {}
        self._tangles: dict[int, Finding] = {}
        for placed in assessment.findings:
            for name in placed.nodes:
                self.of_nodes.setdefault(name, []).append(placed.finding)
            for number in self.edges_for(placed.dependencies):
                self.of_edges.setdefault(number, []).append(placed.finding)
            for number in self.edges_for(placed.tangle):
                self._tangles[number] = placed.finding

    def edges_for(self, dependencies: Iterable[Ends]) -> list[int]:
        return sorted({number for ends in dependencies for number in self._numbers.get(ends, ())})

    def change_of(self, edge: int) -> Change | None:
        if edge in self.undrawn:
            return None
        return self.changes.edges.get(self._edges[edge].ends)

    def stands_out(self, edge: int) -> bool:
        """Whether it must be drawn, however dense the picture."""
        return edge in self.of_edges or self.change_of(edge) is not None

    def of_arrow(self, edges: Sequence[int], *, points_upward: bool) -> Mark:
        """Of a large tangle's edges, those that point upward are the ones that close its cycles."""
        findings = [finding for edge in edges for finding in self.of_edges.get(edge, ())]
        if points_upward and not findings:
            findings = [self._tangles[edge] for edge in edges if edge in self._tangles][:1]
        changes = {self.change_of(edge) for edge in edges if edge not in self.undrawn}
        # An edge that was removed while its import stays is both removed and undrawn.
        is_undrawn = changes <= {"removed"} and any(edge in self.undrawn for edge in edges)
        change: Change | None = "changed"
        if len(changes) <= 1:
            change = next(iter(changes), None)
        return Mark(findings, change, is_undrawn)

    def of_box(self, name: str, nodes_inside: Sequence[str], edges_inside: Sequence[int]) -> Mark:
        """A closed container has the marks of all that it hides."""
        findings = [
            finding for each in (name, *nodes_inside) for finding in self.of_nodes.get(each, ())
        ]
        findings += [finding for edge in edges_inside for finding in self.of_edges.get(edge, ())]
        change = self.changes.nodes.get(name)
        has_changed_inside = any(map(self.changes.nodes.get, nodes_inside)) or any(
            map(self.change_of, edges_inside)
        )
        if change is None and has_changed_inside:
            change = "changed"
        return Mark(findings, change)

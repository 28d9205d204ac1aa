"""What a check says of one diagram, by ids, so that it still fits after an edit."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.resolution import Import
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Finding
from archline.checker.model.place import Ends
from archline.checker.project.checked_diagram import CheckedDiagram

_SMALL_TANGLE = 12  # edges


class Placed(NamedTuple):
    """A finding, and what it is about on the picture."""

    finding: Finding
    nodes: Sequence[str] = ()
    dependencies: Sequence[Ends] = ()
    # The other edges of a large tangle. To mark them all would hide the cycle that it shows.
    tangle: Collection[Ends] = ()


class Assessment(NamedTuple):
    findings: Sequence[Placed] = ()
    # By the ends of the edge that draws them, or else by the two nodes that own the files.
    imports: Mapping[Ends, Sequence[Import]] = {}
    undrawn: Collection[Ends] = ()  # those of `imports` that no edge draws
    layers: Sequence[Collection[str]] = ()
    children: Mapping[str, Sequence[str]] = {}  # each diagram that refines it, and their shared ids


def assessment_of(checked: CheckedDiagram, findings: Sequence[Finding]) -> Assessment:
    drawn_as: dict[Ends, Ends] = {}
    imports: dict[Ends, list[Import]] = {}
    undrawn = []
    if checked.imports is not None:
        code = checked.imports.reconciliation
        for pair, behind in checked.imports.by_pair.items():
            ends = checked.graph.ends_of(*pair)
            edge = code.edge_for(pair)
            if edge is not None:
                drawn_as[ends] = checked.graph.ends(edge)
            elif not code.is_nested(pair):
                undrawn.append(ends)
            imports.setdefault(drawn_as.get(ends, ends), []).extend(behind)
    placer = _Placer(checked.diagram, drawn_as, imports)
    return Assessment(list(map(placer.placed, findings)), imports, sorted(undrawn))


class _Placer:
    def __init__(
        self,
        diagram: Diagram,
        drawn_as: Mapping[Ends, Ends],
        imports: Mapping[Ends, Sequence[Import]],
    ) -> None:
        self._graph = diagram.graph
        self._drawn_as = drawn_as
        self._imports = imports

    def placed(self, finding: Finding) -> Placed:
        blame = finding.blame
        if blame.cycle and len(blame.dependencies) > _SMALL_TANGLE:
            tangle = set(self._as_drawn(finding, blame.dependencies))
            return Placed(finding, (), self._as_drawn(finding, blame.cycle), tangle)
        return Placed(
            finding, self._nodes(finding), self._as_drawn(finding, self._dependencies(finding))
        )

    def _nodes(self, finding: Finding) -> list[str]:
        name = finding.blame.node or finding.subject.names.get("node")
        if name is None:
            return []
        if name in self._graph.index:
            return [name]
        # A finding about two nodes has both ids in its subject.
        return [each for each in name.split(" ") if each in self._graph.index]

    def _dependencies(self, finding: Finding) -> Collection[Ends]:
        blame = finding.blame
        if blame.dependency:
            return [blame.dependency]
        if blame.dependencies:
            return blame.dependencies
        if blame.in_code:  # by a rule that names no node
            return self._dependencies_at.get((finding.place.file, finding.place.line), ())
        if "from" in finding.subject.names:
            return [Ends(finding.subject.names["from"], finding.subject.names["to"])]
        if finding.code.category == "cycles":
            return self._edges_among(finding.parts)
        return ()

    @cached_property
    def _dependencies_at(self) -> dict[tuple[str, int | None], set[Ends]]:
        """Those that each line of the code makes."""
        by_line: dict[tuple[str, int | None], set[Ends]] = {}
        for ends, imports in self._imports.items():
            for found in imports:
                by_line.setdefault((found.source, found.line), set()).add(ends)
        return by_line

    def _edges_among(self, parts: Collection[str]) -> list[Ends]:
        edges = map(self._graph.ends, range(len(self._graph.edges)))
        return [ends for ends in edges if str(ends) in parts]

    def _as_drawn(self, finding: Finding, dependencies: Collection[Ends]) -> list[Ends]:
        if not finding.blame.in_code:
            return list(dependencies)
        return [self._drawn_as.get(ends, ends) for ends in dependencies]

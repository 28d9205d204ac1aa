"""What a constraint judges: dependencies between nodes, whether drawn or imported."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from archline.checker.model.codes import Code
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Blame, Evidence, Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.graph import Pair
from archline.checker.model.place import Ends, Place
from archline.checker.model.routes import Successors


class Breach:
    """Why a dependency, or a chain of them, is forbidden, in words that fit an edge or an import.

    `way_out` finishes the advice "remove the edge, or ...". `about` is added to the subject of the
    finding, beside the two nodes, and `evidence` to its evidence.
    """

    def __init__(
        self,
        code: Code,
        message: str,
        *,
        way_out: str,
        about: Mapping[str, str],
        evidence: Evidence,
        reason: str = "",
    ) -> None:
        self.code = code
        self.message = message
        self.way_out = way_out
        self.about = about
        self.evidence = evidence
        self.reason = reason


class Dependencies(ABC):
    """Dependencies between a diagram's nodes. Each is known by its position in `sources`."""

    are_imports: bool
    sources: Sequence[int]
    targets: Sequence[int]

    def __init__(self, diagram: Diagram) -> None:
        self.diagram = diagram
        self.graph = diagram.graph

    @property
    @abstractmethod
    def successors(self) -> Successors:
        """What each node depends on, counting only the dependencies that `is_step` passes."""

    @abstractmethod
    def is_step(self, dependency: int) -> bool:
        """Whether it can be a step of a chain or a cycle. A plain link, for one, cannot."""

    @abstractmethod
    def kind(self, dependency: int) -> object:
        """What a limit's `edgeKind` is compared with."""

    @abstractmethod
    def place(self, dependency: int) -> Place: ...

    @abstractmethod
    def evidence(self, dependency: int) -> Evidence:
        """The dependency, as the JSON report cites one."""

    @abstractmethod
    def findings(self, steps: Sequence[int], breach: Breach) -> Iterator[Finding]:
        """The findings against one dependency, or a chain of them: one for each line to blame."""

    def unreported_successors(self) -> Successors:
        """`successors`, less the steps at which every import is a finding already."""
        return self.successors

    def importer_parts(self, pairs: Iterable[Pair]) -> set[str]:
        """The source files that make those dependencies, as parts of a finding."""
        return set()

    def ends(self, dependency: int) -> Ends:
        return self.graph.ends_of(self.sources[dependency], self.targets[dependency])

    def pick(self, *, for_edges: Code, for_imports: Code) -> Code:
        """The code that fits these dependencies."""
        if self.are_imports:
            return for_imports
        return for_edges

    def steps_along(self, nodes: Sequence[int]) -> list[int]:
        """The dependencies that lead from each of the nodes to the next."""
        return [self._steps[pair] for pair in pairwise(nodes)]

    def first_steps(self, *, of_kind: str | None = None) -> dict[Pair, int]:
        """The first step between each two nodes. With `of_kind`, only steps of that kind count."""
        steps: dict[Pair, int] = {}
        for dependency, pair in enumerate(zip(self.sources, self.targets, strict=True)):
            if self.is_step(dependency) and (of_kind is None or self.kind(dependency) == of_kind):
                steps.setdefault(pair, dependency)
        return steps

    @cached_property
    def _steps(self) -> dict[Pair, int]:
        return self.first_steps()


class DrawnEdges(Dependencies):
    """A diagram's own edges."""

    are_imports = False

    def __init__(self, diagram: Diagram) -> None:
        super().__init__(diagram)
        self.sources = self.graph.sources
        self.targets = self.graph.targets

    @property
    def successors(self) -> Successors:
        return self.graph.successors

    def is_step(self, dependency: int) -> bool:
        return dependency not in self.graph.plain_links

    def kind(self, dependency: int) -> object:
        return self.diagram.edge_kind(dependency)

    def place(self, dependency: int) -> Place:
        return self.diagram.edge_place(dependency)

    def evidence(self, dependency: int) -> Evidence:
        return self.diagram.edge_evidence(dependency)

    def findings(self, steps: Sequence[int], breach: Breach) -> Iterator[Finding]:
        first = steps[0]
        ends = Ends(self.ends(first).source, self.ends(steps[-1]).target)
        evidence: dict[str, object] = {"edge": {**self.evidence(first), "to": ends.target}}
        remedy = "remove the edge"
        if len(steps) > 1:
            evidence["path"] = list(map(self.evidence, steps))
            remedy = "remove one of the edges"
        yield Finding(
            breach.code,
            self.place(first),
            breach.message,
            subject=Subject(ends=ends, file=None, **breach.about),
            fix=Fix(f"{remedy}, or {breach.way_out}"),
            evidence={**evidence, **breach.evidence},
            blame=Blame(dependency=self.ends(first)),
            reason=breach.reason,
        )

"""What a constraint judges: dependencies, be they drawn edges or the imports of nodes or files."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from archline.canonical.base.cached import cached_property
from archline.checker.matrix.model import Entry
from archline.checker.model.codes import Code, Severity
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Blame, Evidence, Finding, Subject, part_of_kind
from archline.checker.model.fixes import Fix
from archline.checker.model.graph import Pair
from archline.checker.model.place import Ends, Place
from archline.checker.model.routes import Successors


class Breach:
    """Why a dependency, or a chain of them, is forbidden, in words that fit an edge or an import.

    `way_out` finishes the advice "remove the edge, or ...". `about` is added to the subject of the
    finding, beside the two nodes, and `evidence` to its evidence. An ignore comment excuses it by
    one of its `names`, and `otherwise` then stands in its place, if there is a further reason.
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
        names: Sequence[str] = (),
        otherwise: "Breach | None" = None,
        rule: Entry | None = None,
    ) -> None:
        self.code = code
        self.message = message
        self.way_out = way_out
        self.about = about
        self.evidence = evidence
        self.reason = reason
        self.names = names
        self.otherwise = otherwise
        self.rule = rule
        self.severity: Severity | None = None
        if rule is not None:
            self.severity = rule.values.get("severity")

    @classmethod
    def of_rule(
        cls, rule: Entry, code: Code, message: str, evidence: Evidence | None = None
    ) -> "Breach":
        """One that cites the rule in its message, its subject and its evidence."""
        return cls(
            code,
            f"{message} ({rule})",
            way_out=rule.way_out,
            about={"rule": rule.name},
            evidence={**(evidence or {}), **rule.evidence},
            reason=rule.reason,
            names=[rule.name],
            rule=rule,
        )


class Dependencies(ABC):
    """Dependencies between the items of a `Finder`. Each is known by its position in `sources`."""

    are_imports: bool
    are_between_files = False
    names: Sequence[str]  # of the items
    sources: Sequence[int]
    targets: Sequence[int]

    @property
    @abstractmethod
    def successors(self) -> Successors:
        """What each item depends on, counting only the dependencies that `is_step` passes."""

    @abstractmethod
    def is_step(self, dependency: int) -> bool:
        """Whether it can be a step of a chain or a cycle. A plain link, for one, cannot."""

    @abstractmethod
    def place(self, dependency: int) -> Place: ...

    @abstractmethod
    def evidence(self, dependency: int) -> Evidence:
        """The dependency, as the JSON report cites one."""

    @abstractmethod
    def findings(self, steps: Sequence[int], breach: Breach) -> Iterator[Finding]:
        """The findings against one dependency, or a chain of them: one for each line to blame."""

    def findings_of_each(self, alike: Sequence[int], breach: Breach) -> Iterator[Finding]:
        """The findings against several dependencies that are forbidden for the same reason."""
        for dependency in alike:
            yield from self.findings([dependency], breach)

    def finding_about(self, item: int, breach: Breach, remedy: str) -> Finding:
        """The finding against a file or a node itself."""
        raise NotImplementedError

    def finding_about_node(self, node: int, breach: Breach, remedy: str) -> Finding:
        """The finding against a node, also where the items are its files."""
        return self.finding_about(node, breach, remedy)

    def kind(self, dependency: int) -> object:
        """What a limit's `edgeKind` is compared with. Only drawn edges have one."""
        return None

    def is_type_only(self, dependency: int) -> bool:
        return False

    def is_deferred(self, dependency: int) -> bool:
        """Whether it is an import inside a function, or a dynamic one."""
        return False

    def is_named(self, dependency: int, regex: str) -> bool:
        """Whether it is an import whose name, as it is written, has a match."""
        return False

    def excuses(self, dependency: int, rule: Entry) -> bool:
        """Whether an ignore comment excuses it from a rule that it breaks, and so is used."""
        return False

    def are_complete_for(self, rule: Entry) -> bool:
        """Whether they are all that there is, so that the lack of one means something."""
        return True

    def parts_of(self, dependency: int, rule: Entry) -> set[str]:
        """What the dependency adds to the parts of a chain that breaks the rule."""
        return {part_of_kind("via", self.ends(dependency))}

    def step_parts(self, dependency: int) -> set[str]:
        """The same, for a cycle."""
        return {str(self.ends(dependency))}

    def describe(self, steps: Sequence[int]) -> Sequence[str]:
        """Words for each import of a chain or a cycle. A drawn one is plain to see."""
        return ()

    def companions(self, item: int) -> Iterable[int]:
        """The items that are in use whenever this one is, though no dependency says so."""
        return ()

    def name_in(self, item: int, rule: Entry) -> str:
        """What a chain that breaks the rule calls the item: a rule by nodes names a file's node."""
        return self.names[item]

    def order_of(self, item: int) -> int:
        """The number of its node, which settles a tie between two chains."""
        return item

    def lineage(self, item: int) -> Sequence[str]:
        """The names of the folders or containers around it, outermost first, and then its own."""
        raise NotImplementedError

    def ends(self, dependency: int) -> Ends:
        return Ends(self.names[self.sources[dependency]], self.names[self.targets[dependency]])

    def pick(self, *, for_edges: Code, for_imports: Code) -> Code:
        """The code that fits these dependencies."""
        if self.are_imports:
            return for_imports
        return for_edges

    @cached_property
    def leaving(self) -> Mapping[int, Sequence[int]]:
        """The dependencies of each item that has any."""
        return _positions_of(self.sources)

    @cached_property
    def entering(self) -> Mapping[int, Sequence[int]]:
        """The dependencies on each item that has any."""
        return _positions_of(self.targets)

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


def _positions_of(items: Sequence[int]) -> dict[int, list[int]]:
    positions: dict[int, list[int]] = {}
    for position, item in enumerate(items):
        positions.setdefault(item, []).append(position)
    return positions


class DrawnEdges(Dependencies):
    """A diagram's own edges. If it is held to the code, `code` gives what that says of them."""

    are_imports = False

    def __init__(self, diagram: Diagram, code: "Callable[[], Backing] | None" = None) -> None:
        self.diagram = diagram
        self.graph = diagram.graph
        self.names = self.graph.ids
        self.sources = self.graph.sources
        self.targets = self.graph.targets
        self._code = code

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

    def excuses(self, dependency: int, rule: Entry) -> bool:
        """An edge is excused if it stands for imports, none of which breaks the rule."""
        return self._code is not None and self._code().clears_edge(dependency, rule)

    def are_complete_for(self, rule: Entry) -> bool:
        """Where the code is judged, it has the say. A drawing need not show every file."""
        return not (self.diagram.reconciles or rule.names_files)

    def steps_in_doubt(self, steps: Sequence[int], ends: Ends, rule: Entry) -> Sequence[int]:
        """Those steps of a drawn chain for which the code cannot show that it is no real chain."""
        if self._code is not None and rule.names_files:
            return []  # a path through a node is no path through its files
        if self._code is None or self._code().has_chain(ends, rule):
            return steps
        return [step for step in steps if not self._code().backs(step)]

    def lineage(self, item: int) -> Sequence[str]:
        return self.graph.names(reversed(self.graph.lineage(item)))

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
            own_severity=breach.severity,
        )

    def finding_about(self, item: int, breach: Breach, remedy: str) -> Finding:
        return Finding(
            breach.code,
            self.diagram.node_place(item),
            breach.message,
            subject=Subject(ends=None, file=None, node=self.names[item], **breach.about),
            fix=Fix(f"{remedy}, or {breach.way_out}"),
            evidence={"node": self.diagram.node_evidence(item), **breach.evidence},
            reason=breach.reason,
            own_severity=breach.severity,
        )


class Backing:
    """What the code says of the edges of a diagram that is held to it. This one clears them all."""

    def backs(self, edge: int) -> bool:
        """Whether some import makes that dependency."""
        return True

    def clears_edge(self, edge: int, rule: Entry) -> bool:
        """Whether imports back the edge, and none of them breaks the rule."""
        return True

    def has_chain(self, ends: Ends, rule: Entry) -> bool:
        """Whether a chain of imports between the two nodes breaks the rule."""
        return False

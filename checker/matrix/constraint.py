"""The interface of a kind of rule in the matrix. Each module of `checker/constraints` has one."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, Self

from archline.canonical.base.cached import cached_property
from archline.canonical.base.schema import Shape
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.finder import Bits, Finder, bits_of
from archline.checker.matrix.model import Entry, Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.model.findings import Finding
from archline.checker.model.graph import Graph

if TYPE_CHECKING:  # most commits change no matrix
    from archline.canonical.base.errors import JsonPath
    from archline.checker.matrix.changes.redrawing import Redrawing

# The files whose imports a rule needs: those that it starts from, also all that they lead to as far
# as its zones go, the same through any zone, or every file of their languages.
Reach = Literal["starts", "onward", "onward in any zone", "everything"]


class MatrixChange(ABC):
    """What a constraint may know of a change to the matrix, besides its own two versions."""

    config_counts_types: bool  # whether type-only imports count where no rule says

    @abstractmethod
    def was_there(self, item: int) -> bool:
        """Whether the node or the file is older than the change."""

    @abstractmethod
    def can_depend(self, item: int) -> bool:
        """Whether it is a node or a source file, rather than data or a package."""


class DiagramChange(MatrixChange):
    """The same, where both matrices are applied to a diagram's nodes."""

    redrawing: "Redrawing"

    @abstractmethod
    def was_permitted(self, source: int, target: int) -> bool:
        """Whether the old matrix, as a whole, let one node depend directly on the other."""

    @abstractmethod
    def sample_sources(self) -> Sequence[int]:
        """Old nodes that stand for all as sources, by each `PairConstraint`'s `class_of`."""

    @abstractmethod
    def sample_targets(self, source: int, sets: Iterable[Bits]) -> list[int]:
        """Other old nodes: one for each way to be in or out of the sets, and `was_permitted`."""


class Constraint(ABC):
    """One kind of rule, as one matrix states it, applied to a diagram's nodes or the code's files.

    `entries` are those of its section that use one of its `fields`. There may be none. `others` are
    all the constraints of the matrix.
    """

    # The section of the matrix whose entries can state it: "rules", "limits" or "layers".
    section: ClassVar[str] = "rules"
    # The keys that it adds to those entries. They are validated, and go into the JSON Schema.
    fields: ClassVar[Mapping[str, Shape]]
    # What else an entry must satisfy, such as `Needs`.
    conditions: ClassVar[Sequence[Shape]] = ()
    # Whether a rule that states it must have a `source`.
    needs_source: ClassVar[bool] = False
    # The keys that it adds to the matrix itself.
    matrix_fields: ClassVar[Mapping[str, Shape]] = {}
    # Besides the drawn edges, whether it judges the imports between nodes, or those between files.
    judges_imports: ClassVar[bool] = True
    judges_files: ClassVar[bool] = False
    # If not, it only measures files, and their languages and syntax errors are nothing to it.
    needs_imports: ClassVar[bool] = True

    def __init__(self, matrix: Matrix, finder: Finder, others: Sequence["Constraint"] = ()) -> None:
        self.matrix = matrix
        self.finder = finder
        self.others = others
        stated = filter(self.is_stated_by, matrix.sections[self.section])
        self.entries = list(filter(finder.serves, stated))

    @classmethod
    def qualifies(cls, rule: Entry) -> bool:
        """Whether it makes the rule tell one import between two nodes from another."""
        return False

    def is_about(self, dependencies: Dependencies) -> bool:
        if dependencies.are_between_files:
            return self.judges_files
        return self.judges_imports or not dependencies.are_imports

    @property
    def nodes(self) -> NodeFinder:
        """Only for a constraint that does not judge files."""
        assert isinstance(self.finder, NodeFinder)
        return self.finder

    @property
    def graph(self) -> Graph:
        return self.nodes.graph

    @abstractmethod
    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        """A finding for each way in which the dependencies break one of the entries."""

    @abstractmethod
    def weaker_than(self, old: Self, change: MatrixChange) -> Iterator[Entry]:
        """The entries of `old` that this no longer upholds. Each is reported as RULES_LOOSENED.

        `old` is the same constraint in the matrix before a change, applied to the same nodes.
        Compare effects, not ids or patterns: an entry may be renamed, reworded or split.
        """

    def sources_of(self, rule: Entry) -> Sequence[int]:
        """The items that a rule's `source` matches, with any values of its captures."""
        return sorted(self.finder.all_matches(rule.sources))

    def names_of_rules_about(self, source: int) -> list[str]:
        """Those of all the matrix's rules whose `source` matches the item."""
        return [rule.name for rule in self._rules_about.get(source, ())]

    @cached_property
    def _rules_about(self) -> dict[int, list[Entry]]:
        return self._by_source(filter(self.finder.serves, self.matrix.rules))

    def _by_source(self, rules: Iterable[Entry]) -> dict[int, list[Entry]]:
        by_source: dict[int, list[Entry]] = {}
        for rule in rules:
            for item in self.finder.all_matches(rule.sources):
                by_source.setdefault(item, []).append(rule)
        return by_source

    def rules_about_files(self) -> Sequence[Entry]:
        """Those of its entries that need the graph of files."""
        if self.judges_files:
            return self.entries
        return ()

    def judged_by(self, rule: Entry) -> Iterable[int]:
        """The files that the rule is about. Those of its zones are read and accounted for."""
        return self.sources_of(rule)

    def reading_for(self, rule: Entry) -> tuple[Iterable[int], Reach]:
        """Any files to read besides, whatever their zones, and how far to read on."""
        return (), "starts"

    def unused(self, dependencies: Dependencies) -> Iterator[tuple[Entry, "JsonPath"]]:
        """The keys to each item of a rule that should match some dependency, and matches none."""
        return iter(())

    def sources_by_rules(self, nodes: Iterable[int]) -> dict[tuple[Entry, ...], list[int]]:
        """The nodes, grouped by which of the `entries` have them as a source."""
        groups: dict[tuple[Entry, ...], list[int]] = {}
        for node in nodes:
            groups.setdefault(tuple(self._entries_by_source.get(node, ())), []).append(node)
        return groups

    @cached_property
    def _entries_by_source(self) -> dict[int, list[Entry]]:
        return self._by_source(self.entries)

    def is_stated_by(self, entry: Entry) -> bool:
        return not entry.stated_keys.isdisjoint(self.fields)


class PairConstraint(Constraint):
    """A constraint that can judge a dependency from its two nodes alone.

    archline never asks for an import that it forbids to be drawn, and `sync` never draws one.
    """

    @abstractmethod
    def forbids(self, source: int, target: int) -> bool: ...

    @abstractmethod
    def breach(self, dependencies: Dependencies, source: int, target: int) -> Breach:
        """Why it forbids that pair."""

    @abstractmethod
    def class_of(self, node: int) -> Hashable:
        """A value that is equal for sources to which it forbids the same nodes.

        To compare two matrices, `forbidden_to` is asked about two sources of each class.
        """

    def forbidden_to(self, source: int) -> Bits:
        """The nodes that it forbids to the source. A subclass may know a quicker way."""
        key = self.class_of(source)
        if key not in self._forbidden_by_class:
            targets = range(len(self.graph.ids))
            forbidden = self.forbidden([source] * len(targets), targets)
            self._forbidden_by_class[key] = bits_of(forbidden)
        return self._forbidden_by_class[key]

    @cached_property
    def _forbidden_by_class(self) -> dict[Hashable, Bits]:
        return {}

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        for dependency in self.forbidden(dependencies.sources, dependencies.targets):
            source = dependencies.sources[dependency]
            target = dependencies.targets[dependency]
            breach = self.breach(dependencies, source, target)
            yield from dependencies.findings([dependency], breach)

    def weaker_than(self, old: Self, change: MatrixChange) -> Iterator[Entry]:
        """None, unless a subclass has more to lose than the pairs that it forbids.

        `MatrixComparison` compares those for all such constraints together, since a team may well
        replace a `deny` by layers that forbid the same.
        """
        return iter(())

    def forbidden(self, sources: Sequence[int], targets: Sequence[int]) -> list[int]:
        """The positions of the pairs that it forbids. A subclass may know a quicker way."""
        if not self.entries:
            return []
        verdicts = map(self.forbids, sources, targets)
        return [position for position, is_forbidden in enumerate(verdicts) if is_forbidden]

    def lacks_permission(self, source: int, target: int) -> bool:
        """Whether it forbids the pair only because no list of what is allowed has it."""
        return False


class EdgeLimit(Constraint):
    """A constraint whose one field is the most that the drawn edges of some kind may come to."""

    section = "limits"
    judges_imports = False

    def most(self, limit: Entry) -> int:
        [key] = self.fields
        most: int = limit.values[key]
        return most

    def weaker_than(self, old: Self, change: MatrixChange) -> Iterator[Entry]:
        """The old limits that no limit for the same kind of edge is now as tight as."""
        assert isinstance(change, DiagramChange)
        for old_limit in old.entries:
            kind = old_limit.edge_kind
            most = self.most(old_limit)
            if self._holds(kind, most):
                continue
            if not self._holds(change.redrawing.kind_now(kind), most):
                yield old_limit

    def _holds(self, kind: str | None, most: int) -> bool:
        return any(each.edge_kind == kind and self.most(each) <= most for each in self.entries)

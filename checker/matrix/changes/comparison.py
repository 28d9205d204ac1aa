"""Two versions of a matrix, compared by their effect on one diagram's nodes."""

from collections.abc import Hashable, Iterable, Sequence

from archline.canonical.base.cached import cached_property
from archline.checker.matrix.applied import AppliedMatrix
from archline.checker.matrix.changes.redrawing import FilesOfNodes, FormerNodeFinder, Redrawing
from archline.checker.matrix.constraint import Constraint, DiagramChange
from archline.checker.matrix.finder import Bits, bits_of, lowest_in
from archline.checker.matrix.model import SECTIONS, Entry, Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.model.graph import Pair


class MatrixComparison(DiagramChange):
    """Both matrices are applied to the diagram as it is now. `kinds` are all the constraints."""

    def __init__(
        self,
        old: Matrix,
        new: Matrix,
        redrawing: Redrawing,
        kinds: Iterable[type[Constraint]],
        *,
        config_counts_types: bool,
        files: FilesOfNodes,
    ) -> None:
        self._files = files
        self.redrawing = redrawing
        self.config_counts_types = config_counts_types
        self._old_matrix = old
        self._new_matrix = new
        self._kinds = list(kinds)
        self._old, self._new = self._applied(with_members=redrawing.after.reconciles)

    def newly_permitted_pair(self) -> Pair | None:
        """A pair of nodes that only the old matrix forbids: a drawn one, if there is one."""
        graph = self.redrawing.after.graph
        for edge in sorted(self._old.forbidden(graph.sources, graph.targets)):
            pair = (graph.sources[edge], graph.targets[edge])
            # Under a default of deny, a new node cannot be drawn without a rule that allows it.
            has_new_node = not self.redrawing.old_nodes.issuperset(pair)
            if has_new_node and self._old.lacks_permission(*pair):
                continue
            if self._new.permits(*pair):
                return pair
        for source in self.sample_sources():
            freed = self._old.forbidden_to(source) & ~self._new.forbidden_to(source)
            freed &= self._other_old_nodes(source)
            if freed:
                return source, lowest_in(freed)
        return None

    def weakened_entries(self) -> list[Entry]:
        """The entries by which some constraint is weaker, in their order and each name once."""
        old_drawn, new_drawn = self._applied(with_members=False)
        weakened: set[Entry] = set()
        for kind in self._kinds:
            old = old_drawn.constraint(kind)
            new = new_drawn.constraint(kind)
            if kind.judges_imports or kind.judges_files:
                old = self._old.constraint(kind)
                new = self._new.constraint(kind)
            weakened.update(new.weaker_than(old, self))

        by_name: dict[str, Entry] = {}
        for matrix in (self._old_matrix, self._new_matrix):
            for section in SECTIONS:
                for entry in filter(weakened.__contains__, matrix.sections[section]):
                    by_name.setdefault(str(entry), entry)
        return list(by_name.values())

    def was_there(self, item: int) -> bool:
        return item in self.redrawing.old_nodes

    def can_depend(self, item: int) -> bool:
        return True

    def was_permitted(self, source: int, target: int) -> bool:
        return self._old.permits(source, target)

    def sample_sources(self) -> Sequence[int]:
        return self._samples

    def sample_targets(self, source: int, sets: Iterable[Bits]) -> list[int]:
        groups = [self._other_old_nodes(source)]
        for dividing in {self._old.forbidden_to(source), *sets}:
            halves = []
            for group in groups:
                halves += [group & dividing, group & ~dividing]
            groups = list(filter(None, halves))
        return list(map(lowest_in, groups))

    def _other_old_nodes(self, node: int) -> Bits:
        return self._old_nodes & ~(1 << node)

    @cached_property
    def _old_nodes(self) -> Bits:
        return bits_of(self.redrawing.old_nodes)

    @cached_property
    def _samples(self) -> list[int]:
        """Two old nodes of each class, as each may be the only target that the other has lost."""
        classes: dict[Hashable, list[int]] = {}
        for node in sorted(self.redrawing.old_nodes):
            key = (self._old.class_of(node), self._new.class_of(node))
            classes.setdefault(key, []).append(node)
        samples = []
        for alike in classes.values():
            samples += alike[:2]
        return samples

    def _applied(self, *, with_members: bool) -> tuple[AppliedMatrix, AppliedMatrix]:
        former = FormerNodeFinder(self.redrawing, with_members=with_members, files=self._files)
        present = NodeFinder(
            self.redrawing.after.graph, with_members=with_members, files=self._files.after
        )
        return (
            AppliedMatrix(self._old_matrix, former, self._kinds),
            AppliedMatrix(self._new_matrix, present, self._kinds),
        )

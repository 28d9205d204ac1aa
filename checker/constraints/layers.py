"""`layers`: no dependency may lead from a lower layer to a higher one."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import compress, count, repeat
from operator import gt

from archline.canonical.base.cached import cached_property
from archline.checker.matrix.constraint import Constraint, PairConstraint
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import Patterns
from archline.checker.model.codes import Code
from archline.checker.model.examples import edge_example, import_example
from archline.checker.model.findings import Finding
from archline.checker.model.fixes import Fix
from archline.checker.model.graph import look_up

_LAYERS = '{"layers":[{"name":"top","members":["web"]},{"name":"core","members":["stock"]}]}'
_MATRIX_FILE = f"# shop.matrix.json\n{_LAYERS}\n"

UPWARD_EDGE = Code(
    "UML024_LAYER_VIOLATION",
    "error",
    category="layers",
    meaning="An edge leads from a lower layer of the matrix to a higher one.",
    why="A lower layer that knows a higher one can no longer be used or changed without it.",
    fix="Remove or invert the dependency, or move a node to another layer.",
    bad=edge_example("stock", "web", _LAYERS),
    good=edge_example("web", "stock", _LAYERS),
)
UPWARD_IMPORT = Code(
    "SRC_LAYER_VIOLATION",
    "error",
    category="layers",
    lies_in="code",
    meaning="An import, or under `transitive` a chain of them, leads from a lower layer to a "
    "higher one or between independent parts of one, or crosses a boundary in "
    "`architectureRules`.",
    why="A lower layer that imports a higher one can no longer be used or tested without it.",
    fix="Move the shared code down, or have the higher layer pass it in.",
    bad=import_example(stock="import web\n", more_files=_MATRIX_FILE),
    good=import_example(more_files=_MATRIX_FILE),
)


class Layers(PairConstraint):
    section = "layers"
    fields = {"members": Patterns("The nodes or files in this layer.", forbids=True)}

    def is_stated_by(self, entry: Entry) -> bool:
        """`stacks` judges layers that do more than name nodes."""
        return entry.is_plain

    def forbids(self, source: int, target: int) -> bool:
        if source not in self._depths or target not in self._depths:
            return False
        return self._depths[source] > self._depths[target]

    def breach(self, dependencies: Dependencies, source: int, target: int) -> Breach:
        lower = self.entries[self._depths[source]]
        higher = self.entries[self._depths[target]]
        return breach_between(dependencies, self.graph.ends_of(source, target), lower, higher)

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        if dependencies.are_imports:
            yield from super().check(dependencies)
            return
        # A drawn edge can also be reversed, and its evidence is a list of `violations`.
        for edge in self.forbidden(dependencies.sources, dependencies.targets):
            source = dependencies.sources[edge]
            breach = self.breach(dependencies, source, dependencies.targets[edge])
            [finding] = dependencies.findings([edge], breach)
            yield finding._replace(
                fix=Fix(f"remove or reverse the edge, or {breach.way_out}"),
                evidence={"violations": [{**dependencies.evidence(edge), **breach.evidence}]},
            )

    def forbidden(self, sources: Sequence[int], targets: Sequence[int]) -> list[int]:
        """This compares whole columns at once, which the row "check, 200 rules" needs."""
        if not self._depths:
            return []
        source_depths = look_up(self._depths_as_source, sources)
        target_depths = look_up(self._depths_as_target, targets)
        return list(compress(count(), map(gt, source_depths, target_depths)))

    def class_of(self, node: int) -> Hashable:
        return self._depths.get(node)

    @cached_property
    def _depths(self) -> dict[int, int]:
        """The position of each node's layer, from 0 at the top. Its first layer wins."""
        depths: dict[int, int] = {}
        for depth in reversed(range(len(self.entries))):
            for selector in self.entries[depth].selectors("members"):
                depths.update(dict.fromkeys(self.nodes.select(selector), depth))
        return depths

    @cached_property
    def _depths_as_source(self) -> list[int]:
        """Of every node. One in no layer counts as above all."""
        return list(map(self._depths.get, range(len(self.graph.ids)), repeat(-1)))

    @cached_property
    def _depths_as_target(self) -> list[int]:
        """Of every node. One in no layer counts as below all."""
        return list(map(self._depths.get, range(len(self.graph.ids)), repeat(len(self.entries))))


def breach_between(
    dependencies: Dependencies, ends: tuple[str, str], lower: Entry, higher: Entry
) -> Breach:
    source, target = ends
    layers = {"fromLayer": lower.name, "toLayer": higher.name}
    return Breach(
        dependencies.pick(for_edges=UPWARD_EDGE, for_imports=UPWARD_IMPORT),
        f"{source} ({lower}) may not depend on {target} (higher {higher})",
        way_out=f"change the layers at {lower.place()}",
        about=layers,
        evidence=layers,
        names=[lower.name],
    )


CONSTRAINT: type[Constraint] = Layers

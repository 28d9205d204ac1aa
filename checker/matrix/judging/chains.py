"""The chains of two or more dependencies that lead from some items to others."""

from collections import deque
from collections.abc import Container, Iterable, Sequence, Set

from archline.canonical.base.cached import cached_property
from archline.checker.matrix.dependencies import Dependencies


def steps_towards(
    dependencies: Dependencies, starts: Iterable[int], ends: Set[int], stops: Set[int]
) -> list[int]:
    """Every step that may lie on a chain which passes through none of `stops`, and some more.

    Most rules have no chain. That is found out on whole sets, for the row "check, 8,000 files".
    """
    successors_of = dependencies.successors.__getitem__
    starts = set(starts)
    between: set[int] = set()
    frontier = set().union(*map(successors_of, starts)).difference(stops)
    has_chain = False
    while frontier:
        between |= frontier
        reached: set[int] = set().union(*map(successors_of, frontier))
        has_chain = has_chain or not ends.isdisjoint(reached)
        frontier = {item for item in reached - between if item not in stops}
    if not has_chain:
        return []
    steps = []
    for source in sorted(starts | between):
        for step in filter(dependencies.is_step, dependencies.leaving.get(source, ())):
            target = dependencies.targets[step]
            if target in between or (target in ends and source in between):
                steps.append(step)
    return steps


class Chains:
    """`steps` are those of the `candidates` that lie on a chain from a start to an end.

    An item that is both a start and an end is taken as a start when it is left, and as an end when
    it is entered. No chain passes through one of `stops`.
    """

    def __init__(
        self,
        dependencies: Dependencies,
        candidates: Iterable[int],
        starts: Container[int],
        ends: Container[int],
        stops: Container[int],
    ) -> None:
        self._dependencies = dependencies
        self._sources = dependencies.sources
        self._targets = dependencies.targets
        self._starts = starts
        self._ends = ends
        self._stops = stops
        self.first_steps: list[int] = []
        self.last_steps: list[int] = []
        middle = []
        for step in candidates:
            source = self._sources[step]
            target = self._targets[step]
            if source in starts and target not in stops:
                self.first_steps.append(step)
            elif source not in stops and target in ends:
                self.last_steps.append(step)
            elif source not in stops and target not in stops and source != target:
                middle.append(step)
        # For each item on the way, the step by which it is best reached, and best left.
        self._came_by = _nearest(self.first_steps, middle, self._sources, self._targets)
        self._leaves_by = _nearest(self.last_steps, middle, self._targets, self._sources)
        self.first_steps = [s for s in self.first_steps if self._targets[s] in self._leaves_by]
        self.last_steps = [s for s in self.last_steps if self._sources[s] in self._came_by]
        self._middle = []
        for step in middle:
            if self._sources[step] in self._came_by and self._targets[step] in self._leaves_by:
                self._middle.append(step)
        self.steps = [*self.first_steps, *self._middle, *self.last_steps]

    def narrowed(
        self,
        *,
        steps: Iterable[int] | None = None,
        starts: Container[int] | None = None,
        ends: Container[int] | None = None,
    ) -> "Chains":
        """Those that use only these steps, starts or ends."""
        return Chains(
            self._dependencies,
            self.steps if steps is None else steps,
            self._starts if starts is None else starts,
            self._ends if ends is None else ends,
            self._stops,
        )

    def through(self, step: int) -> list[int]:
        """A shortest chain that has one of `steps`."""
        chain = deque([step])
        while self._sources[chain[0]] not in self._stops:
            chain.appendleft(self._came_by[self._sources[chain[0]]])
        while self._targets[chain[-1]] not in self._stops:
            chain.append(self._leaves_by[self._targets[chain[-1]]])
        return list(chain)

    def shortest(self, last_steps: Iterable[int]) -> list[int]:
        """The shortest chain that ends with one of those steps."""
        return self.through(min(last_steps, key=self._nearness))

    def nearest_last_steps(self) -> list[int]:
        """The last steps, from that of the shortest chain on."""
        return sorted(self.last_steps, key=self._nearness)

    def last_among(self, steps: Iterable[int]) -> list[int]:
        return [step for step in steps if self._targets[step] in self._stops]

    def starting_with(self, first_steps: Sequence[int]) -> "Chains":
        return self.narrowed(steps=[*first_steps, *self._middle, *self.last_steps])

    @cached_property
    def by_last_importer(self) -> dict[int, list[int]]:
        """The steps, by the item that makes the last step of the shortest chain through each."""
        last_of: dict[int, int] = {}
        for item, step in self._leaves_by.items():  # the nearest to an end come first
            last_of[item] = last_of.get(self._targets[step], item)
        groups: dict[int, list[int]] = {}
        for step in self.steps:
            last = last_of.get(self._targets[step], self._sources[step])
            groups.setdefault(last, []).append(step)
        return groups

    def _nearness(self, last_step: int) -> int:
        return self._order_reached[self._sources[last_step]]

    @cached_property
    def _order_reached(self) -> dict[int, int]:
        return {item: position for position, item in enumerate(self._came_by)}


def _nearest(
    seeds: Sequence[int], middle: Sequence[int], near_ends: Sequence[int], far_ends: Sequence[int]
) -> dict[int, int]:
    """Each item that the `seeds` lead on to, nearest first, with the step that first reaches it."""
    onward: dict[int, list[int]] = {}
    for step in middle:
        onward.setdefault(near_ends[step], []).append(step)
    reached: dict[int, int] = {}
    queue = deque(seeds)
    while queue:
        step = queue.popleft()
        if far_ends[step] not in reached:
            reached[far_ends[step]] = step
            queue += onward.get(far_ends[step], ())
    return reached

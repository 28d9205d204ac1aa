"""Tangles, which are sets of nodes that all depend on one another, and their shortest cycles.

Nothing here is recursive, since a chain may be far longer than Python's stack.
"""

from collections.abc import Iterator, Mapping, Sequence

from archline.checker.model.routes import Successors, shortest_path

_LARGEST_EXACT_SEARCH = 1000
_LONGEST_DESCRIBED = 12


class Tangle:
    """`members` are in ascending order. `cycle` starts and ends at its lowest node."""

    def __init__(self, members: list[int], cycle: list[int], is_shortest: bool) -> None:
        self.members = members
        self.cycle = cycle
        self.is_shortest = is_shortest  # in a very large tangle, the cycle may only be a short one

    def edges(self, successors: Successors) -> list[tuple[int, int]]:
        """The source and target of each edge between two members."""
        inside = set(self.members)
        edges = []
        for source in self.members:
            for target in successors[source]:
                if target in inside:
                    edges.append((source, target))
        return edges


def find_tangles(successors: Successors) -> list[Tangle]:
    """The tangles, in the order of their lowest members. A node with an edge to itself is one."""
    return [_tangle(members, successors) for members in members_of_tangles(successors)]


def members_of_tangles(successors: Successors) -> list[list[int]]:
    """The same, without the search for their shortest cycles."""
    cyclic = []
    for component in _components(successors, _not_sortable(successors)):
        first = component[0]
        if len(component) > 1 or first in successors[first]:
            cyclic.append(sorted(component))
    return sorted(cyclic)


def count_edges_on_cycles(successors: Successors) -> int:
    count = 0
    for component in _components(successors, _not_sortable(successors)):
        inside = set(component)
        for source in component:
            count += len(inside.intersection(successors[source]))
    return count


def marks_reached(successors: Successors, marks: Sequence[int]) -> list[int]:
    """For each node, the bits of the `marks` of all that it leads to in one step or more."""
    reached = [0] * len(successors)
    for component in _components(successors, list(range(len(successors)))):
        bits = 0
        for source in component:  # all else that it leads to is finished
            for target in successors[source]:
                bits |= marks[target] | reached[target]
        for source in component:
            reached[source] = bits
    return reached


def lowest_members(tangles: list[Tangle]) -> dict[int, int]:
    """For each node that is in a tangle, that tangle's lowest member."""
    lowest: dict[int, int] = {}
    for tangle in tangles:
        lowest.update(dict.fromkeys(tangle.members, tangle.members[0]))
    return lowest


def cycle_through(
    edge: tuple[int, int], successors: Successors | Mapping[int, Sequence[int]]
) -> list[int]:
    """A shortest cycle that starts with that edge of a tangle."""
    source, target = edge
    if source == target:
        return [source, source]
    return [source, *shortest_path(target, successors.__getitem__, lambda node: node == source)]


def describe_cycle(names: list[str], tangle_size: int, noun: str = "nodes") -> str:
    """`cycle: a -> b -> a`, and the tangle's size if that does not show all of it."""
    is_long = len(names) > _LONGEST_DESCRIBED
    shown = names
    if is_long:
        shown = [*names[: _LONGEST_DESCRIBED - 2], "...", names[0]]
    words = f"cycle: {' -> '.join(shown)}"
    nodes_in_cycle = len(names) - 1
    if is_long or tangle_size > nodes_in_cycle:
        return f"{words}, in a tangle of {tangle_size:,} {noun}"
    return words


def _not_sortable(successors: Successors) -> list[int]:
    """The nodes that a topological sort leaves over.

    Most graphs have no cycle, and this is far cheaper than looking for components everywhere.
    """
    incoming = [0] * len(successors)
    for targets in successors:
        for target in targets:
            incoming[target] += 1
    ready = [node for node, count in enumerate(incoming) if count == 0]
    for node in ready:  # which grows on the way
        for target in successors[node]:
            incoming[target] -= 1
            if not incoming[target]:
                ready.append(target)
    return [node for node, count in enumerate(incoming) if count > 0]


def _components(successors: Successors, roots: list[int]) -> Iterator[list[int]]:
    """The strongly connected components that the roots reach, by Tarjan's algorithm.

    A node's height is its position on the stack, from 1. `lowest` has the least height that each
    node is known to reach: 0 before it is visited, and `finished` once its component is out.
    """
    finished = len(successors) + 1
    lowest = [0] * len(successors)
    stack: list[int] = []
    for root in roots:
        if lowest[root]:
            continue
        stack.append(root)
        lowest[root] = 1
        visits = [(root, 1, iter(successors[root]))]
        while visits:
            node, height, targets_left = visits[-1]
            for target in targets_left:
                if not lowest[target]:
                    stack.append(target)
                    lowest[target] = len(stack)
                    visits.append((target, len(stack), iter(successors[target])))
                    break
                if lowest[target] < lowest[node]:
                    lowest[node] = lowest[target]
            else:  # every target has been visited
                visits.pop()
                if lowest[node] < height:
                    visitor, _, _ = visits[-1]
                    lowest[visitor] = min(lowest[visitor], lowest[node])
                    continue
                component = stack[height - 1 :]
                del stack[height - 1 :]
                for member in component:
                    lowest[member] = finished
                yield component


def _tangle(members: list[int], successors: Successors) -> Tangle:
    inside = set(members)
    onward = {node: inside.intersection(successors[node]) for node in members}
    start = _start_of_cycle_of_one_or_two(members, onward)
    is_exact = True
    if start is None and len(members) <= _LARGEST_EXACT_SEARCH:
        start = _start_of_shortest_cycle(members, onward)
    if start is None:
        start = members[0]
        is_exact = False
    cycle = shortest_path(start, lambda node: sorted(onward[node]), lambda node: node == start)
    # There is no cycle of one or two edges here, so one of three is the shortest anyway.
    edge_count = len(cycle) - 1
    return Tangle(members, cycle, is_shortest=is_exact or edge_count == 3)


def _start_of_cycle_of_one_or_two(members: list[int], onward: dict[int, set[int]]) -> int | None:
    """The lowest node on such a cycle. These are found in linear time, at any size."""
    for node in members:
        if node in onward[node]:
            return node
    for node in members:
        if any(node in onward[target] for target in onward[node]):
            return node
    return None


def _start_of_shortest_cycle(members: list[int], onward: dict[int, set[int]]) -> int:
    """The lowest node of a shortest cycle.

    It searches from each member through the later ones. A set of members is a number, with one
    bit for each, so that a step of the search takes a whole set at once.
    """
    bit_of = {node: 1 << position for position, node in enumerate(members)}
    targets = [sum(map(bit_of.__getitem__, onward[node])) for node in members]
    best_start = 0
    best_length = len(members)
    reached_from_later = 0
    for start in reversed(range(len(members))):
        reached_from_later |= targets[start]
        if not reached_from_later & (1 << start):
            continue
        length = _length_of_cycle(start, targets, most=best_length)
        if length is not None:
            best_start = start
            best_length = length
    return members[best_start]


def _length_of_cycle(start: int, targets: list[int], most: int) -> int | None:
    """How many edges lead from `start` back to it through later members, if `most` are enough."""
    start_bit = 1 << start
    frontier = start_bit
    seen = start_bit - 1  # every earlier member
    length = 0
    while frontier and length < most:
        seen |= frontier
        length += 1
        reached = 0
        while frontier:
            member = frontier.bit_length() - 1
            reached |= targets[member]
            frontier ^= 1 << member
        if reached & start_bit:
            return length
        frontier = reached & ~seen
    return None

"""Strongly connected components and their shortest cycles, without recursion."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

Successors = Sequence[Sequence[int]]

_LARGEST_EXACT_SEARCH = 1000


class Tangle(NamedTuple):
    members: list[int]  # in ascending order
    cycle: list[int]  # from its lowest node, which is repeated at the end
    shortest: bool


def find_tangles(successors: Successors) -> list[Tangle]:
    """Each set of nodes that all depend on one another."""
    components = _components(successors, _not_sortable(successors))
    cyclic = (sorted(c) for c in components if len(c) > 1 or c[0] in successors[c[0]])
    return [_tangle(members, successors) for members in sorted(cyclic)]


def shortest_path(
    start: int, onward: Callable[[int], Iterable[int]], is_goal: Callable[[int], bool]
) -> list[int]:
    """A shortest path of at least one step from `start` to a goal, or an empty list."""
    came_from, queue = {start: start}, deque([start])
    while queue:
        node = queue.popleft()
        for successor in onward(node):
            if is_goal(successor):
                return [*_traced(came_from, node), successor]
            if successor not in came_from:
                came_from[successor] = node
                queue.append(successor)
    return []


def chains_between(starts: set[int], ends: set[int], successors: Successors) -> Iterator[list[int]]:
    """A shortest path from each start to each end that it reaches past no other start or end."""
    predecessors: dict[int, list[int]] = {}
    for node, targets in enumerate(successors):
        for target in targets:
            predecessors.setdefault(target, []).append(node)
    # Searching only among the nodes that lead to an end keeps a graph with no chain linear.
    leading, pending = set(ends), list(ends)
    while pending:
        new = set(predecessors.get(pending.pop(), ())) - leading
        leading |= new
        pending += new - starts
    for start in sorted(starts & leading):
        came_from, reached = {start: start}, [start]
        for node in reached:
            for target in (t for t in successors[node] if t in leading and t not in came_from):
                came_from[target] = node
                if target in ends:
                    yield _traced(came_from, target)
                elif target not in starts:
                    reached.append(target)


def _traced(came_from: dict[int, int], node: int) -> list[int]:
    path = [node]
    while came_from[path[-1]] != path[-1]:
        path.append(came_from[path[-1]])
    return path[::-1]


def _not_sortable(successors: Successors) -> list[int]:
    """What a topological sort leaves over. Most graphs have no cycle, and this is far cheaper."""
    waiting = [0] * len(successors)
    for targets in successors:
        for target in targets:
            waiting[target] += 1
    ready = [node for node, count in enumerate(waiting) if not count]
    for node in ready:
        for target in successors[node]:
            waiting[target] -= 1
            if not waiting[target]:
                ready.append(target)
    return [node for node, count in enumerate(waiting) if count]


def _components(successors: Successors, roots: list[int]) -> Iterator[list[int]]:
    """Tarjan's algorithm. A node's rank is its height on the stack, until its component is out."""
    done = len(successors) + 1
    low, stack = [0] * len(successors), list[int]()
    for root in roots:
        if low[root]:
            continue
        stack.append(root)
        low[root] = 1
        calls = [(root, 1, iter(successors[root]))]
        while calls:
            node, rank, remaining = calls[-1]
            for target in remaining:
                if not low[target]:
                    stack.append(target)
                    low[target] = len(stack)
                    calls.append((target, len(stack), iter(successors[target])))
                    break
                if low[target] < low[node]:
                    low[node] = low[target]
            else:
                calls.pop()
                if low[node] < rank:
                    low[calls[-1][0]] = min(low[calls[-1][0]], low[node])
                    continue
                yield stack[rank - 1 :]
                for member in stack[rank - 1 :]:
                    low[member] = done
                del stack[rank - 1 :]


def _tangle(members: list[int], successors: Successors) -> Tangle:
    inside = set(members)
    onward = {node: inside.intersection(successors[node]) for node in members}
    # The shortest cycles of all are found in linear time, at any size.
    start = next((node for node in members if node in onward[node]), None)
    if start is None:
        start = next((n for n in members if any(n in onward[m] for m in onward[n])), None)
    exact = start is not None or len(members) <= _LARGEST_EXACT_SEARCH
    if start is None:
        start = _start_of_shortest_cycle(members, onward) if exact else members[0]
    cycle = shortest_path(start, lambda node: sorted(onward[node]), start.__eq__)
    return Tangle(members, cycle, exact or len(cycle) == 4)


def _start_of_shortest_cycle(members: list[int], onward: dict[int, set[int]]) -> int:
    """Search breadth first from each node through the later ones, with sets of nodes as bits."""
    position = {node: at for at, node in enumerate(members)}
    reach = [sum(1 << position[target] for target in onward[node]) for node in members]
    best_start, best_length, entered = 0, len(members), 0
    for start in reversed(range(len(members))):
        entered |= reach[start]
        if not entered >> start & 1:
            continue  # no later node leads back here
        frontier, seen, length = 1 << start, (1 << start) - 1, 0
        while frontier and length < best_length:
            seen, following, length = seen | frontier, 0, length + 1
            while frontier:
                highest = frontier.bit_length() - 1
                following |= reach[highest]
                frontier ^= 1 << highest
            if following >> start & 1:
                best_start, best_length = start, length
                break
            frontier = following & ~seen
    return members[best_start]

"""Shortest paths between numbered nodes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

Successors = Sequence[Sequence[int]]  # what each node depends on


def shortest_path(
    start: int, onward: Callable[[int], Iterable[int]], is_goal: Callable[[int], bool]
) -> list[int]:
    """A shortest path of at least one step from `start` to a goal, or an empty list."""
    came_from = {start: start}
    queue = deque([start])
    while queue:
        node = queue.popleft()
        for successor in onward(node):
            if is_goal(successor):
                return [*_path_to(node, came_from), successor]
            if successor not in came_from:
                came_from[successor] = node
                queue.append(successor)
    return []


def chains_between(starts: set[int], ends: set[int], successors: Successors) -> Iterator[list[int]]:
    """A shortest path from each start to each end that it reaches past no other start or end."""
    # Searching only among the nodes that lead to an end keeps a graph with no chain linear.
    useful = _leading_to(ends, starts, successors)
    for start in sorted(starts & useful):
        came_from = {start: start}
        queue = deque([start])
        while queue:
            node = queue.popleft()
            for target in successors[node]:
                if target in came_from or target not in useful:
                    continue
                came_from[target] = node
                if target in ends:
                    yield _path_to(target, came_from)
                elif target not in starts:
                    queue.append(target)


def steps_between(
    starts: set[int], ends: set[int], successors: Successors
) -> Iterator[tuple[int, list[tuple[int, int]]]]:
    """Each start, with the steps of all the paths that `chains_between` has to choose from."""
    useful = _leading_to(ends, starts, successors)
    for start in sorted(starts & useful):
        steps = []
        nodes = [start]
        seen = {start}
        for node in nodes:  # which grows on the way
            for target in successors[node]:
                if target in ends:
                    if node != start:  # one step is no chain
                        steps.append((node, target))
                elif target in useful and target not in starts:
                    steps.append((node, target))
                    if target not in seen:
                        seen.add(target)
                        nodes.append(target)
        yield start, steps


def _leading_to(ends: set[int], starts: set[int], successors: Successors) -> set[int]:
    """The ends, and each node that reaches one without going through a start."""
    predecessors: dict[int, list[int]] = {}
    for node, targets in enumerate(successors):
        for target in targets:
            predecessors.setdefault(target, []).append(node)
    found = set(ends)
    pending = list(ends)
    while pending:
        new = set(predecessors.get(pending.pop(), ())) - found
        found |= new
        pending += new - starts
    return found


def _path_to(node: int, came_from: dict[int, int]) -> list[int]:
    """The path from the start of a search, which came from itself, to `node`."""
    path = [node]
    while came_from[node] != node:
        node = came_from[node]
        path.append(node)
    path.reverse()
    return path

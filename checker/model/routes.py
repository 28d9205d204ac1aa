"""Shortest paths between numbered nodes."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence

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


def _path_to(node: int, came_from: dict[int, int]) -> list[int]:
    """The path from the start of a search, which came from itself, to `node`."""
    path = [node]
    while came_from[node] != node:
        node = came_from[node]
        path.append(node)
    path.reverse()
    return path

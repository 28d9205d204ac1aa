"""Which nodes of a graph a matrix's pattern matches."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from archline.checker.files.globs import id_matcher, is_glob, literal_prefix
from archline.checker.files.paths import starting_with
from archline.checker.model.graph import Graph


class NodeFinder:
    """With `with_members`, a pattern that matches a container matches all that is in it too."""

    def __init__(self, graph: Graph, *, with_members: bool = False) -> None:
        self.graph = graph
        self._with_members = with_members
        self._found: dict[str, Sequence[int]] = {}

    def find(self, pattern: str) -> Sequence[int]:
        """The nodes that the pattern matches. Each pattern is matched only once."""
        if pattern not in self._found:
            self._found[pattern] = self._match(pattern)
        return self._found[pattern]

    def find_any(self, patterns: Iterable[str]) -> set[int]:
        """The nodes that one or more of the patterns match."""
        return set().union(*map(self.find, patterns))

    def _match(self, pattern: str) -> Sequence[int]:
        nodes = self._by_id(pattern)
        if self.graph.containers:
            nodes = sorted({*nodes, *self._by_container(pattern)})
        if self._with_members:
            nodes = self._add_members(nodes)
        return nodes

    def _add_members(self, nodes: list[int]) -> list[int]:
        members: set[int] = set()
        # Outermost first, so that no member is listed again for each container around it.
        for node in sorted(nodes, key=self.graph.nesting_order):
            if node not in members:
                members.update(self.graph.members(node))
        return sorted(members.union(nodes))

    def _by_id(self, pattern: str) -> list[int]:
        index = self.graph.index
        if not is_glob(pattern):
            if pattern in index:
                return [index[pattern]]
            return []
        prefix = literal_prefix(pattern)
        span = starting_with(self._sorted_ids, prefix)
        ids: Iterable[str] = self._sorted_ids[span.start : span.stop]
        if span and pattern != prefix + "*":
            ids = filter(id_matcher(pattern), ids)
        return list(map(index.__getitem__, ids))

    def _by_container(self, pattern: str) -> list[int]:
        """The nodes that the pattern matches by way of their containers' ids.

        `back.*` also means the members of the container `back` that match `*`. Containers may be
        nested, and their ids may have dots, so the pattern is tried at each dot.
        """
        found: list[int] = []
        # A container that was reached, and where the rest of the pattern starts.
        pending: list[tuple[int | None, int]] = [(None, 0)]
        seen = set(pending)
        while pending:
            outer, start = pending.pop()
            for container, rest in self._containers_at(pattern, start):
                is_inside = outer is None or self.graph.contains(outer, container)
                if is_inside and (container, rest) not in seen:
                    found += self._members_matching(container, pattern[rest:])
                    seen.add((container, rest))
                    pending.append((container, rest))
        return found

    def _containers_at(self, pattern: str, start: int) -> list[tuple[int, int]]:
        """Each container whose id and a dot stand at `start`, with the offset after that dot."""
        containers = []
        text = pattern[start : start + self._longest_container_id + 1]
        for offset, character in enumerate(text):
            if character != ".":
                continue
            node = self.graph.index.get(text[:offset])
            if node is not None and node in self.graph.containers:
                containers.append((node, start + offset + 1))
        return containers

    def _members_matching(self, container: int, pattern: str) -> list[int]:
        graph = self.graph
        # Go through the members, or the ids that start as the pattern does: whichever are fewer.
        same_start = starting_with(self._sorted_ids, literal_prefix(pattern))
        if len(same_start) <= graph.member_count(container):
            return [node for node in self._by_id(pattern) if graph.contains(container, node)]
        matches = id_matcher(pattern)
        return [node for node in graph.members(container) if matches(graph.ids[node])]

    @cached_property
    def _sorted_ids(self) -> list[str]:
        return sorted(self.graph.ids)

    @cached_property
    def _longest_container_id(self) -> int:
        return max(map(len, self.graph.names(self.graph.containers)))

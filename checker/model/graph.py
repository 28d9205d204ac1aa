"""The one graph that every notation is read into, and every check runs on."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, compress, count, repeat
from operator import contains
from typing import Any

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.wording import quote
from archline.canonical.graph.document import (
    Document,
    Record,
    edge_ends,
    edge_list_key,
    edge_records,
    has_positional_ids,
    id_texts,
    is_id,
    node_ids,
    require_unique_ids,
)


class Graph:
    """Nodes and edges are numbered by position, and kept in columns so that C loops do the work.

    Names that are used but have no record are numbered after the nodes that have one.
    Raises `InvalidInput` for a document that cannot be read as a graph.
    """

    def __init__(self, document: Document) -> None:
        nodes = document["nodes"]
        positional = has_positional_ids(nodes)
        self.ids = list(id_texts(list(range(len(nodes))) if positional else node_ids(nodes)))
        self.nodes: list[Record] = (
            [node if isinstance(node, dict) else {} for node in nodes] if positional else nodes
        )
        self.index = dict(zip(self.ids, count()))
        self.edges: list[Record] = edge_records(document)
        self.edge_key = edge_list_key(document)
        self._node_keys = set().union(*self.nodes)

        self.sources, self.targets = self._number_ends(*map(id_texts, edge_ends(document)))
        edge_keys = set().union(*self.edges)
        if "id" in edge_keys:
            require_unique_ids(self.edge_key, self.edges)
        self.plain_links = self._plain_links(document.get("directed"), "directed" in edge_keys)

        self.parents = self._read_parents()
        self.containers = set(self.parents.values())
        self.containers.update(n for n, value in self.field("container") if value is True)
        self.undeclared = set(range(len(nodes), len(self.ids)))
        self.undeclared.update(n for n, value in self.field("declared") if value is False)
        if len(self._spans) < len(self.containers | self.parents.keys()):
            raise self._parent_loop()

    def field(self, key: str) -> list[tuple[int, Any]]:
        """Each node that has `key`, with its value. Null counts as absent."""
        if key not in self._node_keys:
            return []
        having = compress(count(), map(contains, self.nodes, repeat(key)))
        return [(n, value) for n in having if (value := self.nodes[n][key]) is not None]

    def ends(self, edge: int) -> tuple[str, str]:
        return self.ids[self.sources[edge]], self.ids[self.targets[edge]]

    @cached_property
    def successors(self) -> list[list[int]]:
        """What each node depends on. Plain links are left out."""
        result: list[list[int]] = [[] for _ in self.ids]
        pairs: Iterator[tuple[int, int]] = zip(self.sources, self.targets, strict=True)
        if self.plain_links:
            pairs = (pair for edge, pair in enumerate(pairs) if edge not in self.plain_links)
        for source, target in pairs:
            result[source].append(target)
        return result

    def contains(self, container: int, node: int) -> bool:
        """Whether `node` is a member of `container`, at any depth."""
        return container != node and self.nesting_order(node) in self._spans.get(container, ())

    def members(self, container: int) -> list[int]:
        """Everything inside `container`, at any depth."""
        span = self._spans.get(container, range(0))
        return self._nested[span.start + 1 : span.stop]

    def member_count(self, container: int) -> int:
        return len(self._spans[container]) - 1

    def nesting_order(self, node: int) -> int:
        """A sort key that puts a container right before its members."""
        return self._spans[node].start if node in self._spans else len(self._spans) + node

    def _number(self, name: str) -> int:
        if name not in self.index:
            self.index[name] = len(self.ids)
            self.ids.append(name)
        return self.index[name]

    def _number_ends(self, starts: list[str], ends: list[str]) -> tuple[list[int], list[int]]:
        number = self.index.__getitem__
        try:
            return list(map(number, starts)), list(map(number, ends))
        except KeyError:
            for name in dict.fromkeys(chain.from_iterable(zip(starts, ends, strict=True))):
                self._number(name)
            return self._number_ends(starts, ends)

    def _plain_links(self, by_default: object, any_edge_says: bool) -> set[int]:
        if by_default is not False and not any_edge_says:
            return set()
        return {n for n, e in enumerate(self.edges) if e.get("directed", by_default) is False}

    def _read_parents(self) -> dict[int, int]:
        parents = {}
        for node, parent in self.field("parent"):
            if not is_id(parent):
                cause = f"the parent of {quote(self.ids[node])} must be an id, not {quote(parent)}"
                raise InvalidInput(cause, path=("nodes", node))
            parents[node] = self._number(str(parent))
        return parents

    @cached_property
    def _nested(self) -> list[int]:
        """Containers and their members, depth first. A loop of parents is never reached."""
        members: dict[int, list[int]] = {}
        for node, parent in self.parents.items():
            members.setdefault(parent, []).append(node)
        order, pending = [], sorted(self.containers - self.parents.keys(), reverse=True)
        while pending:
            order.append(pending.pop())
            pending += reversed(members.get(order[-1], ()))
        return order

    @cached_property
    def _spans(self) -> dict[int, range]:
        """The stretch of `_nested` that each node fills, with its members."""
        sizes = dict.fromkeys(self._nested, 1)
        for node in reversed(self._nested):
            if node in self.parents:
                sizes[self.parents[node]] += sizes[node]
        return {node: range(at, at + sizes[node]) for at, node in enumerate(self._nested)}

    def _parent_loop(self) -> InvalidInput:
        node, seen = min(self.parents.keys() - self._spans.keys()), set[int]()
        while node not in seen:
            seen.add(node)
            node = self.parents[node]
        name, parent = quote(self.ids[node]), quote(self.ids[self.parents[node]])
        cause = f"a loop of parents: {name} is inside itself, by way of its parent {parent}"
        return InvalidInput(cause, path=("nodes", node))

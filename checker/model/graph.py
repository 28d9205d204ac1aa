"""The one graph that every notation is read into, and every check runs on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import compress, count, repeat
from operator import contains, itemgetter
from typing import Any

from archline.canonical.base.cached import cached_property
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
from archline.checker.model.place import Ends

Pair = tuple[int, int]  # the numbers of a source and a target


class Graph:
    """Nodes and edges, each numbered by its position.

    Names that are used but have no record are numbered after the nodes that have one. The data is
    kept in columns and gone through with `map`, which the row "check, 200 rules" needs.
    Raises `InvalidInput` for a document that cannot be read as a graph.
    """

    def __init__(self, document: Document) -> None:
        self.ids, self.nodes = _ids_and_records(document["nodes"])
        self.index = dict(zip(self.ids, count()))  # each node's number, by its id
        self.edges: list[Record] = edge_records(document)
        self.edge_key = edge_list_key(document)
        self._node_keys = set().union(*self.nodes)

        source_ids, target_ids = edge_ends(document)
        self.sources, self.targets = self._number_ends(id_texts(source_ids), id_texts(target_ids))
        self.edge_fields: set[str] = set().union(*self.edges)  # those that any edge has
        if "id" in self.edge_fields:
            require_unique_ids(self.edge_key, self.edges)
        self.plain_links: set[int] = set()  # edges that have no direction
        if "directed" in self.edge_fields or document.get("directed") is False:
            self.plain_links = self._find_plain_links(document.get("directed"))

        self.parents = self._read_parents()
        self.containers = set(self.parents.values())
        self.containers.update(self._nodes_where("container", True))
        self.undeclared = set(range(len(self.nodes), len(self.ids)))
        self.undeclared.update(self._nodes_where("declared", False))
        if len(self._spans) < len(self.containers | self.parents.keys()):
            raise self._parent_loop()

    def field(self, key: str) -> list[tuple[int, Any]]:
        """Each node that has `key`, with its value. Null counts as absent."""
        if key not in self._node_keys:
            return []
        found = []
        for node in compress(count(), map(contains, self.nodes, repeat(key))):
            value = self.nodes[node][key]
            if value is not None:
                found.append((node, value))
        return found

    def ends(self, edge: int) -> Ends:
        return self.ends_of(self.sources[edge], self.targets[edge])

    def ends_of(self, source: int, target: int) -> Ends:
        return Ends(self.ids[source], self.ids[target])

    def names(self, nodes: Iterable[int]) -> list[str]:
        return [self.ids[node] for node in nodes]

    def pairs(self) -> Iterator[Pair]:
        """The source and the target of each edge, in order."""
        return zip(self.sources, self.targets, strict=True)

    @cached_property
    def successors(self) -> list[list[int]]:
        """What each node depends on. Plain links are left out."""
        pairs = self.pairs()
        if self.plain_links:
            pairs = (pair for edge, pair in enumerate(pairs) if edge not in self.plain_links)
        successors: list[list[int]] = [[] for _ in self.ids]
        for source, target in pairs:
            successors[source].append(target)
        return successors

    def lineage(self, node: int) -> list[int]:
        """The node, and then each container around it."""
        nodes = [node]
        while nodes[-1] in self.parents:
            nodes.append(self.parents[nodes[-1]])
        return nodes

    def contains(self, container: int, node: int) -> bool:
        """Whether `node` is a member of `container`, at any depth."""
        return container != node and self.nesting_order(node) in self._spans.get(container, ())

    def is_within(self, node: int, container: int) -> bool:
        """Whether `node` is `container` itself, or a member of it at any depth."""
        return node == container or self.contains(container, node)

    def with_containers(self, nodes: Iterable[int]) -> set[int]:
        """The nodes, and each container around one of them."""
        found = set(nodes)
        for node in list(found):
            while node in self.parents and self.parents[node] not in found:
                node = self.parents[node]
                found.add(node)
        return found

    def with_members(self, nodes: Iterable[int]) -> list[int]:
        """The nodes and all that is in them, once each. A container comes before its members."""
        found: list[int] = []
        outermost = None
        for node in sorted(nodes, key=self.nesting_order):
            if outermost is None or not self.is_within(node, outermost):
                outermost = node
                found += [node, *self.members(node)]
        return found

    def innermost(self, among: Set[int]) -> dict[int, int]:
        """For each node that is within one of some nodes, the nearest of those."""
        nearest: dict[int, int] = {}
        for node in self.with_members(among):
            if node in among:
                nearest[node] = node
            else:
                nearest[node] = nearest[self.parents[node]]
        return nearest

    def members(self, container: int) -> list[int]:
        """Everything inside `container`, at any depth."""
        span = self._spans.get(container, range(0))
        return self._nested[span.start + 1 : span.stop]

    def member_count(self, container: int) -> int:
        return len(self._spans.get(container, range(1))) - 1

    def nesting_order(self, node: int) -> int:
        """A sort key that puts a container right before its members."""
        if node in self._spans:
            return self._spans[node].start
        return len(self._spans) + node

    def _nodes_where(self, key: str, wanted: bool) -> list[int]:
        return [node for node, value in self.field(key) if value is wanted]

    def _number(self, name: str) -> int:
        """The node's number. A name that has none yet gets the next."""
        if name not in self.index:
            self.index[name] = len(self.ids)
            self.ids.append(name)
        return self.index[name]

    def _number_ends(
        self, sources: list[str], targets: list[str]
    ) -> tuple[Sequence[int], Sequence[int]]:
        try:
            return look_up(self.index, sources), look_up(self.index, targets)
        except KeyError:  # some end is not declared
            for source, target in zip(sources, targets, strict=True):
                self._number(source)
                self._number(target)
            return self._number_ends(sources, targets)

    def _find_plain_links(self, directed_by_default: object) -> set[int]:
        links = set()
        for edge, record in enumerate(self.edges):
            if record.get("directed", directed_by_default) is False:
                links.add(edge)
        return links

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
        order = []
        pending = sorted(self.containers - self.parents.keys(), reverse=True)
        while pending:
            node = pending.pop()
            order.append(node)
            pending += reversed(members.get(node, ()))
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
        node = min(self.parents.keys() - self._spans.keys())
        seen: set[int] = set()
        while node not in seen:
            seen.add(node)
            node = self.parents[node]
        name = quote(self.ids[node])
        parent = quote(self.ids[self.parents[node]])
        cause = f"a loop of parents: {name} is inside itself, by way of its parent {parent}"
        return InvalidInput(cause, path=("nodes", node))


def look_up(table: Sequence[int] | Mapping[str, int], keys: Sequence[Any]) -> Sequence[int]:
    """The value of each key, in half the time of `map`, which the row "check, 200 rules" needs."""
    if len(keys) < 2:  # for which `itemgetter` gives no tuple
        return [table[key] for key in keys]
    values: tuple[int, ...] = itemgetter(*keys)(table)
    return values


def _ids_and_records(nodes: list[Any]) -> tuple[list[str], list[Record]]:
    if not has_positional_ids(nodes):
        return list(id_texts(node_ids(nodes))), nodes
    records = []
    for node in nodes:
        if isinstance(node, dict):
            records.append(node)
        else:  # a bare value, such as a label
            records.append({})
    return list(map(str, range(len(nodes)))), records


def as_list(value: object) -> list[Any]:
    """The items of a field that may hold one value or a list, such as `refs`."""
    if isinstance(value, list):
        return value
    return [value]


def strings_in(value: object) -> list[str]:
    """The same, less whatever is not a string."""
    return [item for item in as_list(value) if isinstance(item, str)]

"""Each node's size, its fan-in and fan-out, and its debt."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from archline.checker.model.graph import Graph, Pair
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.views.belonging import Belonging, owners_in


class NodeStatus(NamedTuple):
    """A container's figures take in its members'."""

    id: str
    files: int
    lines: int
    fan_in: int  # how many nodes depend on it
    fan_out: int  # how many it depends on
    debt: int  # how many findings belong to it
    is_container: bool

    @property
    def instability(self) -> float | None:
        """From 0, if it is only depended on, to 1, if it only depends. None if it is neither."""
        if not (self.fan_in or self.fan_out):
            return None
        return round(self.fan_out / (self.fan_in + self.fan_out), 2)


def node_statuses(checked: CheckedDiagram, belonging: Belonging) -> list[NodeStatus]:
    """In the diagram's order."""
    graph = checked.graph
    owners = owners_in(checked)
    files: Counter[int] = Counter()
    lines: Counter[int] = Counter()
    for path in _source_files(checked, owners):
        length = checked.project.line_counts.of(path) or 0
        for node in graph.lineage(owners[path]):
            files[node] += 1
            lines[node] += length

    debts = belonging.by_node(checked, owners)
    pairs = _dependencies(checked)
    fan_out = _fan_out(graph, pairs)
    fan_in = _fan_out(graph, [(target, source) for source, target in pairs])
    statuses = []
    for node, name in enumerate(graph.ids):
        status = NodeStatus(
            name,
            files=files[node],
            lines=lines[node],
            fan_in=fan_in[node],
            fan_out=fan_out[node],
            debt=len(debts.get(node, ())),
            is_container=node in graph.containers,
        )
        statuses.append(status)
    return statuses


def _source_files(checked: CheckedDiagram, owners: Mapping[str, int]) -> list[str]:
    """Those that a node owns, less tests and all else that is not judged."""
    if checked.imports is not None:
        return [path for path in checked.imports.reconciliation.account.meant if path in owners]
    if not owners:
        return []
    scanner = checked.project.scanner
    owned = [path for path in scanner.sources.candidates if path in owners]
    return list(filter(scanner.sources.kind_of, filter(scanner.zones.is_judged, owned)))


def _dependencies(checked: CheckedDiagram) -> list[Pair]:
    """The imports if the diagram is held to the code, and otherwise its arrows."""
    if checked.imports is not None:
        return checked.imports.pairs
    pairs = []
    for source, targets in enumerate(checked.graph.successors):
        pairs += [(source, target) for target in targets]
    return pairs


def _fan_out(graph: Graph, pairs: Iterable[Pair]) -> Counter[int]:
    """For each node, how many nodes outside it are the target of a pair that starts inside it."""
    leaving: set[Pair] = set()
    for source, target in pairs:
        for node in graph.lineage(source):
            if node == target or graph.contains(node, target) or graph.contains(target, node):
                break
            leaving.add((node, target))
    return Counter(node for node, _ in leaving)

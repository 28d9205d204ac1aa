"""Other figures made from one, which are simpler to lay out."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping
from typing import TypeVar

from archline.checker.pictures.figure import Figure, Node
from archline.checker.pictures.ordering import dependents_first

Value = TypeVar("Value", bound=Hashable)


def shared_by_members(figure: Figure, of_leaves: Mapping[str, Value]) -> dict[str, Value]:
    """The leaves' values, and one for each container whose members all have the same."""
    values = dict(of_leaves)
    for container in reversed(figure.containers):
        members = figure.members[container]
        if all(name in values for name in members):
            found = {values[name] for name in members}
            if len(found) == 1:
                values[container] = found.pop()
    return values


def part_of(figure: Figure, leaves: Collection[str]) -> Figure:
    """Those leaves, with the containers around them and the edges among all those."""
    if len(leaves) == len(figure.leaves):
        return figure
    kept: dict[str, Node] = {}
    pending = list(leaves)
    while pending:
        node = figure.nodes[pending.pop()]
        if node.id not in kept:
            kept[node.id] = node
            if node.parent is not None:
                pending.append(node.parent)
    edges = [edge for edge in figure.edges if edge.source in kept and edge.target in kept]
    return figure.with_parts(kept.values(), edges)


def with_regions_as_containers(figure: Figure) -> Figure:
    """A region with no box is laid out as a container, unless it cuts across one that is real."""
    labels = {region.name: region.label for region in figure.regions if not region.box}
    if not labels:
        return figure
    region_of = shared_by_members(
        figure, {name: figure.nodes[name].region for name in figure.leaves}
    )
    outermost: dict[str, list[Node]] = {}
    for name, region in region_of.items():
        node = figure.nodes[name]
        if region in labels and node.parent not in region_of:
            outermost.setdefault(region, []).append(node)
    nodes = dict(figure.nodes)
    for region in sorted(outermost):
        parents = {node.parent for node in outermost[region]}
        if len(parents) == 1:
            name = region
            while name in nodes:
                name += "'"
            nodes[name] = Node(name, labels.pop(region), parent=parents.pop())
            nodes.update({node.id: node._replace(parent=name) for node in outermost[region]})
    regrouped = figure.with_parts(nodes.values(), figure.edges)
    regrouped.regions = [each for each in figure.regions if each.box or each.name in labels]
    return regrouped


def with_regions_as_lanes(figure: Figure) -> Figure:
    """Only rows can keep apart regions that cut across containers. Real lanes come first."""
    regions = {region.name: region for region in figure.regions if not region.box}
    if not regions or any(figure.nodes[name].lane is not None for name in figure.leaves):
        return figure
    nodes = [node._replace(lane=node.region) for node in figure.nodes.values()]
    regrouped = figure.with_parts(nodes, figure.edges)
    uses: Counter[tuple[str, str]] = Counter()
    for edge in figure.edges:
        source = figure.nodes[edge.source].region
        target = figure.nodes[edge.target].region
        if source in regions and target in regions and edge.is_directed:
            uses[source, target] += 1
    regrouped.lanes = [regions[name] for name in dependents_first(sorted(regions), uses)]
    return regrouped

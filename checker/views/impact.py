"""What a change reaches: the nodes that it touches, their dependents, and their companions."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import product
from typing import NamedTuple

from archline.checker.model.diagram import Diagram
from archline.checker.model.export import plain_records
from archline.checker.model.graph import Graph, Pair
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.ownership import file_owners

_LEAST_SHARED_COMMITS = 2
_LEAST_COUPLING = 0.3


class Dependent(NamedTuple):
    id: str
    chain: list[str]  # a shortest one, from this node to a touched one


class Companion(NamedTuple):
    """A node that tends to change along with a touched one, though nothing joins the two."""

    id: str
    touched_id: str
    shared_commits: int
    coupling: float  # the share of commits that they have in common


def owners_of(checked: CheckedDiagram, paths: Collection[str]) -> dict[str, int]:
    """The node of each path that has one. The paths need not exist any more."""
    claims = list(checked.claims)
    for ref in checked.unresolved_refs:
        if ref.readings:
            claims.append((ref, ref.readings[0]))
    return file_owners(checked.graph, claims, sorted(paths))


def redrawn_nodes(old: Diagram | None, new: Diagram) -> set[int]:
    """The nodes that differ in the drawing, or whose own edges do."""
    before: Counter[tuple[str, str]] = Counter()
    if old is not None:
        before = _records_by_node(old)
    after = _records_by_node(new)
    differing = (before - after) + (after - before)
    return {new.graph.index[name] for name, _ in differing if name in new.graph.index}


def _records_by_node(diagram: Diagram) -> Counter[tuple[str, str]]:
    """Each record's text, with the id of the node that it is or starts from."""
    nodes, edges = plain_records(diagram)
    records = Counter((node["id"], repr(node)) for node in nodes)
    records.update((edge["from"], repr(edge)) for edge in edges)
    return records


def dependents(checked: CheckedDiagram, touched: Collection[int]) -> list[Dependent]:
    """Everything that depends on a touched node, the nearest first."""
    graph = checked.graph
    users: dict[int, list[int]] = {}
    for source, target in sorted(_dependencies(checked, with_plain_links=False)):
        users.setdefault(target, []).append(source)

    reached = sorted(touched)
    seen = set(touched)
    next_step: dict[int, int] = {}  # from each dependent, towards a touched node
    for node in reached:  # which grows on the way
        # An edge to a container is a dependency on each of its members.
        for target in graph.lineage(node):
            for user in users.get(target, ()):
                if user not in seen:
                    seen.add(user)
                    next_step[user] = node
                    reached.append(user)

    found = []
    for node in next_step:
        chain = [node]
        while chain[-1] in next_step:
            chain.append(next_step[chain[-1]])
        found.append(Dependent(graph.ids[node], graph.names(chain)))
    return found


def companions(
    checked: CheckedDiagram, touched: Collection[int], commits: Sequence[Collection[str]]
) -> list[Companion]:
    """The companions, those with the most shared commits first. A commit is given as its paths."""
    graph = checked.graph
    owners = owners_of(checked, set().union(*commits))
    commit_counts: Counter[int] = Counter()
    shared_counts: Counter[Pair] = Counter()
    for commit in commits:
        nodes = {owners[path] for path in commit if path in owners}
        commit_counts.update(nodes)
        shared_counts.update(product(nodes.intersection(touched), nodes))

    dependencies = _dependencies(checked, with_plain_links=True)
    found = []
    for node, other in sorted(shared_counts, key=lambda pair: (-shared_counts[pair], pair)):
        shared = shared_counts[node, other]
        coupling = shared / max(commit_counts[node], commit_counts[other])
        if shared < _LEAST_SHARED_COMMITS or coupling < _LEAST_COUPLING:
            continue
        if not _are_joined(graph, node, other, dependencies):
            found.append(Companion(graph.ids[other], graph.ids[node], shared, round(coupling, 2)))
    return found


def _are_joined(graph: Graph, first: int, second: int, dependencies: set[Pair]) -> bool:
    """Whether one is or contains the other, or a dependency joins them or their containers."""
    if second in graph.lineage(first) or graph.contains(first, second):
        return True
    for one, other in product(graph.lineage(first), graph.lineage(second)):
        if (one, other) in dependencies or (other, one) in dependencies:
            return True
    return False


def _dependencies(checked: CheckedDiagram, *, with_plain_links: bool) -> set[Pair]:
    """The pairs of nodes that are drawn or imported."""
    pairs = set()
    for edge, pair in enumerate(checked.graph.pairs()):
        if with_plain_links or edge not in checked.graph.plain_links:
            pairs.add(pair)
    if checked.imports is not None:
        pairs.update(checked.imports.reconciliation.all_imports)
    return pairs

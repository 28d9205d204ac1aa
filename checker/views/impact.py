"""What a change reaches: the nodes that it touches, and their companions."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from archline.checker.model.diagram import Diagram
from archline.checker.model.export import plain_records
from archline.checker.model.graph import Graph, Pair
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.ownership import file_owners
from archline.checker.views.dependents import dependencies_in

_LEAST_SHARED_COMMITS = 2
_LEAST_COUPLING = 0.3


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


class Companions:
    """By the recent commits, each of which is given as its paths."""

    def __init__(self, commits: Sequence[Collection[str]]) -> None:
        self._commits_by_path: dict[str, list[int]] = {}
        for number, paths in enumerate(commits):
            for path in paths:
                self._commits_by_path.setdefault(path, []).append(number)
        self._paths = sorted(self._commits_by_path)

    def of(self, checked: CheckedDiagram, touched: Collection[int]) -> list[Companion]:
        """Those with the most shared commits come first."""
        commits_by_node: dict[int, set[int]] = {}
        for path, node in owners_of(checked, self._paths).items():
            commits_by_node.setdefault(node, set()).update(self._commits_by_path[path])
        shared_counts = _shared_counts(commits_by_node, touched)

        graph = checked.graph
        dependencies = dependencies_in(checked, with_plain_links=True)
        found = []
        for node, other in sorted(shared_counts, key=lambda pair: (-shared_counts[pair], pair)):
            shared = shared_counts[node, other]
            coupling = shared / max(len(commits_by_node[node]), len(commits_by_node[other]))
            if coupling >= _LEAST_COUPLING and not _are_joined(graph, node, other, dependencies):
                companion = Companion(graph.ids[other], graph.ids[node], shared, round(coupling, 2))
                found.append(companion)
        return found


def _shared_counts(
    commits_by_node: Mapping[int, set[int]], touched: Collection[int]
) -> dict[Pair, int]:
    """For a touched node and any other, how many commits they share, if that is enough."""
    nodes_by_commit: dict[int, list[int]] = {}
    for node, commits in commits_by_node.items():
        if len(commits) >= _LEAST_SHARED_COMMITS:  # a first commit alone would pair all nodes
            for commit in commits:
                nodes_by_commit.setdefault(commit, []).append(node)
    shared_counts = {}
    for node in touched:
        counts: Counter[int] = Counter()
        for commit in commits_by_node.get(node, ()):
            counts.update(nodes_by_commit.get(commit, ()))
        for other, count in counts.items():
            if count >= _LEAST_SHARED_COMMITS:
                shared_counts[node, other] = count
    return shared_counts


def _are_joined(graph: Graph, first: int, second: int, dependencies: set[Pair]) -> bool:
    """Whether one is or contains the other, or a dependency joins them or their containers."""
    if second in graph.lineage(first) or graph.contains(first, second):
        return True
    for one, other in product(graph.lineage(first), graph.lineage(second)):
        if (one, other) in dependencies or (other, one) in dependencies:
            return True
    return False

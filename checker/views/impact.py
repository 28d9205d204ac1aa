"""What a change reaches: the nodes that it touches, their dependents, and their companions."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from archline.checker.model.diagram import Diagram
from archline.checker.model.export import plain_records
from archline.checker.model.refs import ResolvedRef
from archline.checker.project.checked_diagram import Case
from archline.checker.project.ownership import file_owners, lineage

_LEAST_SHARED_COMMITS = 2
_LEAST_COUPLING = 0.3


def owners_of(case: Case, paths: Collection[str]) -> dict[str, int]:
    """The paths need not exist any more."""
    refs = [r or ResolvedRef(ref, *ref.readings[0]) for ref, r in case.refs if ref.readings]
    return file_owners(case.graph, refs, sorted(paths))


def redrawn_nodes(old: Diagram | None, new: Diagram) -> set[int]:
    """The nodes that differ in the drawing, or whose own edges do."""
    was = _drawn(old) if old else Counter()
    now = _drawn(new)
    names = {name for name, _ in (was - now) + (now - was)}
    return {new.graph.index[name] for name in names if name in new.graph.index}


def _drawn(diagram: Diagram) -> Counter[tuple[str, str]]:
    """Each record's text, with the id of the node that it is or starts from."""
    nodes, edges = plain_records(diagram)
    drawn = Counter((node["id"], repr(node)) for node in nodes)
    drawn.update((edge["from"], repr(edge)) for edge in edges)
    return drawn


def dependents(case: Case, touched: Collection[int]) -> list[dict[str, Any]]:
    """Everything that depends on a touched node, each with a shortest chain to one."""
    graph, users = case.graph, dict[int, list[int]]()
    for start, end in sorted(_dependencies(case, plain_links=False)):
        users.setdefault(end, []).append(start)
    leads_to: dict[int, int | None] = dict.fromkeys(sorted(touched))
    reached = list(leads_to)
    for node in reached:
        # An edge to a container is a dependency on each of its members.
        for user in (user for end in lineage(graph, node) for user in users.get(end, ())):
            if user not in leads_to:
                leads_to[user] = node
                reached.append(user)
    result = []
    for node in reached[len(touched) :]:
        chain = [node]
        while (following := leads_to[chain[-1]]) is not None:
            chain.append(following)
        result.append({"id": graph.ids[node], "chain": [graph.ids[step] for step in chain]})
    return result


def companions(
    case: Case, touched: Collection[int], commits: Sequence[Collection[str]]
) -> list[dict[str, Any]]:
    """The nodes that change along with a touched one, though nothing joins the two."""
    graph, joined = case.graph, _dependencies(case, plain_links=True)
    owners = owners_of(case, {path for commit in commits for path in commit})
    changes, shared = Counter[int](), Counter[tuple[int, int]]()
    for commit in commits:
        nodes = {owners[path] for path in commit if path in owners}
        changes.update(nodes)
        shared.update((node, other) for node in nodes.intersection(touched) for other in nodes)
    result = []
    for (node, other), count in sorted(shared.items(), key=lambda item: (-item[1], item[0])):
        coupling = count / max(changes[node], changes[other])
        pairs = ((a, b) for a in lineage(graph, node) for b in lineage(graph, other))
        related = other in lineage(graph, node) or graph.contains(node, other)
        if count < _LEAST_SHARED_COMMITS or coupling < _LEAST_COUPLING or related:
            continue
        if not any((a, b) in joined or (b, a) in joined for a, b in pairs):
            names = {"id": graph.ids[other], "with": graph.ids[node]}
            result.append(names | {"sharedCommits": count, "coupling": round(coupling, 2)})
    return result


def _dependencies(case: Case, *, plain_links: bool) -> set[tuple[int, int]]:
    graph = case.graph
    drawn = enumerate(zip(graph.sources, graph.targets, strict=True))
    pairs = {pair for edge, pair in drawn if plain_links or edge not in graph.plain_links}
    return pairs.union(case.code.all_imports if case.code else ())

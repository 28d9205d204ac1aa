"""Rules about more than one edge: a transitive deny, and the matrix's `limits`."""

from collections.abc import Iterator
from itertools import pairwise

from archline.canonical.base.wording import some
from archline.checker.constraints.allow_deny import DISALLOWED, chain_breach
from archline.checker.matrix.reader import Limit
from archline.checker.model.findings import Code, Finding
from archline.checker.model.tangles import find_tangles
from archline.checker.project.checked_diagram import Case

_EXAMPLE = """\
# shop.graph.json
{"nodes":[{"id":"web"},{"id":"orders"},{"id":"db"}],"edges":[
 {"from":"%s","to":"db","kind":"call"},{"from":"web","to":"%s","kind":"%s"}]}
# shop.matrix.json
{"limits":[{"id":"L1","edgeKind":"call","%s":1}]}
"""

TOO_MANY = Code(
    "TOO_MANY_SOURCES",
    "error",
    meaning="More nodes have an edge of some kind into one node than `maxIncoming` allows.",
    why="It is how a team says, for example, that each data store has one writer.",
    fix="Route the others through one node, or raise the limit.",
    bad=_EXAMPLE % ("orders", "db", "call", "maxIncoming"),
    good=_EXAMPLE % ("orders", "orders", "call", "maxIncoming"),
)
TOO_LONG = Code(
    "CHAIN_TOO_LONG",
    "error",
    meaning="A chain of edges of some kind has more edges than a limit's `maxChain` allows.",
    why="Each synchronous call in a chain adds its delay and its failures to all before it.",
    fix="Make one of the steps another kind, such as an event, or cut one out.",
    bad=_EXAMPLE % ("orders", "orders", "call", "maxChain"),
    good=_EXAMPLE % ("orders", "orders", "event", "maxChain"),
)

_Edges = dict[tuple[int, int], int]  # the first edge between each two nodes


def check(case: Case) -> Iterator[Finding]:
    graph, diagram, ruling = case.graph, case.diagram, case.ruling
    if ruling is None:
        return
    chains = list(ruling.denied_chains(graph.successors))
    edges = _edges(case, None) if chains else {}
    for rule, chain in chains:
        breach = chain_breach(ruling, rule, chain, graph.ids)
        steps = [edges[step] for step in pairwise(chain)]
        path = list(map(diagram.edge_evidence, steps))
        evidence = {"edge": path[0] | {"to": path[-1]["to"]}, "path": path, **breach.evidence}
        help = f"remove one of the edges, or {breach.way_out}"
        yield DISALLOWED.at(
            diagram.edge_place(steps[0]), breach.message, evidence, help, breach.reason
        )
    for position, limit in enumerate(ruling.matrix.limits):
        edges = _edges(case, limit.edge_kind)
        way_out = f"change {limit.id} at {ruling.matrix.place_of(('limits', position))}"
        if limit.max_incoming is not None:
            yield from _crowded(case, limit, limit.max_incoming, edges, way_out)
        if limit.max_chain is not None:
            yield from _too_long(case, limit, limit.max_chain, edges, way_out)


def _edges(case: Case, kind: str | None) -> _Edges:
    graph, edges = case.graph, dict[tuple[int, int], int]()
    for edge, ends in enumerate(zip(graph.sources, graph.targets, strict=True)):
        if edge not in graph.plain_links and kind in (None, case.diagram.edge_kind(edge)):
            edges.setdefault(ends, edge)
    return edges


def _crowded(case: Case, limit: Limit, most: int, edges: _Edges, way_out: str) -> Iterator[Finding]:
    incoming: dict[int, list[int]] = {}
    for (_, end), edge in edges.items():
        incoming.setdefault(end, []).append(edge)
    for node, into in ((node, into) for node, into in incoming.items() if len(into) > most):
        path = list(map(case.diagram.edge_evidence, into))
        name, sources = case.graph.ids[node], [step["from"] for step in path]
        yield TOO_MANY.at(
            case.diagram.edge_place(into[most]),
            f"{name} has {limit.edge_kind} edges from {some(sources)}; {limit.id} allows {most}",
            {"limit": limit.id, "node": name, "sources": sources, "path": path},
            f"remove an edge, or {way_out}",
            limit.reason,
        )._replace(parts=sources.copy)


def _too_long(
    case: Case, limit: Limit, most: int, edges: _Edges, way_out: str
) -> Iterator[Finding]:
    ids = case.graph.ids
    chains, involved = _longest_chains(ids, edges, most)
    # Chains share their edges, so they are one debt: new when one more edge is on such a chain.
    parts = [f"{ids[start]} -> {ids[end]}" for start, end in involved]
    for chain, length in chains:
        steps = [edges[step] for step in pairwise(chain)]
        names = [ids[node] for node in chain]
        size = f"{length:,} edges" if length else "a cycle, and so no end"
        yield TOO_LONG.at(
            case.diagram.edge_place(steps[0]),
            f"{limit.edge_kind} chain {' -> '.join(names)} has {size}; {limit.id} allows {most}",
            {"limit": limit.id, "chain": names, "length": length or None}
            | {"path": list(map(case.diagram.edge_evidence, steps))},
            f"shorten the chain, or {way_out}",
            limit.reason,
        )._replace(parts=parts.copy)


def _longest_chains(
    ids: list[str], edges: _Edges, most: int
) -> tuple[list[tuple[list[int], int]], list[tuple[int, int]]]:
    """The first steps and the length (0: endless) of each chain too long, and all their edges."""
    onward: list[list[int]] = [[] for _ in ids]
    waiting = [0] * len(ids)
    for start, end in edges:
        onward[start].append(end)
    tangles = find_tangles(onward)
    chains = [(tangle.cycle, 0) for tangle in tangles]
    tangle_of = {node: tangle.members[0] for tangle in tangles for node in tangle.members}
    for start, targets in enumerate(onward):
        targets[:] = [
            end for end in targets if tangle_of.get(start, start) != tangle_of.get(end, end)
        ]
        for end in targets:
            waiting[end] += 1
    heads = [node for node, count in enumerate(waiting) if not count]
    order, depths = list(heads), [0] * len(ids)
    for node in order:
        for end in onward[node]:
            waiting[end] -= 1
            depths[end] = max(depths[end], depths[node] + 1)
            if not waiting[end]:
                order.append(end)
    lengths, following = [0] * len(ids), dict[int, int]()
    for node in (node for node in reversed(order) if onward[node]):
        following[node] = min(onward[node], key=lambda end: (-lengths[end], ids[end]))
        lengths[node] = lengths[following[node]] + 1
    for head in (head for head in heads if lengths[head] > most):
        chain = [head]
        while chain[-1] in following and len(chain) <= most + 10:
            chain.append(following[chain[-1]])
        chains.append((chain, lengths[head]))
    on_cycle = {(a, b) for a, b in edges if a in tangle_of and tangle_of[a] == tangle_of.get(b)}
    return chains, [
        (a, b) for a, b in edges if (a, b) in on_cycle or depths[a] + lengths[b] >= most
    ]

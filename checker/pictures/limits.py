"""The largest diagram that is laid out or drawn."""

from archline.canonical.base.errors import MAX_NESTING, LimitExceeded
from archline.canonical.base.wording import quote
from archline.checker.model.graph import Graph

MAX_NODES = 20_000
MAX_EDGES = 100_000
FARTHEST = 10_000_000  # of a position or a size. Browsers lose precision past this


def require_drawable(graph: Graph) -> None:
    """Raises `LimitExceeded` if its picture would take unreasonable time or memory."""
    if len(graph.ids) > MAX_NODES:
        raise _too_many("nodes", len(graph.ids), MAX_NODES)
    if len(graph.edges) > MAX_EDGES:
        raise _too_many("edges", len(graph.edges), MAX_EDGES)
    depths: dict[int, int] = {}
    for node in sorted(graph.parents, key=graph.nesting_order):
        depths[node] = depths.get(graph.parents[node], 0) + 1
        if depths[node] > MAX_NESTING:
            name = quote(graph.ids[node])
            cause = f"{name} lies in more containers than a picture's limit of {MAX_NESTING}"
            raise LimitExceeded(cause, path=("nodes", node))


def _too_many(things: str, count: int, limit: int) -> LimitExceeded:
    cause = f"{count:,} {things} are more than a picture's limit of {limit:,}"
    return LimitExceeded(f"{cause}; split the diagram into levels")

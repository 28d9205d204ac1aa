"""What makes a JSON value a graph document, and where its ids and edge ends are.

For the row "fmt --check, sorted and nested", ids and ends are checked a whole list at a time, with
`map`. Records are looked at one by one only to name a fault.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.wording import quote

Document = dict[str, Any]
Record = dict[str, Any]
Id = str | int

SUFFIX = ".graph.json"
# Only `parent` makes a container. The others are editors' spellings, which edits keep sound too.
PARENT_KEYS = ("parent", "parentId", "parentNode")
EDGE_LISTS = ("edges", "links")
END_SPELLINGS = (("from", "to"), ("source", "target"), ("fromNode", "toNode"))
END_KEYS = tuple(chain.from_iterable(END_SPELLINGS))


def is_graph_name(path: str) -> bool:
    """Whether the file is named as a graph, in any case."""
    return path.lower().endswith(SUFFIX)


def require_document(value: Any) -> Document:
    """`value`, if it is something that this release may lay out."""
    if not isinstance(value, dict):
        raise InvalidInput('a graph is a JSON object with a "nodes" list')
    if "archline" in value:
        # Imported late for the row "hook, an unrelated file staged", which validates nothing.
        from archline.canonical.graph.settings import require_settings

        require_settings(value["archline"])
    if "nodes" not in value:
        raise InvalidInput('there is no "nodes" list', path=("nodes",))
    if not isinstance(value["nodes"], list):
        raise InvalidInput('"nodes" must be a list', path=("nodes",))
    return value


def require_graph(document: Document) -> Document:
    """`document`, if each of its nodes and edges can be told from the others."""
    if not has_positional_ids(document["nodes"]):
        node_ids(document["nodes"])
    edge_ends(document)
    require_unique_ids(edge_list_key(document), edge_records(document))
    return document


def is_sorted(document: Mapping[str, Any]) -> bool:
    """Whether the document asks to be kept sorted, which is the only `order` there is."""
    return "order" in document.get("archline", {})


def edge_list_key(document: Mapping[str, Any]) -> str:
    """The key that the document keeps its edges under, or would if it had any."""
    if "links" in document and "edges" not in document:
        return "links"
    return "edges"


def edge_records(document: Mapping[str, Any]) -> list[Any]:
    """The document's own list of edges, or a new empty one."""
    key = edge_list_key(document)
    edges = document.get(key, [])
    if not isinstance(edges, list):
        raise InvalidInput(f'"{key}" must be a list', path=(key,))
    return edges


def is_id(value: object) -> bool:
    return isinstance(value, str | int) and not isinstance(value, bool)


def id_texts(ids: list[Any]) -> list[str]:
    """The ids as strings. An integer is the same id as its decimal text."""
    if set(map(type, ids)) <= {str}:
        return ids
    return list(map(str, ids))


def has_positional_ids(nodes: Sequence[Any]) -> bool:
    """Whether there are nodes and none has an id, so that edges name them by position."""
    return len(nodes) > 0 and not _any_has(nodes, "id")


def node_ids(nodes: Sequence[Any]) -> list[Id]:
    """The `id` of each node, which must be there and be unique."""
    ids = _ids_under("id", nodes)
    if ids is not None and len(set(id_texts(ids))) == len(ids):
        return ids
    for position, node in enumerate(nodes):
        if not isinstance(node, dict) or "id" not in node:
            cause = f'nodes[{position}] has no "id": {quote(node)}'
            raise InvalidInput(cause, path=("nodes", position))
    require_unique_ids("nodes", nodes)
    return [node["id"] for node in nodes]


def require_unique_ids(key: str, records: Sequence[Record]) -> None:
    """Raises `InvalidInput` for a bad or repeated id in the list `key`. A record may have none."""
    first_positions: dict[str, int] = {}
    for position, record in enumerate(records):
        if "id" not in record:
            continue
        id_ = record["id"]
        if not is_id(id_):
            cause = f"the id of {key}[{position}] must be a string or an integer, not {quote(id_)}"
            raise InvalidInput(cause, path=(key, position))
        first = first_positions.setdefault(str(id_), position)
        if first != position:
            cause = f"the id {quote(id_)} of {key}[{position}] is repeated from {key}[{first}]"
            raise InvalidInput(cause, path=(key, position))


def end_keys(edge: object) -> tuple[str, str] | None:
    """The pair of keys that this edge names its ends with, or None if it is no edge."""
    if isinstance(edge, dict):
        for start_key, end_key in END_SPELLINGS:
            if is_id(edge.get(start_key)) and is_id(edge.get(end_key)):
                return start_key, end_key
    return None


def end_texts(edge: Any) -> list[str]:
    """The ids of this edge's start and end, as strings. Empty if it is no edge."""
    keys = end_keys(edge)
    if keys is None:
        return []
    return [str(edge[key]) for key in keys]


def edge_ends(document: Mapping[str, Any]) -> tuple[list[Id], list[Id]]:
    """The start of each edge, and the end of each edge."""
    edges = edge_records(document)
    for start_key, end_key in END_SPELLINGS:
        starts = _ids_under(start_key, edges)
        ends = _ids_under(end_key, edges)
        if starts is not None and ends is not None:
            return starts, ends
        if _any_has(edges, start_key):
            break  # spellings are mixed, or an edge is faulty
    return _ends_one_by_one(edge_list_key(document), edges)


def _ends_one_by_one(key: str, edges: list[Any]) -> tuple[list[Id], list[Id]]:
    starts = []
    ends = []
    for position, edge in enumerate(edges):
        keys = end_keys(edge)
        if keys is None:
            spellings = ", ".join(f'"{start}"/"{end}"' for start, end in END_SPELLINGS)
            cause = f"{key}[{position}] has no ends: {quote(edge)}"
            hint = f"name two node ids with one of {spellings}"
            raise InvalidInput(f"{cause}; {hint}", path=(key, position))
        start_key, end_key = keys
        starts.append(edge[start_key])
        ends.append(edge[end_key])
    return starts, ends


def _any_has(records: Sequence[Any], key: str) -> bool:
    return any(isinstance(record, dict) and key in record for record in records)


def _ids_under(key: str, records: Sequence[Any]) -> list[Id] | None:
    """The id under `key` in every record, or None if some record has none."""
    try:
        values = list(map(itemgetter(key), records))
    except (KeyError, TypeError):
        return None
    has_plain_types = set(map(type, values)) <= {str, int}
    if has_plain_types or all(map(is_id, values)):
        return values
    return None

"""What makes a JSON value a graph document, and where its ids and edge ends are."""

from collections.abc import Mapping, Sequence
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
END_SPELLINGS = (("from", "to"), ("source", "target"), ("fromNode", "toNode"))


def require_document(value: Any) -> Document:
    """`value`, if it is something that this release may lay out."""
    if not isinstance(value, dict):
        raise InvalidInput('a graph is a JSON object with a "nodes" list')
    if "archline" in value:
        # Imported late for the row "hook, an unrelated file staged", which validates nothing.
        from archline.canonical.graph.settings import require_settings

        require_settings(value["archline"])
    if not isinstance(value.get("nodes"), list):
        cause = '"nodes" must be a list' if "nodes" in value else 'there is no "nodes" list'
        raise InvalidInput(cause, path=("nodes",))
    return value


def is_sorted(document: Mapping[str, Any]) -> bool:
    return "order" in document.get("archline", ())


def edge_list_key(document: Mapping[str, Any]) -> str:
    return "links" if "links" in document and "edges" not in document else "edges"


def edge_records(document: Mapping[str, Any]) -> list[Any]:
    key = edge_list_key(document)
    edges = document.get(key, [])
    if not isinstance(edges, list):
        raise InvalidInput(f'"{key}" must be a list', path=(key,))
    return edges


def is_id(value: object) -> bool:
    return isinstance(value, str | int) and not isinstance(value, bool)


def id_texts(ids: list[Any]) -> list[str]:
    """An integer is the same id as its decimal text."""
    return ids if set(map(type, ids)) <= {str} else list(map(str, ids))


def has_positional_ids(nodes: Sequence[Any]) -> bool:
    return bool(nodes) and not any(isinstance(node, dict) and "id" in node for node in nodes)


def node_ids(nodes: Sequence[Any]) -> list[Id]:
    """The `id` of each node, which must be there and be unique."""
    ids = _column(nodes, "id")
    if ids is None or len(set(id_texts(ids))) != len(ids):
        for position, node in enumerate(nodes):
            if not isinstance(node, dict) or "id" not in node:
                cause = f'nodes[{position}] has no "id": {quote(node)}'
                raise InvalidInput(cause, path=("nodes", position))
        require_unique_ids("nodes", nodes)
    return ids or []


def require_unique_ids(key: str, records: Sequence[Record]) -> None:
    """Records without an id are passed over."""
    seen: dict[str, int] = {}
    for position, record in enumerate(records):
        if "id" not in record:
            continue
        if not is_id(record["id"]):
            cause = f"the id of {key}[{position}] must be a string or an integer"
            raise InvalidInput(f"{cause}, not {quote(record['id'])}", path=(key, position))
        first = seen.setdefault(str(record["id"]), position)
        if first != position:
            cause = f"the id {quote(record['id'])} of {key}[{position}] is repeated"
            raise InvalidInput(f"{cause} from {key}[{first}]", path=(key, position))


def require_graph(document: Document) -> Document:
    """`document`, if each of its nodes and edges can be told from the others."""
    if not has_positional_ids(document["nodes"]):
        node_ids(document["nodes"])
    edge_ends(document)
    require_unique_ids(edge_list_key(document), edge_records(document))
    return document


def end_keys(edge: object) -> tuple[str, str] | None:
    """The pair of keys that this edge names its ends with."""
    if isinstance(edge, dict):
        for start, end in END_SPELLINGS:
            if is_id(edge.get(start)) and is_id(edge.get(end)):
                return start, end
    return None


def edge_ends(document: Mapping[str, Any]) -> tuple[list[Id], list[Id]]:
    """The start of each edge, and the end of each edge."""
    edges = edge_records(document)
    for start, end in END_SPELLINGS:
        starts, ends = _column(edges, start), _column(edges, end)
        if starts is not None and ends is not None:
            return starts, ends
        if any(isinstance(edge, dict) and start in edge for edge in edges):
            break  # spellings are mixed, so each edge has to be asked
    starts, ends = [], []
    for position, edge in enumerate(edges):
        keys = end_keys(edge)
        if keys is None:
            key = edge_list_key(document)
            spellings = ", ".join(f'"{start}"/"{end}"' for start, end in END_SPELLINGS)
            cause = f"{key}[{position}] has no ends: {quote(edge)}"
            hint = f"name two node ids with one of {spellings}"
            raise InvalidInput(f"{cause}; {hint}", path=(key, position))
        starts.append(edge[keys[0]])
        ends.append(edge[keys[1]])
    return starts, ends


def _column(records: Sequence[Any], key: str) -> list[Id] | None:
    """The id under `key` in every record, or None if some record has none."""
    try:
        values = list(map(itemgetter(key), records))
    except (KeyError, TypeError):
        return None
    return values if set(map(type, values)) <= {str, int} or all(map(is_id, values)) else None

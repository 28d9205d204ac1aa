"""Single edits to a graph document. None of them leaves an edge or a member dangling."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import did_you_mean, nearest, plural, quote
from archline.canonical.graph.alignment import same
from archline.canonical.graph.document import (
    END_SPELLINGS,
    PARENT_KEYS,
    Document,
    Id,
    Record,
    edge_list_key,
    edge_records,
    end_keys,
    has_positional_ids,
    is_id,
    require_graph,
)
from archline.canonical.jsontext.numbers import read_integer

Fields = Mapping[str, Any]

# Where the entries of other tables, such as regions or groups, name a node.
_MENTION_KEYS = ("node", "nodeId", "nodes", "members")


class EditRefused(ArchlineError):
    pass


class Editor:
    """Changes `document` in place. Ids are given as text, as on a command line."""

    def __init__(self, document: Document) -> None:
        self._document = require_graph(document)
        self._positional = has_positional_ids(document["nodes"])
        self._nodes: dict[str, Any] = {
            str(at if self._positional else node["id"]): node
            for at, node in enumerate(document["nodes"])
        }

    def add_node(self, name: str, fields: Fields) -> None:
        self._require_free(name)
        if self._positional and name != str(len(self._nodes)):
            raise EditRefused(f"ids are positions here, so the next node is {len(self._nodes)}")
        record = {} if self._positional else {"id": self._new_id(name)}
        self._document["nodes"].append(record)
        self._nodes[name] = record
        self.set_node(name, fields)

    def set_node(self, name: str, fields: Fields, unset: Collection[str] = ()) -> None:
        record = self._node(name)
        if "id" in fields or "id" in unset:
            raise EditRefused("an id is changed with `archline node rename`")
        if not isinstance(record, dict):
            raise EditRefused(f"node {name} is not an object, so it has no fields")
        _update(record, fields, unset)
        for key in (key for key in PARENT_KEYS if fields.get(key) is not None):
            record[key] = self._id(str(record[key]))
            self._require_no_loop(name, key)

    def remove_node(self, name: str, *, cascade: bool = False) -> None:
        self._require_own_ids("removed")
        record, edges = self._node(name), edge_records(self._document)
        kept = [edge for edge in edges if name not in _ends(edge)]
        members = [
            (n, k) for n in self._nodes.values() for k in PARENT_KEYS if _names(n.get(k), name)
        ]
        listings = [
            owner[key]
            for owner, key in self._mentions()
            if isinstance(owner[key], list) and any(_names(item, name) for item in owner[key])
        ]
        counts = (
            (len(edges) - len(kept), "edge"),
            (len(members), "member"),
            (len(listings), "list"),
        )
        if not cascade and any(count for count, _ in counts):
            left = " and ".join(plural(*count) for count in counts if count[0])
            raise EditRefused(
                f"removing {name} would leave {left} dangling; "
                "--cascade removes the edges too, and moves members up a level"
            )
        edges[:] = kept
        for member, key in members:
            _update(member, {key: record[key]} if key in record else {}, [key])
        for listing in listings:
            listing[:] = [item for item in listing if not _names(item, name)]
        self._document["nodes"] = [node for node in self._document["nodes"] if node is not record]

    def rename_node(self, name: str, new_name: str) -> None:
        self._require_own_ids("renamed")
        record = self._node(name)
        self._require_free(new_name)
        record["id"] = new_id = self._new_id(new_name)
        for owner, key in self._mentions():
            if isinstance(owner[key], list):
                owner[key] = [new_id if _names(item, name) else item for item in owner[key]]
            elif _names(owner[key], name):
                owner[key] = new_id

    def add_edge(self, start: str, end: str, fields: Fields) -> None:
        edges = edge_records(self._document)
        in_links = edge_list_key(self._document) == "links"
        keys = (end_keys(edges[0]) if edges else None) or END_SPELLINGS[in_links]
        record = dict(zip(keys, (self._id(start), self._id(end)), strict=True))
        self._set_edge_fields(record, fields, ())
        self._document[edge_list_key(self._document)] = [*edges, record]

    def set_edge(
        self, start: str, end: str, where: Fields, fields: Fields, unset: Collection[str] = ()
    ) -> None:
        self._set_edge_fields(self._edge(start, end, where), fields, unset)

    def remove_edge(self, start: str, end: str, where: Fields) -> None:
        record, edges = self._edge(start, end, where), edge_records(self._document)
        edges[:] = [edge for edge in edges if edge is not record]

    def _node(self, name: str) -> Any:
        if name not in self._nodes:
            guess = nearest(name, list(self._nodes)[:5000])
            hint = f"; did you mean {quote(guess)}?" if guess else ""
            raise EditRefused(f"there is no node {quote(name)}{hint}")
        return self._nodes[name]

    def _id(self, name: str) -> Id:
        """As the node itself has it: a string or an integer."""
        record = self._node(name)
        return int(name) if self._positional else record["id"]

    def _new_id(self, name: str) -> Any:
        numbered = self._nodes and all(isinstance(n["id"], int) for n in self._nodes.values())
        is_integer = name.isascii() and name.isdigit() and (name == "0" or name[0] != "0")
        return read_integer(name) if numbered and is_integer else name

    def _edge(self, start: str, end: str, where: Fields) -> Record:
        matches: list[Record] = [
            edge
            for edge in edge_records(self._document)
            if _ends(edge) == (start, end)
            and all(key in edge and same(edge[key], value) for key, value in where.items())
        ]
        if not matches:
            raise EditRefused(f"there is no {'such ' * bool(where)}edge {start} -> {end}")
        if not all(same(matches[0], other) for other in matches[1:]):
            raise EditRefused(
                f"{len(matches)} edges lead from {start} to {end}; pick one with --where KEY=VALUE"
            )
        return matches[-1]

    def _set_edge_fields(self, edge: Record, fields: Fields, unset: Collection[str]) -> None:
        keys = end_keys(edge)
        _update(edge, fields, unset)
        if keys is None or end_keys(edge) != keys:
            raise EditRefused(f"an edge's ends must stay node ids, under {quote(keys)}")
        for key in fields.keys() & keys:
            edge[key] = self._id(str(edge[key]))

    def _mentions(self) -> Iterator[tuple[Record, str]]:
        """Each field that may name a node."""
        edge_key = edge_list_key(self._document)
        for section, value in self._document.items():
            entries = value.values() if isinstance(value, dict) else value
            for entry in entries if isinstance(value, dict | list) else ():
                if isinstance(entry, dict):
                    own = {"nodes": PARENT_KEYS, edge_key: end_keys(entry) or ()}
                    yield from ((entry, k) for k in own.get(section, _MENTION_KEYS) if k in entry)

    def _require_free(self, name: str) -> None:
        if not name:
            raise EditRefused("a node's id cannot be empty")
        if name in self._nodes:
            raise EditRefused(f"there is a node {quote(name)} already")

    def _require_own_ids(self, done: str) -> None:
        if self._positional:
            raise EditRefused(f"ids are positions here, so a node cannot be {done}")

    def _require_no_loop(self, name: str, key: str) -> None:
        record, seen = self._nodes[name], {name}
        while isinstance(record, dict) and is_id(parent := record.get(key)):
            if str(parent) in seen:
                raise EditRefused(f"that parent would put {name} in a loop of containers")
            seen.add(str(parent))
            record = self._nodes.get(str(parent))


def _update(record: Record, fields: Fields, unset: Collection[str]) -> None:
    for key in unset:
        if key not in record:
            raise EditRefused(f"there is no field {quote(key)}; {did_you_mean(key, list(record))}")
        del record[key]
    record.update(fields)


def _ends(edge: Record) -> tuple[str, ...]:
    return tuple(str(edge[key]) for key in end_keys(edge) or ())


def _names(value: object, name: str) -> bool:
    return is_id(value) and str(value) == name

"""Single edits to a graph document. None of them leaves an edge or a member dangling."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import did_you_mean, nearest, plural, quote
from archline.canonical.graph.document import (
    PARENT_KEYS,
    Document,
    Id,
    Record,
    edge_list_key,
    edge_records,
    end_keys,
    end_texts,
    has_positional_ids,
    is_id,
    require_graph,
)
from archline.canonical.graph.equality import same
from archline.canonical.graph.references import node_references, table_references
from archline.canonical.graph.traits import ids_in, nodes_with_ids
from archline.canonical.jsontext.numbers import read_integer

Fields = Mapping[str, Any]

_MOST_IDS_COMPARED = 5000  # with a misspelt one, which is slow


class EditRefused(ArchlineError):
    """An edit that cannot be made, or that would break the graph."""


class Editor:
    """Changes `document` in place. Ids are given as text, as on a command line."""

    def __init__(self, document: Document) -> None:
        self.document = require_graph(document)
        nodes = document["nodes"]
        self._has_positional_ids = has_positional_ids(nodes)
        self._nodes: dict[str, Any]
        if self._has_positional_ids:
            self._nodes = {str(position): node for position, node in enumerate(nodes)}
        else:
            self._nodes = {str(node["id"]): node for node in nodes}

    def add_node(self, name: str, fields: Fields) -> None:
        self._require_free(name)
        record: Record = {}
        if not self._has_positional_ids:
            record["id"] = self._new_id(name)
        elif name != str(len(self._nodes)):
            raise EditRefused(f"ids are positions here, so the next node is {len(self._nodes)}")
        self.document["nodes"].append(record)
        self._nodes[name] = record
        self.set_node(name, fields)

    def set_node(self, name: str, fields: Fields, unset: Collection[str] = ()) -> None:
        record = self._node(name)
        if "id" in fields or "id" in unset:
            raise EditRefused("an id is changed with `archline node rename`")
        if not isinstance(record, dict):
            raise EditRefused(f"node {name} is not an object, so it has no fields")
        _update(record, fields, unset)
        for key in PARENT_KEYS:
            if fields.get(key) is not None:
                record[key] = self._id(str(record[key]))
                self._require_no_loop(name, key)

    def remove_node(self, name: str, *, cascade: bool = False) -> None:
        """With `cascade`, its edges go too, and its members move up to its own container."""
        self._require_own_ids("removed")
        self._node(name)
        if not cascade:
            _require_nothing_dangling(name, self._counts_of_what_names(name))
        self.remove_nodes([name])

    def remove_nodes(self, names: Collection[str]) -> None:
        """As `remove_node` with `cascade` for each, but in one pass over the graph."""
        self._require_own_ids("removed")
        removed = {name: self._node(name) for name in names}
        for name in removed:
            del self._nodes[name]
        nodes = self.document["nodes"]
        self.document["nodes"] = [node for node in nodes if str(node["id"]) not in removed]
        edges = edge_records(self.document)
        edges[:] = [edge for edge in edges if removed.keys().isdisjoint(end_texts(edge))]
        for key in PARENT_KEYS:
            _move_members_up(self._nodes.values(), removed, key)
        for _, _, owner, key in list(table_references(self.document)):
            if isinstance(owner[key], list):
                owner[key] = [id_ for id_ in owner[key] if not _is_among(id_, removed)]
            elif _is_among(owner[key], removed):
                del owner[key]

    def rename_node(self, name: str, new_name: str) -> None:
        self._require_own_ids("renamed")
        record = self._node(name)
        self._require_free(new_name)
        if any(new_name in self._containers_of(name, key) for key in PARENT_KEYS):
            raise EditRefused(f"{name} is inside {quote(new_name)}, and would contain itself")
        del self._nodes[name]  # its old id has no say in the type of its new one
        replace_ids(self.document, {name: self._new_id(new_name)})
        self._nodes[new_name] = record

    def add_edge(self, start: str, end: str, fields: Fields) -> None:
        start_key, end_key = self._new_end_keys()
        record = {start_key: self._id(start), end_key: self._id(end)}
        self._set_edge_fields(record, fields, unset=())
        self.document.setdefault(edge_list_key(self.document), []).append(record)

    def set_edge(
        self, start: str, end: str, where: Fields, fields: Fields, unset: Collection[str] = ()
    ) -> None:
        """`where` picks one of several parallel edges by its fields."""
        self._set_edge_fields(self._edge(start, end, where), fields, unset)

    def remove_edge(self, start: str, end: str, where: Fields) -> None:
        record = self._edge(start, end, where)
        edges = edge_records(self.document)
        edges[:] = [edge for edge in edges if edge is not record]

    def _node(self, name: str) -> Any:
        if name in self._nodes:
            return self._nodes[name]
        message = f"there is no node {quote(name)}"
        guess = nearest(name, list(self._nodes)[:_MOST_IDS_COMPARED])
        if guess:
            message += f"; did you mean {quote(guess)}?"
        raise EditRefused(message)

    def _id(self, name: str) -> Id:
        """A node's id as the node itself has it: a string or an integer."""
        record = self._node(name)
        if self._has_positional_ids:
            return int(name)
        id_: Id = record["id"]
        return id_

    def _new_id(self, name: str) -> str | int | float:
        """An integer if the name is one and so is every other id, and otherwise the name."""
        if not self._nodes or not _is_decimal_integer(name):
            return name
        if all(isinstance(node["id"], int) for node in self._nodes.values()):
            return read_integer(name)
        return name

    def _new_end_keys(self) -> tuple[str, str]:
        """The keys for a new edge's ends: the first edge's, or those usual with its list's name."""
        for edge in edge_records(self.document):
            keys = end_keys(edge)
            if keys is not None:
                return keys
        if edge_list_key(self.document) == "links":
            return "source", "target"
        return "from", "to"

    def _edge(self, start: str, end: str, where: Fields) -> Record:
        """The one edge that fits. Of several that are all the same, the last."""
        matches: list[Record] = []
        for edge in edge_records(self.document):
            if end_texts(edge) == [start, end] and _has_fields(edge, where):
                matches.append(edge)
        if not matches and where:
            raise EditRefused(f"there is no such edge {start} -> {end}")
        if not matches:
            raise EditRefused(f"there is no edge {start} -> {end}")
        first, *others = matches
        if not all(same(first, other) for other in others):
            raise EditRefused(
                f"{len(matches)} edges lead from {start} to {end}; pick one with --where KEY=VALUE"
            )
        return matches[-1]

    def _set_edge_fields(self, edge: Record, fields: Fields, unset: Collection[str]) -> None:
        keys = end_keys(edge)
        _update(edge, fields, unset)
        if keys is None or end_keys(edge) != keys:
            raise EditRefused(f"an edge's ends must stay node ids, under {quote(keys)}")
        for key in keys:
            if key in fields:
                edge[key] = self._id(str(edge[key]))

    def _counts_of_what_names(self, name: str) -> dict[str, int]:
        """By the noun that a message has for each."""
        counts = dict.fromkeys(("edge", "member", "list", "reference"), 0)
        counts["edge"] = sum(name in end_texts(edge) for edge in edge_records(self.document))
        for node in self._nodes.values():
            counts["member"] += sum(_is_among(node.get(key), [name]) for key in PARENT_KEYS)
        for _, _, owner, key in table_references(self.document):
            if name in ids_in(owner[key]):
                noun = "list" if isinstance(owner[key], list) else "reference"
                counts[noun] += 1
        return counts

    def _require_free(self, name: str) -> None:
        if not name:
            raise EditRefused("a node's id cannot be empty")
        if name in self._nodes:
            raise EditRefused(f"there is a node {quote(name)} already")

    def _require_own_ids(self, done: str) -> None:
        if self._has_positional_ids:
            raise EditRefused(f"ids are positions here, so a node cannot be {done}")

    def _require_no_loop(self, name: str, parent_key: str) -> None:
        containers = self._containers_of(name, parent_key)
        if len(set(containers)) < len(containers):
            raise EditRefused(f"that parent would put {name} in a loop of containers")

    def _containers_of(self, name: str, parent_key: str) -> list[str]:
        """The ids around the node, declared or not, from the inside. A loop ends in a repeat."""
        containers: list[str] = []
        seen = set()
        record = self._nodes[name]
        while isinstance(record, dict) and is_id(record.get(parent_key)):
            parent = str(record[parent_key])
            containers.append(parent)
            if parent in seen:
                break
            seen.add(parent)
            record = self._nodes.get(parent)
        return containers


def replace_ids(document: Document, new_ids: Mapping[str, object]) -> None:
    """Gives nodes their new ids, which are listed by their old ones, wherever they are named."""

    def renamed(value: object) -> object:
        if is_id(value):
            return new_ids.get(str(value), value)
        return value

    for node in nodes_with_ids(document).values():
        node["id"] = renamed(node["id"])
    for _, _, owner, key in node_references(document):
        if isinstance(owner[key], list):
            owner[key] = list(map(renamed, owner[key]))
        else:
            owner[key] = renamed(owner[key])


def with_new_ids(document: Document, new_ids: Mapping[str, object]) -> Document:
    """A copy of the document after `replace_ids`. It shares the values inside its records."""
    copied = {}
    for section, value in document.items():
        if isinstance(value, list):
            value = list(map(_copy_of_record, value))
        elif isinstance(value, dict):
            value = {name: _copy_of_record(entry) for name, entry in value.items()}
        copied[section] = value
    replace_ids(copied, new_ids)
    return copied


def _copy_of_record(entry: object) -> object:
    if isinstance(entry, dict):
        return dict(entry)
    return entry


def _update(record: Record, fields: Fields, unset: Collection[str]) -> None:
    for key in unset:
        if key not in record:
            raise EditRefused(f"there is no field {quote(key)}; {did_you_mean(key, list(record))}")
        del record[key]
    record.update(fields)


def _move_members_up(nodes: Iterable[Record], removed: Mapping[str, Record], key: str) -> None:
    """Each member of a removed node goes to the nearest container that stays, if there is one."""
    # For each removed node, the outermost of the removed ones around it. A loop has none.
    outermost: dict[str, Record] = {}
    for node in nodes:
        if not _is_among(node.get(key), removed):
            continue
        passed = []
        record = node
        while _is_among(record.get(key), removed):
            name = str(record[key])
            if name in outermost:
                record = outermost[name]
                break
            outermost[name] = {}  # for a walk that comes round to it again
            passed.append(name)
            record = removed[name]
        outermost.update(dict.fromkeys(passed, record))
        if key in record:
            node[key] = record[key]
        else:
            del node[key]


def _require_nothing_dangling(name: str, counts_by_noun: dict[str, int]) -> None:
    dangling = [plural(count, noun) for noun, count in counts_by_noun.items() if count > 0]
    if dangling:
        raise EditRefused(
            f"removing {name} would leave {' and '.join(dangling)} dangling; "
            "--cascade removes the edges too, and moves members up a level"
        )


def _has_fields(record: Record, fields: Fields) -> bool:
    return all(key in record and same(record[key], value) for key, value in fields.items())


def _is_among(value: object, names: Collection[str]) -> bool:
    return is_id(value) and str(value) in names


def _is_decimal_integer(text: str) -> bool:
    has_leading_zero = text != "0" and text.startswith("0")
    return text.isascii() and text.isdigit() and not has_leading_zero

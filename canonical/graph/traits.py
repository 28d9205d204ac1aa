"""What a node is known by, apart from its id: its fields, its ties and its place in the list."""

from collections import Counter
from collections.abc import Hashable, Mapping, Set

from archline.canonical.base.cached import cached_property
from archline.canonical.graph.document import (
    PARENT_KEYS,
    Document,
    Record,
    edge_ends,
    edge_records,
    end_texts,
    has_positional_ids,
    id_texts,
    is_id,
    is_sorted,
)
from archline.canonical.graph.equality import fingerprint
from archline.canonical.graph.references import table_references

# The fields that say which thing a node is, the surest first.
NAMING_KEYS = ("refs", "packages", "label", "name")
# Those that say only what sort of thing it is.
_SORT_KEYS = ("kind", "type", "class", "lane", "region", "container", "declared")
_GEOMETRY_KEYS = ("x", "y", "width", "height", "position", "positionAbsolute")

# How a node is tied, and to what: the id of a node, or the name of a table's entry.
# None stands for a node that may have been renamed too.
Tie = tuple[str, str | None]


def nodes_with_ids(document: Document) -> dict[str, Record]:
    """The nodes, by id. There are none where ids are positions."""
    nodes = document["nodes"]
    if has_positional_ids(nodes):
        return {}
    return {str(node["id"]): node for node in nodes}


def names_in_use(document: Document) -> set[str]:
    """The ids that edges and members name, whether or not a node has them."""
    starts, ends = edge_ends(document)
    names = {*id_texts(starts), *id_texts(ends)}
    for node in nodes_with_ids(document).values():
        names.update(_parents_of(node))
    return names


def has_name(node: Record) -> bool:
    """Whether a field other than its id says which thing it is."""
    return any(map(node.get, NAMING_KEYS))


def own_fields(node: Record, *, with_geometry: bool) -> Record:
    """The node's fields, less those that a rename changes."""
    left_out: tuple[str, ...] = ("id", *PARENT_KEYS)
    if not with_geometry:
        left_out += _GEOMETRY_KEYS
    return {key: value for key, value in node.items() if key not in left_out}


class Traits:
    """The traits of the `candidates`, which are the nodes that only this revision has."""

    def __init__(self, document: Document, candidates: Set[str]) -> None:
        self._document = document
        self._nodes = nodes_with_ids(document)
        self._candidates = candidates
        self._holders: dict[str, Counter[Hashable]] = {}
        self.unpaired = [name for name in self._nodes if name in candidates]
        self._shared_ids: dict[str, str] = {}

    def note_pairs(self, shared_ids: Mapping[str, str]) -> None:
        """These candidates are paired, and go by the same id as their partners from here on."""
        self._shared_ids.update(shared_ids)
        self.unpaired = [name for name in self.unpaired if name not in shared_ids]

    def fields(self, name: str, *, with_geometry: bool) -> Hashable:
        return fingerprint(own_fields(self._nodes[name], with_geometry=with_geometry))

    def has_telling_fields(self, name: str) -> bool:
        """Whether no other node has the same fields, and they say more than its sort."""
        keys = own_fields(self._nodes[name], with_geometry=True).keys()
        if keys <= set(_SORT_KEYS):
            return False
        return self._holders_of_fields[self.fields(name, with_geometry=True)] == 1

    def telling_value(self, name: str, key: str) -> Hashable | None:
        """The node's value for `key`, if it has one that no other node has."""
        value = self._nodes[name].get(key)
        if not value:
            return None
        if key not in self._holders:
            values = (node[key] for node in self._nodes.values() if key in node)
            self._holders[key] = Counter(map(fingerprint, values))
        if self._holders[key][fingerprint(value)] > 1:
            return None
        return fingerprint(value)

    def ties(self, name: str) -> frozenset[Tie]:
        """Its edges, its container, its members and the entries of other tables that name it."""
        ties: set[Tie] = set(self._ties_to_tables[name])
        for relation, other in self._ties_to_nodes[name]:
            if other == name:
                ties.add((f"{relation} itself", ""))
            elif other in self._candidates:
                ties.add((relation, self._shared_ids.get(other)))
            else:
                ties.add((relation, other))
        return frozenset(ties)

    def known_ties(self, name: str) -> frozenset[Tie]:
        """Those whose other end is known in both revisions."""
        return frozenset((relation, end) for relation, end in self.ties(name) if end is not None)

    def place(self, name: str) -> str | None:
        """The nearest node above it in the list that both revisions have."""
        return self._places[name]

    def may_be_appended(self, name: str) -> bool:
        """Whether it stands where a new node would: at the end, or anywhere in a sorted list."""
        last = next(reversed(self._nodes))
        is_at_end = last in self._candidates and self.place(last) == self.place(name)
        return is_at_end or is_sorted(self._document)

    def has_fields(self, name: str) -> bool:
        return bool(own_fields(self._nodes[name], with_geometry=True))

    @cached_property
    def _places(self) -> dict[str, str | None]:
        places: dict[str, str | None] = {}
        above = None
        for name in self._nodes:
            if name in self._candidates:
                places[name] = above
            else:
                above = name
        return places

    @cached_property
    def _holders_of_fields(self) -> Counter[Hashable]:
        return Counter(self.fields(name, with_geometry=True) for name in self._nodes)

    @cached_property
    def _ties_to_nodes(self) -> dict[str, list[tuple[str, str]]]:
        links = [("edge", *end_texts(edge)) for edge in edge_records(self._document)]
        for name, node in self._nodes.items():
            links += [("container", name, parent) for parent in _parents_of(node)]
        ties: dict[str, list[tuple[str, str]]] = {name: [] for name in self._candidates}
        for kind, start, end in links:
            if start in ties:
                ties[start].append((f"{kind} to", end))
            if end in ties:
                ties[end].append((f"{kind} of", start))
        return ties

    @cached_property
    def _ties_to_tables(self) -> dict[str, list[Tie]]:
        ties: dict[str, list[Tie]] = {name: [] for name in self._candidates}
        for section, entry, record, key in table_references(self._document):
            for name in ids_in(record[key]):
                if name in ties:
                    ties[name].append((f"{key} of {section}", str(record.get("id", entry))))
        return ties


def ids_in(value: object) -> list[str]:
    """The ids that a field holds, which may be one or a list."""
    if isinstance(value, list):
        return [str(item) for item in value if is_id(item)]
    if is_id(value):
        return [str(value)]
    return []


def _parents_of(node: Record) -> list[str]:
    return [str(node[key]) for key in PARENT_KEYS if is_id(node.get(key))]

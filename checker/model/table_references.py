"""The values in a graph document's tables that are meant as node ids, and name no node.

A table may be the user's own data, such as teams with `members`. So a value counts as a node's id
only where the table's name says so, or the values around it.
"""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.canonical.graph.document import is_id
from archline.canonical.graph.references import Reference, entries_of, table_references
from archline.checker.model.diagram import Diagram
from archline.checker.model.graph import as_list

_TABLES_ABOUT_NODES = ("labels", "lanes", "panels", "regions")
# The `members` of these may as well be people.
_TABLES_THAT_MAY_BE = ("annotations", "comments", "groups", "layers", "notes", "views")
_LIST_KEYS = ("members", "nodes")


class UnknownName(NamedTuple):
    name: str
    entry: str  # the table and the entry that have it, as in `panels.billing`
    path: JsonPath


def unknown_names(diagram: Diagram, former_ids: Set[str] = frozenset()) -> Iterator[UnknownName]:
    """`former_ids` were nodes before a change. They too show that node ids are meant."""
    graph = diagram.graph
    declared = {name for node, name in enumerate(graph.ids) if node not in graph.undeclared}
    known = declared | former_ids
    has_numeric_ids = any(name.isdecimal() for name in known)
    columns: dict[tuple[str, str], list[Reference]] = {}
    for reference in table_references(diagram.document):
        columns.setdefault((reference.section, reference.key), []).append(reference)

    for (table, key), references in columns.items():
        lists = [_possible_ids(reference, has_numeric_ids) for reference in references]
        column = [name for names in lists for name in names]
        is_about_nodes = _is_named_for_nodes(table, key) or _are_node_ids(column, known)
        others = _other_members(diagram, table, key)
        for reference, names in zip(references, lists, strict=True):
            if not (is_about_nodes or _are_node_ids(names, known)):
                continue
            entry = diagram.entry_name(table, reference.entry)
            for name in names:
                is_other_entry = name in others and entry != f"{table}.{name}"
                if name not in declared and not is_other_entry:
                    yield UnknownName(name, entry, (table, reference.entry))


def _possible_ids(reference: Reference, has_numeric_ids: bool) -> list[str]:
    """The field's values, less those that are no node's id whatever the table is."""
    value = reference.record[reference.key]
    if reference.key in _LIST_KEYS and isinstance(value, int):
        return []  # a count
    names = []
    for item in filter(is_id, as_list(value)):
        name = str(item)
        is_pattern = "*" in name
        if name and not is_pattern and (isinstance(item, str) or has_numeric_ids):
            names.append(name)
    return names


def _is_named_for_nodes(table: str, key: str) -> bool:
    return table in _TABLES_ABOUT_NODES or (table in _TABLES_THAT_MAY_BE and key != "members")


def _are_node_ids(names: Sequence[str], known: Set[str]) -> bool:
    """Whether a third of them are nodes. Numbers agree by chance, so there it takes half."""
    found = sum(name in known for name in names)
    if all(name.isdecimal() for name in names):
        return found > 0 and found * 2 >= len(names)
    return found * 3 >= len(names)


def _other_members(diagram: Diagram, table: str, key: str) -> set[str]:
    """What a list of `members` may hold besides nodes: edges, and other groups."""
    ids: set[str] = set()
    if key != "members":
        return ids
    for section in {table, diagram.graph.edge_key, "lanes", "panels", "regions"}:
        for entry, record in entries_of(diagram.document.get(section)):
            if isinstance(entry, str):
                ids.add(entry)
            elif "id" in record:
                ids.add(str(record["id"]))
    return ids

"""Reading a diagram as a figure. A field that is of no use to a picture is passed over."""

import re
from collections.abc import Iterator
from typing import Any

from archline.canonical.graph.document import Record, is_sorted
from archline.canonical.graph.references import TABLE_KEYS
from archline.canonical.jsontext.numbers import is_number, spelling_of
from archline.checker.model.diagram import Diagram, TableEntry
from archline.checker.model.graph import Graph, as_list
from archline.checker.notations.text.entities import with_entities_read
from archline.checker.pictures.figure import Area, Edge, Figure, Node, Note
from archline.checker.pictures.geometry import GRID, Box, Point, Size
from archline.checker.pictures.limits import FARTHEST

_NAME_KEYS = ("label", "title", "name")
_BODY_KEYS = ("text", "body", "description", "lines", "items")
_LINE_BREAK = re.compile(r"<br\s*/?>|\\n", re.IGNORECASE)
_STYLE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|small|code|span|font|size|color)(?:[ :][^<>]*)?>")
_BOLD = re.compile(r"\*\*(\w[^*]*)\*\*")


def figure_of(diagram: Diagram) -> Figure:
    nodes = list(_nodes(diagram))
    return Figure(
        nodes,
        _edges(diagram),
        title=_text_under(diagram.document, "title"),
        kinds=_kinds(diagram, nodes),
        lanes=_areas(diagram, "lanes", {node.lane for node in nodes}),
        regions=_areas(diagram, "regions", {node.region for node in nodes}),
        notes=[*_notes(diagram, "labels"), *_notes(diagram, "panels")],
    )


def _nodes(diagram: Diagram) -> Iterator[Node]:
    graph = diagram.graph
    lanes = _area_of_each(diagram, "lane", "lanes")
    regions = _area_of_each(diagram, "region", "regions")
    pinned = {node for node, value in graph.field("pinned") if value is True}
    for container in pinned & graph.containers:
        pinned.update(graph.members(container))
    is_illustration = diagram.conventions is not None  # where an arrow is enough to declare
    for number, name in enumerate(graph.ids):
        has_record = number < len(graph.nodes)
        record: Record = {}
        if has_record:
            record = _as_record(diagram.document["nodes"][number])
        parent = None
        if number in graph.parents:
            parent = graph.ids[graph.parents[number]]
        yield Node(
            name,
            label=_as_shown(_text_under(record, *_NAME_KEYS) or name, diagram) or name,
            kind=_first_name(record.get("kind")),
            parent=parent,
            is_container=number in graph.containers,
            is_declared=is_illustration or number not in graph.undeclared,
            has_record=has_record,
            is_pinned=number in pinned,
            lane=lanes.get(number),
            region=regions.get(number),
            position=_position(record),
            width=_length(record.get("w")),
            height=_length(record.get("h")),
            is_outside="packages" in record and "refs" not in record,
        )


def _as_shown(label: str, diagram: Diagram) -> str:
    """PlantUML and Mermaid have markup for line breaks and styles. A graph's labels have none."""
    if diagram.is_graph_document:
        return label.strip()
    label = _LINE_BREAK.sub("\n", label).replace("\\t", " ")
    return with_entities_read(_STYLE_TAG.sub("", _BOLD.sub(r"\1", label))).strip()


def _edges(diagram: Diagram) -> Iterator[Edge]:
    graph = diagram.graph
    for number, record in enumerate(graph.edges):
        source, target = graph.ends(number)
        label = _as_shown(_text(record.get("label")), diagram)
        yield Edge(source, target, label, is_directed=number not in graph.plain_links)


def _area_of_each(diagram: Diagram, field: str, table: str) -> dict[int, str]:
    """The lane, or the region, that each node names, is listed in, or has from its container."""
    graph = diagram.graph
    areas: dict[int, str] = {}
    for area, entry in _entries(diagram, table):
        for name in _nodes_named(_as_record(entry.value), graph):
            areas.setdefault(graph.index[name], area)
    for node, value in graph.field(field):
        own = _first_name(value)
        if own is not None:
            areas[node] = own
    if areas:
        for node in sorted(graph.parents, key=graph.nesting_order):
            if graph.parents[node] in areas:
                areas.setdefault(node, areas[graph.parents[node]])
    return areas


def _kinds(diagram: Diagram, nodes: list[Node]) -> dict[str, str]:
    kinds = {}
    for name, entry in _entries(diagram, "kinds"):
        kinds[name] = _text_under(_as_record(entry.value), *_NAME_KEYS) or name
    for name in sorted({node.kind for node in nodes if node.kind is not None}):
        kinds.setdefault(name, name)
    return kinds


def _areas(diagram: Diagram, table: str, used: set[str | None]) -> list[Area]:
    """Those of the table in its order, and then any others that nodes name."""
    areas = {}
    for name, entry in _entries(diagram, table):
        record = _as_record(entry.value)
        position = _position(record)
        size = _size(record)
        box = None
        if position and size:
            box = Box(*position, *size)
        areas[name] = Area(name, _text_under(record, *_NAME_KEYS) or name, box)
    for name in sorted(filter(None, used)):
        areas.setdefault(name, Area(name, name))
    return list(areas.values())


def _notes(diagram: Diagram, table: str) -> Iterator[Note]:
    for name, entry in _entries(diagram, table):
        record = _as_record(entry.value)
        title = _text_under(record, *_NAME_KEYS)
        text = _text_under(record, *_BODY_KEYS)
        if not (title or text):
            title = name
        nodes = tuple(_nodes_named(record, diagram.graph))
        yield Note(name, table == "panels", title, text, nodes, _position(record), _size(record))


def _entries(diagram: Diagram, table: str) -> list[tuple[str, TableEntry]]:
    """In their canonical order, so that formatting a graph never changes its picture."""
    entries = diagram.table(table) or {}
    if is_sorted(diagram.document) and isinstance(diagram.document.get(table), dict):
        return sorted(entries.items())
    return list(entries.items())


def _nodes_named(record: Record, graph: Graph) -> Iterator[str]:
    for key in TABLE_KEYS:
        for name in map(_text, as_list(record.get(key))):
            if name in graph.index:
                yield name


def _as_record(value: object) -> Record:
    """A bare value, such as "Billing", serves as a label."""
    if isinstance(value, dict):
        return value
    return {"label": value}


def _text_under(record: Record, *keys: str) -> str:
    """The first of those fields that has any text. A list has a line for each item."""
    for key in keys:
        if key in record:
            text = "\n".join(map(_text, as_list(record[key]))).strip()
            if text:
                return text
    return ""


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if is_number(value):
        return spelling_of(value)
    return ""


def _first_name(value: object) -> str | None:
    return next(filter(None, map(_text, as_list(value))), None)


def _position(record: Record) -> Point | None:
    x: Any = record.get("x")
    y: Any = record.get("y")
    if is_number(x) and is_number(y):
        return _whole(x), _whole(y)
    return None


def _size(record: Record) -> Size | None:
    width = _length(record.get("w"))
    height = _length(record.get("h"))
    if width and height:
        return width, height
    return None


def _length(value: Any) -> int | None:
    if is_number(value) and value > 0:
        return max(_whole(value), GRID)
    return None


def _whole(number: float) -> int:
    return round(max(-FARTHEST, min(number, FARTHEST)))

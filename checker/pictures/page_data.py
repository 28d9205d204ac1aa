"""A picture as JSON for the page: its SVG, and the nodes, edges and findings behind that."""

import json
from collections.abc import Iterator
from typing import Any

import orjson

from archline.canonical.base.errors import JsonPath
from archline.canonical.jsontext.numbers import SpelledFloat, SpelledInt
from archline.checker.model.diagram import TABLES
from archline.checker.model.fixes import DrawEdge
from archline.checker.pictures.assessment import Placed
from archline.checker.pictures.picture import Picture
from archline.checker.pictures.siblings import siblings_by_container
from archline.checker.pictures.svg.drawing import page_bounds, svg_for_page
from archline.checker.pictures.svg.elements import kind_styles
from archline.checker.pictures.svg.legend import legend_of

Data = dict[str, Any]

_MOST_IMPORTS = 200  # of one edge


def picture_data(picture: Picture) -> Data:
    diagram = picture.diagram
    choice = picture.choice
    findings = sorted(
        picture.assessment.findings, key=lambda placed: placed.finding.status == "recorded"
    )
    children = picture.assessment.children
    return {
        "name": diagram.name,
        "path": diagram.file,
        "notation": diagram.notation,
        "title": picture.whole.title,
        "editable": diagram.is_graph_document,
        "svg": svg_for_page(picture),
        "bounds": list(page_bounds(picture)),
        "nodes": list(_nodes(picture)),
        "edges": list(_edges(picture)),
        "arrows": [
            {"from": arrow.ends.source, "to": arrow.ends.target, "edges": arrow.edges}
            for arrow in picture.arrows
        ],
        "findings": [_finding(picture, placed) for placed in findings],
        "overview": {
            "dense": picture.is_dense,
            "on": choice.is_overview,
            "hidden": choice.hidden,
            "caption": choice.caption(),
        },
        "legend": [key._asdict() for key in legend_of(picture)],
        "levels": {
            "parent": diagram.path_setting("parent"),
            "children": [{"name": name, "nodes": list(ids)} for name, ids in children.items()],
        },
        "tables": {table: _names_in(picture, field, table) for field, table in TABLES.items()},
        "heldToCode": diagram.reconciles,
        "since": picture.since,
    }


def data_bytes(data: Data) -> bytes:
    """The JSON, in which a record's numbers are spelt as in its file."""
    try:
        return orjson.dumps(data, default=_as_spelt, option=orjson.OPT_PASSTHROUGH_SUBCLASS)
    except orjson.JSONEncodeError:  # a file's name that is not UTF-8, or a very deep record
        return json.dumps(data).encode()


def _as_spelt(number: SpelledFloat | SpelledInt) -> orjson.Fragment:
    return orjson.Fragment(number.text)


def _nodes(picture: Picture) -> Iterator[Data]:
    whole = picture.whole
    graph = picture.diagram.graph
    styles = kind_styles(whole)
    for name in _in_order_of_dependence(picture):
        node = whole.nodes[name]
        number = graph.index.get(name, len(graph.nodes))
        record = {}
        line = None
        if number < len(graph.nodes):
            record = graph.nodes[number]
            line = _line(picture, ("nodes", number))
        closed_box = None
        if name in whole.members:
            closed_box = list(picture.closed_box(name))
        yield {
            "id": name,
            "label": node.label,
            "kind": node.kind,
            "style": styles.get(node.kind or "", ""),
            "parent": node.parent,
            "container": node.is_container,
            "declared": node.is_declared,
            "pinned": node.is_pinned,
            "stored": node.position is not None,
            "line": line,
            "change": picture.marks.changes.nodes.get(name),
            "box": list(picture.whole_boxes[name]),
            "closedBox": closed_box,
            "record": record,
        }


def _in_order_of_dependence(picture: Picture) -> Iterator[str]:
    """Each container and then its members, with a node before those that it depends on."""
    groups = siblings_by_container(picture.whole)
    pending = groups[None].order[::-1]
    while pending:
        name = pending.pop()
        yield name
        if name in groups:
            pending += reversed(groups[name].order)


def _edges(picture: Picture) -> Iterator[Data]:
    graph = picture.diagram.graph
    for number, edge in enumerate(picture.whole.edges):
        record = None
        line = None
        if number < len(graph.edges):
            record = graph.edges[number]
            line = _line(picture, (graph.edge_key, number))
        imports = picture.assessment.imports.get(edge.ends, ())
        places = sorted({(found.source, found.line, found.target) for found in imports})
        yield {
            "from": edge.source,
            "to": edge.target,
            "label": edge.label,
            "directed": edge.is_directed,
            "drawn": number not in picture.marks.undrawn,
            "line": line,
            "change": picture.marks.change_of(number),
            "record": record,
            "importCount": len(places),
            "imports": [
                {"file": file, "line": at, "target": target}
                for file, at, target in places[:_MOST_IMPORTS]
            ],
        }


def _finding(picture: Picture, placed: Placed) -> Data:
    finding = placed.finding
    edit = finding.fix.edit
    draw = None
    if isinstance(edit, DrawEdge):
        draw = {"from": edit.ends.source, "to": edit.ends.target}
    return {
        "code": finding.code.name,
        "severity": finding.severity,
        "recorded": finding.status == "recorded",
        "message": finding.message,
        "reason": finding.reason,
        "help": str(finding.fix),
        "file": finding.place.file,
        "line": finding.place.line,
        "nodes": [name for name in placed.nodes if name in picture.whole.nodes],
        "edges": picture.marks.edges_for(placed.dependencies),
        "draw": draw,
    }


def _line(picture: Picture, path: JsonPath) -> int | None:
    return picture.diagram.place_of(path).line


def _names_in(picture: Picture, field: str, table: str) -> list[str]:
    """Those of the table, or else those that the nodes use."""
    entries = picture.diagram.table(table)
    if entries is not None:
        return list(entries)
    return sorted(
        {value for _, value in picture.diagram.graph.field(field) if isinstance(value, str)}
    )

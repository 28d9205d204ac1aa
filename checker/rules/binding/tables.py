"""Nodes against the document's own tables: kinds, classes, lanes and regions."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator
from typing import Any

from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.model.findings import Code, Finding
from archline.checker.project.checked_diagram import Case

_LANES = '# shop.graph.json\n{"lanes":[{"id":"app"}],"nodes":[{"id":"web","lane":"%s"}]}\n'
_REGIONS = """\
# shop.graph.json
{"regions":[{"id":"eu","x":0,"y":0,"w":100,"h":100}],"nodes":[{"id":"web","x":%d,"y":40}]}
"""

UNKNOWN_KEY = Code(
    "UNKNOWN_KEY",
    "error",
    meaning="A node's `kind`, `class`, `lane` or `region` is not in the document's table of them.",
    why="A viewer drops or misplaces such a node, and checks for its kind pass it by.",
    fix="Correct the value, or add it to the table.",
    bad=_LANES % "apps",
    good=_LANES % "app",
)
UNCOVERED = Code(
    "REGION_UNCOVERED",
    "warning",
    meaning="The document has regions, and a node neither names one nor lies inside one.",
    why="Regions stand for teams, zones or trust boundaries. This node is in none of them.",
    fix="Give the node a `region`, or move it (`x`, `y`) inside one (`x`, `y`, `w`, `h`).",
    bad=_REGIONS % 140,
    good=_REGIONS % 40,
)

_TABLES = {"kind": "kinds", "class": "classes", "lane": "lanes", "region": "regions"}
_MOST_SUGGESTIONS = 50
_OPENS, _POINT, _CLOSES = range(3)  # in this order, a box includes its border
_Numbers = tuple[float, ...]


def check_keys(case: Case) -> Iterator[Finding]:
    for field, table_key in _TABLES.items():
        table = case.diagram.table(table_key)
        if table is None:
            continue
        unknown = (
            (node, value)
            for node, values in case.graph.field(field)
            for value in (values if isinstance(values, list) else [values])
            if str(value) not in table
        )
        for count, (node, value) in enumerate(unknown):
            name = case.graph.ids[node]
            message = f'the {field} {quote(value)} of {name} is not in "{table_key}"'
            if count < _MOST_SUGGESTIONS:
                message += f"; {did_you_mean(str(value), list(table))}"
            evidence = {"node": name, "field": field, "value": value}
            help = f'correct it, or add it to "{table_key}"'
            yield UNKNOWN_KEY.at(case.diagram.node_place(node), message, evidence, help)


def check_regions(case: Case) -> Iterator[Finding]:
    regions = case.diagram.table("regions")
    if not regions:
        return
    boxes = [box for region, _ in regions.values() if (box := _numbers(region, "xywh"))]
    places = {
        node: _numbers(record, "xy")
        for node, record in enumerate(case.graph.nodes)
        if record.get("region") is None and node not in case.graph.undeclared
    }
    inside = _points_inside({at for at in places.values() if at}, boxes)
    for node, at in places.items():
        if at not in inside:
            name, help = case.graph.ids[node], 'give it a "region", or move it inside one'
            place = case.diagram.node_place(node)
            yield UNCOVERED.at(place, f"{name} is in no region", {"node": name}, help)


def _points_inside(points: set[_Numbers], boxes: list[_Numbers]) -> set[_Numbers]:
    """Sweeps from left to right, since trying each point in each box would be quadratic."""
    events = [(x, _POINT, y, y) for x, y in points]
    for x, y, w, h in boxes:
        if x <= x + w and y <= y + h:
            events += (x, _OPENS, y, y + h), (x + w, _CLOSES, y, y + h)
    # Of the open boxes, those around a point have begun by its height and not yet ended.
    tops, bottoms, inside = list[float](), list[float](), set[_Numbers]()
    for x, event, top, bottom in sorted(events):
        if event == _OPENS:
            insort(tops, top)
            insort(bottoms, bottom)
        elif event == _CLOSES:
            del tops[bisect_left(tops, top)], bottoms[bisect_left(bottoms, bottom)]
        elif bisect_right(tops, top) > bisect_left(bottoms, top):
            inside.add((x, top))
    return inside


def _numbers(record: Any, keys: str) -> _Numbers | None:
    values = [record.get(key) for key in keys] if isinstance(record, dict) else [None]
    if all(isinstance(value, int | float) and not isinstance(value, bool) for value in values):
        # By way of text, since an integer may be too large for `float`.
        return tuple(float(str(value)) for value in values)
    return None

"""Nodes against the document's own tables: kinds, classes, lanes and regions."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator

from archline.canonical.base.wording import did_you_mean, quote
from archline.canonical.graph.references import table_references
from archline.checker.model.codes import Code
from archline.checker.model.diagram import TABLES, Diagram
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.graph import as_list
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.rules.rule import binding_rule

_LANES = '# shop.graph.json\n{"lanes":[{"id":"app"}],"nodes":[{"id":"web","lane":"%s"}]}\n'
_REGIONS = """\
# shop.graph.json
{"regions":[{"id":"eu","x":0,"y":0,"w":100,"h":100}],"nodes":[{"id":"web","x":%d,"y":40}]}
"""

UNKNOWN_KEY = Code(
    "UNKNOWN_KEY",
    "error",
    category="binding",
    meaning="A node's `kind`, `class`, `lane` or `region` is not in the document's table of them.",
    why="A viewer drops or misplaces such a node, and checks for its kind pass it by.",
    fix="Correct the value, or add it to the table.",
    bad=_LANES % "apps",
    good=_LANES % "app",
)
REGION_UNCOVERED = Code(
    "REGION_UNCOVERED",
    "warning",
    category="binding",
    meaning="The document has regions, and a node neither names one, nor is among the `members` "
    "of one, nor lies inside one.",
    why="Regions stand for teams, zones or trust boundaries. This node is in none of them.",
    fix="Give the node a `region`, add it to a region's `members`, or move it (`x`, `y`) inside "
    "one (`x`, `y`, `w`, `h`).",
    bad=_REGIONS % 140,
    good=_REGIONS % 40,
)

_MOST_SUGGESTIONS = 50
# What a sweep from left to right meets. In this order, a box includes its border.
_BOX_OPENS = 0
_POINT = 1
_BOX_CLOSES = 2

_Numbers = tuple[float, ...]


def check_keys(checked: CheckedDiagram) -> Iterator[Finding]:
    for field, table_key in TABLES.items():
        yield from _unknown_keys(checked.diagram, field, table_key)


def _unknown_keys(diagram: Diagram, field: str, table_key: str) -> Iterator[Finding]:
    table = diagram.table(table_key)
    if table is None:
        return
    unknown = []
    for node, values in diagram.graph.field(field):
        unknown += [(node, value) for value in as_list(values) if str(value) not in table]
    for count, (node, value) in enumerate(unknown):
        name = diagram.graph.ids[node]
        message = f'the {field} {quote(value)} of {name} is not in "{table_key}"'
        if count < _MOST_SUGGESTIONS:
            message += f"; {did_you_mean(str(value), list(table))}"
        yield Finding(
            UNKNOWN_KEY,
            diagram.node_place(node),
            message,
            subject=Subject(node=name, field=field, value=value),
            fix=Fix(f'correct it, or add it to "{table_key}"'),
            evidence={"node": name, "field": field, "value": value},
        )


def check_regions(checked: CheckedDiagram) -> Iterator[Finding]:
    graph = checked.graph
    regions = checked.diagram.table("regions")
    if not regions:
        return
    boxes = [_numbers(region.value, "x", "y", "w", "h") for region in regions.values()]
    exempt = graph.undeclared | _listed_in_regions(checked.diagram)
    points = {}
    for node, record in enumerate(graph.nodes):
        if record.get("region") is None and node not in exempt:
            points[node] = _numbers(record, "x", "y")
    inside = _points_inside(set(filter(None, points.values())), list(filter(None, boxes)))
    for node, point in points.items():
        if point in inside:
            continue
        name = graph.ids[node]
        yield Finding(
            REGION_UNCOVERED,
            checked.diagram.node_place(node),
            f"{name} is in no region",
            subject=Subject(node=name),
            fix=Fix('give it a "region", or move it inside one'),
            evidence={"node": name},
        )


def _listed_in_regions(diagram: Diagram) -> set[int]:
    """The nodes that a region names, with all that is inside them."""
    graph = diagram.graph
    nodes = set()
    for reference in table_references({"regions": diagram.document["regions"]}):
        for name in map(str, as_list(reference.record[reference.key])):
            if name in graph.index:
                nodes.add(graph.index[name])
    return set(graph.with_members(nodes))


def _points_inside(points: set[_Numbers], boxes: list[_Numbers]) -> set[_Numbers]:
    """The points that lie in some box, by a sweep: trying each in each box would be quadratic."""
    events = [(x, _POINT, y, y) for x, y in points]
    for x, y, width, height in boxes:
        right = x + width
        bottom = y + height
        if x <= right and y <= bottom:
            events.append((x, _BOX_OPENS, y, bottom))
            events.append((right, _BOX_CLOSES, y, bottom))
    open_tops: list[float] = []
    open_bottoms: list[float] = []
    inside: set[_Numbers] = set()
    for x, event, top, bottom in sorted(events):
        if event == _BOX_OPENS:
            insort(open_tops, top)
            insort(open_bottoms, bottom)
        elif event == _BOX_CLOSES:
            del open_tops[bisect_left(open_tops, top)]
            del open_bottoms[bisect_left(open_bottoms, bottom)]
        else:
            begun_above = bisect_right(open_tops, top)
            ended_above = bisect_left(open_bottoms, top)
            if begun_above > ended_above:
                inside.add((x, top))
    return inside


def _numbers(record: object, *keys: str) -> _Numbers | None:
    """The record's values for those keys, or None unless all are numbers."""
    if not isinstance(record, dict):
        return None
    numbers = []
    for key in keys:
        value = record.get(key)
        if isinstance(value, bool) or not isinstance(value, int | float):
            return None
        numbers.append(float(str(value)))  # by way of text, since an integer may be too large
    return tuple(numbers)


RULE = binding_rule(check_keys, check_regions)

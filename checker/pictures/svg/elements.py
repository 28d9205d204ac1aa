"""The SVG of each thing in a picture."""

from archline.checker.pictures.figure import Figure, Node, Note
from archline.checker.pictures.frames import Frame, title_line
from archline.checker.pictures.geometry import Box, Point
from archline.checker.pictures.marks import Mark
from archline.checker.pictures.picture import Arrow
from archline.checker.pictures.routing.curves import Route
from archline.checker.pictures.sizes import (
    LABEL_LINE,
    NOTE_LINE,
    NOTE_PADDING,
    SMALL_LINE,
    Face,
    edge_label_face,
)
from archline.checker.pictures.svg.markup import escaped, lines, rect, text, tooltip
from archline.checker.pictures.svg.styles import KIND_STYLES

_MOST_FINDINGS_TOLD = 5
# Strokes from the middle of a sign. They tell the marks apart for those who cannot by colour.
_GLYPHS = {
    "error": "m-2.5 -2.5l5 5m0 -5l-5 5",
    "warning": "m0 -3.5v3.5m0 3.3v.1",
    "recorded": "m0 -3.5v3.5m0 3.3v.1",
    "added": "m-3.5 0h7m-3.5 -3.5v7",
    "removed": "m-3.5 0h7",
    "changed": "m-3.5 1q1.7 -4 3.5 -1t3.5 -1",
}


def kind_styles(figure: Figure) -> dict[str, str]:
    """The class of each kind. Past a point the colours repeat, and the name in each box tells."""
    return {kind: f"k{number % KIND_STYLES}" for number, kind in enumerate(figure.kinds)}


def area(frame: Frame, title: Box) -> str:
    """A lane or a region."""
    inner = rect(frame.box, 10) + _title(frame.title, title)
    return f'<g class="{frame.what}" data-name="{escaped(frame.name)}">{inner}</g>'


def container(node: Node, classes: list[str], box: Box, title: Box, mark: Mark) -> str:
    inner = rect(box, 10) + _title(node.label, title) + _signs(box, mark)
    return _node_group(node, ["container", *classes], mark, inner)


def leaf(node: Node, classes: list[str], box: Box, face: Face, mark: Mark) -> str:
    x, y = box.centre
    label_height = len(face.lines) * LABEL_LINE
    top = y - (label_height + len(face.small_lines) * SMALL_LINE) // 2
    inner = rect(box, 7) + lines(face.lines, x, top, LABEL_LINE)
    inner += lines(face.small_lines, x, top + label_height, SMALL_LINE, "small")
    return _node_group(node, ["box", *classes], mark, inner + _signs(box, mark))


def arrow(shown: Arrow, route: Route) -> str:
    source, target = shown.ends
    inner = f'<path class="line" d="{route.path}"/>'
    words = f"{source} → {target}"
    if shown.is_directed:
        inner += f'<path class="head" d="{route.head()}"/>'
    else:
        x, y = route.end.point
        inner = f'<path class="line" d="{route.path}L{x} {y}"/>'
        words = f"{source} — {target}"
    if len(shown.edges) > 1:
        words += f" ({len(shown.edges):,} edges)"
    ends = f'data-from="{escaped(source)}" data-to="{escaped(target)}"'
    told = tooltip([words, *shown.label.splitlines(), *_messages(shown.mark)])
    return f"<g {_marked(['arrow'], shown.mark)} {ends}>{told}{inner}</g>"


def arrow_label(shown: Arrow, box: Box) -> str:
    source, target = map(escaped, shown.ends)
    words = lines(edge_label_face(shown.label).small_lines, box.centre[0], box.y, SMALL_LINE)
    ends = f'data-label-from="{source}" data-label-to="{target}"'
    return f'<g class="arrow-label" {ends}>{rect(box, 4)}{words}</g>'


def note(entry: Note, box: Box, face: Face, anchors: list[Box]) -> str:
    """A label has a line to each of its nodes' boxes, the `anchors`."""
    x = box.x + NOTE_PADDING
    top = box.y + NOTE_PADDING
    inner = rect(box, 7) + lines(face.lines, x, top, LABEL_LINE, "title" if entry.is_panel else "")
    inner += lines(face.small_lines, x, top + len(face.lines) * LABEL_LINE, NOTE_LINE)
    if entry.is_panel:
        return f'<g class="panel" data-name="{escaped(entry.name)}">{inner}</g>'
    for anchor in anchors:
        start_x, start_y = _nearest_point(box.grown(-NOTE_PADDING // 2), anchor.centre)
        end_x, end_y = _nearest_point(anchor, (start_x, start_y))
        inner += f'<path class="leader" d="M{start_x} {start_y}L{end_x} {end_y}"/>'
    return f'<g class="label" data-name="{escaped(entry.name)}">{inner}</g>'


def sign(name: str, middle: Point) -> str:
    """The small disc for a finding's gravity or a change."""
    x, y = middle
    disc = f'<circle class="sign sign-{name}" cx="{x}" cy="{y}" r="7.5"/>'
    return f'{disc}<path class="glyph" d="M{x} {y}{_GLYPHS[name]}"/>'


def _signs(box: Box, mark: Mark) -> str:
    signs = ""
    if mark.change:
        signs += sign(mark.change, (box.x + 2, box.y + 2))
    if mark.gravity:
        signs += sign(mark.gravity, (box.right - 2, box.y + 2))
    return signs


def _title(label: str, box: Box) -> str:
    return text(title_line(label), box.x, box.bottom - 4, "title")


def _node_group(node: Node, classes: list[str], mark: Mark, inner: str) -> str:
    told = tooltip([*dict.fromkeys([node.label, node.id]), *_messages(mark)])
    return f'<g {_marked(classes, mark)} data-id="{escaped(node.id)}">{told}{inner}</g>'


def _marked(classes: list[str], mark: Mark) -> str:
    """The attributes for its classes and its mark."""
    classes = list(classes)
    data = ""
    if mark.is_undrawn:
        classes.append("undrawn")
    if mark.gravity:
        classes.append(mark.gravity)
        codes = sorted({finding.code.name for finding in mark.findings})
        data += f' data-finding="{escaped(" ".join(codes))}"'
    if mark.change:
        classes.append(mark.change)
        data += f' data-change="{mark.change}"'
    return f'class="{" ".join(classes)}"{data}'


def _messages(mark: Mark) -> list[str]:
    return list(dict.fromkeys(finding.message for finding in mark.findings))[:_MOST_FINDINGS_TOLD]


def _nearest_point(box: Box, point: Point) -> Point:
    x, y = point
    return max(box.x, min(x, box.right)), max(box.y, min(y, box.bottom))

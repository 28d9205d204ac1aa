"""The size of each thing in a picture, which follows from its text."""

from typing import NamedTuple

from archline.checker.pictures.figure import Figure, Node, Note
from archline.checker.pictures.geometry import GRID, Size, rounded_up
from archline.checker.pictures.lettering import width_of, wrapped

LABEL_FONT = 14
LABEL_LINE = 18
SMALL_FONT = 11
SMALL_LINE = 14
NOTE_FONT = 12
NOTE_LINE = 16
NOTE_PADDING = 12

_BOX_PADDING = 16
_NARROWEST_BOX = 80
_WIDEST_LABEL = 220
_MOST_LABEL_LINES = 4
_WIDEST_EDGE_LABEL = 120
_WIDEST_NOTE = 240
_MOST_NOTE_LINES = 40


class Face(NamedTuple):
    """What is written in a box, and the size that it takes."""

    size: Size
    lines: list[str]
    small_lines: list[str]  # under the others, such as a node's kind


def face_of(figure: Figure, node: Node) -> Face:
    """Of a node that has no members."""
    kind = ""
    if node.kind is not None:
        kind = figure.kinds[node.kind]
    return _face(node.label, kind, node.width, node.height)


def closed_face(container: Node, caption: str) -> Face:
    return _face(container.label, caption, None, None)


def edge_label_face(label: str) -> Face:
    lines = wrapped(label, SMALL_FONT, _WIDEST_EDGE_LABEL, most_lines=4)
    return Face((_widest(lines, SMALL_FONT) + 8, len(lines) * SMALL_LINE + 2), [], lines)


def note_face(figure: Figure, note: Note) -> Face:
    """A panel also lists the nodes that it is about."""
    text = note.text
    if note.is_panel:
        members = [f"• {figure.nodes[name].label}" for name in note.nodes if name in figure.nodes]
        text = "\n".join([text, *members])
    room = _WIDEST_NOTE
    if note.size:
        room = note.size[0] - 2 * NOTE_PADDING
    title = wrapped(note.title, LABEL_FONT, room, _MOST_LABEL_LINES)
    body = wrapped(text, NOTE_FONT, room, _MOST_NOTE_LINES)
    width = max(_widest(title, LABEL_FONT + 1), _widest(body, NOTE_FONT)) + 2 * NOTE_PADDING
    height = len(title) * LABEL_LINE + len(body) * NOTE_LINE + 2 * NOTE_PADDING
    if note.size:  # it grows rather than lose text
        return Face((note.size[0], max(note.size[1], height)), title, body)
    return Face((width, height), title, body)


def _face(label: str, caption: str, width: int | None, height: int | None) -> Face:
    room = _WIDEST_LABEL
    if width is not None:
        room = width - GRID
    small_lines = wrapped(caption, SMALL_FONT, room, most_lines=1)
    most_lines = _MOST_LABEL_LINES
    if height is not None:
        if height < LABEL_LINE + SMALL_LINE:
            small_lines = []
        most_lines = max(1, (height - len(small_lines) * SMALL_LINE) // LABEL_LINE)
    lines = wrapped(label, LABEL_FONT, room, most_lines)
    if width is None:
        text_width = max(_widest(lines, LABEL_FONT), _widest(small_lines, SMALL_FONT))
        # Twice the grid, so that the box's middle is on it too, and arrows can be straight.
        width = max(_NARROWEST_BOX, rounded_up(text_width + 2 * _BOX_PADDING, 2 * GRID))
    if height is None:
        height = rounded_up(len(lines) * LABEL_LINE + len(small_lines) * SMALL_LINE + _BOX_PADDING)
    return Face((width, height), lines, small_lines)


def _widest(lines: list[str], font_size: int) -> int:
    return max((width_of(line, font_size) for line in lines), default=0)

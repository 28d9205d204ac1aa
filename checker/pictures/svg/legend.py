"""What the colours and the dashes of one picture mean. It lists only those that the picture has."""

from typing import Literal, NamedTuple

from archline.checker.pictures.picture import Picture
from archline.checker.pictures.svg.elements import kind_styles

_MARKS = {
    "error": "Error",
    "warning": "Warning",
    "recorded": "Recorded debt",
    "added": "Added",
    "changed": "Changed",
    "removed": "Removed",
}


class Key(NamedTuple):
    label: str
    shape: Literal["box", "arrow"]
    classes: str


def legend_of(picture: Picture) -> list[Key]:
    figure = picture.figure
    leaves = [figure.nodes[name] for name in figure.leaves]
    kinds = {node.kind for node in leaves if not node.is_container}
    styles = kind_styles(figure)
    keys = [
        Key(label, "box", styles[kind]) for kind, label in figure.kinds.items() if kind in kinds
    ]
    if any(node.is_outside and node.kind is None for node in leaves):
        keys.append(Key("Outside package", "box", "outside"))
    if any(name in picture.closed for name in figure.leaves):
        keys.append(Key("Closed container", "box", "closed"))
    if not all(node.is_declared for node in leaves):
        keys.append(Key("Not declared", "box", "undeclared"))
    if any(arrow.is_directed for arrow in picture.arrows):
        keys.append(Key("Depends on", "arrow", ""))
    if any(arrow.mark.is_undrawn for arrow in picture.arrows):
        keys.append(Key("Imported, not drawn", "arrow", "undrawn"))

    on_arrows = {
        name for arrow in picture.arrows for name in (arrow.mark.gravity, arrow.mark.change)
    }
    on_boxes = {
        name for mark in map(picture.mark_of, figure.nodes) for name in (mark.gravity, mark.change)
    }
    for name, label in _MARKS.items():
        if name in on_boxes:
            keys.append(Key(label, "box", name))
        elif name in on_arrows:
            keys.append(Key(label, "arrow", name))
    return keys

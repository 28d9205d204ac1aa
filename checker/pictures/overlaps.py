"""Where stored positions make a picture mislead, as after a new parent or a longer label."""

from collections.abc import Iterator

from archline.checker.model.diagram import Diagram
from archline.checker.pictures.box_grid import BoxGrid
from archline.checker.pictures.frames import node_boxes
from archline.checker.pictures.reading import figure_of


def overlaps_in(diagram: Diagram) -> Iterator[str]:
    """Words for each box that lies on another, or in the frame of a container not its own."""
    figure = figure_of(diagram)
    positions = {name: node.position for name, node in figure.nodes.items() if node.position}
    boxes = node_boxes(figure, positions)
    names = sorted(boxes)
    index = BoxGrid([boxes[name] for name in names], reach=0)
    for name in figure.leaves:
        if name not in boxes:
            continue
        own = set(figure.lineage(name))
        for other in sorted(names[number] for number in index.overlapping(boxes[name])):
            if other in figure.members and other not in own:
                yield f"{name} lies in the frame of {other}"
            elif other not in figure.members and name < other:
                yield f"{name} overlaps {other}"

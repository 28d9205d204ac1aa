"""The SVG of a picture's drawing, in layers from the back to the front."""

from collections.abc import Iterable, Iterator

from archline.checker.model.place import Ends
from archline.checker.pictures.captions import title_boxes
from archline.checker.pictures.geometry import Box
from archline.checker.pictures.marks import Mark
from archline.checker.pictures.picture import Arrow, Picture
from archline.checker.pictures.sizes import note_face
from archline.checker.pictures.svg import elements
from archline.checker.pictures.svg.markup import layer

NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'
_MARGIN = 10  # for strokes and signs


def layers(picture: Picture) -> str:
    backdrop, containers = _frames(picture)
    routes = picture.routes
    # An arrow with a mark is painted over the plain ones.
    arrows = sorted(
        picture.arrows, key=lambda arrow: bool(arrow.mark.findings or arrow.mark.change)
    )
    painted = [
        layer("backdrop", backdrop),
        layer("containers", containers),
        layer("arrows", [elements.arrow(arrow, routes[arrow.ends]) for arrow in arrows]),
        layer("boxes", list(_leaves(picture))),
        layer("notes", list(_notes(picture))),
    ]
    return "\n".join(painted)


def page_bounds(picture: Picture) -> Box:
    return picture.bounds.grown(_MARGIN)


def svg_for_page(picture: Picture) -> str:
    """The drawing alone. The page has the styles, the title and the legend."""
    view_box = " ".join(map(str, page_bounds(picture)))
    return f'<svg class="archline" {NAMESPACE} viewBox="{view_box}">\n{layers(picture)}\n</svg>'


def more_arrows(picture: Picture, pairs: Iterable[Iterable[str]]) -> str:
    """Arrows that the picture hides, for the page to lay over it. Both ends must be on show."""
    wanted = {Ends(*pair) for pair in pairs}
    routes = picture.router.routes(
        sorted(ends for ends in wanted if picture.boxes.keys() >= set(ends))
    )
    arrows = [elements.arrow(Arrow(ends, [], "", True, Mark()), routes[ends]) for ends in routes]
    return "".join([f"<svg {NAMESPACE}>", *arrows, "</svg>"])


def _frames(picture: Picture) -> tuple[list[str], list[str]]:
    """The lanes and regions, and the containers."""
    figure = picture.figure
    areas = []
    for what, table, boxes in (
        ("lane", figure.lanes, picture.lanes),
        ("region", figure.regions, picture.regions),
    ):
        areas += [(what, area, boxes[area.name]) for area in table if area.name in boxes]
    titled = [(box, area.label) for _, area, box in areas]
    titled += [(picture.boxes[name], figure.nodes[name].label) for name in figure.containers]
    titles = iter(title_boxes(titled, picture.routes))

    backdrop = [
        elements.area(what, area.name, area.label, box, next(titles)) for what, area, box in areas
    ]
    containers = []
    inner: set[str] = set()  # every other level has a deeper shade
    for name in figure.containers:
        node = figure.nodes[name]
        classes = []
        if node.parent is not None and node.parent not in inner:
            inner.add(name)
            classes.append("inner")
        if not node.is_declared:
            classes.append("undeclared")
        containers.append(
            elements.container(
                node, classes, picture.boxes[name], next(titles), picture.mark_of(name)
            )
        )
    return backdrop, containers


def _leaves(picture: Picture) -> Iterator[str]:
    styles = elements.kind_styles(picture.figure)
    for name in picture.figure.leaves:
        node = picture.figure.nodes[name]
        classes = []
        if node.is_container:
            classes.append("closed")
        elif node.kind is not None:
            classes.append(styles[node.kind])
        elif node.is_outside:
            classes.append("outside")
        if not node.is_declared:
            classes.append("undeclared")
        if name == picture.view.focus:
            classes.append("focus")
        yield elements.leaf(
            node, classes, picture.boxes[name], picture.face(name), picture.mark_of(name)
        )


def _notes(picture: Picture) -> Iterator[str]:
    for arrow in picture.arrows:
        if arrow.label:
            yield elements.arrow_label(arrow, picture.labels[arrow.ends])
    for number, note in enumerate(picture.figure.notes):
        anchors = [picture.boxes[name] for name in note.nodes if name in picture.boxes]
        yield elements.note(note, picture.notes[number], note_face(picture.figure, note), anchors)

"""The SVG of a picture's drawing, in layers from the back to the front."""

from collections.abc import Iterable, Iterator

from archline.checker.model.place import Ends
from archline.checker.pictures.geometry import Box
from archline.checker.pictures.marks import Mark
from archline.checker.pictures.picture import Arrow, Picture
from archline.checker.pictures.sizes import note_face
from archline.checker.pictures.svg import elements
from archline.checker.pictures.svg.markup import layer

NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'
_MARGIN = 10  # for strokes and signs


def layers(picture: Picture) -> str:
    routes = picture.routes
    # An arrow with a mark is painted over the plain ones.
    arrows = sorted(
        picture.arrows, key=lambda arrow: bool(arrow.mark.findings or arrow.mark.change)
    )
    painted = [
        layer("backdrop", _backdrop(picture)),
        layer("containers", _containers(picture)),
        layer("arrows", [elements.arrow(arrow, routes[arrow.ends]) for arrow in arrows]),
        layer("boxes", _leaves(picture)),
        layer("notes", _notes(picture)),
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
    routing = picture.router.routing(
        sorted(ends for ends in wanted if all(end in picture.boxes for end in ends))
    )
    arrows = []
    for ends, route in routing.routes.items():
        arrows.append(elements.arrow(Arrow(ends, [], "", True, Mark()), route))
    return "".join([f"<svg {NAMESPACE}>", *arrows, "</svg>"])


def _backdrop(picture: Picture) -> Iterator[str]:
    for frame in picture.frames:
        if frame.what != "container":
            yield elements.area(frame, picture.titles[frame])


def _containers(picture: Picture) -> Iterator[str]:
    inner: set[str] = set()  # every other level has a deeper shade
    for frame in picture.frames:
        if frame.what != "container":
            continue
        node = picture.figure.nodes[frame.name]
        classes = []
        if node.parent is not None and node.parent not in inner:
            inner.add(node.id)
            classes.append("inner")
        if not node.is_declared:
            classes.append("undeclared")
        yield elements.container(
            node, classes, frame.box, picture.titles[frame], picture.mark_of(node.id)
        )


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

"""Writing positions into a graph document."""

from collections.abc import Mapping

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.canonical.base.wording import quote
from archline.canonical.graph.document import Document, Record
from archline.canonical.jsontext.numbers import is_number
from archline.checker.model.diagram import diagram_in_memory
from archline.checker.pictures.figure import Figure
from archline.checker.pictures.geometry import Point
from archline.checker.pictures.layout.arranging import arrange
from archline.checker.pictures.layout.layered.spans import Layers
from archline.checker.pictures.limits import FARTHEST, require_drawable
from archline.checker.pictures.reading import figure_of


def tidy_document(
    document: Document,
    layers: Layers = (),
    afresh: bool = False,
    remembered: Mapping[str, Point] | None = None,
) -> list[str]:
    """Sets `x` and `y` in place, as `arrange` says, and returns the ids of the nodes that moved.

    Raises `InvalidInput`, with the path of a node that cannot take a position, or `MissingExtra`.
    Nothing has changed then.
    """
    figure, records = _read(document)
    if not afresh and not _unplaced(figure, records):
        return []
    positions = arrange(figure, layers, remembered=remembered, afresh=afresh)
    for name in records:
        _require_within_reach(name, positions[name])
    moved = []
    for name, record in records.items():
        node = figure.nodes[name]
        x, y = positions[name]
        # A figure's positions are rounded, so the record says whether it is on the very spot.
        stays = node.position == (x, y) and (node.is_pinned or not afresh)
        if stays or (record.get("x"), record.get("y")) == (x, y):
            continue
        for key, value in (("x", x), ("y", y)):
            if record.get(key) != value:  # or else it keeps its spelling
                record[key] = value
        moved.append(name)
    return moved


def unplaced_ids(document: Document) -> list[str]:
    """The nodes that plain tidying would place. It raises as that does, but needs no extra."""
    return _unplaced(*_read(document))


def _unplaced(figure: Figure, records: Mapping[str, Record]) -> list[str]:
    return [name for name in records if figure.nodes[name].position is None]


def _read(document: Document) -> tuple[Figure, dict[str, Record]]:
    """The figure, and the record of each of its leaves that has one, in the order of their ids."""
    diagram = diagram_in_memory("", document)
    require_drawable(diagram.graph)
    figure = figure_of(diagram)
    records = {}
    for number, record in enumerate(document["nodes"]):
        name = diagram.graph.ids[number]
        _require_plain_pin(record, name, number)
        if name not in figure.members:
            _require_room(record, name, number)
            records[name] = record
    return figure, dict(sorted(records.items()))


def _require_within_reach(name: str, position: Point) -> None:
    """A picture would draw it somewhere else, and perhaps on another box."""
    if max(map(abs, position)) > FARTHEST:
        cause = f"{quote(name)} would lie past the limit of {FARTHEST:,} on a position"
        raise LimitExceeded(f"{cause}; look for a node whose x, y, w or h is that large")


def _require_plain_pin(record: object, name: str, number: int) -> None:
    """A node that was meant to be pinned must not be moved for a slip."""
    if isinstance(record, dict) and not isinstance(record.get("pinned"), bool | None):
        cause = f'"pinned" of {quote(name)} is {quote(record["pinned"])}, and must be true or false'
        raise InvalidInput(
            f"{cause}; `node set` takes that as pinned:=true", path=("nodes", number)
        )


def _require_room(record: object, name: str, number: int) -> None:
    """Raises `InvalidInput` if a position would overwrite something else."""
    if not isinstance(record, dict):
        cause = f"the node {quote(record)} is not an object, so it cannot have a position"
        raise InvalidInput(cause, path=("nodes", number))
    for key in ("x", "y"):
        value = record.get(key)
        if value is not None and not is_number(value):
            cause = (
                f'"{key}" of {quote(name)} is {quote(value)}, which is not a number; '
                "correct it or remove it"
            )
            raise InvalidInput(cause, path=("nodes", number))

"""A fresh layout for the nodes of each home, moved to where that home is."""

from collections.abc import Callable, Mapping

from archline.checker.pictures.figure import Area, Figure
from archline.checker.pictures.frames import HEADER, PADDING, stored_note_boxes, with_frames
from archline.checker.pictures.geometry import Box, Size, around
from archline.checker.pictures.layout.layered.level import Block, moved
from archline.checker.pictures.layout.placing.homes import Home
from archline.checker.pictures.layout.placing.searching import nearest_free, nearest_on_grid
from archline.checker.pictures.layout.regrouping import part_of

# It leaves room for the frame of a lane, so that nothing is left of 0 or above it.
_CORNER = (2 * PADDING, HEADER + PADDING)
_TRIES = 500

LayOut = Callable[[Figure, Size | None], Block]  # within that room, if it can


def layouts_of_homes(
    figure: Figure, homes: Mapping[str, Home], lay_out: LayOut
) -> dict[Home, Block]:
    """One may be too large for its home."""
    leaves: dict[Home, list[str]] = {}
    for name, home in homes.items():
        leaves.setdefault(home, []).append(name)
    rooms = {home: home.room for home in leaves if home.room}
    as_lanes = _as_lanes(figure, homes, rooms, lay_out)
    layouts = {}
    for home, names in leaves.items():
        part = part_of(figure, names)
        room = rooms.get(home)
        if room is None:
            layouts[home] = _clear_of_areas(figure, lay_out(part, None), list(rooms.values()))
        elif as_lanes:
            block = with_frames(part, {name: as_lanes[name] for name in names})
            layouts[home] = moved(block, 0, _to_middle(block, room)[1])
        else:
            block = lay_out(part, (max(room.w, 1), max(room.h, 1)))
            layouts[home] = moved(block, *_to_middle(block, room))
    return layouts


def _as_lanes(
    figure: Figure, homes: Mapping[str, Home], rooms: Mapping[Home, Box], lay_out: LayOut
) -> Block:
    """One layout for homes that lie one under another, so that arrows between them are short.

    It is empty if they do not, or if it is too wide for one of them.
    """
    if len(rooms) < 2 or not all(lane.box for lane in figure.lanes):
        return {}
    left = max(room.x for room in rooms.values())
    width = min(room.right for room in rooms.values()) - left
    if width <= 0:
        return {}
    from_the_top = sorted(rooms, key=lambda home: (rooms[home].y, rooms[home], str(home)))
    lane_of = {home: str(number) for number, home in enumerate(from_the_top)}
    nodes = dict(figure.nodes)
    for name, home in homes.items():
        nodes[name] = nodes[name]._replace(lane=lane_of.get(home))
    whole = figure.with_parts(nodes.values(), figure.edges)
    whole.lanes = [Area(lane, "") for lane in lane_of.values()]
    room = Box(left, 0, width, max(around(rooms.values()).h, 1))
    block = lay_out(whole, (room.w, room.h))
    if around(block.values()).w > width:
        return {}
    return moved(block, *_to_middle(block, room))


def _to_middle(block: Block, room: Box) -> tuple[int, int]:
    x, y = around(block.values()).centre
    return nearest_on_grid((room.centre[0] - x, room.centre[1] - y))


def _clear_of_areas(figure: Figure, block: Block, rooms: list[Box]) -> Block:
    """Where no note or stored area is in the way. It goes over those that it mostly uses."""
    taken = [area.box for area in (*figure.lanes, *figure.regions) if area.box]
    taken += stored_note_boxes(figure).values()
    bounds = around(block.values())
    wish = bounds.moved(*_CORNER)
    if rooms:
        others = around(rooms).grown(2 * HEADER)
        wish = bounds.moved(others.centre[0] - bounds.w // 2, others.bottom)
        if sum((edge.source in block) - (edge.target in block) for edge in figure.edges) > 0:
            wish = wish._replace(y=others.y - bounds.h)

    def obstacle_at(box: Box) -> Box | None:
        return next(filter(box.overlaps, (each.grown(HEADER) for each in taken)), None)

    spot = nearest_free(wish, None, obstacle_at, _TRIES) or wish
    return moved(block, *nearest_on_grid((spot.x, spot.y)))

import random
from itertools import combinations

import pytest

from archline.checker.pictures.assessment import Assessment
from archline.checker.pictures.box_grid import BoxGrid
from archline.checker.pictures.geometry import Box
from archline.checker.pictures.picture import compose
from archline.checker.pictures.svg.sheet import picture_svg
from archline.checker.pictures.view import View
from pictures import Drawing, diagram_of, document_of, drawn


def at(name, x, y, **fields):
    return {"id": name, "x": x, "y": y, **fields}


def crossed_by(drawing, arrow, names):
    line = drawing.line(arrow)
    return {name for name in names if any(map(drawing.boxes[name].grown(-1).holds, line))}


def scattered(seed, gap):
    """Boxes of many sizes anywhere, at least `gap` apart, and random edges."""
    rng = random.Random(seed)
    boxes = []
    while len(boxes) < 25:
        box = Box(rng.randrange(-500, 500), rng.randrange(-400, 400), rng.randint(40, 160), 40)
        if not any(box.grown(gap).overlaps(other) for other in boxes):
            boxes.append(box)
    nodes = [at(f"n{n}", box.x, box.y, w=box.w, h=box.h) for n, box in enumerate(boxes)]
    edges = {f"n{rng.randrange(25)}>n{rng.randrange(25)}" for _ in range(40)}
    return document_of(*nodes, *sorted(edges))


@pytest.mark.parametrize("gap", [10, 20, 40])
@pytest.mark.parametrize("seed", range(6))
def test_arrows_join_their_ends_and_go_round_every_box(seed, gap):
    drawing = drawn(scattered(seed, gap), edges="all")
    for arrow in drawing.arrows:
        source, target = arrow.split(">")
        line = drawing.line(arrow)
        assert drawing.boxes[source].grown(1).holds(line[0])
        assert drawing.boxes[target].grown(9).holds(line[-1])
        assert crossed_by(drawing, arrow, drawing.boxes) == set(), arrow
        assert all(map(drawing.paper.holds, line))


def test_an_arrow_goes_round_a_container_that_holds_neither_end():
    members = [at("left", -200, 200, parent="wall"), at("right", 200, 200, parent="wall")]
    drawing = drawn(document_of(at("a", 0, 0), at("b", 0, 400), {"id": "wall"}, *members, "a>b"))
    assert crossed_by(drawing, "a>b", ["wall"]) == set()


def test_a_chain_in_one_column_has_straight_arrows():
    drawing = drawn(document_of(at("a", 0, 0), at("b", -20, 100, w=120), "a>b"))
    assert {round(x) for x, _ in drawing.line("a>b")} == {40}


def test_a_layout_from_left_to_right_has_arrows_from_side_to_side():
    nodes = [at("a", 0, 100), at("b", 200, 0), at("c", 200, 200)]
    drawing = drawn(document_of(*nodes, "a>b", "a>c"))
    for arrow in drawing.arrows:
        assert round(drawing.line(arrow)[0][0]) == drawing.boxes["a"].right


def test_arrows_at_one_box_have_ends_of_their_own():
    users = [at(f"u{n}", 100 * n, 0) for n in range(5)]
    edges = [f"u{n}>hub" for n in range(5)]
    drawing = drawn(document_of(*users, at("hub", 0, 150), *edges, "hub>u0"))
    ends = [drawing.line(edge)[-1][0] for edge in edges] + [drawing.line("hub>u0")[0][0]]
    assert all(abs(one - other) >= 8 for one, other in combinations(ends, 2))


def test_boxes_on_top_of_each_other_and_edges_to_a_container_are_still_drawn():
    nodes = [at("a", 0, 0, parent="c"), at("b", 0, 0), {"id": "c"}, at("far", 1e300, -1e300)]
    edges = ["a>b", "a>c", "c>a", "c>c", "a>a", "b>far"]
    assert sorted(drawn(document_of(*nodes, *edges)).arrows) == sorted(edges)


@pytest.mark.parametrize("seed", range(5))
def test_the_grid_finds_a_box_if_and_only_if_the_line_meets_one(seed):
    rng = random.Random(seed)
    boxes = [Box(rng.randrange(-900, 900), rng.randrange(-900, 900), 90, 40) for _ in range(12)]
    obstacles = BoxGrid(boxes, reach=10)
    for _ in range(100):
        x, y, end_x, end_y = (rng.randrange(-1000, 1001, 50) for _ in range(4))
        line = [(x + (end_x - x) * n / 1000, y + (end_y - y) * n / 1000) for n in range(1001)]
        hit = obstacles.first_hit((x, y), (end_x, end_y), 10, ())
        if hit is None:
            assert not any(box.grown(9).holds(point) for box in boxes for point in line[::5])
        else:
            assert any(map(boxes[hit].grown(12).holds, line))


@pytest.mark.parametrize("seed", range(6))
def test_routes_that_are_kept_from_an_earlier_picture_still_go_round_every_box(seed):
    document = scattered(seed, 20)
    newcomer = document["nodes"][-1]
    place = newcomer["x"]
    newcomer["x"] = 5000
    earlier = compose(diagram_of(document), Assessment(), View(edges="all"))
    routing = earlier.route()
    earlier_routes = routing.routes
    newcomer["x"] = place
    picture = compose(diagram_of(document), Assessment(), View(edges="all"))
    picture.routes = picture.route(routing).routes
    drawing = Drawing(picture_svg(picture))
    assert any(route is earlier_routes[ends] for ends, route in picture.routes.items())
    for arrow in drawing.arrows:
        assert drawing.boxes[arrow.split(">")[0]].grown(1).holds(drawing.line(arrow)[0])
        assert crossed_by(drawing, arrow, drawing.boxes) == set(), arrow


def test_only_a_picture_with_the_same_boxes_and_arrows_keeps_its_whole_routing():
    def routing_of(*parts, earlier=None):
        diagram = diagram_of(document_of(at("a", 0, 0), at("c", 0, 200), *parts))
        return compose(diagram, Assessment(), View(edges="all")).route(earlier)

    earlier = routing_of(at("b", 300, 100), "a>c")
    assert routing_of(at("b", 300, 100) | {"label": "B"}, "a>c", earlier=earlier) is earlier
    assert len(routing_of(at("b", 300, 100), "a>c", "a>b", earlier=earlier).routes) == 2
    assert routing_of(at("b", 0, 100), "a>c", earlier=earlier).routes != earlier.routes


def test_a_loop_is_on_a_side_that_has_room():
    drawing = drawn(document_of(at("a", 0, 0), at("b", 90, 0), "a>a"))
    assert crossed_by(drawing, "a>a", "ab") == set()


def test_arrows_that_there_is_no_time_for_are_drawn_straight_and_counted(monkeypatch):
    document = document_of(at("a", 0, 0), at("b", 0, 100), at("c", 0, 200), "a>b", "a>c")
    assert crossed_by(drawn(document), "a>c", ["b"]) == set()
    assert "too large" not in drawn(document).footer

    monkeypatch.setattr("archline.checker.pictures.routing.router._MOST_WORK", 1)
    drawing = drawn(document)
    assert crossed_by(drawing, "a>c", ["b"]) == {"b"}
    assert "too large to lead 1 of its arrows round boxes" in drawing.footer


def test_a_grid_finds_boxes_that_are_far_larger_than_its_first_ones():
    grid = BoxGrid([Box(0, 0, 80, 40)], reach=0)
    grid.add(Box(1000, 1000, 10**7, 10**7))
    assert grid.overlapping(Box(-(10**7), -(10**7), 10**8, 10**8)) == {0, 1}
    assert grid.overlapping(Box(10**6, 10**6, 10, 10)) == {1}
    assert grid.overlapping(Box(500, 500, 10, 10)) == set()


def test_many_vast_boxes_in_one_place_are_drawn():
    nodes = [at(f"n{n}", n, 0, w=10**6, h=10**6) for n in range(1000)]
    assert len(drawn(document_of(*nodes)).nodes) == 1000

"""Placing a few nodes among those that have positions. None of it may need Graphviz."""

import sys

import pytest
from layouts import (
    boxes,
    document,
    figure,
    is_inside,
    lanes,
    overlapping_leaves,
    overlapping_siblings,
    positions,
    tidied,
)

from archline.canonical.base.errors import MissingExtra
from archline.checker.pictures.geometry import Box
from archline.checker.pictures.layout.arranging import arrange


@pytest.fixture(autouse=True)
def _no_graphviz(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)


def at(name, x, y, **fields):
    return {"id": name, "x": x, "y": y, **fields}


def placed(*parts, layers=(), **header):
    return positions(tidied(document(*parts, **header), layers))


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        (["a>new"], (100, 190)),
        (["new>a"], (100, 10)),
        (["a>new", "new>b"], (100, 190)),
        ([], (100, 390)),
    ],
)
def test_below_what_uses_it_and_above_what_it_uses(edges, expected):
    assert placed(*edges, "new", at("a", 100, 100), at("b", 300, 300))["new"] == expected


def test_beside_the_node_that_has_its_spot():
    assert placed("a>b", "a>new", at("a", 100, 100), at("b", 100, 200))["new"] == (210, 200)


def test_on_the_grid_beside_nodes_that_are_not():
    x, y = placed("a>new", at("a", 103.4, 97), at("b", 99, 186))["new"]
    assert (x % 10, y % 10) == (0, 0)


def test_with_its_layer_if_it_has_no_edge():
    found = placed("new", at("a", 0, 0), at("b", 0, 300), layers=[{"a", "new"}, {"b"}])
    assert found["new"] == (110, 0)


def test_in_its_container_however_far_its_neighbour_is():
    inside = [at("a", 0, 0, parent="box"), {"id": "new", "parent": "box"}]
    assert placed("far>new", at("far", 2000, 2000), *inside)["new"] == (110, 0)


def test_its_frame_grows_where_there_is_room():
    around_it = [at("below", 0, 100), at("right", 130, 0), at("above", 0, -110)]
    inside = [at("a", 0, 0, parent="box"), {"id": "new", "parent": "box"}]
    done = tidied(document("a>new", *inside, *around_it))
    assert positions(done)["new"][0] == -110
    assert overlapping_siblings(done) == []


def test_in_no_other_frame_and_on_no_panel():
    others = [at("b", -300, 90, parent="box"), at("c", 300, 90, parent="box")]
    panel = {"id": "key", "x": -400, "y": 160, "w": 800, "h": 300}
    done = tidied(document("a>new", at("a", 0, 0), *others, panels=[panel]))
    assert overlapping_siblings(done) == []
    assert not boxes(done)["new"].overlaps(Box(-400, 160, 800, 300))


def test_a_new_container_comes_as_a_whole():
    inside = [{"id": name, "parent": "box"} for name in "xy"]
    box = boxes(tidied(document("a>x", "x>y", at("a", 0, 0), at("b", 0, 100), *inside)))
    assert box["a"].bottom < box["x"].y < box["y"].y
    assert not box["box"].overlaps(box["b"])


def test_it_joins_members_that_merely_lie_in_a_region():
    region = {"id": "eu", "x": 0, "y": 0, "w": 400, "h": 130}
    inside = [at("a", 40, 60, parent="box"), {"id": "new", "parent": "box"}]
    done = tidied(document("a>new", *inside, regions=[region]))
    assert is_inside(boxes(done)["new"], Box(0, 0, 400, 130))


def test_the_first_of_a_lane_goes_under_the_lanes_before_it():
    nodes = [at("a", 0, 0, lane="one"), at("b", 200, 0, lane="one"), {"id": "new", "lane": "two"}]
    band = lanes(tidied(document("new>a", *nodes, lanes=["one", "two"])))
    assert band["one"].bottom <= band["two"].y


def test_lanes_that_were_drawn_as_columns_stay_columns():
    nodes = [at("a", 0, 0, lane="one"), at("b", 300, 0, lane="two"), {"id": "new", "lane": "one"}]
    band = lanes(tidied(document("b>new", *nodes)))
    assert band["one"].right <= band["two"].x


def test_hundreds_round_one_node():
    grid = [at(f"n{number}", number % 20 * 100, number // 20 * 60) for number in range(400)]
    done = tidied(document(*[f"n210>new{number}" for number in range(300)], *grid))
    assert overlapping_leaves(done) == []


def test_names_with_no_record_are_placed_however_many_they_are():
    dangling = document(at("a", 0, 0))
    dangling["edges"] = [{"from": "a", "to": name} for name in "xyz"]
    found = arrange(figure(dangling))
    assert len(set(found.values())) == 4 and {found[name][1] for name in "xyz"} == {90}


def test_a_remembered_position_counts_as_stored_unless_one_is():
    remembered = {"a": (1, 1), "b": (500, 500), "gone": (0, 0)}
    found = arrange(figure(document("a>b", "b>c", at("a", 0, 0))), remembered=remembered)
    assert found == {"a": (0, 0), "b": (500, 500), "c": (500, 590)}


def test_a_graph_with_few_positions_needs_graphviz_unless_it_may_be_rough():
    few = figure(document("a>b", "b>c", at("a", 0, 0)))
    with pytest.raises(MissingExtra, match="`draw` extra"):
        arrange(few)
    assert arrange(few, rough=True) == {"a": (0, 0), "b": (0, 90), "c": (0, 180)}

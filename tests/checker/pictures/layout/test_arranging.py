"""How a fresh layout looks."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from layouts import (
    boxes,
    document,
    figure,
    is_inside,
    overlapping_leaves,
    overlapping_siblings,
    positions,
    random_document,
    regions,
    tidied,
)

from archline.checker.pictures.geometry import Box, around
from archline.checker.pictures.layout.arranging import arrange
from archline.checker.pictures.sizes import edge_label_face


def laid_out(*parts, layers=(), **header):
    return boxes(tidied(document(*parts, **header), layers))


def members(container, *names, **fields):
    return [{"id": name, "parent": container, **fields} for name in names]


def chain(length):
    return [f"n{number:04}>n{number + 1:04}" for number in range(length - 1)]


def test_an_empty_graph():
    assert arrange(figure(document())) == arrange(figure(document()), afresh=True) == {}


def test_a_chain_lines_up_by_its_middles_even_through_a_container():
    wide = {"id": "b", "label": "A much wider box", "parent": "box"}
    box = laid_out("a>b", "b>c", "c>d", wide, *members("box", "c", "spare", "other"))
    assert len({box[name].centre[0] for name in "abcd"}) == 1
    assert sorted("abcd", key=lambda name: box[name].y) == list("abcd")


@pytest.mark.parametrize("targets", ["xyz", "zyx", "yzx", "xzy"])
def test_arrows_between_two_containers_do_not_cross(targets):
    edges = [f"{source}>{target}" for source, target in zip("abc", targets, strict=True)]
    box = laid_out(*edges, *members("upper", *"abc"), *members("lower", *"xyz"))
    assert [box[name].x for name in "abc"] == [box[name].x for name in targets]


def test_a_long_arrow_has_room_to_pass():
    box = laid_out("a>b", "b>c", "a>c")
    assert box["b"].centre[0] != box["a"].centre[0]


def test_no_loose_member_is_in_the_way_of_an_arrow_through_the_frame():
    box = laid_out("top>a", "a>bottom", *members("box", *"abcdefgh"))
    assert all(box[name].x > box["a"].right for name in "bcdefgh")


def test_labels_have_room():
    label = "asks for invoices, refunds and statements"
    labelled = document("a>b", "a>c")
    for edge in labelled["edges"]:
        edge["label"] = label
    box = boxes(tidied(labelled))
    width, height = edge_label_face(label).size
    assert box["b"].y - box["a"].bottom >= 2 * height + 40
    assert abs(box["b"].x - box["c"].x) > width


def test_layers_win_over_an_edge_and_order_what_no_edge_joins():
    box = laid_out("low>high", "apart", layers=[{"high"}, {"apart"}, {"low", "gone"}])
    assert box["high"].y < box["apart"].y < box["low"].y


def test_layers_order_containers_by_their_members():
    box = laid_out(*members("a", "db"), *members("z", "web"), layers=[{"web"}, {"db"}])
    assert box["z"].bottom < box["a"].y


@pytest.mark.parametrize(
    "parts",
    [
        [f"n{number}" for number in range(200)],
        [f"a{number}>b{number}" for number in range(60)],
        [f"hub>n{number}" for number in range(120)],
        chain(300),
    ],
    ids=["loose nodes", "pairs", "a star", "a chain"],
)
def test_the_shape_suits_a_screen(parts):
    whole = around(laid_out(*parts).values())
    assert whole.h <= whole.w <= 3.5 * whole.h


def test_a_column_of_some_length_is_not_folded_if_an_arrow_would_climb():
    assert len({box.x for box in laid_out(*chain(35)).values()}) == 1


def test_a_region_is_a_frame_beside_the_other_nodes():
    eu = [{"id": name, "region": "eu"} for name in ("a", "c")]
    done = tidied(document("a>b", "b>c", *eu))
    assert not regions(done)["eu"].overlaps(boxes(done)["b"])


def test_a_region_that_is_too_small_is_packed_tightly():
    region = {"id": "eu", "x": 0, "y": 0, "w": 280, "h": 110}
    nodes = [{"id": name, "region": "eu"} for name in "abcdef"]
    done = tidied(document("a>b", "b>c", "c>d", *nodes, regions=[region]))
    assert all(is_inside(box, Box(0, 0, 280, 110)) for box in boxes(done).values())
    assert overlapping_leaves(done) == []


def test_what_a_full_region_cannot_hold_goes_outside_it():
    region = {"id": "eu", "x": 0, "y": 0, "w": 100, "h": 60}
    nodes = [{"id": f"n{number}", "region": "eu"} for number in range(40)]
    done = tidied(document(*nodes, regions=[region]))
    assert sum(box.overlaps(Box(0, 0, 100, 60)) for box in boxes(done).values()) == 1
    assert overlapping_leaves(done) == []


def test_the_nodes_that_lie_in_a_full_region_stay():
    region = {"id": "eu", "x": 0, "y": 0, "w": 100, "h": 60}
    crowd = document({"id": "a", "x": 5, "y": 5}, {"id": "b", "x": 95, "y": 55}, regions=[region])
    assert positions(tidied(crowd, afresh=True)) == positions(crowd)


def test_the_layout_keeps_off_a_panel():
    panel = {"id": "key", "x": 0, "y": 0, "w": 300, "h": 200}
    box = laid_out("a>b", panels=[panel])
    assert not around(box.values()).overlaps(Box(0, 0, 300, 200))


def test_graphviz_is_silent_whatever_the_text_and_the_sizes(capfd):
    odd = {"id": '"<b>\\N', "label": "<<table>>\0 窯", "parent": "box"}
    vast = {"id": "vast", "w": 10**6, "h": 10**6}
    done = document("a>b", "a>c", "x>vast", odd, vast, *members("box", "b", "c"))
    done["edges"].append({"from": "a", "to": odd["id"], "label": "<i>"})
    assert overlapping_siblings(tidied(done)) == []
    assert capfd.readouterr() == ("", "")


def test_threads_get_the_same_layouts():
    figures = [figure(random_document(seed)) for seed in range(24)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(arrange, figures)) == list(map(arrange, figures))


def test_a_new_node_finds_room_in_the_deepest_nesting():
    nodes = [{"id": f"c{depth + 1}", "parent": f"c{depth}"} for depth in range(200)]
    deep = tidied(document("top>c200", *nodes))
    deep["nodes"].append({"id": "new", "parent": "c199"})
    assert overlapping_siblings(tidied(deep)) == []


def test_a_level_too_large_for_graphviz():
    edges = [f"n{number}>n{number * 7 // 5 + 1}" for number in range(600)]
    done = tidied(document(*edges))
    assert overlapping_leaves(done) == []

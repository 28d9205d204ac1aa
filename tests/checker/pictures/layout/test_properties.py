"""What holds for any graph, tried on random ones."""

import random

import pytest
from layouts import (
    assert_stable,
    boxes,
    figure,
    is_inside,
    lanes,
    leaf_records,
    overlapping_leaves,
    overlapping_siblings,
    positions,
    random_document,
    regions,
    tidied,
)

from archline.checker.pictures.geometry import Box
from archline.checker.pictures.layout.arranging import arrange
from archline.checker.pictures.layout.tidying import tidy_document

SEEDS = 15
each_seed = pytest.mark.parametrize("seed", range(SEEDS))
NAMES = ["top", "middle", "bottom"]


def in_areas(seed, field, *, share=1.0):
    """A document whose leaves name lanes or regions, whatever their containers."""
    document = random_document(seed)
    document[f"{field}s"] = [{"id": name} for name in NAMES]
    chance = random.Random(seed)
    for node in leaf_records(document):
        if chance.random() < share:
            node[field] = chance.choice(NAMES)
    return document


def with_pins(document, seed):
    chance = random.Random(seed)
    for number, node in enumerate(chance.sample(leaf_records(document), 3)):
        node["pinned"] = True
        if chance.random() < 0.8:
            node |= {"x": 450 * number + chance.randrange(40), "y": chance.randrange(-300, 900)}
    return document


def assert_areas_hold_their_own(document, field, frames):
    box = boxes(document)
    for node in leaf_records(document):
        for name, frame in frames.items():
            if node.get(field) == name:
                assert is_inside(box[node["id"]], frame), (node, name)
            else:
                assert not box[node["id"]].overlaps(frame), (node, name)


@each_seed
@pytest.mark.parametrize("afresh", [False, True])
def test_boxes_and_frames_are_apart_and_on_the_grid(seed, afresh):
    done = assert_stable(random_document(seed), afresh=afresh)
    assert overlapping_siblings(done) == []
    assert sorted(positions(done)) == figure(done).leaves
    for x, y in positions(done).values():
        assert (type(x), type(y), x % 10, y % 10) == (int, int, 0, 0)


@each_seed
def test_a_rough_layout_has_no_overlap_either(seed):
    document = random_document(seed)
    tidy_document(document, remembered=arrange(figure(document), rough=True))
    assert overlapping_siblings(document) == []


@each_seed
def test_a_fresh_layout_forgets_old_positions(seed):
    document = random_document(seed)
    expected = positions(tidied(document))
    for number, node in enumerate(leaf_records(document)):
        node |= {"x": number * 7.5, "y": 3}
    assert positions(tidied(document, afresh=True)) == expected


@each_seed
@pytest.mark.parametrize("afresh", [False, True])
def test_pins_stay_and_nothing_covers_them(seed, afresh):
    document = with_pins(random_document(seed), seed)
    done = assert_stable(document, afresh=afresh)
    assert positions(document).items() <= positions(done).items()
    assert overlapping_leaves(done) == []


@each_seed
def test_one_pin_only_shifts_the_layout(seed):
    document = random_document(seed)
    free = positions(tidied(document))
    pin = leaf_records(document)[0]
    x, y = free[pin["id"]]
    pin |= {"pinned": True, "x": x + 700, "y": y - 200}
    assert positions(tidied(document)) == {
        name: (x + 700, y - 200) for name, (x, y) in free.items()
    }


@each_seed
def test_a_new_node_changes_only_itself_and_lands_on_nothing(seed):
    document = tidied(random_document(seed))
    chance = random.Random(seed)
    for number in range(3):
        new = {"id": f"new{number}", "parent": chance.choice([*figure(document).containers, None])}
        document["edges"].append({"from": chance.choice(document["nodes"])["id"], "to": new["id"]})
        document["nodes"].append(new)
        before = positions(document)
        document = assert_stable(document)
        assert before.items() < positions(document).items()
        box = boxes(document)
        covered = [name for name in box if box[name].overlaps(box[new["id"]])]
        assert sorted(covered) == sorted(figure(document).lineage(new["id"]))


@each_seed
def test_many_new_nodes_land_on_nothing(seed):
    document = tidied(random_document(seed))
    for node in leaf_records(document)[1::2]:
        del node["x"], node["y"]
    assert overlapping_leaves(assert_stable(document)) == []


@each_seed
def test_layers_are_in_order(seed):
    document = random_document(seed)
    top_level = figure(document).members[None]
    random.Random(seed).shuffle(top_level)
    layers = [top_level[0::4], top_level[1::4], top_level[2::4]]
    box = boxes(assert_stable(document, layers))
    for higher, lower in (0, 1), (1, 2), (0, 2):
        assert all(box[a].bottom < box[b].y for a in layers[higher] for b in layers[lower])


@each_seed
@pytest.mark.parametrize("share", [1.0, 0.7])
def test_lanes_are_rows_in_the_order_of_their_table(seed, share):
    done = assert_stable(in_areas(seed, "lane", share=share), afresh=True)
    bands = lanes(done)
    assert sorted(bands, key=lambda name: bands[name].y) == [n for n in NAMES if n in bands]
    assert_areas_hold_their_own(done, "lane", bands)
    assert overlapping_siblings(done) == []


@each_seed
def test_a_pin_keeps_lanes_as_they_are(seed):
    document = in_areas(seed, "lane")
    leaf_records(document)[0].update(pinned=True, x=-130, y=770)
    done = assert_stable(document, afresh=True)
    assert_areas_hold_their_own(done, "lane", lanes(done))
    assert overlapping_siblings(done) == []


@each_seed
@pytest.mark.parametrize("field", ["lane", "region"])
def test_a_new_node_joins_its_area(seed, field):
    document = tidied(in_areas(seed, field))
    old = leaf_records(document)
    document["nodes"].append({"id": "new", field: old[0][field]})
    document["edges"].append({"from": old[-1]["id"], "to": "new"})
    done = assert_stable(document)
    assert_areas_hold_their_own(done, field, lanes(done) | regions(done))


@each_seed
def test_a_region_holds_only_its_own_nodes(seed):
    done = assert_stable(in_areas(seed, "region", share=0.7), afresh=True)
    assert_areas_hold_their_own(done, "region", regions(done))
    assert overlapping_siblings(done) == []


@each_seed
@pytest.mark.parametrize("field", ["lane", "region"])
def test_an_area_with_a_box_holds_its_nodes_and_no_others(seed, field):
    document = in_areas(seed, field, share=0.7)
    for number, area in enumerate(document[f"{field}s"]):
        area |= {"x": 5, "y": 1500 * number, "w": 3000, "h": 1400}
    done = assert_stable(document, afresh=True)
    assert_areas_hold_their_own(done, field, lanes(done) | regions(done))
    assert overlapping_leaves(done) == []


@each_seed
def test_a_node_never_leaves_the_region_that_it_lies_in(seed):
    document = tidied(random_document(seed))
    chance = random.Random(seed)
    areas = [Box(*(chance.randrange(10, 900) for _ in range(4))) for _ in range(3)]
    document["regions"] = [{"id": f"r{n}", **area._asdict()} for n, area in enumerate(areas)]
    after = positions(assert_stable(document, afresh=True))
    for name, position in positions(document).items():
        assert all(area.holds(after[name]) for area in smallest_around(position, areas))


@each_seed
def test_everything_at_once_comes_to_rest(seed):
    document = with_pins(in_areas(seed, "lane", share=0.5), seed)
    chance = random.Random(seed)
    document["regions"] = [{"id": "small", "x": 0, "y": 0, "w": 400, "h": 200}, {"id": "free"}]
    document["panels"] = [{"id": "note", "text": "Read me", "x": 500, "y": 1200}]
    document["edges"].append({"from": "n0", "to": "nobody"})
    for node in leaf_records(document):
        node["region"] = chance.choice(["small", "free", None])
    assert overlapping_leaves(assert_stable(document, afresh=True)) == []


def smallest_around(position, areas):
    return sorted((area for area in areas if area.holds(position)), key=lambda a: a.w * a.h)[:1]

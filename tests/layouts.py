"""Random graph documents, and what must be true of a layout."""

import copy
import random
from itertools import combinations

from archline.canonical.format.reader import parse_graph
from archline.checker.model.diagram import Diagram
from archline.checker.pictures.frames import lane_boxes, node_boxes, region_boxes
from archline.checker.pictures.layout.tidying import tidy_document
from archline.checker.pictures.reading import figure_of
from support import graph

WORDS = ["api", "orders", "a rather long name for a box", "窯", "db", "x"]


def document(*parts, **header):
    """The parts are as for `graph`."""
    return parse_graph(graph(*parts, **header))


def random_document(seed):
    """Up to 30 leaves, in containers that may nest. It may have cycles, and may be dense."""
    chance = random.Random(seed)
    nodes = []
    containers = [f"c{number}" for number in range(chance.randrange(6))]
    for number, name in enumerate(containers):
        nodes.append({"id": name, "label": chance.choice(WORDS)})
        if number and chance.random() < 0.4:
            nodes[-1]["parent"] = chance.choice(containers[:number])
    for number in range(chance.randrange(3, 30)):
        nodes.append({"id": f"n{number}", "label": chance.choice(WORDS)})
        if containers and chance.random() < 0.7:
            nodes[-1]["parent"] = chance.choice(containers)
        if chance.random() < 0.1:
            nodes[-1] |= {"w": chance.randrange(20, 400), "h": chance.randrange(20, 200)}
    edges = []
    for _ in range(int(len(nodes) * chance.choice([0.3, 1, 1.5, 4]))):
        edges.append({"from": chance.choice(nodes)["id"], "to": chance.choice(nodes)["id"]})
        if chance.random() < 0.2:
            edges[-1]["label"] = chance.choice(WORDS)
        if chance.random() < 0.1:
            edges[-1]["directed"] = False
    return {"nodes": nodes, "edges": edges}


def figure(document):
    return figure_of(Diagram("a.graph.json", "graph", document, lambda path: None))


def leaf_records(document):
    leaves = figure(document).leaves
    return [node for node in document["nodes"] if node["id"] in leaves]


def positions(document):
    return {node["id"]: (node["x"], node["y"]) for node in document["nodes"] if "x" in node}


def boxes(document):
    return node_boxes(figure(document), positions(document))


def lanes(document):
    return lane_boxes(figure(document), boxes(document))


def regions(document):
    return region_boxes(figure(document), boxes(document))


def tidied(document, layers=(), afresh=False):
    document = copy.deepcopy(document)
    tidy_document(document, layers, afresh)
    return document


def shuffled(document, seed):
    document = copy.deepcopy(document)
    for records in (document["nodes"], document["edges"]):
        random.Random(seed).shuffle(records)
    return document


def overlapping_leaves(document):
    box = boxes(document)
    leaves = [name for name in figure(document).leaves if name in box]
    return [(a, b) for a, b in combinations(leaves, 2) if box[a].overlaps(box[b])]


def overlapping_siblings(document):
    """If there are none, no box or frame overlaps any that it is not inside."""
    box = boxes(document)
    pairs = []
    for members in figure(document).members.values():
        pairs += combinations([name for name in members if name in box], 2)
    return [(a, b) for a, b in pairs if box[a].overlaps(box[b])]


def is_inside(box, outer):
    return outer.holds((box.x, box.y)) and outer.holds((box.right, box.bottom))


def assert_stable(document, layers=(), afresh=False):
    """Returns it tidied. Neither a second time nor another order of records changes that."""
    done = tidied(document, layers, afresh)
    assert tidy_document(copy.deepcopy(done), layers, afresh) == []
    assert positions(tidied(shuffled(document, 1), layers, afresh)) == positions(done)
    return done

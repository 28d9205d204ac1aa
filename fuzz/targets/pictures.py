"""Laying a graph out, drawing it, and reading a committed picture back."""

import copy
import json
from xml.etree import ElementTree

from archline.canonical.base.errors import InvalidInput
from archline.checker.model.diagram import Diagram, diagram_in_memory
from archline.checker.pictures import seal
from archline.checker.pictures.assessment import Assessment
from archline.checker.pictures.layout.tidying import tidy_document, unplaced_ids
from archline.checker.pictures.page_data import data_bytes, picture_data
from archline.checker.pictures.picture import Earlier, Picture, compose
from archline.checker.pictures.reading import figure_of
from archline.checker.pictures.svg.sheet import picture_svg
from archline.checker.pictures.view import View
from targets import Target
from targets._converting import require_round_trip
from targets._drawing import Choices, random_seeds

_SVG = "{http://www.w3.org/2000/svg}"
_TAGS = {_SVG + tag for tag in "svg title style g rect path circle text".split()}
_ATTRIBUTES = set("class role width height viewBox x y rx cx cy r d".split())


def picture(data: bytes) -> None:
    choices = Choices(data)
    try:
        diagram = diagram_in_memory("a.graph.json", choices.document())
    except InvalidInput:
        return
    task = choices.one_of((_draw, _draw_a_view, _draw_changes, _tidy, _convert))
    task(diagram, choices)


def _draw(diagram: Diagram, choices: Choices) -> None:
    drawn = compose(diagram, Assessment(), View())
    svg = _well_formed(drawn)
    assert drawn.figure.nodes.keys() == set(diagram.graph.ids)

    figure = figure_of(diagram)
    committed = seal.sealed(svg, figure)
    assert seal.is_sealed(committed) and not seal.is_anothers_work(committed)
    assert seal.is_true_to(committed.replace(b"\n", b"\r\n"), figure)
    at = choices.below(256) * len(committed) // 256
    tampered = committed[:at] + b"<" + choices.text().encode() + committed[at:]
    assert not seal.is_true_to(tampered, figure) or b"Seal: " in committed[at : at + 80]


def _draw_a_view(diagram: Diagram, choices: Choices) -> None:
    view = View(
        closed={choices.id(), choices.id()},
        edges=choices.one_of(("all", "overview")),
        focus=choices.one_of([None, *diagram.graph.ids]),
        depth=choices.one_of((None, 1, 2)),
    )
    layers = [{choices.id(), choices.id()} for _ in range(choices.below(4))]
    _well_formed(compose(diagram, Assessment(layers=layers), view))


def _draw_changes(diagram: Diagram, choices: Choices) -> None:
    try:
        before = diagram_in_memory("a.graph.json", choices.document())
    except InvalidInput:
        return
    _well_formed(compose(diagram, Assessment(), View(), Earlier("main", before)))


def _tidy(diagram: Diagram, choices: Choices) -> None:
    document = copy.deepcopy(diagram.document)
    afresh = choices.one_of((True, False))
    try:
        tidy_document(document, afresh=afresh)
    except InvalidInput:
        assert document == diagram.document
        return
    assert not unplaced_ids(document)
    assert _without_positions(document) == _without_positions(diagram.document)
    assert not tidy_document(document, afresh=afresh), "a second run changes nothing"


def _without_positions(document: dict) -> dict:
    return document | {"nodes": [node | {"x": 0, "y": 0} for node in document["nodes"]]}


def _convert(diagram: Diagram, choices: Choices) -> None:
    require_round_trip(diagram)


def _well_formed(drawn: Picture) -> str:
    """The SVG, in which each box is there once, and none of the user's words is markup."""
    svg = picture_svg(drawn)
    tooltips = {}
    for element in ElementTree.fromstring(svg.encode()).iter():
        assert element.tag in _TAGS
        assert all(key in _ATTRIBUTES or key.startswith("data-") for key in element.attrib)
        if "data-id" in element.attrib:
            assert element.get("data-id") not in tooltips
            tooltips[element.get("data-id")] = element.findtext(_SVG + "title")
    assert tooltips.keys() == drawn.figure.nodes.keys()
    for name, node in drawn.figure.nodes.items():
        assert node.label in tooltips[name] or not node.label.isprintable()
    assert len(json.loads(data_bytes(picture_data(drawn)))["nodes"]) == len(drawn.whole.nodes)
    return svg


TARGETS = {"picture": Target(picture, random_seeds)}

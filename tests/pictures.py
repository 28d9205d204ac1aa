"""Reading back an SVG that archline has drawn, as another program would."""

import re
from itertools import pairwise
from xml.etree import ElementTree

from archline.checker.model.diagram import diagram_in_memory
from archline.checker.pictures.assessment import Assessment, assessment_of
from archline.checker.pictures.geometry import Box
from archline.checker.pictures.picture import Earlier, compose
from archline.checker.pictures.svg.sheet import picture_svg
from archline.checker.pictures.view import View
from support import judged

SVG = "{http://www.w3.org/2000/svg}"


def diagram_of(document):
    return diagram_in_memory("a.graph.json", document)


def document_of(*parts, **header):
    """A part is an edge "a>b", or a node's record. Nodes that are only named get a record."""
    nodes = {part["id"]: part for part in parts if isinstance(part, dict)}
    edges = []
    for part in parts:
        if isinstance(part, str):
            source, target = part.split(">")
            edges.append({"from": source, "to": target})
            nodes.setdefault(source, {"id": source})
            nodes.setdefault(target, {"id": target})
    return {"nodes": list(nodes.values()), "edges": edges, **header}


def drawn(document, before=None, **view):
    """The drawing alone."""
    earlier = before and Earlier("main", diagram_of(before))
    return Drawing(picture_svg(compose(diagram_of(document), Assessment(), View(**view), earlier)))


def drawn_with_findings(files, **view):
    """The one diagram among the files."""
    report = judged(files)
    [checked] = report.diagrams
    assessment = assessment_of(checked, report.findings)
    return Drawing(picture_svg(compose(checked.diagram, assessment, View(**view))))


class Drawing:
    def __init__(self, svg):
        self.svg = svg
        self.root = ElementTree.fromstring(svg)
        groups = list(self.root.iter(f"{SVG}g"))
        self.nodes = {g.get("data-id"): g for g in groups if "data-id" in g.attrib}
        self.named = {g.get("data-name"): g for g in groups if "data-name" in g.attrib}
        self.arrows = {}
        for group in groups:
            if "data-from" in group.attrib:
                self.arrows[f"{group.get('data-from')}>{group.get('data-to')}"] = group
        self.boxes = {name: box_of(group) for name, group in self.nodes.items()}
        self.paper = box_of(self.root)
        self.footer = words_in(next(g for g in groups if g.get("class") == "footer"))

    def marked(self, attribute):
        """The value of that attribute on each box and arrow that has it."""
        groups = self.nodes | self.arrows
        return {name: g.get(attribute) for name, g in groups.items() if attribute in g.attrib}

    def line(self, arrow):
        """Points along the arrow's line, close together."""
        return points_along(self.arrows[arrow].find(f"{SVG}path").get("d"))


def box_of(element):
    rect = element.find(f"{SVG}rect")
    return Box(*(int(rect.get(key)) for key in ("x", "y", "width", "height")))


def words_in(element):
    return " ".join(text.text or "" for text in element.iter(f"{SVG}text"))


def points_along(path):
    points = []
    for numbers in re.split("[MLQC]", path)[1:]:
        values = list(map(int, numbers.split()))
        controls = points[-1:] + list(zip(values[::2], values[1::2], strict=True))
        points += [_on_curve(controls, step / 60) for step in range(1, 61)]
    return points


def _on_curve(controls, part):
    while len(controls) > 1:
        controls = [
            (x + (next_x - x) * part, y + (next_y - y) * part)
            for (x, y), (next_x, next_y) in pairwise(controls)
        ]
    return controls[0]

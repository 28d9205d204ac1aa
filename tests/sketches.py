"""Reading text with one notation's parser, and telling the result in a line."""

from archline.checker.files.tree import MemoryTree
from archline.checker.notations.mermaid import reader as mermaid
from archline.checker.notations.plantuml import reader as plantuml
from archline.checker.notations.text.sketch import split_lines


def plantuml_sketches(text, files=None):
    return plantuml.sketches(split_lines(text, "docs/a.puml"), MemoryTree(files or {}))


def read_plantuml(text, files=None):
    """` ; ` separates lines."""
    (sketch,) = plantuml_sketches(text.replace(" ; ", "\n"), files)
    return sketch


def read_mermaid(text):
    (sketch,) = mermaid.sketches(split_lines(text, "d.mmd"), MemoryTree({}))
    return sketch


def whole(sketch):
    """The sketch, which must show structure and have had each line understood."""
    assert (sketch.other_family, sketch.ignored, sketch.errors) == (None, [], [])
    return sketch


def ignored_lines(sketch):
    return [line.place.line for line in sketch.ignored]


def outline(sketch):
    """The nodes as `parent/id`, then the edges as `a>b`, or `a=b` for one with no direction."""
    nodes = []
    for id, node in sketch.nodes.items():
        if "parent" in node:
            nodes.append(f"{node['parent']}/{id}")
        else:
            nodes.append(id)
    edges = []
    for edge in sketch.edges:
        sign = ">" if edge.get("directed", True) else "="
        edges.append(edge["from"] + sign + edge["to"])
    return f"{' '.join(nodes)} | {' '.join(edges)}".strip()

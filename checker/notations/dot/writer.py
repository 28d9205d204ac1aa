"""Writing Graphviz's DOT language."""

import re

from archline.canonical.graph.document import Record
from archline.checker.notations.text import writing
from archline.checker.notations.writers import Writer

_RESERVED = frozenset(["digraph", "edge", "graph", "node", "strict", "subgraph"])
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})
_CONTROL_CHARACTER = re.compile(r"[\0-\x1f\x7f-\x9f]")
# These would reorder or break the line in an editor. Graphviz reads an entity as its character.
_LAYOUT_MARK = re.compile(r"[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def write(nodes: list[Record], edges: list[Record]) -> str:
    names = writing.aliases(nodes, _RESERVED)
    ends = writing.edge_ends(edges)
    containers = {node["id"] for node in nodes if node.get("container")}
    parents = {node.get("parent") for node in nodes}

    def declaration(node: Record) -> str:
        name = names[node["id"]]
        label = f"label={_quoted(writing.caption(node))}"
        if node.get("container"):
            opening = f"subgraph cluster_{name} {{ {label};"
            # DOT joins only nodes, and draws no empty cluster, so a cluster may need an unseen one.
            if node["id"] in ends or node["id"] not in parents:
                return f"{opening} {name} [shape=point, style=invis];"
            return opening
        if node.get("declared") is False:
            return f"{name} [{label}, style=dashed];"
        return f"{name} [{label}];"

    lines = ["digraph {", "  compound=true;", "  rankdir=LR;", "  node [shape=box];"]
    lines += writing.nested_lines(nodes, declaration, "}")
    for edge in edges:
        lines.append(_edge_line(edge, names, containers))
    lines.append("}")
    return "\n".join(lines) + "\n"


def _edge_line(edge: Record, names: dict[str, str], containers: set[str]) -> str:
    start = names[edge["from"]]
    end = names[edge["to"]]
    attributes = []
    if edge.get("label"):
        attributes.append(f"label={_quoted(edge['label'])}")
    if edge.get("directed") is False:
        attributes.append("dir=none")
    if edge["from"] in containers:
        attributes.append(f"ltail=cluster_{start}")
    if edge["to"] in containers:
        attributes.append(f"lhead=cluster_{end}")
    if attributes:
        return f"  {start} -> {end} [{', '.join(attributes)}];"
    return f"  {start} -> {end};"


def _quoted(text: str) -> str:
    escaped = _CONTROL_CHARACTER.sub("\N{REPLACEMENT CHARACTER}", text.translate(_ESCAPES))
    return f'"{_LAYOUT_MARK.sub(_entity, escaped)}"'


def _entity(character: re.Match[str]) -> str:
    return f"&#{ord(character[0])};"


WRITER: Writer = write

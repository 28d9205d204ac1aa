"""Graphviz's DOT language."""

import re

from archline.canonical.graph.document import Record
from archline.checker.notations.text import writing as shared
from archline.checker.notations.writers import Writer

_RESERVED = frozenset(("digraph", "edge", "graph", "node", "strict", "subgraph"))
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})


def write(nodes: list[Record], edges: list[Record]) -> str:
    names, ends = shared.aliases(nodes, _RESERVED), shared.edge_ends(edges)
    by_id = {node["id"]: node for node in nodes}
    occupied = {node.get("parent") for node in nodes}

    def declaration(node: Record) -> str:
        name, label = names[node["id"]], f"label={_text(shared.caption(node))}"
        if not node.get("container"):
            return f"{name} [{label}{', style=dashed' if node.get('declared') is False else ''}];"
        # DOT joins only nodes, and draws no empty cluster, so a cluster may need an unseen one.
        anchored = node["id"] in ends or node["id"] not in occupied
        anchor = f" {name} [shape=point, style=invis];" if anchored else ""
        return f"subgraph cluster_{name} {{ {label};{anchor}"

    lines = ["digraph {", "  compound=true;", "  rankdir=LR;", "  node [shape=box];"]
    lines += shared.nested_lines(nodes, declaration, "}")
    for edge in edges:
        attributes = [f"label={_text(edge['label'])}"] if edge.get("label") else []
        attributes += ["dir=none"] if edge.get("directed") is False else []
        for side, key in (("ltail", "from"), ("lhead", "to")):
            if by_id[edge[key]].get("container"):
                attributes.append(f"{side}=cluster_{names[edge[key]]}")
        listed = f" [{', '.join(attributes)}]" if attributes else ""
        lines.append(f"  {names[edge['from']]} -> {names[edge['to']]}{listed};")
    return "\n".join((*lines, "}")) + "\n"


def _text(text: str) -> str:
    return '"' + re.sub(r"[\0-\x1f\x7f-\x9f]", "\ufffd", text.translate(_ESCAPES)) + '"'


WRITER: Writer = write

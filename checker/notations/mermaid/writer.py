"""Writing a Mermaid flowchart."""

import re

from archline.canonical.graph.document import Record
from archline.checker.notations.text import writing
from archline.checker.notations.writers import Writer

_RESERVED = frozenset(
    """
    accdescr acctitle call callback class classdef click constructor default direction end
    flowchart graph href interpolate linkstyle o prototype style subgraph swimlane v x
    """.split()
)
_NEEDS_ENTITY = re.compile(
    r"""
    [^\w ,./] | _
    | (?<=direction) [ ]    # Mermaid finds `direction LR` even inside a label
    | ^[ ] | [ ]$           # and it trims a label
    """,
    re.IGNORECASE | re.VERBOSE,
)


def write(nodes: list[Record], edges: list[Record]) -> str:
    names = writing.aliases(nodes, _RESERVED)
    settings = writing.setting_comments(nodes, names, "%%")
    if not settings:
        settings = ["%% archline:"]  # which opts the flowchart in to being checked
    lines = ["flowchart LR", *settings, *picture(nodes, edges, names)]
    return "\n".join(lines) + "\n"


def picture(nodes: list[Record], edges: list[Record], names: dict[str, str]) -> list[str]:
    """The lines that draw the nodes and then the edges. `names` has the name for each id."""
    ends = writing.edge_ends(edges)

    def declaration(node: Record) -> str | None:
        name = names[node["id"]]
        if writing.is_dangling_end(node, ends):
            if "parent" in node:
                return name  # nothing else would put it in its subgraph
            return None
        labelled = f"{name}[{_quoted(writing.caption(node))}]"
        if node.get("container"):
            return f"subgraph {labelled}"
        return labelled

    lines = writing.nested_lines(nodes, declaration, "end")
    for edge in edges:
        lines.append(_edge_line(edge, names))
    return lines


def _edge_line(edge: Record, names: dict[str, str]) -> str:
    link = "---" if edge.get("directed") is False else "-->"
    if edge.get("label"):
        link += f"|{_quoted(edge['label'])}|"
    return f"  {names[edge['from']]} {link} {names[edge['to']]}"


def _quoted(text: str) -> str:
    """A label in quotes. Entity codes keep it from being read as HTML, Markdown or an icon."""
    lines = [_NEEDS_ENTITY.sub(_entity, line) for line in text.split("\n")]
    label = "<br>".join(lines) or " "
    return f'"{label}"'


def _entity(character: re.Match[str]) -> str:
    return f"#{ord(character[0])};"


WRITER: Writer = write

"""A Mermaid flowchart."""

import re

from archline.canonical.graph.document import Record
from archline.checker.notations.text import writing as shared
from archline.checker.notations.writers import Writer

_RESERVED = frozenset(
    """
    accdescr acctitle call callback class classdef click constructor default direction end
    flowchart graph href interpolate linkstyle o prototype style subgraph swimlane v x
    """.split()
)
_NOT_PLAIN = re.compile(r"[^\w ,./]|_|(?<=direction) |^ | $", re.IGNORECASE)


def write(nodes: list[Record], edges: list[Record]) -> str:
    names = shared.aliases(nodes, _RESERVED)
    # The bare comment opts the flowchart in to being checked.
    settings = list(shared.setting_comments(nodes, names, "%%")) or ["%% archline:"]
    return "\n".join(("flowchart LR", *settings, *picture(nodes, edges, names))) + "\n"


def picture(nodes: list[Record], edges: list[Record], names: dict[str, str]) -> list[str]:
    ends = shared.edge_ends(edges)

    def declaration(node: Record) -> str | None:
        name = names[node["id"]]
        if shared.is_only_used(node, ends):
            return name if "parent" in node else None
        return (
            f"{'subgraph ' if node.get('container') else ''}{name}[{_text(shared.caption(node))}]"
        )

    lines = list(shared.nested_lines(nodes, declaration, "end"))
    for edge in edges:
        link = "---" if edge.get("directed") is False else "-->"
        label = f"|{_text(edge['label'])}|" if edge.get("label") else ""
        lines.append(f"  {names[edge['from']]} {link}{label} {names[edge['to']]}")
    return lines


def _text(text: str) -> str:
    """Entity codes keep it from being read as HTML, Markdown, mathematics or an icon."""
    lines = (_NOT_PLAIN.sub(lambda match: f"#{ord(match[0])};", line) for line in text.split("\n"))
    return f'"{"<br>".join(lines) or " "}"'


WRITER: Writer = write

"""A PlantUML component diagram."""

import re

from archline.canonical.graph.document import Record
from archline.checker.notations.text import writing as shared
from archline.checker.notations.writers import Writer

# Words that start a command of their own, which an edge's line must not seem to do.
_RESERVED = frozenset(
    """
    abstract action actor agent allow_mixing allowmixing annotation archimate artifact as bottom
    boundary caption card center circle class cloud collections component control database
    diamond else end endif entity enum exception file folder footer frame header hexagon hide
    hnote if interface json label left legend mainframe map metaclass namespace newpage node
    note o object package page participant person port portin portout process protocol queue
    rectangle remove restore right rnote rotate scale set show skin skinparam sprite stack
    stereotype storage struct title together top url usecase x
    """.split()
)
_NOT_PLAIN = re.compile(r"[^\w ,]|_|^ | $")


def write(nodes: list[Record], edges: list[Record]) -> str:
    names, ends = shared.aliases(nodes, _RESERVED), shared.edge_ends(edges)

    def declaration(node: Record) -> str | None:
        name = names[node["id"]]
        if shared.is_only_used(node, ends) and "parent" not in node:
            return None
        head = f'"{_text(shared.caption(node)) or " "}" as {name}'
        return f"rectangle {head} {{" if node.get("container") else f"component {head}"

    # The direction also keeps PlantUML from taking bare arrows for a sequence diagram.
    lines = ["@startuml", *shared.setting_comments(nodes, names, "'"), "left to right direction"]
    lines += (line.removeprefix("  ") for line in shared.nested_lines(nodes, declaration, "}"))
    for edge in edges:
        link = "--" if edge.get("directed") is False else "-->"
        label = f" : {_text(edge['label'])}" if edge.get("label") else ""
        lines.append(f"{names[edge['from']]} {link} {names[edge['to']]}{label}")
    return "\n".join((*lines, "@enduml")) + "\n"


def _text(text: str) -> str:
    """Code points keep it from being read as Creole, a link, an image or a macro."""
    lines = (_NOT_PLAIN.sub(lambda m: f"<U+{ord(m[0]):04X}>", line) for line in text.split("\n"))
    return "\\n".join(lines)


WRITER: Writer = write

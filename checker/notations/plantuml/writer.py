"""Writing a PlantUML component diagram."""

import re

from archline.canonical.graph.document import Record
from archline.checker.notations.text import writing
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
_NEEDS_ESCAPE = re.compile(r"[^\w ,]|_|^ | $")


def write(nodes: list[Record], edges: list[Record]) -> str:
    names = writing.aliases(nodes, _RESERVED)
    ends = writing.edge_ends(edges)

    def declaration(node: Record) -> str | None:
        if writing.is_dangling_end(node, ends) and "parent" not in node:
            return None
        label = _escaped(writing.caption(node)) or " "
        labelled = f'"{label}" as {names[node["id"]]}'
        if node.get("container"):
            return f"rectangle {labelled} {{"
        return f"component {labelled}"

    lines = ["@startuml"]
    lines += writing.setting_comments(nodes, names, "'")
    # The direction also keeps PlantUML from taking bare arrows for a sequence diagram.
    lines.append("left to right direction")
    for line in writing.nested_lines(nodes, declaration, "}"):
        lines.append(line.removeprefix("  "))  # PlantUML's top level is not indented
    for edge in edges:
        lines.append(_edge_line(edge, names))
    lines.append("@enduml")
    return "\n".join(lines) + "\n"


def _edge_line(edge: Record, names: dict[str, str]) -> str:
    arrow = "--" if edge.get("directed") is False else "-->"
    line = f"{names[edge['from']]} {arrow} {names[edge['to']]}"
    if edge.get("label"):
        line += f" : {_escaped(edge['label'])}"
    return line


def _escaped(text: str) -> str:
    """A label in which nothing can be read as Creole, a link, an image or a macro."""
    lines = [_NEEDS_ESCAPE.sub(_code_point, line) for line in text.split("\n")]
    return "\\n".join(lines)


def _code_point(character: re.Match[str]) -> str:
    return f"<U+{ord(character[0]):04X}>"


WRITER: Writer = write

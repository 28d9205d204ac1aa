"""The notations that diagrams are written in."""

from enum import IntEnum
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.files.tree import Tree

if TYPE_CHECKING:
    from archline.checker.model.diagram_file import DiagramFile


class Notation(NamedTuple):
    suffixes: tuple[str, ...]
    # The module whose `read` takes such a file. "text" calls `sketches` in the notation's own.
    reader: str
    fences: tuple[str, ...] = ()  # its names on a fenced block in Markdown


NOTATIONS = {
    "graph": Notation((".graph.json",), "graph.reader"),
    "plantuml": Notation(
        (".puml", ".plantuml", ".pu", ".iuml", ".wsd"),
        "text.reader",
        ("plantuml", "puml", "uml", "c4plantuml"),
    ),
    "mermaid": Notation((".mmd", ".mermaid"), "text.reader", ("mermaid", "mmd")),
    "markdown": Notation((".md", ".markdown", ".mdx"), "markdown.reader"),
}
SUFFIXES = tuple(suffix for notation in NOTATIONS.values() for suffix in notation.suffixes)


class Interest(IntEnum):
    """How clearly the user asked for a file to be judged."""

    FOUND = 0  # it merely lies in the repository
    NAMED = 1  # so a flowchart is judged too
    DEMANDED = 2  # so a diagram that shows no structure is a failure


def notation_of(path: str) -> str | None:
    """A suffix may be in any case, as on a file system that ignores it."""
    path = path.lower()
    return next((name for name, known in NOTATIONS.items() if path.endswith(known.suffixes)), None)


def stem_of(path: str) -> str:
    """`docs/shop` for `docs/shop.graph.json`."""
    suffix = next((suffix for suffix in SUFFIXES if path.lower().endswith(suffix)), None)
    return path[: -len(suffix)] if suffix else path.removesuffix(".json")


def read_source(tree: Tree, path: str, notation: str | None, interest: Interest) -> "DiagramFile":
    """Read a file, going by its content if no notation is given. Its faults become findings."""
    from archline.canonical.base.errors import InvalidInput
    from archline.checker.model.diagram_file import DiagramFile

    try:
        if notation is None:
            from archline.checker.notations.guess import guess_notation

            notation = guess_notation(tree.read(path))
        reader = import_module(f"{__package__}.{NOTATIONS[notation].reader}")
        source: DiagramFile = reader.read(tree, path, notation, interest)
    except (InvalidInput, OSError) as error:
        from archline.checker.model.faults import Unreadable

        faults = [Unreadable(path, error)]
        return DiagramFile(path, notation or "graph", faults=faults, is_unreadable=True)
    return source

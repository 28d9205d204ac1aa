"""The table of notations, and what a file's name says of it."""

import re
from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.files.tree import Tree
from archline.checker.matrix import MATRIX_SUFFIX

if TYPE_CHECKING:
    from archline.checker.model.diagram_file import DiagramFile

PACKAGE = "archline.checker.notations"


class Notation(NamedTuple):
    """What the rest of archline knows of a notation. Its code is in the folder of its name.

    That of a page, which holds other notations, is the module of its name in `pages`.
    """

    # How the names of its files end. A notation with any offers `READER` in its `reader.py`.
    suffixes: tuple[str, ...] = ()
    # Whether it offers `WRITER` in its `writer.py`, and so is a choice of `convert --to`.
    has_writer: bool = False
    # Its names on a block in a page. The reader of one with any is a `TextReader`.
    fences: tuple[str, ...] = ()
    # The comment with which such a block asks to be judged.
    opt_in: str = ""
    # A verbose regular expression for how its text starts. It tells text that has no file name.
    opening: str | None = None
    # Whether a file of it can include other files.
    can_include: bool = False
    # Whether a file of it may be only a part of another, which includes it.
    has_fragments: bool = False
    # Whether its diagrams are written in other notations.
    holds_other_notations: bool = False


_JSON_OPENING = r"""
    \{
    | \[ \s* []{"\d]    # a list, and not PlantUML's `[Web] --> [Shop]`
    | /[/*]             # a comment
    | \Z                # no text at all
"""
_MERMAID_OPENING = r"""
    (?: flowchart | graph ) (?: -\w+ )?
        (?: [^\S\r\n]+ [\w<>^]{1,2} )?      # the direction
        [^\S\r\n]* (?: [;\r\n] | %% | \Z )
    | (?: \w+Diagram (?: -v2 )? | C4[A-Z]\w+ | \w+-beta | gantt | pie | journey | gitGraph
        | mindmap | timeline | kanban | quadrantChart | zenuml )
        (?: [^\S\r\n]+ \w | [^\S\r\n]* (?: [;:\r\n] | \Z ) )
    | %%                                    # a comment or a directive
    | --- (?: [\r\n] | \Z )                 # front matter
"""

TABLE = {
    "graph": Notation(
        suffixes=(".graph.json",),
        has_writer=True,
        opening=_JSON_OPENING,
    ),
    "plantuml": Notation(
        suffixes=(".puml", ".plantuml", ".pu", ".iuml", ".wsd"),
        has_writer=True,
        fences=("plantuml", "puml", "uml", "c4plantuml"),
        opt_in="' archline:",
        can_include=True,
        has_fragments=True,
    ),
    "mermaid": Notation(
        suffixes=(".mmd", ".mermaid"),
        has_writer=True,
        fences=("mermaid", "mmd"),
        opt_in="%% archline:",
        opening=_MERMAID_OPENING,
    ),
    "markdown": Notation(
        suffixes=(".md", ".markdown", ".mdx", ".qmd"),
        opening="``` | ~~~",
        can_include=True,
        holds_other_notations=True,
    ),
    "asciidoc": Notation((".adoc", ".asciidoc"), can_include=True, holds_other_notations=True),
    "rst": Notation((".rst",), can_include=True, holds_other_notations=True),
    "html": Notation((".html", ".htm"), can_include=True, holds_other_notations=True),
    "dot": Notation(has_writer=True),
}
# The title of each notation that archline does not read, by suffix. `unread` has the rest.
UNREAD_FILES = {
    ".c4": "LikeC4",
    ".d2": "D2",
    ".dio": "draw.io",
    ".dio.png": "draw.io",
    ".dio.svg": "draw.io",
    ".dot": "DOT",
    ".drawio": "draw.io",
    ".drawio.png": "draw.io",
    ".drawio.svg": "draw.io",
    ".drawio.xml": "draw.io",
    ".dsl": "Structurizr",
    ".excalidraw": "Excalidraw",
    ".gv": "DOT",
    ".likec4": "LikeC4",
}
UNREAD_SUFFIXES = tuple(UNREAD_FILES)

# The notations that archline reads.
NOTATIONS = {name: notation for name, notation in TABLE.items() if notation.suffixes}


def _notations_by_suffix() -> dict[str, str]:
    names = {}
    for name, notation in NOTATIONS.items():
        for suffix in notation.suffixes:
            names[suffix] = name
    return names


_NOTATION_BY_SUFFIX = _notations_by_suffix()
SUFFIXES = tuple(_NOTATION_BY_SUFFIX)
PAGE_SUFFIXES = tuple(
    suffix for suffix, name in _NOTATION_BY_SUFFIX.items() if TABLE[name].holds_other_notations
)


class Interest(IntEnum):
    """How clearly the user asked for a file to be judged."""

    FOUND = 0  # it merely lies in the repository
    NAMED = 1  # so a flowchart is judged too, and each diagram of a page
    DEMANDED = 2  # so a diagram that shows no structure is a failure


# A reader takes the tree, the file's path, the notation's name and the user's interest.
# It may raise `InvalidInput` or `OSError` for a file that it cannot read at all.
Reader = Callable[[Tree, str, str, Interest], "DiagramFile"]


def is_diagram_name(path: str) -> bool:
    """Whether the file is named as one that may hold a diagram, in any case."""
    return path.lower().endswith(SUFFIXES)


def is_page_name(path: str) -> bool:
    return path.lower().endswith(PAGE_SUFFIXES)


def is_unread_name(path: str) -> bool:
    """Whether the file is named as one in a notation that archline does not read."""
    return path.lower().endswith(UNREAD_SUFFIXES)


def notation_of(path: str) -> str | None:
    """The notation that a file's suffix stands for, if any."""
    suffix = _suffix_of(path)
    if suffix is None:
        return None
    return _NOTATION_BY_SUFFIX[suffix]


def stem_of(path: str) -> str:
    """The path without its suffix: `docs/shop` for `docs/shop.graph.json`."""
    suffix = _suffix_of(path)
    if suffix is None:
        return re.sub(r"(?i)\.json\Z", "", path)
    return path[: -len(suffix)]


def matrix_beside(tree: Tree, path: str) -> str | None:
    """The diagram file's own matrix: `docs/shop.matrix.json` for `docs/shop.puml`."""
    return tree.in_any_case(stem_of(path), MATRIX_SUFFIX)


def _suffix_of(path: str) -> str | None:
    """The known suffix that the path has. It may be in any case, as some file systems allow."""
    ending = path[path.rfind(".") :]
    if ending in _NOTATION_BY_SUFFIX:  # which spares thousands of pages the loop below
        return ending
    path = path.lower()
    for suffix in SUFFIXES:
        if path.endswith(suffix):
            return suffix
    return None

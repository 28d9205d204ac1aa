"""The notations that archline knows by name and does not read. Their diagrams are listed."""

import re

from archline.canonical.base.encoding import ascii_of
from archline.canonical.base.errors import ArchlineError, LimitExceeded
from archline.checker.files.tree import Tree
from archline.checker.model.diagram_file import DiagramFile, Skipped
from archline.checker.model.place import Place
from archline.checker.notations.registry import UNREAD_FILES, Interest

# Each notation's title, by the name that a page gives to a block of it.
UNREAD_BLOCKS = {
    "blockdiag": "blockdiag",
    "bpmn": "BPMN",
    "c4": "LikeC4",
    "d2": "D2",
    "dbml": "DBML",
    "digraph": "DOT",
    "ditaa": "ditaa",
    "dot": "DOT",
    "drawio": "draw.io",
    "drawio-figure": "draw.io",
    "drawio-image": "draw.io",
    "erd": "erd",
    "excalidraw": "Excalidraw",
    "graphviz": "DOT",
    "gv": "DOT",
    "likec4": "LikeC4",
    "nomnoml": "nomnoml",
    "nwdiag": "nwdiag",
    "seqdiag": "seqdiag",
    "structurizr": "Structurizr",
}

# What the text must have, for each suffix or block's name that other things go by too: a template
# of Word or doT, any domain's language, a coverage file.
_SIGNS = {
    "dot": r'(?i)^[ \t]*+(?:strict\s++)?(?:di)?graph\b\s*+(?:"[^"\n]*+"|[^\s{]*+)\s*+[{/]',
    "dsl": r"(?i)^[ \t]*+workspace\b[^{\n]*+\s*+\{",
    "c4": r"^[ \t]*+(?:specification|model|views|deployment)\b[^{\n]*+\s*+\{",
    "dio": r"<mx(?:file|GraphModel)\b",
}
_ADVICE = "to have it checked, export or redraw it as PlantUML, Mermaid or a graph document"


def is_in_unread_notation(name: str, text: str) -> bool:
    """Whether text that goes by that suffix or block's name is a diagram."""
    if name not in _SIGNS:
        return True
    return re.search(_SIGNS[name], text, re.MULTILINE) is not None


def skipped_unread(name: str, place: Place, title: str) -> Skipped:
    notation = title.lower().replace(".", "")
    return Skipped(name, notation, place, f"archline does not read {title}", _ADVICE)


def unread_file(tree: Tree, path: str, interest: Interest) -> DiagramFile | None:
    """A file with one of `UNREAD_SUFFIXES`, as skipped, or as empty if its text is something else.

    If the user has named it, the first raises `ArchlineError`, since nothing would be checked. The
    second gives None, since the text may be in a notation that is read.
    """
    [suffix] = [suffix for suffix in UNREAD_FILES if path.lower().endswith(suffix)]
    name = suffix.removeprefix(".")
    if name in _SIGNS and not is_in_unread_notation(name, _rough_text(tree, path)):
        if interest > Interest.FOUND:
            return None
        return DiagramFile(path, name)
    skipped = skipped_unread(path, Place(path, 1), UNREAD_FILES[suffix])
    if interest > Interest.FOUND:
        raise ArchlineError(f"{path}: {skipped.reason}; {skipped.advice}")
    return DiagramFile(path, skipped.notation, skipped=[skipped], bystanders={path})


def _rough_text(tree: Tree, path: str) -> str:
    """The ASCII of a file in any encoding, which is all that a sign is made of."""
    try:
        data = tree.read(path)
    except (OSError, LimitExceeded):
        return ""
    return ascii_of(data).decode("ascii", "ignore")

"""Reading a Markdown page. Most pages hold no diagram, and are passed over without parsing."""

import re

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.tree import Tree
from archline.checker.model.diagram_file import DiagramFile
from archline.checker.notations.registry import NOTATIONS, Interest, Reader


def read(tree: Tree, path: str, notation: str, interest: Interest) -> DiagramFile:
    """The diagrams in the fenced blocks that opt in with an `archline:` comment."""
    data = tree.read(path)
    try:
        text = decode(data)
    except InvalidInput:
        # A page's encoding matters only if a diagram would go unchecked for it. The words that
        # show one are ASCII, which any encoding keeps as it is, or pads with zeros.
        if _may_hold_diagram(data.replace(b"\0", b"")):
            raise
        return DiagramFile(path, notation)
    if not _may_hold_diagram(text.encode()):
        return DiagramFile(path, notation)

    # Imported late for start-up time: the hook reads every page that is not cached.
    from archline.checker.notations.markdown.fences import read_fences

    return read_fences(tree, path, notation, interest, text)


def _may_hold_diagram(data: bytes) -> bool:
    """Whether a page has the word "archline", and a fence that names a notation."""
    data = data.lower()
    if b"archline" not in data:
        return False
    languages: list[str] = []
    for notation in NOTATIONS.values():
        languages += notation.fences
    fence = r"[`~]{3}"
    gap = r"[ \t{.\x80-\xff]*"  # bytes past ASCII may be a no-break space or the like
    pattern = f"{fence}{gap}(?:{'|'.join(languages)})"
    return re.search(pattern.encode(), data) is not None


READER: Reader = read

"""Reading a file in any notation. A reader is loaded only when a file needs it."""

import re

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.registry import Registry
from archline.checker.files.tree import Tree
from archline.checker.model.diagram_file import DiagramFile
from archline.checker.model.faults import Unreadable
from archline.checker.notations.registry import NOTATIONS, PACKAGE, Interest, Reader, is_unread_name

_WHEN_NO_OPENING_FITS = "plantuml"  # its text may start with any statement
_WHEN_NOTHING_IS_KNOWN = "graph"  # what a report calls text that could not even be guessed at


def read_diagram_file(
    tree: Tree, path: str, notation: str | None, interest: Interest
) -> DiagramFile:
    """A file's diagrams and faults. With no notation given, its text decides.

    Raises `ArchlineError` for a file that the user has named, if its notation is not read.
    """
    if notation is None and is_unread_name(path):
        from archline.checker.notations.unread import unread_file  # few commits touch one

        file = unread_file(tree, path, interest)
        if file is not None:
            return file
    try:
        if notation is None:
            notation = _guess_notation(decode(tree.read(path)))
        read = _reader_of(notation)
        return read(tree, path, notation, interest)
    except (InvalidInput, OSError) as error:
        return _unreadable_file(path, notation or _WHEN_NOTHING_IS_KNOWN, error)


def _reader_of(notation: str) -> Reader:
    folder = notation
    if NOTATIONS[notation].holds_other_notations:
        folder = "pages"
    readers: Registry[Reader] = Registry(PACKAGE, "READER", (folder,), inner="reader")
    return readers[folder]


def _guess_notation(text: str) -> str:
    text = text.lstrip()
    for name, notation in NOTATIONS.items():
        if notation.opening and re.match(notation.opening, text, re.VERBOSE | re.IGNORECASE):
            if notation.holds_other_notations:
                raise InvalidInput(f"this is {name.title()}; give the text inside the fence", 1)
            return name
    return _WHEN_NO_OPENING_FITS


def _unreadable_file(path: str, notation: str, error: InvalidInput | OSError) -> DiagramFile:
    return DiagramFile(path, notation, faults=[Unreadable(path, error)], is_unreadable=True)

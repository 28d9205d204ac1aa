"""Telling a file that another program has laid out from a canonical one with a few slips."""

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import LF, lines_of
from archline.canonical.format.layout import ENTRY_INDENT
from archline.canonical.format.reader import GraphFile


def has_other_layout(data: bytes, formatted: bytes | None = None) -> bool:
    """Whether most of the graph's entries are not on their canonical lines. False for no graph.

    `formatted` spares reading the graph again, if its canonical bytes are at hand.
    """
    try:
        formatted = formatted or GraphFile(data).formatted()
    except InvalidInput:
        return False
    entries = {line for line in lines_of(formatted) if line.startswith(ENTRY_INDENT)}
    kept = entries & lines_of(data)
    return len(kept) < len(entries) / 2


def have_one_layout(one: bytes, other: bytes) -> bool:
    """Whether the same program may have laid out both files. Its indent stands for a program."""
    if not has_other_layout(one):
        return not has_other_layout(other)
    return has_other_layout(other) and _indent_of(one) == _indent_of(other)


def _indent_of(data: bytes) -> bytes:
    _first_line, _, rest = data.partition(LF)
    return rest.removesuffix(rest.lstrip(b" \t"))

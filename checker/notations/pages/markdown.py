"""Finding the diagrams in a Markdown page's fenced blocks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.registry import Registry
from archline.checker.files.tree import Tree
from archline.checker.model.diagram_file import DiagramFile
from archline.checker.notations.registry import NOTATIONS, PACKAGE, Interest
from archline.checker.notations.text.reader import NotatedSketch, TextReader, diagram_file_of
from archline.checker.notations.text.sketch import Line, split_lines

_OPENING = re.compile(
    r"""
    (?P<margin>
        [\s>]*                              # a fence may stand in a quotation,
        (?: (?: [-+*] | \d+[.)] ) \s+ )*    # or in a list item
    )
    (?P<fence> `{3,}+ (?= [^`]*$ ) | ~{3,} )
    [\s{.]* (?P<language> \w* )
    """,
    re.VERBOSE,
)
_OPT_IN = re.compile(r"(?:^|%%|')\s*archline\s*(?::|$)|archline\s+\w+=", re.IGNORECASE)

_FENCED_NOTATIONS = tuple(name for name in NOTATIONS if NOTATIONS[name].fences)
_READERS: Registry[TextReader] = Registry(PACKAGE, "READER", _FENCED_NOTATIONS, inner="reader")


class FencedBlock(NamedTuple):
    language: str  # in lower case
    lines: list[Line]


def read_fences(tree: Tree, path: str, notation: str, interest: Interest, text: str) -> DiagramFile:
    """The diagrams of the page whose text is given."""
    sketches = []
    for block in _fenced_blocks(split_lines(text, path)):
        block_notation = _notation_of(block)
        if block_notation is None or not _opts_in(block):
            continue
        for sketch in _READERS[block_notation].sketches(block.lines, tree):
            sketches.append(NotatedSketch(block_notation, sketch))
    return diagram_file_of(tree, path, notation, sketches, interest)


def _notation_of(block: FencedBlock) -> str | None:
    for name, notation in NOTATIONS.items():
        if block.language in notation.fences:
            return name
    return None


def _opts_in(block: FencedBlock) -> bool:
    return any(_OPT_IN.search(line.text) for line in block.lines)


def _fenced_blocks(lines: list[Line]) -> Iterator[FencedBlock]:
    remaining = iter(lines)
    for line in remaining:
        opening = _OPENING.match(line.text)
        if opening:
            yield FencedBlock(opening["language"].lower(), _take_body(opening, remaining))


def _take_body(opening: re.Match[str], remaining: Iterator[Line]) -> list[Line]:
    """The lines before the closing fence, without the `>` of any quotation around the block."""
    quotation_depth = opening["margin"].count(">")
    quotation_marks = re.compile(rf"(?:\s*>){{0,{quotation_depth}}}")
    body = []
    for line in remaining:
        text = quotation_marks.sub("", line.text, count=1)
        if _closes(text.strip(), opening["fence"]):
            break
        body.append(Line(text, line.place))
    return body


def _closes(text: str, fence: str) -> bool:
    """Whether the text is the same fence, or a longer one."""
    return text.startswith(fence) and set(text) == set(fence)

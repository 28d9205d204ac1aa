"""Fenced blocks in Markdown that opt in with an `archline:` comment."""

import re
from collections.abc import Iterator

from archline.canonical.base.encoding import UTF16_MARKS, decode
from archline.checker.files.tree import Tree
from archline.checker.model.diagram_file import DiagramFile
from archline.checker.notations.registry import NOTATIONS, Interest
from archline.checker.notations.text.sketch import Line, split_lines

# A fence may stand in a list item or a quotation.
_OPENING = re.compile(r"([\s>]*(?:(?:[-+*]|\d+[.)])\s+)*)(`{3,}+(?=[^`]*$)|~{3,})[\s{.]*(\w*)")
_OPT_IN = re.compile(r"(?:^|%%|')\s*archline\s*(?::|$)|archline\s+\w+=", re.IGNORECASE)
_LANGUAGES = {fence: name for name, notation in NOTATIONS.items() for fence in notation.fences}


def read(tree: Tree, path: str, notation: str, interest: Interest) -> DiagramFile:
    data = tree.read(path)
    # Most Markdown has nothing for archline, and then its encoding is no concern either.
    if not (data.startswith(UTF16_MARKS) or _may_opt_in(data.lower())):
        return DiagramFile(path, notation)
    from archline.checker.notations.text.reader import sketches_of, source_of

    drawn = [
        (language, sketch)
        for language, lines in _fences(split_lines(decode(data), path))
        if any(_OPT_IN.search(line.text) for line in lines)
        for sketch in sketches_of(lines, language, tree)
    ]
    return source_of(tree, path, notation, drawn, interest)


def _may_opt_in(data: bytes) -> bool:
    fenced = rf"[`~]{{3}}[ \t{{.\x80-\xff]*(?:{'|'.join(_LANGUAGES)})".encode()
    return b"archline" in data and re.search(fenced, data) is not None


def _fences(lines: list[Line]) -> Iterator[tuple[str, list[Line]]]:
    remaining = iter(lines)
    for line in remaining:
        opening = _OPENING.match(line.text)
        if opening is None:
            continue
        margin, fence, language = opening.groups()
        quoting, body = re.compile(rf"(?:\s*>){{0,{margin.count('>')}}}"), []
        for text, place in remaining:
            text = quoting.sub("", text, count=1)
            if text.strip().startswith(fence) and not text.strip().strip(fence[0]):
                break
            body.append(Line(text, place))
        if language.lower() in _LANGUAGES:
            yield _LANGUAGES[language.lower()], body

"""Writing SVG elements. All text passes through here, and stays text."""

import re
from collections.abc import Iterable, Sequence

from archline.checker.pictures.geometry import Box

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
# The rest of these cannot stand in XML at all, so they are spelt out.
_SPECIAL = re.compile('[&<>"\0-\x1f\ud800-\udfff\ufffe\uffff]')


def escaped(text: str) -> str:
    """For an element's content, or an attribute in double quotes."""
    return _SPECIAL.sub(_escape, text)


def rect(box: Box, radius: int, classes: str = "") -> str:
    named = f' class="{classes}"' if classes else ""
    return f'<rect{named} x="{box.x}" y="{box.y}" width="{box.w}" height="{box.h}" rx="{radius}"/>'


def text(words: str, x: int, baseline: int, classes: str = "") -> str:
    named = f' class="{classes}"' if classes else ""
    return f'<text{named} x="{x}" y="{baseline}">{escaped(words)}</text>'


def lines(rows: Sequence[str], x: int, top: int, height: int, classes: str = "") -> str:
    """Rows of text from `top` down, each of that height."""
    first_baseline = top + height * 3 // 4 + 1
    return "".join(
        text(row, x, first_baseline + at * height, classes) for at, row in enumerate(rows)
    )


def tooltip(rows: Sequence[str]) -> str:
    words = "\n".join(rows)
    return f"<title>{escaped(words)}</title>"


def layer(name: str, elements: Iterable[str]) -> str:
    """A group with one element a line, so that a committed picture has small diffs."""
    return "\n".join([f'<g class="{name}">', *elements, "</g>"])


def _escape(match: re.Match[str]) -> str:
    character = match.group()
    if character in _ENTITIES:
        return _ENTITIES[character]
    if character in "\t\n\r":
        return f"&#{ord(character)};"
    return ascii(character).strip("'")

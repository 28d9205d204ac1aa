"""How wide text is, and where it breaks.

The widths are a table of our own and never a font's, so that a box has one size everywhere. They
are a little generous for the sans-serif faces that a picture asks for.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

_USUAL_WIDTH = 58  # in hundredths of the font's size
_WIDTH_OF_GROUP = {
    "ijl'|": 26,
    " .,:;!/\\ftI[]": 31,
    'r()-{}"`*': 37,
    "cksvxyzJ": 53,
    "ABEFKLPSTVXYZ&": 68,
    "CDGHNOQRUw": 77,
    "mM%": 88,
    "W@…—": 100,
}
_WIDTHS = {letter: width for group, width in _WIDTH_OF_GROUP.items() for letter in group}
# Where each stretch of Unicode ends, and the width of its characters.
_WIDTHS_BY_RANGE = (
    (0x007F, _USUAL_WIDTH),
    (0x02FF, 64),  # Latin with accents
    (0x036F, 0),  # combining accents
    (0x08FF, 68),  # Greek, Cyrillic, Hebrew and Arabic
    (0x10FF, 76),  # the scripts of South Asia
    (0x11FF, 100),  # Hangul letters
    (0x200A, 68),
    (0x200F, 0),  # joiners, and marks of direction
    (0x218F, 68),
    (0xFDFF, 102),  # symbols, Chinese, Japanese and Korean
    (0xFE0F, 0),  # variation selectors
    (0x1EFFF, 102),
    (0x1FFFF, 128),  # emoji
    (0x10FFFF, 102),
)
# A line may break after a space, or after what joins the parts of a name.
_WORD = re.compile(r"[^ ./_-]*[./_-]* *")
_LONGEST_READ = 2000  # characters; far more than the lines of any box hold


def width_of(text: str, font_size: int) -> int:
    return sum(map(_width_of_character, text)) * font_size // 100 + 1


def wrapped(text: str, font_size: int, width: int, most_lines: int) -> list[str]:
    """The text in lines no wider than `width`. An ellipsis stands for what has no room."""
    lines = list(islice(_all_lines(text, font_size, width), most_lines + 1))
    if len(lines) <= most_lines:
        return lines
    last = _start_that_fits(lines[most_lines - 1], font_size, width - font_size)
    return [*lines[: most_lines - 1], f"{last}…"]


def _all_lines(text: str, font_size: int, width: int) -> Iterator[str]:
    for paragraph in text[:_LONGEST_READ].strip().splitlines():
        yield from _broken(" ".join(paragraph.split()), font_size, width)


def _broken(paragraph: str, font_size: int, width: int) -> Iterator[str]:
    if width_of(paragraph, font_size) <= width:
        yield paragraph
        return
    line = ""
    for word in _WORD.findall(paragraph):
        if line and width_of((line + word).rstrip(), font_size) > width:
            yield line.rstrip()
            line = ""
        line += word
        while True:  # a word may be too long for any line
            start = _start_that_fits(line, font_size, width)
            if len(start) >= len(line.rstrip()):
                break
            yield start
            line = line[len(start) :].lstrip()
    if line:
        yield line.rstrip()


def _start_that_fits(text: str, font_size: int, width: int) -> str:
    """At least one character of it."""
    used = 0
    for count, character in enumerate(text):
        used += _width_of_character(character)
        if count > 0 and used * font_size // 100 >= width:
            return text[:count]
    return text


@cache
def _width_of_character(character: str) -> int:
    if character in _WIDTHS:
        return _WIDTHS[character]
    return next(width for last, width in _WIDTHS_BY_RANGE if ord(character) <= last)

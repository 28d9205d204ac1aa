"""Walking through a page's text from one form to the next, such as an element or a comment."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from archline.checker.model.place import Place
from archline.checker.notations.pages.blocks import Block
from archline.checker.notations.text.sketch import Line


class Source:
    """Some lines as one text, since a tag may start and end anywhere."""

    def __init__(self, lines: list[Line]) -> None:
        self.text = "\n".join(line.text for line in lines)
        self._lines = lines
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines)]

    def place_at(self, offset: int) -> Place:
        return self._lines[self._index_at(offset)].place

    def lines_at(self, offset: int, text: str) -> list[Line]:
        """The lines of a text that stands at that offset."""
        rows = enumerate(text.split("\n"), self._index_at(offset))
        return [Line(row, self._lines[index].place) for index, row in rows]

    def _index_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1


class Stretch(NamedTuple):
    """The text that one form takes up. Nothing else is sought inside it."""

    start: int
    end: int
    block: Block | None = None  # None for a comment and the like


class Form(NamedTuple):
    opening: re.Pattern[str]
    take: Callable[[re.Match[str], Source], Stretch]


def hiding_form(opener: str, rest: str = "") -> Form:
    """The form of a text that holds no diagram, whatever is written in it.

    The rest is sought only once the opener is taken, since most openers may lie in another form.
    """
    flags = re.IGNORECASE | re.DOTALL | re.VERBOSE
    whole = re.compile(opener + rest, flags)

    def take(opening: re.Match[str], source: Source) -> Stretch:
        found = whole.match(source.text, opening.start()) or opening
        return Stretch(*found.span())

    return Form(re.compile(opener, flags), take)


def scan(source: Source, forms: Sequence[Form]) -> Iterator[Stretch]:
    """Each stretch, in order. Where two forms start at once, the first in the list is taken."""
    upcoming = [form.opening.search(source.text) for form in forms]
    while any(upcoming):
        candidates = zip(upcoming, forms, strict=True)
        openings = [(opening, form) for opening, form in candidates if opening]
        opening, form = min(openings, key=_start_of_opening)
        stretch = form.take(opening, source)
        yield stretch
        for position, overtaken in enumerate(upcoming):
            if overtaken and overtaken.start() < stretch.end:
                upcoming[position] = forms[position].opening.search(source.text, stretch.end)


def _start_of_opening(candidate: tuple[re.Match[str], Form]) -> int:
    opening, _ = candidate
    return opening.start()


def take_until(closing: str, language: str, opening: re.Match[str], source: Source) -> Stretch:
    """The block between an opening and the pattern `closing`, or else the end of the page."""
    found = re.compile(closing, re.IGNORECASE | re.MULTILINE).search(source.text, opening.end())
    body_end = len(source.text)
    end = body_end
    if found:
        body_end, end = found.span()
    lines = source.lines_at(opening.end(), source.text[opening.end() : body_end])
    return Stretch(opening.start(), end, Block(language, source.place_at(opening.start()), lines))

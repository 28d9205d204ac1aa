"""A file's `@start` … `@end` blocks, with their comments taken out."""

import re
from collections.abc import Iterator
from itertools import pairwise

from archline.canonical.base.errors import InvalidInput
from archline.checker.model.place import Place
from archline.checker.notations.text.sketch import Line, PlacedError

_START = re.compile(
    r"[\s\ufeff]*+[@\\]start(?P<kind>[a-z]++)(?:\(id=(?P<name>[^)]*+)\))?", re.IGNORECASE
)
_END = re.compile(r"\s*+[@\\]end[a-z]", re.IGNORECASE)
_PAUSE = re.compile(r"[@\\]pause\b|!exit$", re.IGNORECASE)
_UNPAUSE = re.compile(r"[@\\]unpause\b", re.IGNORECASE)

_LINE_COMMENT = "'"
_COMMENT_OPENER = "/'"
_COMMENT_CLOSER = "'/"


class DiagramBlock:
    """One diagram's text. `@startuml(id=shop)` has the kind "uml" and the name "shop"."""

    def __init__(self, place: Place, kind: str = "uml", name: str | None = None) -> None:
        self.place = place
        self.kind = kind
        self.name = name
        self.has_end_line = False  # so the text was not cut short
        self.lines: list[Line] = []  # stripped, and none of them empty
        self.comments: list[Line] = []
        self.errors: list[PlacedError] = []

    def add_lines(self, lines: list[Line]) -> None:
        """Sort the lines into `lines` and `comments`."""
        remaining = _with_continuations_joined(lines)
        for line in remaining:
            text = line.text.strip().lstrip("\N{BYTE ORDER MARK}")
            if text.startswith(_COMMENT_OPENER):
                comment = Line(text.removeprefix(_COMMENT_OPENER), line.place)
                text = self._take_leading_comment(comment, remaining)
            if text.startswith(_LINE_COMMENT):
                self._add_comment(text.removeprefix(_LINE_COMMENT), line.place)
                continue
            if text.endswith(_COMMENT_CLOSER):
                text = self._take_trailing_comment(text, line.place)
            if _PAUSE.match(text):
                _skip_pause(remaining)
            elif text:
                self.lines.append(Line(text, line.place))

    def fail(self, place: Place, cause: str) -> None:
        self.errors.append(PlacedError(place, InvalidInput(cause)))

    def _add_comment(self, text: str, place: Place) -> None:
        self.comments.append(Line(text.strip(), place))

    def _take_leading_comment(self, first: Line, remaining: Iterator[Line]) -> str:
        """The text after a `/' … '/`, which starts in `first` and may run over lines."""
        line: Line | None = first
        while line is not None:
            comment, closer, after = line.text.partition(_COMMENT_CLOSER)
            self._add_comment(comment, line.place)
            if closer:
                return after.strip()
            line = next(remaining, None)
        self.fail(first.place, f"this comment is never closed with {_COMMENT_CLOSER}")
        return ""

    def _take_trailing_comment(self, text: str, place: Place) -> str:
        """The text before the `/' … '/` that it ends in. With no opener, that is all of it."""
        before, opener, comment = text.removesuffix(_COMMENT_CLOSER).rpartition(_COMMENT_OPENER)
        if not opener:
            return text
        self._add_comment(comment, place)
        return before.rstrip()


def split_blocks(lines: list[Line]) -> list[DiagramBlock]:
    """The text's blocks. Text with no `@start` is one block.

    A comment between blocks goes to the next one, and after them all to the last.
    """
    blocks_by_start = _empty_blocks_by_start(lines)
    if not blocks_by_start:
        whole = DiagramBlock(lines[0].place if lines else Place("", 1))
        whole.add_lines(lines)
        return [whole]

    previous_end = 0
    for start, next_start in pairwise([*blocks_by_start, len(lines)]):
        block = blocks_by_start[start]
        end = _index_of_end(lines, start, next_start)
        block.comments += _comments_outside_blocks(lines[previous_end:start])
        block.add_lines(lines[start + 1 : end])
        block.has_end_line = end < next_start
        if not block.has_end_line:
            block.fail(block.place, f"@start{block.kind} is never closed with @end{block.kind}")
        previous_end = end
    blocks = list(blocks_by_start.values())
    blocks[-1].comments += _comments_outside_blocks(lines[previous_end:])
    return blocks


def _empty_blocks_by_start(lines: list[Line]) -> dict[int, DiagramBlock]:
    """A block for each `@start`, by the index of its line."""
    blocks = {}
    for index, line in enumerate(lines):
        start = _START.match(line.text)
        if start:
            blocks[index] = DiagramBlock(line.place, start["kind"].lower(), start["name"])
    return blocks


def _index_of_end(lines: list[Line], start: int, limit: int) -> int:
    """The index of the first `@end` from `start` on, or `limit` if none comes before that."""
    for index in range(start, limit):
        if _END.match(lines[index].text):
            return index
    return limit


def _comments_outside_blocks(lines: list[Line]) -> list[Line]:
    """The comments among these lines. Anything may be written there, so errors are dropped."""
    if not lines:
        return []
    outside = DiagramBlock(lines[0].place)
    outside.add_lines(lines)
    return outside.comments


def _skip_pause(remaining: Iterator[Line]) -> None:
    for line in remaining:
        if _UNPAUSE.match(line.text.lstrip()):
            return


def _with_continuations_joined(lines: list[Line]) -> Iterator[Line]:
    """The lines, with each one that ends in a backslash joined to the next."""
    unfinished: list[Line] = []
    for number, line in enumerate(lines, 1):
        if _is_continued(line.text) and number < len(lines):
            unfinished.append(line)
        elif unfinished:
            beginning = "".join(part.text.removesuffix("\\") for part in unfinished)
            yield Line(beginning + line.text, unfinished[0].place)
            unfinished = []
        else:
            yield line


def _is_continued(text: str) -> bool:
    if not text.endswith("\\") or text.endswith("\\\\"):
        return False
    return not text.lstrip().startswith(_LINE_COMMENT)

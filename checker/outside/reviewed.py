"""Where a reviewer's record stands today. Nobody repeats a review, so its quote has to tell."""

import posixpath
from functools import cache

from archline.checker.debt.baseline import BaselineRecord
from archline.checker.debt.moves import Moves
from archline.checker.model.codes import REVIEW_TOOL
from archline.checker.model.place import Place
from archline.checker.outside.quotes import Quotable
from archline.checker.outside.texts import Texts


def is_reviewers(record: BaselineRecord) -> bool:
    return record.tool == REVIEW_TOOL and "quote" in record.notes


class QuoteFinder:
    def __init__(self, texts: Texts, moves: Moves) -> None:
        self._texts = texts
        self._moves = moves
        self._quotable = cache(lambda path: Quotable(texts.lines(path)))

    def place_of(self, record: BaselineRecord) -> Place | None:
        """Where its quote is now. None if it is gone, which pays the debt."""
        file = record.identity.file or ""
        tree = self._texts.tree
        if tree.has(file) and not self._texts.lines(file):
            return Place(file)  # it cannot be read
        line = self._line_in(file, record)
        if line is not None:
            return Place(file, line)

        quote = str(record.notes["quote"])
        _, suffix = posixpath.splitext(file)
        alike = [path for path in tree.paths if posixpath.splitext(path)[1] == suffix]
        quoting = [path for path in alike if self._quotable(path).lines_with(quote)]
        for renamed in self._moves.pair_up([file], quoting).values():
            line = self._line_in(renamed, record)
            return None if line is None else Place(renamed, line)
        for path in quoting:  # the code may have been moved by itself
            line = self._very_line_in(path, record)
            if line is not None:
                return Place(path, line)
        return None

    def _line_in(self, file: str, record: BaselineRecord) -> int | None:
        """The very line, or else a copy of it, as long as the file has as many as it had."""
        line = self._very_line_in(file, record)
        copies = self._quotable(file).lines_with(str(record.notes["quote"]))
        had = record.notes.get("copies")
        if line is None and copies and len(copies) >= (had if isinstance(had, int) else 1):
            return copies[0]
        return line

    def _very_line_in(self, file: str, record: BaselineRecord) -> int | None:
        quote = str(record.notes["quote"])
        mark = dict(record.identity.about).get("quote")
        text = self._quotable(file)
        for number in text.lines_with(quote):
            if text.digest_at(number, quote) == mark:
                return number
        return None

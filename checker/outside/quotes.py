"""Finding a reviewer's quote in a file, whatever the spacing and the line breaks."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from archline.checker.outside.texts import bare, digest


class Quotable:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = list(map(bare, lines))
        self._text = "".join(self._lines)
        self._ends = list(accumulate(map(len, self._lines)))

    def lines_with(self, quote: str) -> list[int]:
        """The numbers of the lines on which the quote starts."""
        wanted = bare(quote)
        numbers = []
        offset = self._text.find(wanted) if wanted else -1
        while offset >= 0:
            index = bisect_right(self._ends, offset)
            numbers.append(index + 1)
            offset = self._text.find(wanted, self._ends[index])
        return numbers

    def is_whole_line(self, number: int, quote: str) -> bool:
        return self._lines[number - 1] == bare(quote)

    def digest_at(self, number: int, quote: str) -> str:
        """A hash of the quote with its line and the one before, which tells it from a copy."""
        before = (self._lines[index] for index in range(number - 2, -1, -1))
        return digest(next(filter(None, before), "") + self._lines[number - 1] + quote)

"""Line numbers for offsets in a text."""

import re
from bisect import bisect_right


class Lines:
    def __init__(self, text: str) -> None:
        self._starts = [0] + [found.end() for found in re.finditer("\n", text)]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def start_of(self, line: int) -> int:
        """The offset at which a line starts. Any line past the end is the last."""
        return self._starts[min(line, len(self._starts)) - 1]

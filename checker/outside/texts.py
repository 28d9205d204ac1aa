"""The lines of the files that findings stand in."""

import hashlib
import re
from bisect import bisect_right

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.files.tree import Tree

_DIGEST_LENGTH = 12
_LINE_END = re.compile(r"\r\n?|\n")


def bare(text: str) -> str:
    """The text with no spacing at all."""
    return "".join(text.split())


def digest(text: str) -> str:
    """A short hash of the text, whatever its spacing."""
    return hashlib.sha256(bare(text).encode(errors="replace")).hexdigest()[:_DIGEST_LENGTH]


class Texts:
    """Each file is read once. One that cannot be read has no lines."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._lines: dict[str, list[str]] = {}
        self._line_ends: dict[str, list[int]] = {}
        self._digests: dict[tuple[str, int], str] = {}
        self._by_digest: dict[str, dict[str, list[int]]] = {}

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            try:
                self._lines[path] = text_to_lf(decode(self.tree.read(path), "replace")).split("\n")
            except (OSError, InvalidInput):
                self._lines[path] = []
        return self._lines[path]

    def line_at(self, path: str, offset: int) -> int:
        """The line that holds the character at that offset, in which CRLF counts as two."""
        if path not in self._line_ends:
            try:
                text = decode(self.tree.read(path), "replace")
            except (OSError, InvalidInput):
                text = ""
            self._line_ends[path] = [match.end() for match in _LINE_END.finditer(text)]
        return bisect_right(self._line_ends[path], offset) + 1

    def digest_at(self, path: str, number: int) -> str:
        if (path, number) not in self._digests:  # a minified file has all its findings on one line
            self._digests[path, number] = digest(self.lines(path)[number - 1])
        return self._digests[path, number]

    def lines_with_digest(self, path: str, wanted: str) -> list[int]:
        if path not in self._by_digest:
            self._by_digest[path] = {}
            for number, line in enumerate(self.lines(path), start=1):
                self._by_digest[path].setdefault(digest(line), []).append(number)
        return self._by_digest[path].get(wanted, [])

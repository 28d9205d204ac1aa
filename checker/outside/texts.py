"""The lines of the files that findings stand in."""

import hashlib

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.files.tree import Tree

_DIGEST_LENGTH = 12


def digest(text: str) -> str:
    """A short hash of the text, whatever its spacing."""
    bare = "".join(text.split())
    return hashlib.sha256(bare.encode(errors="replace")).hexdigest()[:_DIGEST_LENGTH]


class Texts:
    """Each file is read once. One that cannot be read has no lines."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._lines: dict[str, list[str]] = {}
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
        """The line that holds the character at that offset."""
        try:
            return decode(self.tree.read(path), "replace").count("\n", 0, offset) + 1
        except (OSError, InvalidInput):
            return 1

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

    def is_quoted_at(self, path: str, number: int, quote: str) -> bool:
        """Whether the quote starts on that line. Spacing may differ, and more lines may follow."""
        lines = self.lines(path)
        if not 0 < number <= len(lines):
            return False
        first = _spaced(lines[number - 1])
        whole = _spaced(" ".join(lines[number - 1 : number + quote.count("\n")]))
        return 0 <= whole.find(_spaced(quote)) < len(first)

    def lines_with_quote(self, path: str, quote: str) -> list[int]:
        numbers = range(1, len(self.lines(path)) + 1)
        return [number for number in numbers if self.is_quoted_at(path, number, quote)]


def _spaced(text: str) -> str:
    return " ".join(text.split())

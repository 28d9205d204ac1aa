"""The tokens of a Swift file, and the small phrases that both declarations and uses have."""

import re
from collections.abc import Iterator

from archline.checker.languages.support.masked import MaskedText

_TOKEN = re.compile(
    r"""(?x)
      [$`]? \w++ `?
    | "++ | '++ | \.\.[.<] | -> | [=!]=++
    | \# (?: if | elseif | endif ) \b [^\n]*+  # a condition has no names of the program
    | \S
    """
)
_PADDING = 4  # so that looking a few tokens past either end needs no check
_LONGEST_GENERICS = 200  # tokens; a comparison's `<` has no end to find

KEYWORDS = frozenset(
    """_ Any Protocol Self Type any as associatedtype async await break case catch class continue
    default defer deinit didSet do else enum extension fallthrough false fileprivate final for func
    guard if import in indirect init inout internal is lazy let mutating newValue nil nonisolated
    oldValue operator override precedencegroup private protocol public repeat rethrows return self
    some static struct subscript super switch throw throws true try typealias unowned var weak where
    while willSet""".split()
)


def is_word(token: str) -> bool:
    first = token[:1]
    return first.isalpha() or first == "_" or (first == "`" and len(token) > 2)


def is_name(token: str) -> bool:
    return is_word(token) and token not in KEYWORDS


def is_capitalised(name: str) -> bool:
    return name.lstrip("_`")[:1].isupper()


class Tokens:
    """A position is an index into `texts`, which ends with a few empty ones."""

    def __init__(self, masked: MaskedText) -> None:
        self.masked = masked
        found = list(_TOKEN.finditer(masked.text))
        self.count = len(found)
        self.texts: list[str] = [token[0] for token in found] + [""] * _PADDING
        self.starts = [token.start() for token in found] + [len(masked.text)] * _PADDING
        self.closings: dict[int, int] = {}  # by the position of the opening bracket
        self.openings: dict[int, int] = {}
        self.commas_in_parentheses: set[int] = set()
        self._match_brackets()

    def _match_brackets(self) -> None:
        opened = []
        for position, text in enumerate(self.texts):
            if text in ("(", "[", "{"):
                opened.append(position)
            elif text in (")", "]", "}") and opened:
                self.openings[position] = opened.pop()
            elif text == "," and opened and self.texts[opened[-1]] == "(":
                self.commas_in_parentheses.add(position)
        self.closings = dict.fromkeys(opened, self.count)
        for closing, opening in self.openings.items():
            self.closings[opening] = closing

    def name(self, position: int) -> str:
        return self.texts[position].strip("`")

    def end(self, position: int) -> int:
        """The offset after a token."""
        return self.starts[position] + len(self.texts[position])

    def after(self, position: int) -> int:
        """The next position, past all that a bracket holds."""
        return min(self.closings.get(position, position) + 1, self.count)

    def touches_last(self, position: int) -> bool:
        return self.starts[position] == self.end(position - 1)

    def starts_line(self, position: int) -> bool:
        return "\n" in self.masked.text[self.end(position - 1) : self.starts[position]]

    def inside(self, opening: int) -> Iterator[int]:
        """The positions in a pair of brackets, less those in further brackets."""
        position = opening + 1
        while position < self.closings[opening]:
            yield position
            position = self.after(position)

    def dotted_name(self, position: int) -> tuple[str, int]:
        """The name such as `A.B` that starts here, or "", and the position after it."""
        if not is_name(self.texts[position]):
            return "", position
        parts = [self.name(position)]
        while self.texts[position + 1] == "." and is_name(self.texts[position + 2]):
            position += 2
            parts.append(self.name(position))
        return ".".join(parts), position + 1

    def after_generics(self, position: int) -> int:
        """The position after the `<…>` that starts here. With none, the same position."""
        if self.texts[position] != "<":
            return position
        depth = 0
        ahead = position
        for _ in range(_LONGEST_GENERICS):
            text = self.texts[ahead]
            if text == "<":
                depth += 1
            elif text == ">":
                depth -= 1
            elif text in ("", "{", "}", ")", "=", ";"):
                break
            ahead = self.after(ahead)
            if depth == 0:
                return ahead
        return position

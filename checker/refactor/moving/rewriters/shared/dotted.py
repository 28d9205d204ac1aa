"""The dotted names in code whose comments and strings are masked."""

import re
from typing import NamedTuple

from archline.checker.languages.api import Span

_WORDS = re.compile(r"`?(?P<word>[\w$]++)`?")
_NAME = re.compile(
    r"(?P<dot>(?<!\.)\.\s*+)?(?<![\w$])(?P<name>`?[\w$]++`?(?>\s*+\.\s*+`?[\w$]++`?)*+)"
)


class Dotted(NamedTuple):
    words: list[str]
    spans: list[Span]  # one for each word
    is_member: bool  # it follows a dot, as in `f().a.b`

    def start_of(self, count: int) -> Span:
        """Where the first words stand."""
        return Span(self.spans[0].start, self.spans[count - 1].end)


def dotted_names_in(code: str, start: int, end: int) -> list[Dotted]:
    names = []
    for found in _NAME.finditer(code, start, end):
        words = list(_WORDS.finditer(code, *found.span("name")))
        spans = [Span(*word.span()) for word in words]
        names.append(Dotted([word["word"] for word in words], spans, bool(found["dot"])))
    return names


def plain(name: str) -> str:
    """A name without its backticks, and without the spaces around its dots."""
    return ".".join(_WORDS.findall(name))

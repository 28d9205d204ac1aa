"""The imports in the expressions of a component's markup. Its prose may hold the same words."""

import re
from collections.abc import Iterator

from archline.checker.languages.api import Span
from archline.checker.languages.typescript.forms import Written
from archline.checker.languages.typescript.reading.lexer import imports_at, lex

_VUE_EXPRESSION = re.compile(
    r"""
      \{\{ (?P<interpolation> .*? ) (?: \}\} | \Z )
    | (?<=\s) (?: [:@\#] | v- ) [^\s=<>"']*+ \s*+ = \s*+
        (?: " (?P<double_quoted> [^"]*+ ) | ' (?P<single_quoted> [^']*+ ) )
    """,
    re.VERBOSE | re.DOTALL,
)
_OPENING_BRACE = re.compile(r"\{(?!/\w)")  # but not that of Svelte's `{/if}`


def expression_imports(text: str, markup: list[Span], suffix: str) -> list[Written]:
    keywords: list[int] = []
    for piece in markup:
        if suffix == ".vue":
            keywords += _keywords_in_vue(text, piece)
        else:
            keywords += _keywords_in_braces(text, piece)
    return list(imports_at(text, keywords))


def _keywords_in_vue(text: str, piece: Span) -> Iterator[int]:
    for found in _VUE_EXPRESSION.finditer(text, piece.start, piece.end):
        start, end = found.span(found.lastgroup or 0)
        yield from lex(text, start, end).keywords


def _keywords_in_braces(text: str, piece: Span) -> Iterator[int]:
    brace = _OPENING_BRACE.search(text, piece.start, piece.end)
    while brace:
        lexed = lex(text, brace.end(), piece.end, to_brace=True)
        yield from lexed.keywords
        brace = _OPENING_BRACE.search(text, lexed.end, piece.end)

"""Haskell's comments and literals, and what its preprocessors take out of a file."""

import re

from archline.checker.languages.api import Span
from archline.checker.languages.inspector import blanked
from archline.checker.languages.support.lexing import (
    Atom,
    BlockComment,
    Form,
    Lexer,
    LineComment,
    Masking,
    Quoted,
)
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.ml.conditionals import Conditionals

_SYMBOL = r"[!#$%&*+./<=>?@\\^|~:-]"
_ESCAPE = r"\\\s++\\|\\\^?."  # the first is a gap, over which a string goes on in the next line
_C2HS_IMPORT = re.compile(r"\{#(\s*+)(import[\w\s.]++)#\}")
_FENCE = re.compile(r"(?m)^[ \t]*+(?:```|~~~).*+")
_HASKELL_FENCE = re.compile(r"(?m)^[ \t]*+(?:```|~~~)[`~ {.]*+haskell\b(?!.*\bignore\b)")
_LITERATE_HEADER = re.compile(r"(?m)^(?:>[ \t]*+(?:module|import)[ \t]|\\begin\{code\})")


class _QuasiQuote(Form):
    """`[sql| … |]`. With no end before the next one starts, it is a list such as `[x|x<-xs]`."""

    opening = r"\[(?![detp]\|)[\w.']++\|"
    _next_mark = re.compile(rf"(?P<end>\|~?\])|{opening}(?!\])")

    def read(self, masking: Masking, opening: Span) -> int:
        mark = self._next_mark.search(masking.source, opening.end)
        if mark is None or not mark["end"]:
            return opening.end
        masking.fill(Span(opening.start, mark.end()), '"')
        return mark.end()


_LEXER = Lexer(
    [
        LineComment(rf"-(?<!{_SYMBOL}-)-++(?!{_SYMBOL})"),  # `-->` and `|--` are operators
        LineComment(r"#(?<![^\n]#)!"),
        BlockComment(r"\{-", r"-\}", inner=r"\{-"),
        BlockComment(r"/(?<![^\n]/)\*", r"\*/"),  # the C preprocessor's
        Quoted('"""', '"""', escape=_ESCAPE, spans_lines=True),
        Quoted('"', '"|$', escape=_ESCAPE),  # one that is left open hides no other line
        Atom(r"'(?<![\w']')(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"),
        _QuasiQuote(),
    ]
)


def mask(text: str, suffix: str) -> MaskedText:
    if suffix.startswith(".lhs"):
        text = _without_prose(text)
    if suffix == ".chs":
        text = _C2HS_IMPORT.sub(r"; \1\2; ", text)
    return _LEXER.mask(Conditionals(text).all_branches())


def _without_prose(text: str) -> str:
    """The code of a literate file: lines after `>`, and those in LaTeX's `code` environment."""
    if _HASKELL_FENCE.search(text) and not _LITERATE_HEADER.search(text):
        return _without_markdown(text)
    lines = []
    is_in_code = False
    for line in text.split("\n"):
        if line.lstrip().startswith(r"\end{code}"):
            is_in_code = False
        if is_in_code or line.startswith(("#", "<<<<<<< ")):
            lines.append(line)
        elif line.startswith(">"):
            lines.append(" " + line[1:])
        else:
            lines.append(" " * len(line))
        if line.lstrip().startswith(r"\begin{code}"):
            is_in_code = True
    return "\n".join(lines)


def _without_markdown(text: str) -> str:
    """The code as `markdown-unlit` finds it: in `haskell` fences. A line after `>` is a quote."""
    prose = []
    start = 0
    fences = _FENCE.finditer(text)
    for opening in fences:
        closing = next(fences, None)
        if _HASKELL_FENCE.match(opening[0]):
            prose.append(Span(start, opening.end()))
            start = closing.start() if closing else len(text)
    return blanked(text, [*prose, Span(start, len(text))])

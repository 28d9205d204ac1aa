"""PowerShell's comments and strings. It takes typographic quotes for plain ones."""

from dataclasses import dataclass

from archline.checker.languages.api import Span
from archline.checker.languages.support.lexing import (
    Atom,
    BlockComment,
    Form,
    Interpolation,
    Lexer,
    LineComment,
    Masking,
    Quoted,
)

SINGLE_QUOTES = "'‘’‚‛"
_SINGLE = f"[{SINGLE_QUOTES}]"
_DOUBLE = '["“”„]'
_CODE = Interpolation(r"\$\(", "()")


@dataclass
class _Continuation(Form):
    """A line end that ends no statement."""

    opening: str

    def read(self, masking: Masking, opening: Span) -> int:
        masking.fill(opening, " ")
        return opening.end


LEXER = Lexer(
    [
        BlockComment("<#", "#>"),
        LineComment(r"#(?<![\w/\\.:*-]#)"),  # inside a word, as in a URL, it is a letter
        _Continuation("`\n"),
        Atom("`."),
        Atom(r"\$\{[^{}\n]*+\}"),
        Atom(r"--%(?<=\s--%)(?=\s)[^\n|]*+"),  # the rest goes to the program as it stands
        Quoted(rf"@{_SINGLE}(?=[ \t]*\n)", f"^{_SINGLE}@", escape=None, spans_lines=True),
        Quoted(rf"@{_DOUBLE}(?=[ \t]*\n)", f"^{_DOUBLE}@", "`[^\n]", spans_lines=True, code=_CODE),
        Quoted(_SINGLE, _SINGLE, escape=_SINGLE * 2, spans_lines=True),
        Quoted(_DOUBLE, _DOUBLE, escape=f"`.|{_DOUBLE * 2}", spans_lines=True, code=_CODE),
    ]
)

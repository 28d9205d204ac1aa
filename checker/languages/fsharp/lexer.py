"""F#'s comments and literals."""

from archline.checker.languages.api import Span
from archline.checker.languages.support.lexing import (
    Atom,
    Form,
    Interpolation,
    Lexer,
    LineComment,
    Masking,
    Quoted,
)
from archline.checker.languages.support.ml.comments import CHARACTER, NestedComment

_CODE = Interpolation(r"\{(?!\{)", "{}")
# After `$$`, it takes two braces to start code.
_RAW_CODE = Interpolation(lambda opening: rf"\{{{{{opening.count('$')}}}(?!\{{)", "{}")


class _QuotedName(Form):
    """A name in double backticks becomes a plain one, which starts with a capital."""

    opening = r"``(?>[^`\n]|`(?!`))++``"

    def read(self, masking: Masking, opening: Span) -> int:
        masking.fill(opening, "Q")
        return opening.end


LEXER = Lexer(
    [
        LineComment("//"),
        LineComment(r"#(?<!.#)!"),
        NestedComment(r"\(\*(?!\))", literal=r'\(\*\)|""".*?(?:"""|\Z)|@"(?>[^"]|"")*+"?'),
        Quoted(r'\$(?<!\$\$)\$++"""', '"""', escape=None, spans_lines=True, code=_RAW_CODE),
        Quoted(r'\$"""', '"""', escape=r"\{\{", spans_lines=True, code=_CODE),
        Quoted(r'\$@"|@\$"', '"', escape=r'\{\{|""', spans_lines=True, code=_CODE),
        Quoted(r'\$"', '"', escape=r"\{\{|\\[^{]", spans_lines=True, code=_CODE),
        Quoted('"""', '"""', escape=None, spans_lines=True),
        Quoted('@"', '"', escape='""', spans_lines=True),
        Quoted('"', '"', spans_lines=True),
        Atom(rf"{CHARACTER}|'(?<![\w']')''"),
        _QuotedName(),
    ]
)

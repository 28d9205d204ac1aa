"""Dart's comments and strings."""

from archline.checker.languages.support.lexing import (
    BlockComment,
    Interpolation,
    Lexer,
    LineComment,
    Quoted,
)

_CODE = Interpolation(r"\$\{", "{}")
_RAW = r"r(?<![\w$]r)"


def _same_quotes(opening: str) -> str:
    return opening.removeprefix("r")


LEXER = Lexer(
    [
        LineComment("//"),
        LineComment(r"#(?<!.#)!"),  # only at the start of the file
        BlockComment(r"/\*", r"\*/", inner=r"/\*"),
        Quoted("'''", "'''", spans_lines=True, code=_CODE),
        Quoted('"""', '"""', spans_lines=True, code=_CODE),
        Quoted("'", "'", code=_CODE),
        Quoted('"', '"', code=_CODE),
        Quoted(_RAW + "(?:'''|\"\"\")", _same_quotes, escape=None, spans_lines=True),
        Quoted(_RAW + "['\"]", _same_quotes, escape=None),
    ]
)

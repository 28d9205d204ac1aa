"""Scala's comments and literals, which the build scripts of sbt and Mill have too."""

from archline.checker.languages.support.lexing import (
    Atom,
    BlockComment,
    Interpolation,
    Lexer,
    LineComment,
    Quoted,
)

_CODE = Interpolation(r"\$\{", "{}")
LEXER = Lexer(
    [
        LineComment(r"//|\A#!"),
        BlockComment(r"/\*", r"\*/", inner=r"/\*"),
        # Right after a word, a string is an interpolated one.
        Quoted(r'"(?<=\w")""', '"{3,}', escape=r"\$\$", spans_lines=True, code=_CODE),
        Quoted(r'"""', '"{3,}', escape=None, spans_lines=True),
        Quoted(r'"(?<=\w")', '"', escape=r'\$[$"]|\\[\\"]', code=_CODE),
        Quoted(r'"', '"'),
        Atom(r"'(?:\\u\w{4}|\\.|[^'\\\n])'"),
        Atom(r"`[^`\n]++`"),
    ]
)

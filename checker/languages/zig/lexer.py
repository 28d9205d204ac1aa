"""Zig's comments and strings. None of them goes past the end of its line."""

from archline.checker.languages.support.lexing import Atom, Lexer, LineComment, Quoted

LEXER = Lexer(
    [
        LineComment("//"),
        Atom(r"\\\\[^\n]*+"),  # one line of a string of several
        Atom(r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,10})'"),
        Quoted('"', '"', escape=r"\\[^\n]"),
    ]
)

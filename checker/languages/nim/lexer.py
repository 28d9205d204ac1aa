"""Nim's comments, strings and characters."""

from archline.checker.languages.support.lexing import Atom, BlockComment, Lexer, LineComment, Quoted

LEXER = Lexer(
    [
        BlockComment(r"##\[", r"\]##", inner=r"##\["),
        BlockComment(r"#\[", r"\]#", inner=r"#\["),
        LineComment("#"),
        Quoted('"""', '"""(?!")', escape=None, spans_lines=True),
        Quoted(r'"(?<=\w")', '"', escape='""'),  # after a name, as in `r"…"`, it is raw
        Quoted('"', '"', escape=r"\\[^\n]"),
        # The `'` of a number such as `1'u8` has no partner that near.
        Atom(r"'(?:[^'\\\n]|\\(?:\d{1,3}|[xX]\w\w|[^\n]))'"),
        Atom(r"`[^`\n]++`"),  # any characters as a name
    ]
)

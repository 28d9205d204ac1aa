"""OCaml's comments and literals."""

import re

from archline.checker.languages.support.lexing import (
    Atom,
    BlockComment,
    Lexer,
    LineComment,
    Quoted,
)
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.ml.comments import CHARACTER, NestedComment

_QUOTED_STRING = r"\{(?:%%?[\w.]++\s*+)?[a-z_]*+\|"


def _end_of_quoted_string(opening: str) -> str:
    """`{sql|` and `{%ext sql|` are closed by `|sql}`."""
    delimiter = re.sub(r"\A\{(?:%%?[\w.]++\s*+)?", "", opening[:-1])
    return rf"\|{delimiter}\}}"


_FORMS = [
    NestedComment(r"\(\*", literal=r"\{([a-z_]*+)\|.*?(?:\|\1\}|\Z)"),
    Quoted('"', '"', spans_lines=True),
    Quoted(_QUOTED_STRING, _end_of_quoted_string, escape=None, spans_lines=True),
    Atom(CHARACTER),
    LineComment(r"#(?<!.#)!"),
]
_LEXER = Lexer(_FORMS)
# In an action of a grammar `//` is an operator, and the action's `}` is likely to follow it.
_GRAMMAR_LEXER = Lexer([*_FORMS, BlockComment(r"/\*", r"\*/"), LineComment(r"//(?![^\n}]*+\})")])


def mask(text: str, suffix: str) -> MaskedText:
    if suffix == ".mly":
        return _GRAMMAR_LEXER.mask(text)
    return _LEXER.mask(text)

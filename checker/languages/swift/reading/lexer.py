"""Swift's comments, strings and regular expressions."""

import re

from archline.checker.languages.api import Span
from archline.checker.languages.support.brackets import unmatched_bracket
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

_REST_OF_REGEX = re.compile(r"(?>[^/\\\n]|\\.)++/(?<!\s/)(?![/*\w])")
_ALL_BUT_GROUPS = re.compile(r"\\.|\[(?>[^\[\]\\]|\\.)*+\]|[^()]")
_BEFORE_OPERAND = (*"(,=:[{?", "return", "case", "try")


class _BareRegex(Form):
    """`/a+/`, which stands where no division could. `reduce(1, /)` and `/Action.tap` are none."""

    opening = r"/(?![\s/*])"

    def read(self, masking: Masking, opening: Span) -> int:
        before = masking.source[max(0, opening.start - 40) : opening.start]
        if not before.rstrip().endswith(_BEFORE_OPERAND):
            return opening.end
        rest = _REST_OF_REGEX.match(masking.source, opening.end)
        if rest is None or unmatched_bracket(_ALL_BUT_GROUPS.sub("", rest[0])):
            return opening.end
        masking.fill(Span(opening.start, rest.end()), "'")
        return rest.end()


def _closing(opening: str) -> str:
    """The opening backwards, as `"#` closes `#"`."""
    return opening[::-1]


def _backslash(opening: str) -> str:
    return r"\\" + "#" * opening.count("#")


def _escape(opening: str) -> str:
    return _backslash(opening) + "."


_CODE = Interpolation(lambda opening: _backslash(opening) + r"\(", "()")
_HASHES = "#(?<!##)#*+"

LEXER = Lexer(
    [
        LineComment("//"),
        LineComment(r"#(?<!.#)!"),  # only at the start of the file
        BlockComment(r"/\*", r"\*/", inner=r"/\*"),
        Quoted('"""', '"""', spans_lines=True, code=_CODE),
        Quoted('"', '"', code=_CODE),
        Quoted(_HASHES + r'"""(?=[ \t]*$)', _closing, _escape, spans_lines=True, code=_CODE),
        Quoted(_HASHES + '"', _closing, _escape, code=_CODE),
        Quoted(_HASHES + "/", _closing, spans_lines=True),
        Atom(r"`(?<!\w`)\w*+[^\w`\n][^`\n]*+`"),  # a name with spaces or quotes in it
        _BareRegex(),
    ]
)

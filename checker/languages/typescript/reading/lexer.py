"""Finding imports without a grammar, for Flow and for the expressions in a component's markup.

It knows only comments, strings, templates and regular expressions, and takes the rest for code.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.typescript.forms import Form, Written
from archline.checker.languages.typescript.literals import unescaped

_COMMENT = r"//[^\n]*+ | /\* (?> [^*]++ | \*(?!/) )*+ \*/"
_STRING = r"""(?: " (?> [^"\\\n]++ | \\. )*+ " | ' (?> [^'\\\n]++ | \\. )*+ ' )"""
_CLASS = r"\[ (?> [^\]\\\n] | \\[^\n] ){0,200}+ \]"  # in a regular expression
_GAP = rf"(?> \s++ | {_COMMENT} )*+"
_FLAGS = re.VERBOSE | re.DOTALL

_TOKEN = re.compile(
    rf"""
      {_COMMENT}
    | (?<![\w$]) {_STRING}  # after a letter, a quote is an apostrophe in the text of JSX
    | (?<= from ) {_STRING} | (?<= import ) {_STRING} | (?<= case ) {_STRING}
    | (?P<unclosed> /\* | (?<![\w$]) ["'] [^\n]*+ )
    | (?: [(,=:\[!&|?;] | => | \b return ) \s*+  # only after these can a slash start a pattern
        / (?![*/>]) (?> [^/\\\[\n] | \\[^\n] | {_CLASS} ){{1,500}}+ /
    | (?<![\w$]) (?: (?<!\.) | (?<=\.\.\.) ) (?P<keyword> import | export | require ) (?![\w$])
    | [`{{}}]
    """,
    _FLAGS,
)
_TEMPLATE_TEXT = re.compile(r"(?> [^`\\$]++ | \\. | \$(?!\{) )*+ (?P<end> ` | \$\{ )?", _FLAGS)
_CALL = re.compile(
    rf"""(?: import | require (?: \.resolve )? ) {_GAP} \( {_GAP}
        (?P<literal> {_STRING} | `[^`$\\]*+` ) {_GAP} [,)]""",
    _FLAGS,
)
_STATEMENT = re.compile(
    rf"""(?: import | export ) {_GAP}
        (?:
            (?P<clause>
                (?> (?! from {_GAP} ["'] | import \b | export \b ) [\w$]++ {_GAP}
                  | [*,] {_GAP} ){{0,8}}+
                (?: \{{ (?P<names> (?> [\w$,\s]++ | {_COMMENT} | {_STRING} )*+ ) \}} {_GAP} )?
            )
            from {_GAP}
          | (?<! export ) (?<! export[ ] )
        )
        (?P<literal> {_STRING} )""",
    _FLAGS,
)
_SAYS_TYPE = re.compile(r"\s* type (?:of)? \b \s* (?! as \s+ [\w$]+ \s* \Z ) [\w${*]", _FLAGS)


class Lexed(NamedTuple):
    keywords: list[int]  # the offsets of `import`, `export` and `require` in the code
    end: int
    damage: int | None  # the offset of something that is never closed, and may hide an import


def lex(text: str, start: int, end: int, *, to_brace: bool = False) -> Lexed:
    """Reads a stretch of code. With `to_brace`, it stops at a `}` that it did not see open."""
    keywords = []
    damage = []
    opened: list[str] = []  # "{" for a block, and "${" for a substitution
    position = start
    while True:
        token = _TOKEN.search(text, position, end)
        if token is None:
            position = end
            break
        position = token.end()
        in_template = token[0] == "`"
        if token["keyword"]:
            keywords.append(token.start())
        elif token[0] == "/*":
            return Lexed(keywords, end, token.start())
        elif token["unclosed"] and re.search(r"\b(?:import|require|from)\b", token[0]):
            damage.append(token.start())
        elif token["unclosed"] and to_brace:
            position = _after_prose(text, token)
        elif token[0] == "{":
            opened.append("{")
        elif token[0] == "}" and opened:
            in_template = opened.pop() == "${"
        elif token[0] == "}" and to_brace:
            break
        if in_template:
            rest = _TEMPLATE_TEXT.match(text, position, end)
            if rest is None or rest["end"] is None:
                return Lexed(keywords, end, token.start())
            if rest["end"] == "${":
                opened.append("${")
            position = rest.end()
    return Lexed(keywords, position, min(damage, default=None))


def imports_at(text: str, keywords: Iterable[int]) -> Iterator[Written]:
    """The imports that start at some offsets, which are in order."""
    line = 1
    counted = 0
    for keyword in keywords:
        found = match_import(text, keyword)
        if found is None:
            continue
        line += text.count("\n", counted, keyword)
        counted = keyword
        span = Span(found.start("literal") + 1, found.end("literal") - 1)
        name = unescaped(text[span.start : span.end])
        form: Form = "require" if text.startswith("require", keyword) else "import"
        if name:
            yield WrittenImport(line, name, span, form, _takes_only_types(found))


def match_import(text: str, keyword: int) -> re.Match[str] | None:
    return _CALL.match(text, keyword) or _STATEMENT.match(text, keyword)


def _after_prose(text: str, token: re.Match[str]) -> int:
    """Where to go on after a quote that opens no string: at the next brace on its line."""
    brace = re.compile("[{}]").search(text, token.start(), token.end())
    if brace:
        return brace.start()
    return token.end()


def _takes_only_types(found: re.Match[str]) -> bool:
    if found.re is _CALL or not found["clause"]:
        return False
    clause = re.sub(_COMMENT, " ", found["clause"], flags=_FLAGS).strip()
    if not clause.startswith("{"):
        return bool(_SAYS_TYPE.match(clause))
    names = [name for name in clause.strip("{}").split(",") if name.strip()]
    return bool(names) and all(map(_SAYS_TYPE.match, names))

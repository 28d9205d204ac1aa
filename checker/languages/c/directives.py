"""The `#include`s of a C or C++ file.

Directives are read as the preprocessor reads them, from comments, literals and lines alone. A
grammar would need the macros expanded first, and stumbles on healthy code without that.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import (
    ParsedFile,
    ParseFault,
    Span,
    WrittenImport,
    without_bad_bytes,
)
from archline.checker.languages.support.edited_text import EditedText

Form = Literal["quotes", "angle brackets"]

_FLAGS = re.ASCII | re.DOTALL | re.MULTILINE | re.VERBOSE
_SPACE = r"(?: [ \t\f\v] | /\* (?>.*?\*/) )*+"  # a comment counts as a space
_TOKEN = re.compile(
    rf"""
      ^ {_SPACE} (?P<hash> \# | %: ) {_SPACE} (?P<directive> \w+ )
        {_SPACE} (?P<operand> <[^>\n]*+> | "[^"\n]*+" )?
    | //[^\n]*
    | /\* .*? (?: \*/ | (?P<open_comment>\Z) )
    | \b (?:u8|[uUL])? R" (?P<delimiter> [^\s()\\]{{0,16}} ) \(     # a raw string
        .*? (?: \) (?P=delimiter) " | (?P<open_string>\Z) )
    | \b \d (?: '?\w )*+                    # a number, so that the ' in 1'000 opens no literal
    | " (?: [^"\\\n] | \\[^\n] )*+ "?
    | ' (?: [^'\\\n] | \\[^\n] )*+ '?
    """,
    _FLAGS,
)
# The last group of a token that is a directive, or that is never closed.
_TOKENS_THAT_MATTER = ("directive", "operand", "open_comment", "open_string")
_CONSTANT_CONDITION = re.compile(
    rf"\(? [ \t]*+ (?P<value> 0|1|false|true ) [ \t]*+ \)? {_SPACE} (?: // | $ )", _FLAGS
)
_CONTINUED_LINE = re.compile(r"\\[ \t]*+\n")

_INCLUDES = ("include", "include_next", "import")
_FIRST_BRANCHES = ("if", "ifdef", "ifndef")
_LATER_BRANCHES = ("else", "elif", "elifdef", "elifndef")


class _Branch(NamedTuple):
    """A branch of an `#if`."""

    is_dead: bool
    is_settled: bool  # no later branch of the same `#if` can be taken


def parse(text: str, suffix: str) -> ParsedFile[Form, None]:
    text = cr_to_lf(text)
    joined = EditedText(text).substitute(_CONTINUED_LINE, "")
    imports = []
    faults = []
    branches = [_Branch(is_dead=False, is_settled=False)]  # the file, and then each open `#if`
    for line, token in _tokens(text, joined):
        directive = token["directive"]
        is_in_if = len(branches) > 1
        if directive is None:
            faults.append(ParseFault(line, "a comment or a raw string that is never closed"))
        elif directive in _INCLUDES and not branches[-1].is_dead:
            if token["operand"]:
                imports.append(_include(line, token, joined))
            else:
                faults.append(ParseFault(line, "an #include whose file is not written out"))
        elif directive in _FIRST_BRANCHES:
            branches.append(_branch(token, is_ruled_out=branches[-1].is_dead))
        elif directive in _LATER_BRANCHES and is_in_if:
            branches[-1] = _branch(token, is_ruled_out=branches[-1].is_settled)
        elif directive == "endif" and is_in_if:
            branches.pop()
    if branches[-1].is_dead:
        faults.append(ParseFault(line, "an #if that is never closed"))
    return ParsedFile(imports, fault=faults[0] if faults else None)


def _tokens(text: str, joined: EditedText) -> Iterator[tuple[int, re.Match[str]]]:
    """Directives, and whatever runs open to the end of the file, each with its line in `text`."""
    line = 1
    counted = 0
    for token in _TOKEN.finditer(joined.text):
        if token.lastgroup not in _TOKENS_THAT_MATTER:
            continue
        # A comment before the `#` may start on an earlier line.
        start = token.start("hash") if token["hash"] else token.start()
        offset = joined.original_offset(start)
        line += text.count("\n", counted, offset)
        counted = offset
        yield line, token


def _include(line: int, token: re.Match[str], joined: EditedText) -> WrittenImport[Form]:
    operand = token["operand"]
    form: Form = "quotes" if operand.startswith('"') else "angle brackets"
    name = without_bad_bytes(operand[1:-1])
    inside = Span(token.start("operand") + 1, token.end("operand") - 1)
    return WrittenImport(line, name, joined.original_span(inside), form)


def _branch(token: re.Match[str], *, is_ruled_out: bool) -> _Branch:
    """The branch that a directive opens. Only a literal condition is worked out."""
    if is_ruled_out:
        return _Branch(is_dead=True, is_settled=True)
    constant = _CONSTANT_CONDITION.match(token.string, token.end())
    if not constant or token["directive"] not in ("if", "elif"):
        return _Branch(is_dead=False, is_settled=False)
    is_taken = constant["value"] in ("1", "true")
    return _Branch(is_dead=not is_taken, is_settled=is_taken)

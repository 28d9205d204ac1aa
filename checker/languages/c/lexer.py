"""The directives of a C or C++ file that the preprocessor could act on.

They are read as it reads them, from comments, literals and lines alone. A grammar would need the
macros expanded first, and stumbles on healthy code without that.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import ParseFault, Span
from archline.checker.languages.support.edited_text import EditedText

FLAGS = re.ASCII | re.DOTALL | re.MULTILINE | re.VERBOSE
SPACE = r"(?> [ \t\f\v] | /\* (?>.*?\*/) )*+"  # a comment counts as a space
HEADER = r"""(?: <[^>\n]*+> | "[^"\n]*+" )"""
WORD = r"[^\x00-/:-@\[-^`{-\x7f]++"  # in any script

_TOKEN = re.compile(
    rf"""
      ^ {SPACE} (?:
          (?P<hash> \# | %: ) {SPACE} (?P<directive> \w+ ) {SPACE} (?P<operand> {HEADER} )?
        | (?P<module_line> (?: export | @?import | module ) \b ) )
    | //[^\n]*
    | /\* .*? (?: \*/ | (?P<open_comment>\Z) )
    | R (?: (?<!\wR) | (?<=\b[uUL]R) | (?<=\bu8R) )                 # a raw string
        " (?P<delimiter> [^\s()\\]{{0,16}} ) \( .*? (?: \) (?P=delimiter) " | (?P<open_string>\Z) )
    | \d (?<!\w\d) (?> '?\w )*+             # a number, so that the ' in 1'000 opens no literal
    | " (?> [^"\\\n] | \\[^\n] )*+ "?
    | ' (?> [^'\\\n] | \\[^\n] )*+ '?
    """,
    FLAGS,
)
_NEVER_CLOSED = ("open_comment", "open_string")
# The last group of a token that is a directive, or that is never closed.
_TOKENS_THAT_MATTER = ("directive", "operand", "module_line", *_NEVER_CLOSED)
_CONSTANT_CONDITION = re.compile(
    rf"\(? [ \t]*+ (?P<value> 0|1|false|true ) [ \t]*+ \)? {SPACE} (?: // | $ )", FLAGS
)
_CONTINUED_LINE = re.compile(r"\\[ \t]*+\n")

_FIRST_BRANCHES = ("if", "ifdef", "ifndef")
_LATER_BRANCHES = ("else", "elif", "elifdef", "elifndef")


class _Branch(NamedTuple):
    """A branch of an `#if`."""

    is_dead: bool
    is_settled: bool  # no later branch of the same `#if` can be taken


class Lexer:
    def __init__(self, text: str) -> None:
        self._text = cr_to_lf(text)
        self.joined = EditedText(self._text).substitute(_CONTINUED_LINE, "")
        self.faults: list[ParseFault] = []

    def directives(self) -> Iterator[tuple[int, re.Match[str]]]:
        """Each directive that no `#if 0` rules out, with its line, as a match in `joined`.

        It has the groups `directive` and perhaps `operand`, or else `module_line`.
        """
        branches = [_Branch(is_dead=False, is_settled=False)]  # the file, and each open `#if`
        for line, token in self._tokens():
            directive = token["directive"]
            is_in_if = len(branches) > 1
            if directive in _FIRST_BRANCHES:
                branches.append(_branch(token, is_ruled_out=branches[-1].is_dead))
            elif directive in _LATER_BRANCHES and is_in_if:
                branches[-1] = _branch(token, is_ruled_out=branches[-1].is_settled)
            elif directive == "endif" and is_in_if:
                branches.pop()
            elif token.lastgroup in _NEVER_CLOSED:
                cause = "a comment or a raw string that is never closed"
                self.faults.append(ParseFault(line, cause))
            elif not branches[-1].is_dead:
                yield line, token
        if branches[-1].is_dead:
            self.faults.append(ParseFault(line, "an #if that is never closed"))

    def comments(self) -> Iterator[Span]:
        """Where each comment stands in the file."""
        for token in _TOKEN.finditer(self.joined.text):
            if token["directive"] or token["module_line"]:  # which take in the comments before them
                end = token.start("operand") if token["operand"] else token.end()
                inside = re.compile(r"(?s)/\*.*?\*/").finditer(token.string, token.start(), end)
                for comment in inside:
                    yield self.joined.original_span(Span(*comment.span()))
            elif token[0].startswith("/"):
                yield self.joined.original_span(Span(*token.span()))

    def _tokens(self) -> Iterator[tuple[int, re.Match[str]]]:
        """Directives, and whatever runs open to the end of the file, each with its line."""
        line = 1
        counted = 0
        for token in _TOKEN.finditer(self.joined.text):
            if token.lastgroup not in _TOKENS_THAT_MATTER:
                continue
            # A comment before a directive may start on an earlier line.
            start = max(token.start("hash"), token.start("module_line"), token.start())
            offset = self.joined.original_offset(start)
            line += self._text.count("\n", counted, offset)
            counted = offset
            yield line, token


def starts_the_code(token: re.Match[str]) -> bool:
    """Whether no statement and no block stands before a token."""
    before = _TOKEN.sub("", token.string[: token.start()])
    return ";" not in before and "{" not in before


def _branch(token: re.Match[str], *, is_ruled_out: bool) -> _Branch:
    """The branch that a directive opens. Only a literal condition is worked out."""
    if is_ruled_out:
        return _Branch(is_dead=True, is_settled=True)
    constant = _CONSTANT_CONDITION.match(token.string, token.end())
    if not constant or token["directive"] not in ("if", "elif"):
        return _Branch(is_dead=False, is_settled=False)
    is_taken = constant["value"] in ("1", "true")
    return _Branch(is_dead=not is_taken, is_settled=is_taken)

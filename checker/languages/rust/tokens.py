"""A Rust file as a row of tokens.

A grammar would leave a macro's body unparsed, though crates put whole `mod` and `use` items there,
and would refuse syntax that is newer than itself. The tokens of Rust hardly ever change.
"""

import re
from collections.abc import Iterator

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import ParseFault, Span
from archline.checker.languages.support.lines import Lines

OPENERS = {"(": ")", "[": "]", "{": "}"}  # each with its closer
CLOSERS = (")", "]", "}")
TYPE_KEYWORDS = ("struct", "enum", "union", "trait", "type")
NO_BRACKET = -1

_WIDE_SPACES = "\x85\u200e\u200f\u2028\u2029"
_NAME = rf"[^\x00-/:-@\[-^`{{-\x7f{_WIDE_SPACES}]++"  # or a number. `\w` lacks combining marks.
_TOKEN = re.compile(
    rf"""
    (?> [ \t\n\r\f\v{_WIDE_SPACES}]++ | //[^\n]*+ )*+
    (?: (?P<comment> /\* )
      | (?P<string> [bc]?r (?P<hashes> \#{{0,255}}+ ) " .*? " (?P=hashes)
                  | (?: [bc] )? " (?> [^"\\]++ | \\. )*+ " )
      | (?P<open_string> [bc]?r \#*+ " | " )
      | (?P<plain> (?: r\# | \$ )? {_NAME} | :: | -> | =>
                 | ' (?: [^'\\\n] | \\. [^'\n]{{0,12}}+ ) '         # a character
                 | ' (?: r\# )? {_NAME}                             # a lifetime or a label
                 | [!#-&(-/:-@\[\]^{{-~] )
      | (?P<stray> . )
      | \Z )
    """,
    re.DOTALL | re.VERBOSE,
)
_LINE_COMMENT = re.compile("//.*")
_COMMENT_MARK = re.compile(r"/\*|\*/")
# A script's `#!` line, and the manifest that it may have between two rows of dashes.
_PREAMBLE = re.compile(
    r"""
    (?: \#! (?! \s*+ [\[/][\[/*] | \s*+ \[ ) [^\n]*+ )?
    (?: \s*+ ^ (?P<fence> ---++ ) .*? ^ (?P=fence) )?
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_DECLARING = frozenset(("use", "mod", "extern", "include", *TYPE_KEYWORDS))
_LOOKAHEAD = 12


def is_name(word: str) -> bool:
    return word.isidentifier() or word.startswith("r#")


def is_string(word: str) -> bool:
    return word.startswith('"')


def comments_in(text: str) -> Iterator[Span]:
    preamble = _PREAMBLE.match(text)
    offset = preamble.end() if preamble else 0
    while offset < len(text):
        token = _TOKEN.match(text, offset)
        assert token, "any character is at least a stray one"
        start = token.start(token.lastgroup) if token.lastgroup else token.end()
        for comment in _LINE_COMMENT.finditer(text, offset, start):
            yield Span(*comment.span())
        offset = token.end()
        if token.lastgroup == "comment":
            offset = _end_of_block_comment(text, start) or len(text)
            yield Span(start, offset)
        elif token.lastgroup == "open_string":
            return


def _end_of_block_comment(text: str, start: int) -> int | None:
    depth = 0
    for mark in _COMMENT_MARK.finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return None


class Tokens:
    """The tokens of a file, by index.

    In `words`, a string is a `"` and then its content, `$crate` is `crate`, and a few empty words
    follow the last token, so that a reader can look ahead.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[str] = []
        self.fault: ParseFault | None = None  # the first that was found
        self.keywords: list[int] = []  # the words that may declare something
        self.bracket_around: dict[int, int] = {}  # for each of those, and for each opener
        self._spans: list[tuple[int, int]] = []  # of a string, only its content
        self._closers: dict[int, int] = {}
        self.line_at = Lines(text).line_at

        preamble = _PREAMBLE.match(text)
        offset = preamble.end() if preamble else 0
        while offset < len(text):
            offset = self._collect(offset)
        self.count = len(self.words)
        self._match_brackets()
        self.words += [""] * _LOOKAHEAD

    def _collect(self, offset: int) -> int:
        """Take the tokens up to the next block comment, and return where that ends."""
        for token in _TOKEN.finditer(self.text, offset):
            kind = token.lastgroup
            if kind == "plain":
                word = token[kind]
                if word == "$crate":
                    word = "crate"
                self.words.append(word)
                self._spans.append(token.span(kind))
            elif kind == "string":
                self._add_string(*token.span(kind))
            elif kind == "comment":
                return self._comment_end(token.start(kind))
            elif kind == "open_string":
                self._report_at(token.start(kind), "a string that is never closed")
                break
            elif kind == "stray":
                self._report_at(token.start(kind), f"a stray {token[kind]!r}")
        return len(self.text)

    def _add_string(self, start: int, end: int) -> None:
        first = self.text.index('"', start) + 1
        last = self.text.rindex('"', start, end)
        content = self.text[first:last]
        self.words.append(f'"{content}')
        self._spans.append((first, last))
        if "\n" in content and self.text[end : end + 1].isalnum():
            self._report_at(start, "a string that ends where another seems to start")

    def _comment_end(self, start: int) -> int:
        end = _end_of_block_comment(self.text, start)
        if end is None:
            self._report_at(start, "a comment that is never closed")
        return end or len(self.text)

    def _match_brackets(self) -> None:
        opened = [NO_BRACKET]
        for at, word in enumerate(self.words):
            if word in OPENERS:
                self.bracket_around[at] = opened[-1]
                opened.append(at)
            elif word in CLOSERS:
                if len(opened) == 1:
                    self.report(at, f"a {word} that closes nothing")
                    continue
                opener = opened.pop()
                self._closers[opener] = at
                if OPENERS[self.words[opener]] != word:
                    self.report(opener, f"a {self.words[opener]} that is closed by a {word}")
            elif word in _DECLARING:
                self.bracket_around[at] = opened[-1]
                self.keywords.append(at)
        if len(opened) > 1:
            self.report(opened[-1], f"a {self.words[opened[-1]]} that is never closed")

    @cached_property
    def visibility_variables(self) -> set[str]:
        """The variables of macros that are declared as `$name:vis`, and never as anything else."""
        fragments: dict[str, set[str]] = {}
        for word, sign, fragment in zip(self.words, self.words[1:], self.words[2:], strict=False):
            if sign == ":" and word.startswith("$"):
                fragments.setdefault(word, set()).add(fragment)
        return {word for word, kinds in fragments.items() if kinds == {"vis"}}

    def report(self, at: int, cause: str) -> None:
        """Note a syntax error at a token."""
        self._report_at(self.span(at, at).start, cause)

    def _report_at(self, offset: int, cause: str) -> None:
        if self.fault is None:
            self.fault = ParseFault(self.line_at(offset), f"a syntax error: {cause}")

    def line(self, at: int) -> int:
        start, _ = self._spans[at]
        return self.line_at(start)

    def span(self, first: int, last: int) -> Span:
        start, _ = self._spans[first]
        _, end = self._spans[last]
        return Span(start, end)

    def as_written(self, first: int, last: int) -> str:
        """The text of the tokens from `first` to `last`, less what stands between them."""
        return "".join([self.text[start:end] for start, end in self._spans[first : last + 1]])

    def follows_a_space(self, at: int) -> bool:
        start, _ = self._spans[at]
        return self.text[start - 1].isspace()

    def precedes_a_space(self, at: int) -> bool:
        _, end = self._spans[at]
        return self.text[end : end + 1].isspace()

    def closer(self, opener: int) -> int:
        """The bracket that closes one, or the end of the file."""
        return self._closers.get(opener, self.count)

    def after(self, at: int) -> int:
        """The next token, or for an opener the one after its closer."""
        if self.words[at] in OPENERS:
            return self.closer(at) + 1
        return at + 1

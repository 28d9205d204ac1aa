"""Reading one word of a shell script, with its quotes and expansions.

The lexer kit cannot do this: where a `$(` ends depends on the commands inside, as a pattern of
`case` has a `)` of its own.
"""

import re
from abc import ABC, abstractmethod
from itertools import cycle

from archline.checker.languages.api import Span
from archline.checker.languages.bash.syntax import (
    Damage,
    Node,
    Parameter,
    Part,
    Substitution,
    TooDeep,
    Word,
)
from archline.checker.languages.support.scripts.folding import UNKNOWN

_DEEPEST = 60  # blocks and expansions inside one another, well within Python's own limit

# The text up to the next character that means something, in each context.
_BARE = re.compile(r"""[^ \t\r\n;&|()<>'"`$\\]*""")
_IN_QUOTES = re.compile(r'[^"`$\\]*')
_IN_DOCUMENT = re.compile(r"[^`$\\]*")
_IN_BRACES = re.compile(r"""[^}'"`$\\]*""")
_IN_QUOTED_BRACES = re.compile(r'[^}"`$\\]*')
_IN_PATTERN = re.compile(r"""[^()'"`$\\]*""")

_SPECIAL = ("'", '"', "`", "$", "\\")
_NAME = re.compile(r"[A-Za-z_]\w*|[\d@*#?$!-]")
_BRACED = re.compile(r"\{(\w+|[@*])(?:\[([\w@*]+)\])?(:?[-=?+]|%%?|\#\#?|/)?")
_WITH_ESCAPES = re.compile(r"'((?>[^'\\]|\\.)*+)'", re.DOTALL)
_IN_BACKTICKS = re.compile(r"`((?>[^`\\]|\\.)*+)`", re.DOTALL)
_ROUND_BRACKET = re.compile(r"[()]")


class WordReader(ABC):
    """`text` starts at `offset` in the file, as what is in backticks is read by itself."""

    def __init__(self, text: str, offset: int = 0, depth: int = 0) -> None:
        self.text = text
        self.offset = offset
        self.depth = depth
        self.position = 0
        self.comments: list[Span] = []

    @abstractmethod
    def commands_in_brackets(self) -> list[Node]:
        """Read from a `(` to past its `)`."""

    @abstractmethod
    def commands_in(self, text: str, start: int) -> list[Node]:
        """Read a text that the shell itself parses only when it runs it."""

    def word(self) -> Word:
        """The word that starts here. It is empty if none does."""
        start = self.position
        parts = self._parts(_BARE)
        while self.text.startswith(("(", "<(", ">("), self.position):
            if self.text[self.position] != "(":
                self.position += 1
                parts += [UNKNOWN, Substitution(self.commands_in_brackets())]
            elif self.position > start and self.text[self.position - 1] in "?*+@!":
                self._skip_pattern_list()
                parts.append(UNKNOWN)
            else:
                break
            parts += self._parts(_BARE)
        return Word(self.offset + start, self.text[start : self.position], parts)

    def document(self) -> Word:
        """All of the text, as the body of a here-document."""
        return Word(self.offset, "", self._parts(_IN_DOCUMENT))

    def skip_arithmetic(self) -> bool:
        """Pass over `((…))`, unless those are a subshell in a subshell."""
        if not self.text.startswith("((", self.position):
            return False
        depth = 0
        for bracket in _ROUND_BRACKET.finditer(self.text, self.position + 1):
            depth += 1 if bracket[0] == "(" else -1
            if depth == 0:
                if not self.text.startswith(")", bracket.end()):
                    return False
                self.position = bracket.end() + 1
                return True
        raise self.damage(self.position, "'((' is never closed")

    def damage(self, position: int, cause: str) -> Damage:
        return Damage(self.offset + position, cause)

    def descend(self) -> None:
        self.depth += 1
        if self.depth > _DEEPEST:
            cause = f"commands are nested deeper than the limit of {_DEEPEST} levels"
            raise TooDeep(self.offset + self.position, cause)

    def _parts(self, plain: re.Pattern[str]) -> list[Part]:
        """Read up to the first character that is neither plain nor a quote or an expansion."""
        parts: list[Part] = []
        is_quoted = plain in (_IN_QUOTES, _IN_DOCUMENT, _IN_QUOTED_BRACES)
        while True:
            run = plain.match(self.text, self.position)
            assert run
            if run[0]:
                parts.append(run[0])
            self.position = run.end()
            mark = self.text[self.position : self.position + 1]
            if mark not in _SPECIAL or (mark == '"' and plain is _IN_QUOTES):
                return parts
            if mark == "$":
                parts += self._after_dollar(is_quoted)
            elif mark == '"':
                parts += self._enclosed(_IN_QUOTES, '"', "a string")
            elif mark == "'":
                parts.append(self._single_quoted())
            elif mark == "`":
                parts.append(self._in_backticks())
            else:
                parts.append(self.text[self.position + 1 : self.position + 2].strip("\n"))
                self.position = min(self.position + 2, len(self.text))

    def _enclosed(self, plain: re.Pattern[str], closing: str, what: str) -> list[Part]:
        """Read from the last character of an opening to past its closing."""
        start = self.position
        self.position += 1
        self.descend()
        parts = self._parts(plain)
        self.depth -= 1
        if not self.text.startswith(closing, self.position):
            raise self.damage(start, f"{what} is never closed")
        self.position += 1
        return parts

    def _single_quoted(self) -> str:
        start = self.position
        end = self.text.find("'", start + 1)
        if end == -1:
            raise self.damage(start, "a string is never closed")
        self.position = end + 1
        return self.text[start + 1 : end]

    def _after_dollar(self, is_quoted: bool) -> list[Part]:
        self.position += 1
        name = _NAME.match(self.text, self.position)
        if name:
            self.position = name.end()
            return [Parameter(name[0], "", "", [])]
        if self.text.startswith("{", self.position):
            return [self._braced(is_quoted)]
        if self.skip_arithmetic():
            return [UNKNOWN]
        if self.text.startswith("(", self.position):
            return [Substitution(self.commands_in_brackets())]
        if is_quoted or not self.text.startswith("'", self.position):
            return ["$"]
        return [self._matched(_WITH_ESCAPES, "a string")]

    def _braced(self, is_quoted: bool) -> Parameter:
        head = _BRACED.match(self.text, self.position)
        name, subscript, operator = "", "", ""
        if head:
            name, subscript, operator = head.groups("")
            self.position = head.end() - 1
        plain = _IN_BRACES
        if is_quoted and operator.endswith(("-", "=", "?", "+")):
            plain = _IN_QUOTED_BRACES  # where `'` is an apostrophe
        return Parameter(name, subscript, operator, self._enclosed(plain, "}", "'${'"))

    def _in_backticks(self) -> Substitution:
        start = self.position + 1
        inside = self._matched(_IN_BACKTICKS, "a backtick")
        # Each replacement is as long as what it replaces, so that offsets stay true.
        brackets = cycle(["$(", " )"])
        inside = re.sub(r"\\`", lambda _: next(brackets), inside).replace('\\"', '""')
        return Substitution(self.commands_in(inside, start))

    def _matched(self, pattern: re.Pattern[str], what: str) -> str:
        found = pattern.match(self.text, self.position)
        if found is None:
            raise self.damage(self.position, f"{what} is never closed")
        self.position = found.end()
        return found[1]

    def _skip_pattern_list(self) -> None:
        """Such as the brackets of `@(a|b)`."""
        start = self.position
        depth = 0
        while self.position < len(self.text):
            depth += 1 if self.text[self.position] == "(" else -1
            self.position += 1
            if depth == 0:
                return
            self._parts(_IN_PATTERN)
        raise self.damage(start, "'(' is never closed")

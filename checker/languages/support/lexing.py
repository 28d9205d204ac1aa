"""The kit from which a language's lexer is made: forms of comments, strings and other literals.

A `Lexer` masks them, which leaves a text of the same length that is safe to search. A comment
becomes spaces, a string a run of `"`, and an atom a run of `'`. Code inside a string stays, in
round brackets.

Every pattern here is a regular expression, in which `.` takes a line end too, and `^` and `$` match
at each line. None may match the empty text, or have a named group.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Span
from archline.checker.languages.support.lines import as_spaces
from archline.checker.languages.support.masked import MaskedText, StringLiteral

# A function takes the text that opened the literal, as where `#"` is closed by `"#`.
Pattern = str | Callable[[str], str]

_NEVER = "(?!)"
_DEEPEST = 50  # code inside strings inside code, well within Python's own limit


class Form(ABC):
    """A kind of comment or literal. A language with an odd one writes a subclass."""

    opening: str  # the pattern with which it starts

    @abstractmethod
    def read(self, masking: "Masking", opening: Span) -> int:
        """Mask the one that starts here, and return where it ends."""


@dataclass
class LineComment(Form):
    opening: str

    def read(self, masking: "Masking", opening: Span) -> int:
        end = masking.end_of_line(opening.end)
        masking.comment(Span(opening.start, end))
        return end


@dataclass
class BlockComment(Form):
    opening: str
    closing: Pattern
    inner: str = _NEVER  # what opens a comment inside it, if they nest

    def read(self, masking: "Masking", opening: Span) -> int:
        marks = _compiled(f"(?P<closing>{masking.spelled(self.closing, opening)})|{self.inner}")
        depth = 1
        for mark in marks.finditer(masking.source, opening.end):
            depth += -1 if mark.lastgroup == "closing" else 1
            if depth == 0:
                masking.comment(Span(opening.start, mark.end()))
                return mark.end()
        return masking.never_closed("a comment", Span(opening.start, len(masking.source)))


@dataclass
class Atom(Form):
    """What only looks like a quote, a bracket or a comment, such as the character `'"'`."""

    opening: str  # the whole of it

    def read(self, masking: "Masking", opening: Span) -> int:
        masking.fill(opening, "'")
        return opening.end


class Interpolation(NamedTuple):
    """Code inside a string."""

    opening: Pattern  # such as the pattern for `${`
    brackets: str  # such as "{}": the code ends at the first of them that it has not opened


@dataclass
class Quoted(Form):
    opening: str
    closing: Pattern
    escape: Pattern | None = r"\\."  # it is tried before `closing`, and after `code`
    spans_lines: bool = False
    code: Interpolation | None = None

    def read(self, masking: "Masking", opening: Span) -> int:
        marks = self._marks(masking, opening)
        masked_to = opening.start
        position = opening.end
        while True:
            mark = marks.search(masking.source, position)
            if mark is None or mark.lastgroup == "line_end":
                end = mark.start() if mark else len(masking.source)
                return masking.never_closed("a string", Span(masked_to, end), opening.start)
            position = mark.end()
            if mark.lastgroup == "closing":
                masking.fill(Span(masked_to, position), '"')
                content = Span(opening.end, mark.start())
                has_code = masked_to != opening.start
                masking.string(StringLiteral(Span(opening.start, position), content, has_code))
                return position
            if self.code and mark.lastgroup == "code":
                masking.fill(Span(masked_to, position - 1), '"')
                position = masked_to = masking.inner_code(position, self.code.brackets)

    def _marks(self, masking: "Masking", opening: Span) -> re.Pattern[str]:
        marks = []
        if self.code:
            marks.append(f"(?P<code>{masking.spelled(self.code.opening, opening)})")
        if self.escape:
            marks.append(f"(?:{masking.spelled(self.escape, opening)})")
        marks.append(f"(?P<closing>{masking.spelled(self.closing, opening)})")
        if not self.spans_lines:
            marks.append(r"(?P<line_end>\n)")
        return _compiled("|".join(marks))


class Lexer:
    """Where two forms start at the same place, the earlier in `forms` is meant."""

    def __init__(self, forms: Sequence[Form]) -> None:
        self.forms = {f"form{number}": form for number, form in enumerate(forms)}

    @cached_property
    def openings(self) -> str:
        # With the group at its end, `re` skips quickly to where a form's first character stands.
        return "|".join(f"(?:{form.opening})(?P<{name}>)" for name, form in self.forms.items())

    def mask(self, source: str) -> MaskedText:
        masking = Masking(self, source)
        masking.code(0, "")
        return masking.result()


class Masking:
    """One run of a lexer over a text, from its start to its end."""

    def __init__(self, lexer: Lexer, source: str) -> None:
        self.source = source
        self._lexer = lexer
        self._pieces: list[str] = []
        self._done = 0  # the length of the pieces
        self._depth = 0
        self._comments: list[Span] = []
        self._strings: dict[int, StringLiteral] = {}
        self._damage: tuple[int, str] | None = None

    def code(self, position: int, brackets: str) -> int:
        """Read code, up to the closing one of `brackets` that it has not opened, or to the end."""
        pattern = self._lexer.openings
        if brackets:
            pattern += f"|[{re.escape(brackets)}]"
        search = _compiled(pattern).search
        open_brackets = 0
        while True:
            found = search(self.source, position)
            if found is None:
                return len(self.source)
            if found.lastgroup:
                position = self._lexer.forms[found.lastgroup].read(self, Span(*found.span()))
                continue
            open_brackets += 1 if found[0] == brackets[0] else -1
            if open_brackets < 0:
                return found.start()
            position = found.end()

    def inner_code(self, start: int, brackets: str) -> int:
        """Read the code inside a string, and return the place after the bracket that closes it."""
        if self._depth == _DEEPEST:
            self.damage(start, "strings are nested too deeply")
            self.fill(Span(start - 1, len(self.source)), " ")
            return len(self.source)
        self.fill(Span(start - 1, start), "(")
        self._depth += 1
        end = self.code(start, brackets)
        self._depth -= 1
        if end == len(self.source):
            return end
        self.fill(Span(end, end + 1), ")")
        return end + 1

    def fill(self, span: Span, character: str) -> None:
        self._put(span, character * (span.end - span.start))

    def comment(self, span: Span) -> None:
        self._comments.append(span)
        self.blank(span)

    def blank(self, span: Span) -> None:
        self._put(span, as_spaces(self.source[span.start : span.end]))

    def string(self, literal: StringLiteral) -> None:
        self._strings[literal.span.start] = literal

    def never_closed(self, what: str, rest: Span, start: int | None = None) -> int:
        """Note the fault, and take all that was searched, so that nothing is searched twice."""
        self.damage(rest.start if start is None else start, f"{what} is never closed")
        self.blank(rest)
        return rest.end

    def damage(self, offset: int, cause: str) -> None:
        if self._damage is None:
            self._damage = (offset, cause)

    def end_of_line(self, position: int) -> int:
        end = self.source.find("\n", position)
        if end == -1:
            return len(self.source)
        return end

    def spelled(self, pattern: Pattern, opening: Span) -> str:
        if isinstance(pattern, str):
            return pattern
        return pattern(self.source[opening.start : opening.end])

    def result(self) -> MaskedText:
        text = "".join(self._pieces) + self.source[self._done :]
        return MaskedText(self.source, text, self._comments, self._strings, self._damage)

    def _put(self, span: Span, mask: str) -> None:
        self._pieces.append(self.source[self._done : span.start])
        self._pieces.append(mask)
        self._done = span.end


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.DOTALL | re.MULTILINE)

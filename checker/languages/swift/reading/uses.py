"""The imports of a Swift file, and the names in it that may be another file's."""

from archline.checker.languages.api import ParsedFile, Span, WrittenImport
from archline.checker.languages.swift.facts import Declaration, Form, Use
from archline.checker.languages.swift.reading import phrases
from archline.checker.languages.swift.reading.declarations import read_outline
from archline.checker.languages.swift.reading.lexer import LEXER
from archline.checker.languages.swift.reading.outline import Outline, Scope
from archline.checker.languages.swift.reading.tokens import (
    KEYWORDS,
    Tokens,
    is_capitalised,
    is_name,
    is_word,
)
from archline.checker.languages.swift.sdk import may_be_the_sdks

# What these have in their brackets is not code.
_WITH_SETTINGS = frozenset(
    """_documentation _effects _spi attached available backDeployed convention freestanding inline
    objc unavailable""".split()
)
_KEY_PATH_ROOTS = {
    "Environment": "EnvironmentValues",
    "environment": "EnvironmentValues",
    "Dependency": "DependencyValues",
}
_SELF = ("self", "Self", "super")


def parse(text: str, suffix: str) -> ParsedFile[Use, Declaration]:
    masked = LEXER.mask(text)
    tokens = Tokens(masked)
    outline = read_outline(tokens)
    fault = masked.fault() or outline.fault
    return ParsedFile(_Uses(tokens, outline).read(), outline.declarations, fault)


class _Uses:
    def __init__(self, tokens: Tokens, outline: Outline) -> None:
        self._tokens = tokens
        self._outline = outline
        self._ahead = outline.scopes[::-1]
        self._open: list[Scope] = []
        self._bound: dict[str, list[str]] = {}  # the types of each name, the innermost last
        self._found: dict[object, WrittenImport[Use]] = {}

    def read(self) -> list[WrittenImport[Use]]:
        tokens = self._tokens
        done = 0
        for position, text in enumerate(tokens.texts):
            if position < done or not is_word(text) or position in self._outline.declaring:
                continue
            before = tokens.texts[position - 1]
            if before == ".":
                done = self._member(position, self._receiver_before(position - 1))
            elif tokens.texts[position + 1] == ":" and self._is_label(position):
                continue
            elif text == "import":
                done = self._import(position)
            elif text in _WITH_SETTINGS and before in ("@", "#"):
                done = tokens.after(position + 1)
            elif before == "#":
                done = self._chain(position, "macro", "")
            elif text in _SELF and tokens.texts[position + 1] in (".", "?"):
                done = self._member_of_self(position)
            elif text not in KEYWORDS and (before != "@" or is_capitalised(text)):
                done = self._name(position)
        return list(self._found.values())

    def _is_label(self, position: int) -> bool:
        """Not so the `a` of `[a: 1]` or of `b ? a : c`. A trailing closure's label follows `}`."""
        if position - 1 in self._tokens.commas_in_parentheses:
            return True
        return self._tokens.texts[position - 1] in ("(", "}", "_")

    def _import(self, keyword: int) -> int:
        tokens = self._tokens
        first = keyword + 1
        if first in self._outline.declaring:  # as in `import struct`
            first += 1
        name, after = tokens.dotted_name(first)
        if not name:
            return first
        start, attributes = self._attributes_before(keyword)
        form: Form = "import"
        if "_exported" in attributes:
            form = "exported import"
        elif "testable" in attributes:
            form = "testable import"
        elif keyword in self._outline.conditional_imports:
            form = "conditional import"
        span = Span(tokens.starts[first], tokens.end(after - 1))
        written = tokens.masked.written(span, Use(form), statement=tokens.starts[start])
        self._found[keyword] = written._replace(name=name)
        return after

    def _attributes_before(self, keyword: int) -> tuple[int, list[str]]:
        """Where an import's statement starts, and its attributes."""
        tokens = self._tokens
        start = keyword
        if tokens.texts[start - 1] in phrases.MODIFIERS:
            start -= 1
        attributes: list[str] = []
        while True:
            name = tokens.openings.get(start - 1, start) - 1
            if name < 1 or tokens.texts[name - 1] != "@":
                return start, attributes
            attributes.append(tokens.texts[name])
            start = name - 1

    def _name(self, first: int) -> int:
        self._move_to(first)
        types = self._bound.get(self._tokens.name(first))
        if not types or self._is_type_of_namesake(first):
            return self._chain(first, "name", "")
        member = self._next_in_chain(first)
        if member is None:
            return first + 1
        return self._member(member, types[-1])

    def _is_type_of_namesake(self, position: int) -> bool:
        """A variable hides no type, so the second name in `let stat: stat` is not the first."""
        variable = position - 2
        texts = self._tokens.texts
        is_repeated = texts[variable:position] == [texts[position], ":"]
        return is_repeated and variable in self._outline.declaring

    def _member_of_self(self, position: int) -> int:
        member = self._next_in_chain(position)
        if member is None:
            return position + 1
        self._move_to(position)
        return self._member(member, self._open[-1].within)

    def _member(self, first: int, receiver: str) -> int:
        self._move_to(first)
        if self._bound.get(receiver):  # a generic parameter, or a local type
            receiver = ""
        return self._chain(first, "member", receiver)

    def _receiver_before(self, dot: int) -> str:
        """The type of a literal, of what `Type(…)` makes, or of a well-known key path's root."""
        tokens = self._tokens
        if not tokens.touches_last(dot):
            return ""
        if tokens.texts[dot - 1] == "\\" and tokens.texts[dot - 2] == "(":
            return _KEY_PATH_ROOTS.get(tokens.texts[dot - 3], "")
        if tokens.texts[dot - 1].startswith('"'):
            return "String"
        if tokens.texts[dot - 1].isdigit() and tokens.texts[dot - 2] != ".":
            return "Int"
        if tokens.texts[dot - 1] == ")" and dot - 1 in tokens.openings:
            made = tokens.openings[dot - 1] - 1
            is_type = is_name(tokens.texts[made]) and is_capitalised(tokens.texts[made])
            if is_type and tokens.texts[made - 1] != ".":
                return tokens.name(made)
        return ""

    def _chain(self, first: int, form: Form, receiver: str) -> int:
        """Note the chain of names that starts here, and give the position after it."""
        tokens = self._tokens
        last = first
        following = self._next_in_chain(last)
        while following is not None:
            last = following
            following = self._next_in_chain(last)
        span = Span(tokens.starts[first], tokens.end(last))
        name = tokens.masked.at(span)
        labels = phrases.argument_labels(tokens, last + 1)
        self._move_to(first)
        within = self._open[-1].within
        if form == "member" and not receiver:
            within = ""
            if first == last and may_be_the_sdks(name, labels):
                return last + 1
        key = (name, form, within, receiver, labels is None, *(labels or ()))
        if key not in self._found:
            self._found[key] = tokens.masked.written(span, Use(form, within, receiver, labels))
        return last + 1

    def _next_in_chain(self, position: int) -> int | None:
        """The name after `.`, `?.` or `!.`, if there are no spaces between."""
        tokens = self._tokens
        dot = position + 1
        if tokens.texts[dot] in ("?", "!"):
            dot += 1
        if tokens.texts[dot] != "." or not is_word(tokens.texts[dot + 1]):
            return None
        if tokens.starts[dot + 1] - tokens.end(position) != dot - position:
            return None
        return dot + 1

    def _move_to(self, position: int) -> None:
        """Leave and enter scopes, up to those around a position."""
        while self._ahead and self._ahead[-1].start <= position:
            scope = self._ahead.pop()
            self._leave_before(scope.start)
            self._open.append(scope)
            for name, type_name in scope.bound.items():
                self._bound.setdefault(name, []).append(type_name)
        self._leave_before(position)

    def _leave_before(self, position: int) -> None:
        while len(self._open) > 1 and self._open[-1].end < position:
            for name in self._open.pop().bound:
                self._bound[name].pop()

"""A careful walk over JSON that a fast parser refused: repair a comma, or say what is wrong."""

import json
import re
from collections.abc import Callable
from enum import Enum
from typing import Any, NamedTuple

from archline.canonical.base.errors import MAX_NESTING, TOO_DEEP, InvalidInput, LimitExceeded
from archline.canonical.base.wording import quote, unseen

_PLAIN_CHARACTERS = r'[^"\\\x00-\x1f]*'
_ESCAPE = r'\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})'
_UNCLOSED_STRING = f'"{_PLAIN_CHARACTERS}(?:{_ESCAPE}{_PLAIN_CHARACTERS})*'
_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"
_WORD_CHARACTER = r"[\w.+-]"
_TOKEN = re.compile(
    rf"""[ \t\r\n]*(?:
        (?P<string>{_UNCLOSED_STRING}")
      | (?P<scalar>(?:{_NUMBER}|true|false|null)(?!{_WORD_CHARACTER}))
      | (?P<punctuation>[][{{}}:,])
      | (?P<comment>//[^\r\n]*|/\*.*?\*/)
      | (?P<end>\Z)
      | (?P<other>{_WORD_CHARACTER}+|.))""",
    re.VERBOSE | re.DOTALL,
)
_CONFLICT_MARKER = re.compile(r"^(?:<{7,}|={7,}|>{7,}|\|{7,})(?: |\r?$)", re.MULTILINE)
_CLOSERS = {"{": "}", "[": "]"}
_RECORD_DEPTH = 2  # inside the document, and inside one of its lists
_LONGEST_WORD_SHOWN = 40


class Flaw(NamedTuple):
    """Something in a file that formatting puts right."""

    line: int
    cause: str


class _Expected(Enum):
    VALUE = "a value"
    KEY = "a key in double quotes"
    COLON = "a colon"
    COMMA = "a comma"


class _Container(NamedTuple):
    """An object or a list that is still open."""

    offset: int
    closer: str
    keys: set[str]


def repair(text: str, *, comments: bool = False) -> tuple[str, Flaw | None]:
    """Strict JSON with the same data on the same lines, and the first comma that was repaired.

    Raises `InvalidInput` for any other fault.
    """
    walk = _Walk(text, comments)
    try:
        walk.run()
    except InvalidInput:
        # A conflict explains whatever else is wrong with the file.
        marker = _CONFLICT_MARKER.search(text)
        if marker:
            cause = "a merge conflict marker; resolve the conflict first"
            raise InvalidInput.at(text, marker.start(), cause) from None
        raise
    return walk.repaired_text(), walk.first_repair


class _Walk:
    def __init__(self, text: str, comments: bool) -> None:
        self.text = text
        self.allows_comments = comments
        self.offset = 0
        self.previous_end = 0  # of the last token, comments aside
        self.expected = _Expected.VALUE
        self.stack: list[_Container] = []
        self.replacements: list[tuple[int, int, str]] = []  # start, end and new text
        self.first_repair: Flaw | None = None

    def run(self) -> None:
        while True:
            token = _TOKEN.match(self.text, self.offset)
            assert token and token.lastgroup  # `end` or `other` matches where nothing else does
            kind = token.lastgroup
            word = token[kind]
            start, self.offset = token.span(kind)
            if kind == "end":
                self._finish()
                return
            if kind == "comment" and self.allows_comments:
                blanks = re.sub(r"[^\n]", " ", word)
                self.replacements.append((start, self.offset, blanks))
            elif kind in ("comment", "other"):
                raise self._not_json(word, start)
            else:
                self._take(kind, word, start)
                self.previous_end = self.offset

    def repaired_text(self) -> str:
        pieces = []
        copied_to = 0
        for start, end, replacement in sorted(self.replacements):
            pieces.append(self.text[copied_to:start])
            pieces.append(replacement)
            copied_to = end
        pieces.append(self.text[copied_to:])
        return "".join(pieces)

    def _take(self, kind: str, word: str, start: int) -> None:
        if self.stack and word == self.stack[-1].closer:
            self._close(word, start)
        elif self.expected is _Expected.COMMA:
            self._separate(kind, word, start)
        elif self.expected is _Expected.COLON and word == ":":
            self.expected = _Expected.VALUE
        elif self.expected is _Expected.KEY and kind == "string":
            self._add_key(json.loads(word), start)
        elif self.expected is _Expected.VALUE and kind != "punctuation":
            self.expected = _Expected.COMMA
        elif self.expected is _Expected.VALUE and word in _CLOSERS:
            self._open(word, start)
        else:
            raise self._unexpected(word, start)

    def _open(self, word: str, start: int) -> None:
        if len(self.stack) == MAX_NESTING:
            raise LimitExceeded.at(self.text, start, TOO_DEEP)
        if len(self.stack) == _RECORD_DEPTH:
            end = _end_of_valid_record(self.text, start)
            if end is not None:
                self.offset = end
                self.expected = _Expected.COMMA
                return
        self.stack.append(_Container(start, _CLOSERS[word], keys=set()))
        self._begin_entry()

    def _begin_entry(self) -> None:
        if self._is_in_object():
            self.expected = _Expected.KEY
        else:
            self.expected = _Expected.VALUE

    def _add_key(self, key: str, start: int) -> None:
        keys = self.stack[-1].keys
        if key in keys:
            raise InvalidInput.at(self.text, start, f"the key {quote(key)} is repeated")
        keys.add(key)
        self.expected = _Expected.COLON

    def _close(self, word: str, start: int) -> None:
        previous = self._previous_character()
        is_empty = previous in _CLOSERS
        if previous == ",":
            self._replace_previous_character(" ", "a trailing comma")
        elif self.expected is not _Expected.COMMA and not is_empty:
            raise self._unexpected(word, start)
        self.stack.pop()
        self.expected = _Expected.COMMA

    def _separate(self, kind: str, word: str, start: int) -> None:
        if not self.stack:
            raise InvalidInput.at(self.text, start, "text follows the end of the JSON document")
        if word == ",":
            self._begin_entry()
        elif self._starts_the_next_record(kind, word, start):
            self._replace_previous_character("},", "a missing comma between two records")
            self._begin_entry()
            self._take(kind, word, start)
        else:
            raise self._unexpected(word, start)

    def _starts_the_next_record(self, kind: str, word: str, start: int) -> bool:
        """Whether a record ended on an earlier line, and this token begins another."""
        if len(self.stack) != _RECORD_DEPTH or self._previous_character() != "}":
            return False
        if "\n" not in self.text[self.previous_end : start]:
            return False
        if self._is_in_object():
            return kind == "string"
        return word == "{"

    def _finish(self) -> None:
        if self.stack:
            opened = self.stack[-1].offset
            line = self._line_at(opened)
            cause = f"the file ends before the {self.text[opened]} of line {line} is closed"
            raise InvalidInput.at(self.text, self.previous_end, cause)
        if self.expected is _Expected.VALUE:
            raise InvalidInput("the file is empty", line=1, column=1)

    def _is_in_object(self) -> bool:
        return self.stack[-1].closer == "}"

    def _line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def _previous_character(self) -> str:
        return self.text[self.previous_end - 1]

    def _replace_previous_character(self, replacement: str, cause: str) -> None:
        start = self.previous_end - 1
        self.replacements.append((start, self.previous_end, replacement))
        if self.first_repair is None:
            self.first_repair = Flaw(self._line_at(start), cause)

    def _unexpected(self, word: str, start: int) -> InvalidInput:
        if self.expected is not _Expected.COMMA:
            wanted = self.expected.value
        elif self.stack:
            wanted = f"a comma or {self.stack[-1].closer}"
        else:
            wanted = "the end of the file"
        if not word.isprintable():
            word = ascii(word)[1:-1]
        cause = f"expected {wanted}, found {word[:_LONGEST_WORD_SHOWN]}"
        return InvalidInput.at(self.text, start, cause)

    def _not_json(self, word: str, start: int) -> InvalidInput:
        """The error for a word that JSON allows nowhere, with its likely cause."""
        if word == '"':
            return _broken_string(self.text, start)
        if self.text.startswith("/*", start) and self.allows_comments:
            cause = "this comment is never closed"
        elif self.text.startswith(("//", "/*", "#"), start) and not self.allows_comments:
            cause = 'a comment, which a rewrite would lose; move it into a field such as "note"'
        elif self.text.startswith(("```", "~~~"), start):
            cause = "a Markdown fence; keep only the JSON that is inside it"
        elif not word.isprintable():
            cause = unseen(word)
        elif word.lstrip("+-") in ("NaN", "Infinity"):
            cause = f"{word} is not a JSON number; use null or a string"
        elif word in "'“”‘’":
            cause = f'JSON strings take straight double quotes ("), not {word}'
        elif word[0] in "+-.0123456789" and self.expected is _Expected.VALUE:
            cause = f"{word[:_LONGEST_WORD_SHOWN]} is not a JSON number"
        else:
            return self._unexpected(word, start)
        return InvalidInput.at(self.text, start, cause)


def _broken_string(text: str, start: int) -> InvalidInput:
    valid_part = re.compile(_UNCLOSED_STRING).match(text, start)
    assert valid_part is not None  # the opening quote is enough
    fault = valid_part.end()
    character = text[fault : fault + 1]
    if character in ("", "\n", "\r"):
        return InvalidInput.at(text, start, "this string is not closed on its line")
    if character == "\\":
        escape = text[fault : fault + 2].rstrip()
        cause = f"{escape} is not a JSON escape; write a backslash as \\\\"
    else:
        escape = json.dumps(character).strip('"')
        cause = f"a raw control character in a string; write it as {escape}"
    return InvalidInput.at(text, fault, cause)


def _end_of_valid_record(text: str, start: int) -> int | None:
    """Where the record at `start` ends, if it is short and valid, and so need not be walked."""
    # This short a window cannot hold the brackets that it takes to pass the nesting limit.
    window = text[start : start + 2 * (MAX_NESTING - _RECORD_DEPTH)]
    try:
        _, length = _RECORD_DECODER.raw_decode(window)
    except (ValueError, RecursionError):
        return None
    return start + length


def _refuse_constant(name: str) -> None:
    raise ValueError(name)


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise ValueError("repeated key")
    return members


def strict_decoder(
    *, parse_int: Callable[[str], object], parse_float: Callable[[str], object]
) -> json.JSONDecoder:
    """The standard parser, made to refuse a repeated key, NaN and Infinity."""
    return json.JSONDecoder(
        object_pairs_hook=_refuse_repeats,
        parse_constant=_refuse_constant,
        parse_int=parse_int,
        parse_float=parse_float,
    )


_RECORD_DECODER = strict_decoder(parse_int=str, parse_float=str)

"""A careful walk over JSON that a fast parser refused: mend a slip, or say what is wrong where."""

import json
import re
from enum import Enum
from typing import Any, NamedTuple

from archline.canonical.base.errors import MAX_NESTING, TOO_DEEP, InvalidInput, LimitExceeded
from archline.canonical.base.wording import quote, unseen

_STRING_BODY = r'"[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})[^"\\\x00-\x1f]*)*'
_TOKEN = re.compile(
    rf"""[ \t\r\n]*(?:
        (?P<string>{_STRING_BODY}")
      | (?P<scalar>(?:-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|true|false|null)
                   (?![\w.+-]))
      | (?P<mark>[][{{}}:,])
      | (?P<comment>//[^\r\n]*|/\*.*?\*/)
      | (?P<end>\Z)
      | (?P<other>[\w.+-]+|.))""",
    re.VERBOSE | re.DOTALL,
)
_CONFLICT_MARKER = re.compile(r"^(?:<{7,}|={7,}|>{7,}|\|{7,})(?: |\r?$)", re.MULTILINE)
_RECORD_DEPTH = 2


class Slip(NamedTuple):
    line: int
    cause: str


class _Want(Enum):
    VALUE = "a value"
    KEY = "a key in double quotes"
    COLON = "a colon"
    COMMA = "a comma"


class _Open(NamedTuple):
    offset: int
    closer: str
    keys: set[str]


def mend(text: str, *, comments: bool = False) -> tuple[str, Slip | None]:
    """Strict JSON with the same data on the same lines, and the first slip that was mended."""
    try:
        return _Walk(text, comments).run()
    except InvalidInput:
        # A conflict explains whatever else is wrong with the file.
        if marker := _CONFLICT_MARKER.search(text):
            cause = "a merge conflict marker; resolve the conflict first"
            raise InvalidInput.at(text, marker.start(), cause) from None
        raise


class _Walk:
    def __init__(self, text: str, comments: bool) -> None:
        self.text = text
        self.comments = comments
        self.position = 0
        self.want = _Want.VALUE
        self.stack: list[_Open] = []
        self.previous = 0  # where the last token ended, comments aside
        self.edits: list[tuple[int, int, str]] = []
        self.slip: Slip | None = None

    def run(self) -> tuple[str, Slip | None]:
        while token := _TOKEN.match(self.text, self.position):
            kind = token.lastgroup or ""
            start, self.position = token.span(kind)
            if kind == "end":
                self._finish()
                break
            if kind == "comment" and self.comments:
                self.edits.append((start, self.position, re.sub(r"[^\n]", " ", token[kind])))
            elif kind in ("comment", "other"):
                raise self._stray(token[kind], start)
            else:
                self._take(kind, token[kind], start)
                self.previous = self.position
        return self._edited(), self.slip

    def _take(self, kind: str, word: str, start: int) -> None:
        if self.stack and word == self.stack[-1].closer:
            self._close(word, start)
        elif self.want is _Want.COMMA:
            self._separate(kind, word, start)
        elif self.want is _Want.COLON and word == ":":
            self.want = _Want.VALUE
        elif self.want is _Want.KEY and kind == "string":
            self._key(json.loads(word), start)
        elif self.want is _Want.VALUE and kind != "mark":
            self.want = _Want.COMMA
        elif self.want is _Want.VALUE and word in "[{":
            self._open(word, start)
        else:
            raise self._unexpected(word, start)

    def _open(self, word: str, start: int) -> None:
        if len(self.stack) == MAX_NESTING:
            raise LimitExceeded.at(self.text, start, TOO_DEEP)
        if len(self.stack) == _RECORD_DEPTH and (length := _sound_value_length(self.text, start)):
            self.position, self.want = start + length, _Want.COMMA
            return
        self.stack.append(_Open(start, "}" if word == "{" else "]", set()))
        self._begin_entry()

    def _begin_entry(self) -> None:
        self.want = _Want.KEY if self.stack[-1].closer == "}" else _Want.VALUE

    def _key(self, key: str, start: int) -> None:
        if key in self.stack[-1].keys:
            raise InvalidInput.at(self.text, start, f"the key {quote(key)} is repeated")
        self.stack[-1].keys.add(key)
        self.want = _Want.COLON

    def _close(self, word: str, start: int) -> None:
        before = self.text[self.previous - 1]
        if before == ",":
            self._mend(self.previous - 1, " ", "a trailing comma")
        elif self.want is not _Want.COMMA and before not in "[{":
            raise self._unexpected(word, start)
        self.stack.pop()
        self.want = _Want.COMMA

    def _separate(self, kind: str, word: str, start: int) -> None:
        if not self.stack:
            raise InvalidInput.at(self.text, start, "text follows the end of the JSON document")
        if word == ",":
            self._begin_entry()
            return
        starts_entry = kind == "string" if self.stack[-1].closer == "}" else word == "{"
        follows_record = len(self.stack) == _RECORD_DEPTH and self.text[self.previous - 1] == "}"
        if not (starts_entry and follows_record and "\n" in self.text[self.previous : start]):
            raise self._unexpected(word, start)
        self._mend(self.previous - 1, "},", "a missing comma between two records")
        self._begin_entry()
        self._take(kind, word, start)

    def _finish(self) -> None:
        if self.stack:
            opened = self.stack[-1].offset
            line = self.text.count("\n", 0, opened) + 1
            cause = f"the file ends before the {self.text[opened]} of line {line} is closed"
            raise InvalidInput.at(self.text, self.previous, cause)
        if self.want is _Want.VALUE:
            raise InvalidInput("the file is empty", 1, 1)

    def _mend(self, offset: int, replacement: str, cause: str) -> None:
        self.edits.append((offset, offset + 1, replacement))
        self.slip = self.slip or Slip(self.text.count("\n", 0, offset) + 1, cause)

    def _edited(self) -> str:
        pieces, done = list[str](), 0
        for start, end, replacement in sorted(self.edits):
            pieces += (self.text[done:start], replacement)
            done = end
        return "".join((*pieces, self.text[done:]))

    def _unexpected(self, word: str, start: int) -> InvalidInput:
        wanted = self.want.value
        if self.want is _Want.COMMA:
            wanted = f"a comma or {self.stack[-1].closer}" if self.stack else "the end of the file"
        shown = word if word.isprintable() else ascii(word)[1:-1]
        return InvalidInput.at(self.text, start, f"expected {wanted}, found {shown[:40]}")

    def _stray(self, word: str, start: int) -> InvalidInput:
        if word == '"':
            return _broken_string(self.text, start)
        if self.text.startswith("/*", start) and self.comments:
            cause = "this comment is never closed"
        elif self.text.startswith(("//", "/*", "#"), start) and not self.comments:
            cause = 'a comment, which a rewrite would lose; move it into a field such as "note"'
        elif self.text.startswith(("```", "~~~"), start):
            cause = "a Markdown fence; keep only the JSON that is inside it"
        elif not word.isprintable():
            cause = unseen(word)
        elif word.lstrip("+-") in ("NaN", "Infinity"):
            cause = f"{word} is not a JSON number; use null or a string"
        elif word in "'“”‘’":
            cause = f'JSON strings take straight double quotes ("), not {word}'
        elif word[0] in "+-.0123456789" and self.want is _Want.VALUE:
            cause = f"{word[:40]} is not a JSON number"
        else:
            return self._unexpected(word, start)
        return InvalidInput.at(self.text, start, cause)


def _broken_string(text: str, start: int) -> InvalidInput:
    sound = re.compile(_STRING_BODY).match(text, start)
    fault = sound.end() if sound else start
    character = text[fault : fault + 1]
    if character in ("", "\n", "\r"):
        return InvalidInput.at(text, start, "this string is not closed on its line")
    if character == "\\":
        cause = (
            f"{text[fault : fault + 2].rstrip()} is not a JSON escape; write a backslash as \\\\"
        )
    else:
        cause = f"a raw control character in a string; write it as {json.dumps(character)[1:-1]}"
    return InvalidInput.at(text, fault, cause)


def _sound_value_length(text: str, start: int) -> int:
    """The length of the faultless record at `start`, or 0. Spares walking it token by token."""
    # This short a window cannot hold the brackets that it takes to pass the nesting limit.
    window = text[start : start + 2 * (MAX_NESTING - _RECORD_DEPTH)]
    try:
        return _RECORD_DECODER.raw_decode(window)[1]
    except (ValueError, RecursionError):
        return 0


def _refuse_constant(name: str) -> None:
    raise ValueError(name)


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise ValueError("repeated key")
    return members


def strict_decoder(**number_hooks: Any) -> json.JSONDecoder:
    """The standard parser, made to refuse what it would otherwise drop or invent."""
    return json.JSONDecoder(
        object_pairs_hook=_refuse_repeats, parse_constant=_refuse_constant, **number_hooks
    )


_RECORD_DECODER = strict_decoder(parse_int=str, parse_float=str)

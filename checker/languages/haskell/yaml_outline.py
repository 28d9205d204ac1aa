"""As much of YAML as `package.yaml` and `stack.yaml` need: each value, under the keys above it.

Lists are flattened, which also puts the branches of hpack's `when` side by side.
"""

import re
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.api import decode_unicode

_QUOTED = r""""[^"]*+"|'[^']*+'"""
_KEY = re.compile(rf"""({_QUOTED}|[^\s"'\[{{:][^:]*+):(?:\s++|$)""")
_DASHES = re.compile(r"\s*+(?:-(?:\s++|$))*+")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_ANCHOR = re.compile(r"&(\S++)\s*+")
_FLOW_TOKEN = re.compile(rf"{_QUOTED}|[][{{}},]|:(?!\S)|(?:[^][{{}},:\s]|:(?=\S))++")
_MOST_VALUES = 100_000  # aliases of aliases double with each line
_DEEPEST = 50

Keys = tuple[str, ...]


class Value(NamedTuple):
    keys: Keys
    text: str  # "" stands for the last key itself


def values_in(data: bytes) -> list[Value]:
    text, _ = decode_unicode(data)
    outline = _Outline()
    for number, line in enumerate(text.splitlines(), start=1):
        if line.startswith(("<<<<<<<", ">>>>>>>")):
            raise InvalidInput("the file has a merge conflict marker", number)
        outline.read(_COMMENT.sub("", line).rstrip(), number)
    if outline.flow:
        raise InvalidInput("a bracket is never closed", outline.flow_line)
    return outline.values


class _Outline:
    def __init__(self) -> None:
        self.values: list[Value] = []
        self.flow: list[Keys] = []  # the keys at each bracket that is open
        self.flow_line = 0
        self._keys: Keys = ()
        self._columns: list[int] = []  # of the keys outside brackets
        self._prose_column: int | None = None  # lines further in go on with a text
        self._anchors: dict[str, tuple[Keys, int]] = {}  # with the number of values before each

    def read(self, line: str, number: int) -> None:
        if self.flow:
            self._read_flow(line)
            return
        indent = len(line) - len(line.lstrip())
        if not line or (self._prose_column is not None and indent > self._prose_column):
            return
        self._prose_column = None
        dashes = _DASHES.match(line)
        assert dashes, "it matches the empty text"
        column = dashes.end()
        while self._columns and self._columns[-1] >= column:
            self._columns.pop()
        self._keys = self._keys[: len(self._columns)]
        rest = self._after_anchor(line[column:])
        key = _KEY.match(rest)
        if key:
            self._columns.append(column)
            self._enter(key[1])
            rest = self._after_anchor(rest[key.end() :])
        if rest.startswith(("[", "{")):
            self.flow_line = number
            self._read_flow(rest)
        elif rest:
            self._add(rest)
            self._prose_column = column if key else None

    def _read_flow(self, text: str) -> None:
        words: list[str] = []
        for token in [*_FLOW_TOKEN.findall(text), ""]:
            if token in ("[", "{"):
                self.flow.append(self._keys)
            elif token == ":":
                self._enter(" ".join(words))
                words = []
            elif token in (",", "]", "}", "") and self.flow:
                if words:
                    self._add(" ".join(words))
                words = []
                if token:
                    self._keys = self.flow[-1] if token == "," else self.flow.pop()
            else:
                words.append(token)

    def _enter(self, key: str) -> None:
        if len(self._keys) > _DEEPEST:
            raise InvalidInput("it is nested too deeply")
        self._keys = (*self._keys, key.strip("\"' "))
        self.values.append(Value(self._keys, ""))

    def _after_anchor(self, text: str) -> str:
        anchor = _ANCHOR.match(text)
        if anchor is None:
            return text
        self._anchors[anchor[1]] = (self._keys, len(self.values))
        return text[anchor.end() :]

    def _add(self, text: str) -> None:
        if not text.startswith("*") or text[1:] not in self._anchors:
            self.values.append(Value(self._keys, text.strip("\"'")))
            return
        anchored, start = self._anchors[text[1:]]
        here = tuple(key for key in self._keys if key != "<<")
        for position in range(start, len(self.values)):
            value = self.values[position]
            if value.keys[: len(anchored)] != anchored:
                break
            self.values.append(Value(here + value.keys[len(anchored) :], value.text))
        if len(self.values) > _MOST_VALUES:
            raise InvalidInput("its aliases make it too large")

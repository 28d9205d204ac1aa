"""Reading TOML as a `Table`. tomllib gives the values, but keeps no lines and no comments."""

import re
import tomllib
from collections import deque
from typing import NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.checker.config.toml_text import parse_toml
from archline.checker.peers.table import Outline, Table

_TOKEN = re.compile(
    r"""
      "{3} (?> [^"\\] | \\. | "(?!"") )*+ "{3,5}
    | '{3} (?> [^'] | '(?!'') )*+ '{3,5}
    | " (?> [^"\\] | \\. )*+ "
    | ' [^']*+ '
    | \# [^\n]*
    | [\[\]{}=,.\n]
    | [^\[\]{}=,.\s"'\#]+
    """,
    re.VERBOSE | re.DOTALL,
)


class _Token(NamedTuple):
    text: str
    line: int


def toml_table(file: str, text: str) -> Table:
    """The whole document. Raises `InvalidInput`."""
    values = parse_toml(text)
    outline = Outline(file, lines={}, comment_lines={}, end_comments={})
    _Walker(_tokens(text, outline), outline.lines).document()
    return Table(values, outline)


def _tokens(text: str, outline: Outline) -> deque[_Token]:
    """All but the comments, which go into the outline."""
    tokens: deque[_Token] = deque()
    line = 1
    for token in _TOKEN.findall(text + "\n"):
        if not token.startswith("#"):
            tokens.append(_Token(token, line))
        elif tokens and tokens[-1].text != "\n":
            outline.end_comments[line] = token.lstrip("#")
        else:
            outline.comment_lines[line] = token.lstrip("#")
        line += token.count("\n")
    return tokens


class _Walker:
    """Notes the line of each table, key and list item. The tokens are those of valid TOML."""

    def __init__(self, tokens: deque[_Token], lines: dict[JsonPath, int]) -> None:
        self._tokens = tokens
        self._lines = lines
        self._last_index: dict[JsonPath, int] = {}  # of each `[[list]]` so far

    def document(self) -> None:
        table: JsonPath = ()
        while self._tokens:
            if self._take("\n"):
                continue
            if self._tokens[0].text == "[":
                table = self._header()
            else:
                self._pair(table)

    def _header(self) -> JsonPath:
        line = self._tokens.popleft().line
        adds_to_list = self._take("[")
        *outer, last = self._key()
        path: JsonPath = ()
        for name in outer:
            path = (*path, name)
            if path in self._last_index:
                path = (*path, self._last_index[path])
        path = (*path, last)
        if adds_to_list:
            self._last_index[path] = self._last_index.get(path, -1) + 1
            path = (*path, self._last_index[path])
            self._take("]")
        self._take("]")
        self._lines[path] = line
        return path

    def _pair(self, table: JsonPath) -> None:
        line = self._tokens[0].line
        path = (*table, *self._key())
        self._lines[path] = line
        self._take("=")
        self._value(path)

    def _key(self) -> list[str]:
        names = [self._name()]
        while self._take("."):
            names.append(self._name())
        return names

    def _name(self) -> str:
        name = self._tokens.popleft().text
        if name.startswith(("'", '"')):
            [name] = tomllib.loads(f"{name} = 0")
        return name

    def _value(self, path: JsonPath) -> None:
        if self._take("["):
            index = 0
            while self._has_member_before("]"):
                self._lines[(*path, index)] = self._tokens[0].line
                self._value((*path, index))
                index += 1
        elif self._take("{"):
            while self._has_member_before("}"):
                self._pair(path)
        else:
            while self._tokens[0].text not in (",", "]", "}", "\n"):
                self._tokens.popleft()

    def _has_member_before(self, closing: str) -> bool:
        while self._tokens[0].text in (",", "\n"):
            self._tokens.popleft()
        return not self._take(closing)

    def _take(self, text: str) -> bool:
        """Whether the next token is `text`. If so, it is passed."""
        if self._tokens[0].text != text:
            return False
        self._tokens.popleft()
        return True

"""A table of an INI or TOML config, whose values know their lines and their comments."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.model.place import Place
from archline.checker.peers.translation import Omission

_STROKE = "[-=#*~─━═]"
_RULER = re.compile(rf"(?<!{_STROKE}){_STROKE}{{2,}}+(?=\s|$)")  # as in `# ---- storage ----`
_LARGEST_NUMBER = 999_999_999


class Outline(NamedTuple):
    """Where a config has its tables, keys, list items and comments."""

    file: str
    lines: dict[JsonPath, int]
    comment_lines: dict[int, str]  # those that have a line to themselves
    end_comments: dict[int, str]  # those that follow something else

    def comment_on(self, line: int) -> str:
        """The comments just above the line and at its end, as one text."""
        first = line
        while first - 1 in self.comment_lines:
            first -= 1
        pieces = [self.comment_lines[number] for number in range(first, line)]
        pieces.append(self.end_comments.get(line, ""))
        words = _RULER.sub("", " ".join(pieces)).split()
        return " ".join(words).removesuffix(":")


class Item(NamedTuple):
    """One string of a list."""

    text: str
    place: Place
    comment: str

    def fault(self, cause: str) -> InvalidInput:
        return InvalidInput(f"{quote(self.text)}: {cause}", self.place.line)


class Table:
    """Each method that returns a value raises `InvalidInput` for one of the wrong type."""

    def __init__(self, values: Mapping[str, Any], outline: Outline, path: JsonPath = ()) -> None:
        self.values = values
        self._outline = outline
        self._path = path

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def place(self, *steps: str | int) -> Place:
        """Where a value is, or else the nearest thing around it. With no steps, the table."""
        path = (*self._path, *steps)
        while path and path not in self._outline.lines:
            path = path[:-1]
        return Place(self._outline.file, self._outline.lines.get(path, 1))

    def comment(self, *steps: str | int) -> str:
        line = self._outline.lines.get((*self._path, *steps))
        if line is None:
            return ""
        return self._outline.comment_on(line)

    def fault(self, key: str, cause: str) -> InvalidInput:
        return InvalidInput(f"{key} {cause}", self.place(key).line)

    def require(self, key: str) -> None:
        if key not in self.values:
            raise self.fault(key, "is missing")

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str):
            raise self.fault(key, "must be one string")
        return value

    def word(self, key: str, default: str = "") -> str:
        """A string, or the text of a boolean or a whole number."""
        value = self.values.get(key, default)
        if isinstance(value, str) or (isinstance(value, int) and value <= _LARGEST_NUMBER):
            return str(value)
        raise self.fault(key, f"must be a word, or a whole number up to {_LARGEST_NUMBER:,}")

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        value = self.text(key).strip() or default
        if value not in choices:
            raise self.fault(key, f"cannot be {quote(value)}; {did_you_mean(value, list(choices))}")
        return value

    def flag(self, key: str, default: bool = False) -> bool:
        """INI has only strings, so "true" and "false" will do."""
        word = self.word(key, str(default)).lower()
        if word not in ("true", "false"):
            raise self.fault(key, "must be true or false")
        return word == "true"

    def count(self, key: str) -> int:
        digits = self.word(key)
        if not re.fullmatch("[0-9]{1,9}", digits):
            raise self.fault(key, "must be a whole number, 0 or more")
        return int(digits)

    def items(self, key: str) -> list[Item]:
        """The strings of a list, less blank ones. One bare string is a list too."""
        items = []
        for index, value in enumerate(self._list(key)):
            if not isinstance(value, str):
                raise self.fault(key, "must be a list of strings")
            if value.strip():
                items.append(Item(value.strip(), self.place(key, index), self.comment(key, index)))
        return items

    def texts(self, key: str) -> list[str]:
        return [item.text for item in self.items(key)]

    def table(self, key: str) -> "Table":
        """The table under `key`, which is empty if there is none."""
        value = self.values.get(key, {})
        if not isinstance(value, dict):
            raise self.fault(key, "must be a table")
        return Table(value, self._outline, (*self._path, key))

    def tables(self, key: str, string_key: str = "") -> list["Table"]:
        """The tables of a list. With `string_key`, a string stands for a table with that key."""
        tables = []
        for index, value in enumerate(self._list(key)):
            if string_key and isinstance(value, str):
                value = {string_key: value}
            if not isinstance(value, dict):
                raise self.fault(key, "must be a list of tables")
            tables.append(Table(value, self._outline, (*self._path, key, index)))
        return tables

    def unknown_keys(self, known: Collection[str], owner: str = "") -> Iterator[Omission]:
        """An omission for each key that is not known, since it may ask for anything."""
        for key in self.values:
            if key not in known:
                name = key
                if owner:
                    name = f"{key} of {owner}"
                cause = f"archline does not know this key; {did_you_mean(key, sorted(known))}"
                yield Omission(name, self.place(key), cause)

    def _list(self, key: str) -> list[Any]:
        value = self.values.get(key, [])
        if isinstance(value, list):
            return value
        if isinstance(value, str):
            return [value]
        raise self.fault(key, "must be a list")

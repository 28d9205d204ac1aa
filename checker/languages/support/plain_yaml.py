"""Reading the plain YAML in which manifests are written, with no library.

Every scalar is a string, and an absent value is None. Tags and complex keys are not understood.
"""

import re

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.languages.support.conflict_markers import first_conflict_marker
from archline.checker.languages.support.manifests import Table, as_table

_DEEPEST = 100
_QUOTED = r""" " (?> [^"\\] | \\. )*+ " | ' (?> [^'] | '' )*+ ' """
_SKIPPED = re.compile(r"(?> \s++ | \#[^\n]*+ | ^--- (?!\S) | ^%[^\n]*+ )*+", re.X | re.M)
_KEY = re.compile(
    rf"""( {_QUOTED} | (?: \{{\{{ | [^\s"'\[{{\#] ) (?> [^\s:] | :(?=\S) | [ ]++(?![\#:]) )*+ )
    [ \t]*+ : (?!\S)""",
    re.X,
)
_ITEM = re.compile(r"-(?!\S)")
_ANCHOR_OR_TAG = re.compile(r"[&!][^\s,\]}]*+")
_ALIAS = re.compile(r"\*([^\s,\]}]++)")
_STRING = re.compile(_QUOTED, re.X | re.S)
_PLAIN = re.compile(r"(?>\S|[ \t]++(?![#\n]))*+")
_PLAIN_IN_FLOW = re.compile(r"(?>[^\s,:\[\]{}]|:(?![\s,\]}])|[ \t]++(?![#\n]))++")


def parse_yaml(data: bytes) -> Table:
    """The mapping that a file holds. Raises `InvalidInput`."""
    return _Reader(text_to_lf(decode(data, "replace"))).document()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._line_start = 0
        self._depth = 0
        self._anchors: dict[str, object] = {}

    def document(self) -> Table:
        marker = first_conflict_marker(self._text)
        if marker is not None:
            self._position = marker
            raise self._fault("it has a merge conflict marker")
        value = self._value(-1)
        if self._skip() >= 0 and not self._at("..."):
            raise self._fault("this line fits nothing above it")
        if value is not None and not isinstance(value, dict):
            raise InvalidInput("it should hold keys with values", 1)
        return as_table(value)

    def _value(self, outer: int, *, follows_key: bool = False) -> object:
        """What follows a key or a `-` that stands in the column `outer`."""
        line_start = self._line_start
        marks = []
        while self._skip() > outer and _ANCHOR_OR_TAG.match(self._text, self._position):
            marks.append(self._take(_ANCHOR_OR_TAG))
        column = self._skip()
        may_be_block = not follows_key or self._line_start != line_start
        value: object = None
        if may_be_block and self._sees(_ITEM) and (column > outer or follows_key):
            if column >= outer:
                value = self._list(column)
        elif column > outer and may_be_block and self._sees(_KEY):
            value = self._mapping(column)
        elif column > outer:
            value = self._scalar_or_flow(outer)
        for mark in marks:
            self._anchors[mark[1:]] = value
        return value

    def _mapping(self, column: int) -> Table:
        self._go_deeper()
        mapping: Table = {}
        while self._skip() == column and self._sees(_KEY):
            key = _unquoted(self._take(_KEY, group=1))
            mapping[key] = self._value(column, follows_key=True)
        self._depth -= 1
        return as_table(mapping.pop("<<", None)) | mapping

    def _list(self, column: int) -> list[object]:
        self._go_deeper()
        items = []
        while self._skip() == column and self._take(_ITEM):
            items.append(self._value(column))
        self._depth -= 1
        return items

    def _scalar_or_flow(self, outer: int) -> object:
        # A template's `{{name}}` is no mapping.
        if self._at(("[", "{", '"', "'", "*")) and not self._at("{{"):
            return self._flow()
        is_block = self._at(("|", ">"))
        lines = [self._take(_PLAIN)]
        while self._skip() > outer:
            if not is_block and self._sees(_KEY):
                raise self._fault("this key is indented further than the one above it")
            lines.append(self._take(_PLAIN))
        if is_block:
            return "\n".join(lines[1:])
        return " ".join(lines).strip()

    def _flow(self) -> object:
        self._skip()
        while self._take(_ANCHOR_OR_TAG):
            self._skip()
        if self._at("["):
            return [key for key, _ in self._entries("]")]
        if self._at("{"):
            return {key: value for key, value in self._entries("}") if isinstance(key, str)}
        if self._sees(_ALIAS):
            return self._anchors.get(self._take(_ALIAS, group=1))
        if self._at(('"', "'")) and not self._sees(_STRING):
            raise self._fault("a string is never closed")
        return _unquoted(self._take(_STRING) or self._take(_PLAIN_IN_FLOW).strip())

    def _entries(self, closing: str) -> list[tuple[object, object]]:
        """The keys and values between brackets. The items of a list are keys with no value."""
        opening = self._position
        self._position += 1
        self._go_deeper()
        entries: list[tuple[object, object]] = []
        while self._skip() >= 0 and not self._at(closing):
            key = self._flow()
            value = None
            if self._skip() >= 0 and self._at(":"):
                self._position += 1
                value = self._flow()
                if closing == "]" and isinstance(key, str):
                    key = {key: value}
            entries.append((key, value))
            if self._skip() < 0 or not self._at(","):
                break
            self._position += 1
        if not self._at(closing):
            self._position = opening
            raise self._fault(f"'{self._text[opening]}' is never closed")
        self._position += 1
        self._depth -= 1
        return entries

    def _skip(self) -> int:
        """Pass spaces and comments, and give the column of what follows, or -1 at the end."""
        self._take(_SKIPPED)
        if self._position >= len(self._text):
            return -1
        return self._position - self._line_start

    def _take(self, pattern: re.Pattern[str], group: int = 0) -> str:
        found = pattern.match(self._text, self._position)
        if found is None:
            return ""
        line_end = self._text.rfind("\n", self._position, found.end())
        if line_end != -1:
            self._line_start = line_end + 1
        self._position = found.end()
        return found[group]

    def _sees(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.match(self._text, self._position))

    def _at(self, start: str | tuple[str, ...]) -> bool:
        return self._text.startswith(start, self._position)

    def _go_deeper(self) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            cause = f"YAML is nested deeper than the limit of {_DEEPEST} levels"
            raise LimitExceeded.at(self._text, self._position, cause)

    def _fault(self, cause: str) -> InvalidInput:
        line = self._text.count("\n", 0, self._position) + 1
        return InvalidInput(f"it is not valid YAML: {cause}", line)


def _unquoted(scalar: str) -> str:
    if scalar.startswith("'"):
        return scalar[1:-1].replace("''", "'")
    if scalar.startswith('"'):
        return re.sub(r'\\(["\\/])', r"\1", scalar[1:-1])
    return scalar

"""Parsing TOML, with faults and keys traced to their lines."""

import re
import tomllib
from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import Any

from archline.canonical.base.errors import (
    MAX_NESTING,
    InvalidInput,
    JsonPath,
    LimitExceeded,
    require_shallow_keys,
)
from archline.canonical.base.wording import field_name, unseen

_LIST_TOKEN = r""""(?>[^"\\\n]|\\.)*+"|'[^'\n]*+'|#.*|\n"""  # a string, a comment or a line end
_MOST_BITS = 64  # of an integer, as TOML has it
_CURLY_QUOTES = ("“", "”", "‘", "’")


def parse_toml(text: str) -> dict[str, Any]:
    """Raises `InvalidInput`. The text has LF line ends."""
    require_shallow_keys(text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InvalidInput("the TOML is nested too deeply") from None
    except ValueError as error:
        raise _syntax_error(text, str(error)) from None


def require_modest(value: Any, path: JsonPath = ()) -> None:
    """Raises `InvalidInput` for what tomllib reads, and Python could not print in a message."""
    if len(path) > MAX_NESTING:
        cause = f"a value is nested deeper than the limit of {MAX_NESTING} levels"
        raise LimitExceeded(cause, path=path[:1])
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:
        cause = f"{field_name(path)} is larger than the limit of {_MOST_BITS} bits"
        raise LimitExceeded(cause, path=path)
    if isinstance(value, dict):
        for key, inner in value.items():
            require_modest(inner, (*path, key))
    elif isinstance(value, list):
        for position, inner in enumerate(value):
            require_modest(inner, (*path, position))


def line_of(text: str, path: JsonPath) -> int:
    """The line of a key. tomllib keeps no positions, so each key of the path is looked for in turn.

    A number in the path counts `[[blocks]]` of the key before it.
    """
    text = re.sub("#.*", "", text)
    offset = 0
    key = ""
    for step in path:
        if isinstance(step, str):
            key = step
            mentions_to_pass = 1
        else:
            mentions_to_pass = step
        mention = re.compile(rf"""(?<![\w-]){re.escape(key)}["']?[ \t]*[]=.]""")
        for match in islice(mention.finditer(text, offset), mentions_to_pass):
            offset = match.end()
    return text.count("\n", 0, offset) + 1


def lines_of_strings(text: str, path: JsonPath, strings: Sequence[str]) -> list[int]:
    """The line of each string in the list at `path`. One spelt with escapes gets the key's."""
    key_line = line_of(text, path)
    rest = text.split("\n", key_line - 1)[-1]
    places: dict[str, deque[int]] = {}
    line = key_line
    for token in re.findall(_LIST_TOKEN, rest):
        if token == "\n":
            line += 1
        elif not token.startswith("#"):
            places.setdefault(token[1:-1], deque()).append(line)
    lines = []
    for string in strings:
        if places.get(string):
            lines.append(places[string].popleft())
        else:
            lines.append(key_line)
    return lines


def _syntax_error(text: str, cause: str) -> InvalidInput:
    """tomllib's complaint, or a clearer one for what comes of pasting from a page."""
    place = re.search(r"\(at line (?P<line>\d+), column (?P<column>\d+)\)\Z", cause)
    if place is None:
        last_line = text.rstrip().count("\n") + 1
        return InvalidInput(f"not valid TOML: {cause}", last_line)
    line = int(place["line"])
    whole_line = text.split("\n")[line - 1]
    rest = whole_line[int(place["column"]) - 1 :]
    character = rest[:1]
    if rest.startswith(("```", "~~~")):
        cause = "a Markdown fence; keep only the TOML that is inside it"
    elif character in _CURLY_QUOTES:
        cause = f'strings take straight quotes ("), not {character}'
    elif not character.isprintable():
        cause = unseen(character)
    return InvalidInput(f"not valid TOML: {cause}", line)

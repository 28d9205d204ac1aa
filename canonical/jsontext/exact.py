"""Reading JSON without losing anything.

orjson keeps the last of a repeated key and rounds numbers, so this uses the standard parser.
"""

import re
from functools import cache
from typing import Any, NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.jsontext.numbers import SpelledFloat, read_integer
from archline.canonical.jsontext.syntax import Slip, mend, strict_decoder

_ESCAPE = re.compile(
    r"\\(?:ud[89ab]..\\ud[c-f]..|(?P<lone>ud[89a-f]..)|.)", re.IGNORECASE | re.DOTALL
)


class ExactJson(NamedTuple):
    value: Any
    text: str  # strict JSON, with everything on the line where the input had it
    slip: Slip | None


def parse_graph_json(text: str) -> ExactJson:
    """Parse, mending a trailing or missing comma. The serializer holds the nesting limit."""
    try:
        return _parse(text, None)
    except InvalidInput:
        raise
    except (ValueError, RecursionError):
        return _parse(*mend(text))


def parse_commented_json(text: str) -> ExactJson:
    """Parse a file that archline never rewrites, and that may therefore hold comments."""
    return _parse(*mend(text, comments=True))


def _parse(text: str, slip: Slip | None) -> ExactJson:
    decoder = strict_decoder(parse_int=cache(read_integer), parse_float=cache(SpelledFloat))
    value = decoder.decode(text)
    if "\\u" in text:
        for escape in _ESCAPE.finditer(text):
            if escape["lone"]:
                cause = f"{escape[0]} is a lone surrogate: half of a character"
                raise InvalidInput.at(text, escape.start(), cause)
    return ExactJson(value, text, slip)

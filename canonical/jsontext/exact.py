"""Reading JSON without losing anything.

orjson keeps the last of a repeated key and rounds numbers, so this uses the standard parser.
"""

import re
from functools import cache
from typing import Any, NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import cr_only_to_lf
from archline.canonical.jsontext.numbers import SpelledFloat, read_integer
from archline.canonical.jsontext.syntax import Flaw, repair, strict_decoder

_ESCAPE = re.compile(
    r"""\\(?:
        ud[89ab]..\\ud[c-f]..    # a pair of surrogates, which is one character
      | (?P<lone>ud[89a-f]..)
      | .                        # any other escape, so that an escaped backslash starts none
    )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


class ExactJson(NamedTuple):
    value: Any
    text: str  # strict JSON, with everything on the line where the input had it
    first_repair: Flaw | None


def parse_graph_json(text: str) -> ExactJson:
    """The parsed text of a file that archline rewrites. Raises `InvalidInput`.

    A trailing or missing comma is repaired. The nesting limit is left to the layout.
    """
    text = cr_only_to_lf(text)
    try:
        return ExactJson(_parse_strictly(text), text, first_repair=None)
    except InvalidInput:
        raise
    except (ValueError, RecursionError):
        return _repair_and_parse(text, comments=False)


def parse_commented_json(text: str) -> ExactJson:
    """The parsed text of a file that archline never lays out anew, and so may hold comments."""
    return _repair_and_parse(cr_only_to_lf(text), comments=True)


def _repair_and_parse(text: str, *, comments: bool) -> ExactJson:
    repaired, first_repair = repair(text, comments=comments)
    return ExactJson(_parse_strictly(repaired), repaired, first_repair)


def _parse_strictly(text: str) -> Any:
    # Numbers recur, and the row "fmt, indented with keys shuffled" needs each to be read once.
    decoder = strict_decoder(parse_int=cache(read_integer), parse_float=cache(SpelledFloat))
    value = decoder.decode(text)
    _refuse_lone_surrogates(text)
    return value


def _refuse_lone_surrogates(text: str) -> None:
    if "\\u" not in text:
        return
    for escape in _ESCAPE.finditer(text):
        if escape["lone"]:
            cause = f"{escape.group()} is a lone surrogate: half of a character"
            raise InvalidInput.at(text, escape.start(), cause)

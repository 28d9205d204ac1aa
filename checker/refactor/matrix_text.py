"""Editing a matrix's text, so that its comments, encoding and line ends stay as they are."""

import codecs
import json
from collections.abc import Mapping

from archline.canonical.base.errors import JsonPath
from archline.canonical.jsontext.spans import replaced, spans_of

# Named with their byte order, these keep the mark as a character. UTF-32's starts as UTF-16's does.
_WIDE_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def encoding_of(data: bytes) -> str:
    """The encoding with which decoding and then encoding gives the same bytes."""
    for mark, encoding in _WIDE_ENCODINGS.items():
        if data.startswith(mark):
            return encoding
    return "utf-8"


def as_json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def with_strings(text: str, strings: Mapping[JsonPath, str]) -> str:
    """The JSON text, with each of those strings in place of the value at its path."""
    spans = spans_of(text)
    return replaced(text, {spans[path]: as_json(string) for path, string in strings.items()})

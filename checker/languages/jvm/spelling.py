"""How names are written in Kotlin and Scala."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.checker.languages.api import Span

if TYPE_CHECKING:
    from archline.checker.languages.support.masked import MaskedText

# The roots of libraries that every program has, and to which a repository may add a package.
PLATFORM_ROOTS = ("kotlin", "kotlinx", "scala", "android", "androidx")

_FOR_NAME = r'\bClass\s*+\.\s*+forName\s*+\(\s*+(?=")'
_CLASS_NAME = r"(\w++(?>\.\w++)++)(?:\\?\$[\w$\\]*+)?"  # `$` starts a nested class


def plain_name(written: str) -> str:
    """A name without its backticks, and without the spaces around its dots."""
    return "".join(written.replace("`", "").split())


def package_in(name: str) -> str:
    """The words before the first that has a capital: `okio` for `okio.Path.Companion`."""
    words = name.removesuffix(".*").split(".")
    for count, word in enumerate(words):
        if count and not word.islower():
            return ".".join(words[:count])
    return ".".join(words)


def name_taken(written: str) -> str:
    """What a name takes from a file: its first type, or else its last word."""
    words = plain_name(written).split(".")
    return next((word for word in words if word[:1].isupper()), words[-1])


def loaded_classes(masked: "MaskedText") -> Iterator[Span]:
    """The name in each `Class.forName("a.B")`."""
    if "forName" not in masked.text:
        return
    for call in re.finditer(_FOR_NAME, masked.text):
        literal = masked.strings.get(call.end())
        found = literal and re.fullmatch(_CLASS_NAME, masked.at(literal.content))
        if literal and found:
            yield Span(literal.content.start, literal.content.start + len(found[1]))

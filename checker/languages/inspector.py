"""A closer look at one source file, for what the ordinary scan has no time for."""

import re
from collections.abc import Sequence
from typing import Any, Generic

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import (
    Detail,
    IgnoreComment,
    Inspects,
    LanguageSupport,
    Span,
    WrittenImport,
    without_bad_bytes,
)
from archline.checker.languages.support.lines import as_spaces

_LITERAL = r"""(?sx)
      (?P<comment> // [^\n]*+ | /\* .*? (?: \*/ | \Z ) )
    | "{3} (?: [^\\] | \\. )*? (?: "{3} | \Z )
    | " (?: [^"\\\n] | \\. )* "?
    | ' (?: [^'\\\n] | \\. )* '?
    | ` [^`]*+ `?
"""


class Inspector(Generic[Detail]):
    """The answers for a language that looks like C. Others override what differs.

    Like `parse`, it may depend on nothing but the text and the suffix.
    """

    def __init__(self, text: str, suffix: str) -> None:
        self.text = text  # with LF for all that ends a line in the language
        self.suffix = suffix

    def comments(self) -> Sequence[Span]:
        """The comments in order, each with the marks that open and close it."""
        literals = re.finditer(_LITERAL, self.text)
        return [Span(*found.span()) for found in literals if found["comment"]]

    def statement(self, written: WrittenImport[Detail]) -> Span:
        """The text that an ignore comment may stand beside. It always has the import's line too."""
        return written.span

    def is_deferred(self, written: WrittenImport[Detail]) -> bool:
        """Whether an import is dynamic, or stands inside a function."""
        return False

    def names(self, written: WrittenImport[Detail]) -> Sequence[str]:
        """The names that an import takes from its target."""
        return []

    def foreign_ignores(self, imports: Sequence[WrittenImport[Detail]]) -> list[IgnoreComment]:
        """The ignore comments that were written for another tool."""
        return []

    def up_to_semicolon(self, name: Span) -> Span:
        """From a name to the end of its statement, where a `;` ends one."""
        end = self._without_comments.find(";", name.end)
        return Span(name.start, max(end + 1, name.end))

    @cached_property
    def _without_comments(self) -> str:
        return blanked(self.text, self.comments())


def inspector_for(
    support: LanguageSupport[Detail, Any], data: bytes, suffix: str
) -> Inspects[Detail]:
    text, _ = support.decode(data)
    text = without_bad_bytes(text)
    if support.inspector:
        return support.inspector(text, suffix)
    return Inspector(text, suffix)


def blanked(text: str, spans: Sequence[Span]) -> str:
    """The text with a space for each character in the spans, but for line ends."""
    pieces = []
    done = 0
    for start, end in spans:
        pieces.append(text[done:start])
        pieces.append(as_spaces(text[start:end]))
        done = end
    pieces.append(text[done:])
    return "".join(pieces)

"""Masking the strings and comments of Go source, which leaves text that is safe to search."""

import re

from archline.checker.languages.api import ParseFault
from archline.checker.languages.support.brackets import unmatched_bracket

STRING = '"_*+"'  # matches a masked string

_LITERAL = re.compile(
    r"""
      // [^\n]*+
    | /\* .*? \*/
    | " [^"\\\n]*+ (?: \\[^\n] [^"\\\n]*+ )* "
    | ' [^'\\\n]*+ (?: \\[^\n] [^'\\\n]*+ )* '
    | ` [^`]*+ `
    # What is never closed takes all the text that was searched, so that none is searched twice.
    | /\* .*+ () | ` .*+ () | " [^\n]*+ () | ' [^\n]*+ ()
    """,
    re.VERBOSE | re.DOTALL,
)
_CONFLICT_MARKERS = ("<<<<<<<", ">>>>>>>")


class MaskedSource:
    """In `text`, each comment is spaces and each string is `"___"`, as long as it was."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._unclosed: ParseFault | None = None
        # The place that `line_at` was last asked for.
        self._offset = 0
        self._line = 1
        self.text = _LITERAL.sub(self._mask, source)

    def _mask(self, found: re.Match[str]) -> str:
        literal = found[0]
        is_comment = literal[0] == "/"
        is_unclosed = found.lastindex is not None
        if is_unclosed and not self._unclosed:
            what = "comment" if is_comment else "string"
            self._unclosed = self.fault_at(found.start(), f"a {what} is never closed")
        if is_comment or is_unclosed:
            return " " * len(literal)
        return '"' + "_" * (len(literal) - 2) + '"'

    def line_at(self, offset: int) -> int:
        """Quickest when offsets are asked for in rising order."""
        if offset < self._offset:
            self._offset = 0
            self._line = 1
        self._line += self.source.count("\n", self._offset, offset)
        self._offset = offset
        return self._line

    def fault_at(self, offset: int, cause: str) -> ParseFault:
        return ParseFault(self.line_at(offset), cause)

    def fault(self) -> ParseFault | None:
        """A sign that code and strings may have been mistaken for each other."""
        for marker in _CONFLICT_MARKERS:
            if marker in self.text:
                cause = "the file has a merge conflict marker"
                return self.fault_at(self.text.index(marker), cause)
        if self._unclosed:
            return self._unclosed
        unmatched = unmatched_bracket(self.text)
        return self.fault_at(*unmatched) if unmatched else None

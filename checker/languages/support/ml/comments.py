"""The `(* *)` comments of OCaml and F#."""

import re
from dataclasses import dataclass

from archline.checker.languages.api import Span
from archline.checker.languages.support.lexing import Form, Masking

# One in quotes. A quote after a letter is a part of a name, and `'a` alone is a type.
CHARACTER = r"'(?<!\w')(?:[^\\']|\\(?:\w{2,9}|.))'"


@dataclass
class NestedComment(Form):
    """They nest, and a `*)` in a string inside one does not close it."""

    opening: str
    literal: str  # the pattern of the whole of what is passed over, besides `"…"` and `'…'`

    def read(self, masking: Masking, opening: Span) -> int:
        marks = re.compile(rf'{self.literal}|\(\*|\*\)|"(?>[^"\\]|\\.)*+"?|{CHARACTER}', re.DOTALL)
        depth = 1
        for mark in marks.finditer(masking.source, opening.end):
            depth += {"(*": 1, "*)": -1}.get(mark[0], 0)
            if depth == 0:
                masking.comment(Span(opening.start, mark.end()))
                return mark.end()
        return masking.never_closed("a comment", Span(opening.start, len(masking.source)))

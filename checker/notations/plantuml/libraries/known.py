"""Which libraries a diagram includes, and what a call to one of them stands for."""

import re

from archline.checker.notations.plantuml.decoration import Decoration
from archline.checker.notations.plantuml.libraries import archimate, c4
from archline.checker.notations.plantuml.libraries.calls import Meaning, parse_call
from archline.checker.notations.plantuml.libraries.icons import Icons

_C4 = re.compile(r"(?:^|[</])C4(?:_(?P<diagram>[a-z]++))?(?:\.puml|>|/themes/)", re.IGNORECASE)
_ARCHIMATE = re.compile(r"[</]archimate\b", re.IGNORECASE)
# These have pictures for labels, and no macro that draws an element.
_SPRITES = re.compile(r"<(?:bootstrap[\d.]*+|cloudinsight|kubernetes|logos)/", re.IGNORECASE)


class Libraries:
    """The libraries behind the includes that were named, and not fetched."""

    def __init__(self, targets: list[str]) -> None:
        self.has_unknown = False
        self._c4_diagrams: set[str] = set()  # "container" for C4_Container
        self._has_archimate = False
        self._icons = Icons()
        for target in targets:
            self._include(target)

    @property
    def is_c4_sequence(self) -> bool:
        return "sequence" in self._c4_diagrams

    def expand(self, text: str) -> str:
        """The line with the libraries' variables filled in, as far as reading it needs."""
        if self._has_archimate:
            return archimate.with_colours_filled_in(text)
        return text

    def meaning_of(self, text: str) -> Meaning | None:
        """What the line stands for, if it calls a known macro.

        C4's and ArchiMate's need no include, since a team's own library often brings them along.
        """
        if text.isupper() and c4.STYLING_MACRO.fullmatch(text):  # early versions had no brackets
            return Decoration()
        call = parse_call(text)
        if call is None:
            return None
        meaning = c4.meaning_of(call, is_dynamic="dynamic" in self._c4_diagrams)
        if meaning is None:
            meaning = archimate.meaning_of(call, self._has_archimate)
        if meaning is None:
            meaning = self._icons.meaning_of(call)
        return meaning

    def _include(self, target: str) -> None:
        c4_file = _C4.search(target)
        if c4_file:
            self._c4_diagrams.add((c4_file["diagram"] or "").lower())
        elif _ARCHIMATE.search(target):
            self._has_archimate = True
        elif not (self._icons.include(target) or _SPRITES.match(target)):
            self.has_unknown = True

"""Telling structure from PlantUML's other kinds of diagram, which share `@startuml`."""

import re
from collections import Counter

SEQUENCE = "a sequence diagram"

_SIGNS = [
    (family, re.compile(pattern, re.I))
    for family, pattern in (
        ("a state diagram", r"state\s++[\w\"]|\[(?:\*|H\*)\]|.*>\s*+\[\*\]"),
        (
            "an activity diagram",
            r"(?:start|stop|fork|split|repeat|endif|detach|kill)$|\(\*(?:top)?\)|.*>\s*+\(\*\)"
            r"|(?:if|while|switch)\s*+[(\"]|(?:#\w++)?:(?:[^:]*+$|.*;$)|\|[^|]++\||partition\s",
        ),
        (
            SEQUENCE,
            r"(?:participant|(?:de)?activate|destroy|create|ref\s++over|[rh]?note\s++(?:over|across))\s"
            r"|(?:autonumber|autoactivate|alt|opt|loop|par|critical|group|box|return)(?:$|\s++[^-.<:\s])"
            r"|==.*==$|\.\.\.|\|\|\d*+\||[\[?][ox]?<?-",
        ),
        ("a timing diagram", r"(?:robust|concise|clock|binary|analog)\s++[\w\"]"),
        ("a network diagram", r"nwdiag\s*+\{"),
        ("a wireframe", r"salt$"),
        ("a drawing in another language", r"ditaa(?:$|[\s(])|(?:strict\s++)?digraph\s"),
        ("a listing", r"(?:listsprites?|listfonts|listopeniconic|version|license|colors|stdlib)$"),
    )
]
# A message that the grammar of links does not cover: `a ->x b`, `a -> b ++`, `a ->]`.
_MESSAGE = re.compile(
    r'(?:&\s*+)?(?:"[^"]*+"|[\w.@]++)\s*+[ox]?(?:[</\\]++-|-++(?:\[[^\]]*+\])?-*+[>/\\])'
)


def sign_of_family(text: str) -> str | None:
    """The other family to which this statement belongs."""
    return next((family for family, sign in _SIGNS if sign.match(text)), None)


def looks_like_message(text: str) -> bool:
    return _MESSAGE.match(text) is not None


class Evidence:
    """PlantUML takes the first family that accepts every line, and tries sequence first.

    Counting the signs of each gives the same answer, and survives a line that is not understood.
    """

    def __init__(self) -> None:
        self.signs: Counter[str] = Counter()
        self.declarations = 0  # that only a structure diagram may hold
        self.rules_out_sequence = False
        self.fits_sequence = False

    def other_family(self) -> str | None:
        if self.signs.total() > self.declarations:
            return self.signs.most_common(1)[0][0]
        if self.fits_sequence and not (self.declarations or self.rules_out_sequence):
            return SEQUENCE
        return None

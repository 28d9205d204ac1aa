"""Telling structure from PlantUML's other kinds of diagram, which share `@startuml`."""

import re
from collections import Counter

SEQUENCE = "a sequence diagram"

# How the statements start that only one family has.
_SIGNS = {
    "a state diagram": r"""
        state \s++ [\w"]
        | \[ (?: \* | H\* ) \]                  # an arrow from the start, or from history
        | .* > \s*+ \[\*\]                      # an arrow to the end
    """,
    "an activity diagram": r"""
        (?: start | stop | fork | split | repeat | endif | detach | kill ) $
        | \(\* (?: top )? \)                    # an arrow from the start
        | .* > \s*+ \(\*\)                      # an arrow to the end
        | (?: if | while | switch ) \s*+ [("]
        | (?: \#\w++ )? : (?: [^:]*+ $ | .*; $ )    # `:an action;`
        | \| [^|]++ \|                          # `|a swimlane|`
        | partition \s
    """,
    SEQUENCE: r"""
        (?: participant | (?:de)?activate | destroy | create | ref \s++ over
            | [rh]?note \s++ (?: over | across ) ) \s
        | (?: autonumber | autoactivate | alt | opt | loop | par | critical | group | box | return )
            (?: $ | \s++ [^-.<:\s] )            # unless an arrow or a member follows
        | == .* == $                            # a divider
        | \.\.\.                                # a delay
        | \|\| \d*+ \|                          # a gap
        | [\[?] [ox]? <? -                      # a message from outside
        | \w++ \s*+ -++ >>? (?: [ox] \s++ \w | \] )  # one that is lost, or leaves the picture
        | \{ \w++ \} \s                         # an anchor
    """,
    "a timing diagram": r"""
        (?: compact \s++ )? (?: robust | concise | clock | binary | analog ) \s++ [\w"]
        | @ [+:]? \w++ $                        # a time
        | [\w+]++ \s++ is \s                    # a state
    """,
    "a network diagram": r"nwdiag \s*+ \{",
    "a wireframe": r"salt $",
    "a listing": r"""
        (?: listsprites? | listopeniconic | version | license | stdlib ) $
        | (?: listfonts? | colors | help | emoji | openiconic ) (?: $ | \s++ [\w<]++ (?! - ) )
    """,
}
_SIGN_PATTERNS = {
    family: re.compile(sign, re.IGNORECASE | re.VERBOSE) for family, sign in _SIGNS.items()
}

# A first line after which nothing is PlantUML, though much may look like it.
_OTHER_LANGUAGES = {
    "a ditaa drawing": re.compile(r"ditaa(?:$|[\s(])"),
    "a DOT graph": re.compile(r'(?:strict\s++)?(?:di)?graph\s*+(?:"[^"]*+"|\w*+)\s*+(?:\{|$)'),
}

# A message that the grammar of arrows does not cover: `a ->x b`, `a -> b ++`, `a ->]`.
_MESSAGE = re.compile(
    r"""
    (?: & \s*+ )? (?: "[^"]*+" | [\w.@]++ ) \s*+ [ox]?
    (?:
        [</\\]++ -                                  # to the left
        | -++ (?: \[ [^\]]*+ \] )? -*+ [>/\\]       # to the right
    )
    """,
    re.VERBOSE,
)


def family_of_statement(text: str) -> str | None:
    """The family other than structure to which this statement belongs, if any."""
    for family, sign in _SIGN_PATTERNS.items():
        if sign.match(text):
            return family
    return None


def other_language(first_line: str) -> str | None:
    """What the diagram is, if its first line hands the rest to another language."""
    for family, opening in _OTHER_LANGUAGES.items():
        if opening.match(first_line):
            return family
    return None


def looks_like_message(text: str) -> bool:
    return _MESSAGE.match(text) is not None


class FamilyTally:
    """What a diagram's statements say about its family.

    PlantUML takes the first family that accepts every line, and tries sequence first. Counting the
    signs of each gives the same answer, and survives a line that is not understood.
    """

    def __init__(self) -> None:
        self.signs: Counter[str] = Counter()  # by family
        self.structure_declarations = 0  # those that only a structure diagram may hold
        self.rules_out_sequence = False
        self.fits_sequence = False
        self.has_unknown_macro = False  # which may well declare a component

    @property
    def may_be_sequence(self) -> bool:
        return self.fits_sequence and not (self.structure_declarations or self.rules_out_sequence)

    def other_family(self) -> str | None:
        """What the diagram is, or None if it shows structure."""
        if self.signs.total() > self.structure_declarations:
            [(family, _)] = self.signs.most_common(1)
            return family
        if self.may_be_sequence and not self.has_unknown_macro:
            return SEQUENCE
        return None

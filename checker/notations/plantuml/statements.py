"""Sorting lines into statements, and passing over the blocks that hold no structure."""

import re

from archline.canonical.base.errors import MAX_NESTING, LimitExceeded
from archline.checker.model.place import Place
from archline.checker.notations.plantuml.arrows import Arrow, parse_arrow
from archline.checker.notations.plantuml.builder import (
    BlockEnd,
    MemberLine,
    NamedNote,
    PlacedStatement,
    SetSeparator,
    Statement,
    UnnamedBlock,
    build,
)
from archline.checker.notations.plantuml.declarations import (
    CLASS_KINDS,
    ElementDeclaration,
    parse_declaration,
)
from archline.checker.notations.plantuml.decoration import (
    CLOSING_BRACE,
    ClosingLine,
    Decoration,
    parse_decoration,
)
from archline.checker.notations.plantuml.families import (
    SEQUENCE,
    FamilyTally,
    family_of_statement,
    looks_like_message,
)
from archline.checker.notations.plantuml.libraries.calls import Participant, parse_call
from archline.checker.notations.plantuml.libraries.known import Libraries
from archline.checker.notations.plantuml.names import QUOTED, WORD, label_text
from archline.checker.notations.text.sketch import Line, Sketch

_MEMBER = re.compile(rf"(?P<owner>{QUOTED}|{WORD})\s*+:.*")
_SET_SEPARATOR = re.compile(r"set\s++(?:namespace)?separator\s++(?P<separator>\S++)", re.IGNORECASE)
_TOGETHER = re.compile(r"together\s*+\{", re.IGNORECASE)
_LAYOUT = re.compile(
    r"(?:left\s++to\s++right|top\s++to\s++bottom)\s++direction|allow_?mixing", re.IGNORECASE
)
_NOTE_ON_LINK = re.compile(r"note\s++(?:\w++\s++)?o[nf]\s++link\b", re.IGNORECASE)
_SCALE = re.compile(r"scale\s++\.[0-9]++", re.IGNORECASE)  # which looks like a dotted line
_MAP_ARROW = re.compile(rf"\*-++_?>\s*+(?P<target>{WORD})$")  # `key *-> name`
_STRING = re.compile(r'"[^"]*+"')

_CLOSING_BRACKET = ClosingLine(re.compile(r"[^\[\]]*+\]"), "]")
_CLOSING_QUOTE = ClosingLine(re.compile(r'.*["”]'), '"')
_LAST_CHARACTERS = {_CLOSING_BRACKET: ("]",), _CLOSING_QUOTE: ('"', "”")}
_STARTS_AND_STOPS = {"[*]", "(*)", "(*top)"}  # of state and activity diagrams


class StatementParser:
    """Reads one diagram's preprocessed lines into its sketch."""

    def __init__(self, sketch: Sketch, lines: list[Line], libraries: Libraries) -> None:
        self._sketch = sketch
        self._remaining = iter(_with_braces_joined(lines))
        self._statements: list[PlacedStatement] = []
        self._tally = FamilyTally()
        self._open_braces: list[Place] = []
        self._libraries = libraries

    def read(self, has_end_line: bool) -> None:
        """Read every line. `@enduml` closes any containers that are still open, as in PlantUML."""
        for line in self._remaining:
            if not self._read_statement(line):
                self._ignore(line)
            if len(self._open_braces) > MAX_NESTING:
                cause = f"blocks nest deeper than the limit of {MAX_NESTING}"
                self._sketch.fail(line.place, cause, LimitExceeded)
                return
        if not has_end_line:
            for place in self._open_braces:
                self._never_closed(place, CLOSING_BRACE)
        build(self._sketch, self._statements)
        self._sketch.other_family = self._other_family()
        if self._tally.may_be_sequence:  # in which a message declares its ends
            self._sketch.conventions.implied_ids.update(self._sketch.nodes)

    def _other_family(self) -> str | None:
        if self._libraries.is_c4_sequence:
            return SEQUENCE
        return self._tally.other_family()

    def _read_statement(self, line: Line) -> bool:
        """Whether the line was understood. The order matters, since some lines fit two forms."""
        if line.text == "}" and self._open_braces:
            self._open_braces.pop()
            self._add(BlockEnd(), line.place)
            return True

        if _SCALE.fullmatch(line.text):
            return True

        arrow = parse_arrow(line.text)
        if arrow and _STARTS_AND_STOPS.isdisjoint([arrow.left, arrow.right]):
            self._add_arrow(arrow, line.place)
            return True

        family = family_of_statement(line.text)
        if self._read_decoration_or_call(line):
            if family == SEQUENCE:  # `note over`
                self._tally.signs[family] += 1
            return True
        if family:
            self._tally.signs[family] += 1
            return False

        declaration = parse_declaration(self._libraries.expand(line.text))
        if declaration:
            self._add_declaration(declaration, line.place)
            return True

        if self._read_member_or_layout(line):
            self._tally.rules_out_sequence = True
            return True
        return False

    def _read_decoration_or_call(self, line: Line) -> bool:
        decoration = parse_decoration(line.text)
        if decoration is not None:
            self._pass_over(decoration, line)
            return True
        call = self._libraries.meaning_of(line.text)
        if isinstance(call, ElementDeclaration):
            self._add_declaration(call, line.place)
        elif isinstance(call, Arrow):
            self._add_arrow(call, line.place)
        elif isinstance(call, Participant):
            self._tally.signs[SEQUENCE] += 1
        return call is not None

    def _read_member_or_layout(self, line: Line) -> bool:
        member = _MEMBER.fullmatch(line.text)
        if member:
            self._add(MemberLine(member["owner"]), line.place)
            return True
        setting = _SET_SEPARATOR.fullmatch(line.text)
        if setting:
            separator = setting["separator"]
            if separator.lower() in ("none", "null"):
                separator = None
            self._add(SetSeparator(separator), line.place)
            return True
        if _TOGETHER.fullmatch(line.text):
            self._open_unnamed_block(line.place)
            return True
        return _LAYOUT.fullmatch(line.text) is not None

    def _ignore(self, line: Line) -> None:
        self._sketch.ignored.append(line)
        if self._libraries.has_unknown and parse_call(line.text):
            self._tally.has_unknown_macro = True
        if looks_like_message(line.text):
            self._tally.fits_sequence = True
        if line.text.endswith("{"):  # so that its `}` closes nothing else
            self._open_unnamed_block(line.place)

    def _pass_over(self, decoration: Decoration, line: Line) -> None:
        if decoration.note_name:
            self._add(NamedNote(decoration.note_name), line.place)
        if decoration.note_name or _NOTE_ON_LINK.match(line.text):
            self._tally.rules_out_sequence = True
        if decoration.closing:
            self._take_until(decoration.closing, line.place)
        elif line.text.endswith("{") and line.text.lower().startswith("skinparam"):
            self._skip_nested_braces(line.place)

    def _add(self, statement: Statement, place: Place) -> None:
        self._statements.append(PlacedStatement(statement, place))

    def _add_arrow(self, arrow: Arrow, place: Place) -> None:
        if arrow.could_be_message:
            self._tally.fits_sequence = True
        else:
            self._tally.rules_out_sequence = True
        self._add(arrow, place)

    def _add_declaration(self, declaration: ElementDeclaration, place: Place) -> None:
        """Add the declaration, with what it takes from the body or description that it opens."""
        if declaration.could_be_participant:
            self._tally.fits_sequence = True
        else:
            self._tally.structure_declarations += 1
        opening = declaration.opening
        if opening == "{" and declaration.kind in CLASS_KINDS:
            targets = self._take_members(declaration.kind, place)
            declaration = declaration._replace(targets=(*declaration.targets, *targets))
        elif opening == "{":
            self._open_braces.append(place)
        elif opening and not opening.startswith("{"):
            declaration = declaration._replace(label=self._take_description(opening, place))
        self._add(declaration, place)

    def _open_unnamed_block(self, place: Place) -> None:
        self._open_braces.append(place)
        self._add(UnnamedBlock(), place)

    def _take_members(self, kind: str, place: Place) -> list[str]:
        """Pass over a class's body. Returns the names that it points at, as only a map's can."""
        if kind == "json":
            self._skip_nested_braces(place)
            return []
        rows = self._take_until(CLOSING_BRACE, place)
        if kind != "map":
            return []
        targets = []
        for row in rows:
            arrow = _MAP_ARROW.search(row)
            if arrow:
                targets.append(arrow["target"])
        return targets

    def _take_description(self, opening: str, place: Place) -> str:
        """The text in the brackets or quotes that `opening` starts, on however many lines."""
        closing = _CLOSING_BRACKET if opening.startswith("[") else _CLOSING_QUOTE
        first_row = opening[1:]
        rows = [first_row]
        if not first_row.endswith(_LAST_CHARACTERS[closing]):
            rows += self._take_until(closing, place)
        without_closer = "\n".join(rows)[:-1]
        return label_text(without_closer.strip())

    def _take_until(self, closing: ClosingLine, place: Place) -> list[str]:
        """The lines up to and including the closing one."""
        rows = []
        for line in self._remaining:
            rows.append(line.text)
            if closing.pattern.fullmatch(line.text):
                return rows
        self._never_closed(place, closing)
        return rows

    def _skip_nested_braces(self, place: Place) -> None:
        depth = 1
        for line in self._remaining:
            text = _STRING.sub("", line.text)
            depth += text.count("{") - text.count("}")
            if depth <= 0:
                return
        self._never_closed(place, CLOSING_BRACE)

    def _never_closed(self, place: Place, closing: ClosingLine) -> None:
        self._sketch.fail(place, f"this block is never closed with {closing.spelling}")


def _with_braces_joined(lines: list[Line]) -> list[Line]:
    """The lines, with a `{` that stands alone joined to the line before it."""
    joined: list[Line] = []
    previous_can_take_brace = False
    for line in lines:
        if line.text == "{" and previous_can_take_brace:
            previous = joined.pop()
            joined.append(Line(previous.text + " {", previous.place))
            previous_can_take_brace = False
        else:
            joined.append(line)
            previous_can_take_brace = True
    return joined

"""Sorting lines into statements, and passing over the blocks that hold no structure."""

import re
from collections.abc import Iterator

from archline.canonical.base.errors import MAX_NESTING, LimitExceeded
from archline.checker.model.place import Place
from archline.checker.notations.plantuml import c4
from archline.checker.notations.plantuml.arrows import Arrow, parse_arrow
from archline.checker.notations.plantuml.builder import Drawing, Mark, Statement
from archline.checker.notations.plantuml.declarations import (
    CLASSES,
    Declaration,
    parse_declaration,
)
from archline.checker.notations.plantuml.decoration import BRACE, parse_decoration
from archline.checker.notations.plantuml.families import (
    SEQUENCE,
    Evidence,
    looks_like_message,
    sign_of_family,
)
from archline.checker.notations.plantuml.names import QUOTED, WORD, label_text
from archline.checker.notations.text.sketch import Line, Sketch

_SEPARATOR = re.compile(r"set\s++(?:namespace)?separator\s++(\S++)", re.I)
_LAYOUT = re.compile(
    r"(?:left\s++to\s++right|top\s++to\s++bottom)\s++direction|allow_?mixing", re.I
)
_TOGETHER = re.compile(r"together\s*+\{", re.I)
_MEMBER = re.compile(rf"({QUOTED}|{WORD})\s*+:.*")
_MAP_LINK = re.compile(rf"\*-++>\s*+({WORD})$")
_END_OF_DESCRIPTION = {"[": re.compile(r".*\]"), '"': re.compile(r'.*["”]')}
_C4_LIBRARY = re.compile(r"c4[-_/]", re.I)


class StatementParser:
    def __init__(self, sketch: Sketch, lines: list[Line], libraries: list[str]) -> None:
        self._sketch = sketch
        self._lines = _with_braces_joined(lines)
        self._statements: list[tuple[Statement, Place]] = []
        self._evidence = Evidence()
        self._open: list[Place] = []  # of each brace that is not closed yet
        self._has_icons = not all(map(_C4_LIBRARY.search, libraries))
        self._is_c4_sequence = any("c4_sequence" in name.lower() for name in libraries)

    def read(self) -> None:
        sketch = self._sketch
        for line in self._lines:
            if not self._statement(line):
                sketch.ignored.append(line)
                self._evidence.fits_sequence |= looks_like_message(line.text)
                if line.text.endswith("{"):
                    self._enter_unnamed(line.place)
            if len(self._open) > MAX_NESTING:
                cause = f"blocks nest deeper than the limit of {MAX_NESTING}"
                sketch.fail(line.place, cause, LimitExceeded)
                return
        for place in self._open:
            sketch.fail(place, "this block is never closed with }")
        Drawing(sketch, self._statements).draw()
        sketch.other_family = SEQUENCE if self._is_c4_sequence else self._evidence.other_family()
        if not (sketch.other_family or sketch.nodes or sketch.ignored or sketch.errors):
            sketch.other_family = "a file of styles or macros"

    def _statement(self, line: Line) -> bool:
        """Whether the line was understood."""
        text, place = line
        if text == "}" and self._open:
            self._open.pop()
            self._statements.append((Mark("leave"), place))
            return True
        arrow = parse_arrow(text)
        if arrow and not {arrow.left, arrow.right} & {"[*]", "(*)", "(*top)"}:
            self._arrow(arrow, place)
            return True
        family = sign_of_family(text)
        if self._decoration(line) or self._call(line):
            if family == SEQUENCE:  # `note over`
                self._evidence.signs[family] += 1
        elif family:
            self._evidence.signs[family] += 1
            return False
        elif declaration := parse_declaration(text):
            self._declaration(declaration, place)
        elif member := _MEMBER.fullmatch(text):
            self._evidence.rules_out_sequence = True
            self._statements.append((Mark("member", member[1]), place))
        else:
            return self._setting(line)
        return True

    def _setting(self, line: Line) -> bool:
        if separator := _SEPARATOR.fullmatch(line.text):
            self._statements.append((Mark("separator", separator[1]), line.place))
        elif _TOGETHER.fullmatch(line.text):
            self._enter_unnamed(line.place)
        elif not _LAYOUT.fullmatch(line.text):
            return False
        self._evidence.rules_out_sequence = True
        return True

    def _decoration(self, line: Line) -> bool:
        decoration = parse_decoration(line.text)
        if decoration is None:
            return False
        if decoration.note:
            self._statements.append((Mark("note", decoration.note), line.place))
            self._evidence.rules_out_sequence = True
        if decoration.closing:
            self._until(decoration.closing, decoration.spelling, line.place)
        elif line.text.endswith("{") and line.text.lower().startswith("skinparam"):
            self._skip_nested(line.place)
        return True

    def _call(self, line: Line) -> bool:
        call = c4.parse_call(line.text, self._has_icons)
        if isinstance(call, c4.Element):
            declaration = Declaration(call.kind, call.name, call.label, [], call.opening, False)
            self._declaration(declaration, line.place)
        elif isinstance(call, c4.Relation):
            self._arrow(Arrow(*call, hidden=False, could_be_message=False), line.place)
        return call is not None

    def _arrow(self, arrow: Arrow, place: Place) -> None:
        self._evidence.fits_sequence |= arrow.could_be_message
        self._evidence.rules_out_sequence |= not arrow.could_be_message
        self._statements.append((arrow, place))

    def _declaration(self, declaration: Declaration, place: Place) -> None:
        self._evidence.fits_sequence |= declaration.could_be_participant
        self._evidence.declarations += not declaration.could_be_participant
        opening = declaration.opening
        if opening == "{" and declaration.kind in CLASSES:
            linked = self._members(declaration.kind, place)
            declaration = declaration._replace(bases=declaration.bases + linked)
        elif opening == "{":
            self._open.append(place)
        elif opening and not opening.startswith("{"):
            declaration = declaration._replace(label=self._description(opening, place))
        self._statements.append((declaration, place))

    def _members(self, kind: str, place: Place) -> list[str]:
        """Passes over a body. In a map, `key *-> name` is a link, and those names are returned."""
        if kind == "json":
            self._skip_nested(place)
            return []
        rows = self._until(BRACE, "}", place)
        return [link[1] for row in rows if kind == "map" and (link := _MAP_LINK.search(row))]

    def _description(self, opening: str, place: Place) -> str:
        mark = "[" if opening[0] == "[" else '"'
        rows = [opening[1:]]
        if not _END_OF_DESCRIPTION[mark].fullmatch(rows[0]):
            rows += self._until(_END_OF_DESCRIPTION[mark], "]" if mark == "[" else mark, place)
        return label_text("\n".join(rows)[:-1].strip())

    def _enter_unnamed(self, place: Place) -> None:
        self._open.append(place)
        self._statements.append((Mark("enter"), place))

    def _until(self, closing: re.Pattern[str], spelling: str, place: Place) -> list[str]:
        """The lines up to and including the closing one."""
        rows = []
        for line in self._lines:
            rows.append(line.text)
            if closing.fullmatch(line.text):
                return rows
        self._sketch.fail(place, f"this block is never closed with {spelling}")
        return rows

    def _skip_nested(self, place: Place) -> None:
        depth = 1
        for line in self._lines:
            text = re.sub(r'"[^"]*+"', "", line.text)
            depth += text.count("{") - text.count("}")
            if depth <= 0:
                return
        self._sketch.fail(place, "this block is never closed with }")


def _with_braces_joined(lines: list[Line]) -> Iterator[Line]:
    """A brace on a line of its own belongs to the line before."""
    at = 0
    while at < len(lines):
        line = lines[at]
        at += 1
        if at < len(lines) and lines[at].text == "{":
            line = Line(line.text + " {", line.place)
            at += 1
        yield line

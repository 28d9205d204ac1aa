"""Statements and the blocks that they open, drawn on a sketch."""

import re
from collections.abc import Iterator

from archline.canonical.errors import MAX_NESTING, LimitExceeded
from archline.checker.findings import Place
from archline.checker.notations.plantuml import c4
from archline.checker.notations.plantuml.arrows import Arrow, parse_arrow
from archline.checker.notations.plantuml.declarations import CLASSES, Declaration, parse_declaration
from archline.checker.notations.plantuml.decoration import BRACE, parse_decoration
from archline.checker.notations.plantuml.families import (
    SEQUENCE,
    Evidence,
    looks_like_message,
    sign_of_family,
)
from archline.checker.notations.plantuml.names import QUOTED, WORD, bare, label_text, shape_of
from archline.checker.notations.plantuml.scopes import Entry, Scopes
from archline.checker.notations.sketch import Line, Sketch

_SEPARATOR = re.compile(r"set\s++(?:namespace)?separator\s++(\S++)", re.I)
_LAYOUT = re.compile(
    r"(?:left\s++to\s++right|top\s++to\s++bottom)\s++direction|allow_?mixing", re.I
)
_TOGETHER = re.compile(r"together\s*+\{", re.I)
_MEMBER = re.compile(rf"({QUOTED}|{WORD})\s*+:.*")
_MAP_LINK = re.compile(rf"\*-++>\s*+({WORD})$")
_COUPLE = re.compile(rf"\(\s*+({QUOTED}|{WORD})\s*+,\s*+({QUOTED}|{WORD})\s*+\)")
_END_OF_DESCRIPTION = {"[": re.compile(r".*\]"), '"': re.compile(r'.*["”]')}
_C4_LIBRARY = re.compile(r"c4[-_/]", re.I)


class Reader:
    def __init__(self, sketch: Sketch, lines: list[Line], libraries: list[str]) -> None:
        self._sketch = sketch
        self._lines = _with_braces_joined(lines)
        self._scopes = Scopes()
        self._evidence = Evidence()
        self._open: list[tuple[Place, Entry]] = []  # each brace, and the scope around it
        self._has_icons = not all(map(_C4_LIBRARY.search, libraries))
        self._is_c4_sequence = any("c4_sequence" in name.lower() for name in libraries)
        self._has_classes = False

    def read(self) -> None:
        sketch = self._sketch
        for line in self._lines:
            if not self._statement(line):
                sketch.ignored.append(line)
                self._evidence.fits_sequence |= looks_like_message(line.text)
                if line.text.endswith("{"):
                    self._enter(line.place, self._scopes.current)
            if len(self._open) > MAX_NESTING:
                cause = f"blocks nest deeper than the limit of {MAX_NESTING}"
                sketch.fail(line.place, cause, LimitExceeded)
                return
        for place, _ in self._open:
            sketch.fail(place, "this block is never closed with }")
        sketch.other_family = SEQUENCE if self._is_c4_sequence else self._evidence.other_family()
        if not (sketch.other_family or sketch.nodes or sketch.ignored or sketch.faults):
            sketch.other_family = "a file of styles or macros"

    def _statement(self, line: Line) -> bool:
        """Whether the line was understood."""
        text, place = line
        if text == "}" and self._open:
            self._scopes.current = self._open.pop()[1]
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
            self._mention(member[1], place)
        else:
            return self._setting(line)
        return True

    def _setting(self, line: Line) -> bool:
        if separator := _SEPARATOR.fullmatch(line.text):
            self._scopes.separator = None if separator[1].lower() == "none" else separator[1]
        elif _TOGETHER.fullmatch(line.text):
            self._enter(line.place, self._scopes.current)
        elif not _LAYOUT.fullmatch(line.text):
            return False
        self._evidence.rules_out_sequence = True
        return True

    def _decoration(self, line: Line) -> bool:
        decoration = parse_decoration(line.text)
        if decoration is None:
            return False
        if decoration.note:
            self._scopes.find(decoration.note, reuse=False).is_note = True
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
        for end, other in ((arrow.left, arrow.right), (arrow.right, arrow.left)):
            if self._has_classes and (couple := _COUPLE.fullmatch(end)):
                self._association_class(couple[1], couple[2], other, place)
                return
        left, right = self._mention(arrow.left, place), self._mention(arrow.right, place)
        if left is None or right is None or arrow.hidden:
            return
        if arrow.forward or not arrow.backward:
            self._sketch.link(left, right, place, arrow.label, directed=arrow.forward)
        if arrow.backward:
            self._sketch.link(right, left, place, arrow.label)

    def _association_class(self, first: str, second: str, joined: str, place: Place) -> None:
        """`(A, B) .. C` ties C to the link between A and B, and so to both."""
        couple = _COUPLE.fullmatch(joined)
        for start in couple.groups() if couple else (joined,):
            for end in (first, second):
                self._arrow(Arrow(start, end, "", False, False, False, False), place)

    def _mention(self, written: str, place: Place) -> str | None:
        """The id of what a name means. None for a note."""
        name = bare(written)
        owner, port, _ = name.rpartition("::")
        if port and self._scopes.separator != "::" and self._scopes.knows(owner):
            name = owner
        entry = self._scopes.find(name, reuse=True)
        if entry.is_note:
            return None
        if entry.id is not None:
            return entry.id
        id = self._scopes.identify(entry, name)
        record = self._sketch.mention(id, place, self._scopes.container_of(entry))
        if kind := shape_of(written):
            record["kind"] = kind
        return id

    def _declaration(self, declaration: Declaration, place: Place) -> None:
        kind, name, label, bases, opening, could_be_participant = declaration
        self._evidence.fits_sequence |= could_be_participant
        self._evidence.declarations += not could_be_participant
        is_class = kind in CLASSES
        self._has_classes |= is_class and not could_be_participant
        is_container = opening.startswith("{") and not is_class
        if opening and not opening.startswith("{"):
            label = self._description(opening, place)
        entry = self._scopes.current
        if name:
            entry = self._scopes.find(name, reuse=not (is_class or is_container))
            id = self._scopes.identify(entry, name)
            parent = self._scopes.container_of(entry)
            self._sketch.declare(
                id, place, kind=kind, label=label, parent=parent, container=is_container
            )
            if opening == "{" and is_class:
                bases = bases + self._members(kind, place)
            for base in bases:
                if (end := self._mention(base, place)) is not None:
                    self._sketch.link(id, end, place)
        if opening == "{" and not (name and is_class):
            self._enter(place, entry)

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

    def _enter(self, place: Place, entry: Entry) -> None:
        self._open.append((place, self._scopes.current))
        self._scopes.current = entry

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

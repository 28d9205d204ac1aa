"""The statements of an `architecture-beta` diagram.

statement = ("group" | "service" | "junction") id icon? label? ("in" id)? | edge | align | title
edge      = id ":" side head? "--" head? side ":" id
"""

import re

from archline.checker.model.place import Place
from archline.checker.notations.mermaid.cursor import SPACE, CannotContinue, Cursor
from archline.checker.notations.mermaid.labels import label_text
from archline.checker.notations.mermaid.statements import read_statements
from archline.checker.notations.text.sketch import Sketch

_GAP = rf"{SPACE}*+"
_ID = r"\w++(?>-++\w++)*+"
_STRING = r"""(?: " (?> [^"\\] | \\. )*+ " | ' (?> [^'\\] | \\. )*+ ' )"""
_LABEL = rf"\[ (?P<label> {_STRING} | [^\[\]\n]++ ) \]"
_ICON = rf"(?: \( [\w:-]++ \) | {_STRING} )"
_HEAD = "[<>]"  # either sign is a head at its own end of the line
# `a{group}` is drawn from the border of a's group, and still means `a`.
_AT_BORDER = rf"(?: {_GAP} \{{group\}} )?"

_DECLARATION = re.compile(
    rf"""
    (?P<kind> group | service | junction ) {SPACE}++ (?P<id> {_ID} )
    (?: {_GAP} {_ICON} )?
    (?: {_GAP} {_LABEL} )?
    (?: {_GAP} in {SPACE}++ (?P<group> {_ID} ) )?
    """,
    re.VERBOSE,
)
_EDGE = re.compile(
    rf"""
    (?P<left> {_ID} ) {_AT_BORDER} {_GAP} : {_GAP} [LRTB] {_GAP}
    (?P<left_head> {_HEAD} )? {_GAP}
    (?: -- | - {_GAP} {_LABEL} {_GAP} - ) {_GAP}
    (?P<right_head> {_HEAD} )? {_GAP}
    [LRTB] {_GAP} : {_GAP} (?P<right> {_ID} ) {_AT_BORDER}
    """,
    re.VERBOSE,
)
_ALIGNMENT = re.compile(rf"align{SPACE}++(?:row|column)(?P<ids>(?:{SPACE}++{_ID}){{2,}})")
_TITLE = re.compile(rf"title(?:{SPACE}(?:(?!%%)[^\n])*|$)", re.MULTILINE)
_QUOTED = re.compile(r"""(["'])(?P<text>.*)\1""", re.DOTALL)
_ESCAPED_QUOTE = re.compile(r"""\\(["'])""")


def read_architecture(cursor: Cursor, sketch: Sketch) -> None:
    """Read all that follows the header into the sketch."""
    parser = _ArchitectureParser(cursor, sketch)
    read_statements(cursor, sketch, parser.read_statement)
    parser.finish()


class _ArchitectureParser:
    def __init__(self, cursor: Cursor, sketch: Sketch) -> None:
        self._cursor = cursor
        self._sketch = sketch
        self._groups: dict[str, str] = {}  # by the id of what is in them
        self._edges: list[tuple[re.Match[str], Place]] = []
        self._aligned: dict[str, Place] = {}

    def read_statement(self, place: Place) -> None:
        cursor = self._cursor
        edge = cursor.take(_EDGE)
        if edge:
            cursor.require_statement_end()
            self._edges.append((edge, place))
            return
        declaration = cursor.take(_DECLARATION)
        if declaration:
            cursor.require_statement_end()
            self._declare(declaration, place)
            return
        alignment = cursor.take(_ALIGNMENT)
        if alignment:
            cursor.require_statement_end()
            for id in alignment["ids"].split():
                self._aligned.setdefault(id, place)
            return
        cursor.require(_TITLE)

    def finish(self) -> None:
        """Add all that names another statement's id, since that statement may come later."""
        for id, group in self._groups.items():
            self._put_in_group(id, group)
        for edge, place in self._edges:
            self._add_edges(edge, place)
        for id, place in self._aligned.items():
            self._sketch.mention(id, place)

    def _declare(self, declaration: re.Match[str], place: Place) -> None:
        id = declaration["id"]
        if id in self._sketch.nodes:
            first_line = self._sketch.node_places[id].line
            raise CannotContinue(place, f"{id} is already declared, at line {first_line}")
        kind = declaration["kind"]
        label = _label(declaration["label"])
        self._sketch.declare(id, place, kind=kind, label=label, container=kind == "group")
        if declaration["group"]:
            self._groups[id] = declaration["group"]

    def _put_in_group(self, id: str, group: str) -> None:
        place = self._sketch.node_places[id]
        record = self._sketch.mention(group, place)
        kind = record.get("kind", "group")
        if kind != "group":
            raise CannotContinue(place, f"{id} cannot be in {group}, which is a {kind}")
        record["container"] = True
        self._sketch.nodes[id]["parent"] = group

    def _add_edges(self, edge: re.Match[str], place: Place) -> None:
        self._sketch.add_arrow(
            edge["left"],
            edge["right"],
            place,
            _label(edge["label"]),
            points_right=bool(edge["right_head"]),
            points_left=bool(edge["left_head"]),
        )


def _label(written: str | None) -> str:
    """What is between a label's brackets, without any quotes around it."""
    text = (written or "").strip()
    quoted = _QUOTED.fullmatch(text)
    if quoted:
        text = _ESCAPED_QUOTE.sub(r"\1", quoted["text"])
    return label_text(text)

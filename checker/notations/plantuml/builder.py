"""Turning statements into nodes and edges."""

import re
from typing import Literal, NamedTuple

from archline.checker.model.place import Place
from archline.checker.notations.plantuml.arrows import Arrow
from archline.checker.notations.plantuml.declarations import CLASSES, Declaration
from archline.checker.notations.plantuml.name_tree import Entry, Scopes
from archline.checker.notations.plantuml.names import QUOTED, WORD, bare, shape_of
from archline.checker.notations.text.sketch import Sketch

_COUPLE = re.compile(rf"\(\s*+({QUOTED}|{WORD})\s*+,\s*+({QUOTED}|{WORD})\s*+\)")
_IN_BOTH_DIALECTS = {"interface", "entity", "circle"}


class Mark(NamedTuple):
    """A statement that says no more than a name."""

    kind: Literal["enter", "leave", "member", "note", "separator"]
    name: str = ""


Statement = Declaration | Arrow | Mark


class Drawing:
    """Names are resolved before anything is drawn, since a late declaration can decide an id."""

    def __init__(self, sketch: Sketch, statements: list[tuple[Statement, Place]]) -> None:
        self._sketch = sketch
        self._statements = statements
        self._is_class_diagram = _is_class_diagram([statement for statement, _ in statements])
        self._scopes = Scopes("." if self._is_class_diagram else None)
        self._around: list[Entry] = []
        # Each appearance of an element: its declaration, or else the name as written.
        self._nodes: list[tuple[Entry, Declaration | str, Place]] = []
        self._edges: list[tuple[Entry, Entry, Place, str, bool]] = []

    def draw(self) -> None:
        for statement, place in self._statements:
            if isinstance(statement, Declaration):
                self._declaration(statement, place)
            elif isinstance(statement, Arrow):
                self._arrow(statement, place)
            else:
                self._mark(statement, place)
        self._scopes.assign_ids()
        for entry, source, place in self._nodes:
            parent = self._scopes.container_of(entry)
            if isinstance(source, Declaration):
                self._sketch.declare(
                    entry.id,
                    place,
                    kind=source.kind,
                    label=source.label,
                    parent=parent,
                    container=_is_container(source),
                )
            else:
                record = self._sketch.mention(entry.id, place, parent)
                if kind := shape_of(source):
                    record.setdefault("kind", kind)
        for start, end, place, label, directed in self._edges:
            self._sketch.add_edge(start.id, end.id, place, label, directed=directed)

    def _mark(self, mark: Mark, place: Place) -> None:
        if mark.kind == "enter":
            self._around.append(self._scopes.current)
        elif mark.kind == "leave":
            self._scopes.current = self._around.pop()
        elif mark.kind == "member":
            self._mention(mark.name, place)
        elif mark.kind == "note":
            self._scopes.find(mark.name, reuse=False).is_note = True
        else:
            self._scopes.separator = None if mark.name.lower() in ("none", "null") else mark.name

    def _declaration(self, declaration: Declaration, place: Place) -> None:
        entry = self._scopes.current
        if declaration.name:
            is_local = declaration.kind in CLASSES or _is_container(declaration)
            entry = self._scopes.find(declaration.name, reuse=not is_local)
            self._scopes.spell(entry, declaration.name, declares=True)
            self._nodes.append((entry, declaration, place))
            for base in declaration.bases:
                if end := self._mention(base, place):
                    self._edges.append((entry, end, place, "", True))
        if declaration.opening == "{" and _is_container(declaration):
            self._around.append(self._scopes.current)
            self._scopes.current = entry

    def _arrow(self, arrow: Arrow, place: Place) -> None:
        lefts, rights = self._ends(arrow.left, place), self._ends(arrow.right, place)
        for left in [] if arrow.hidden else lefts:
            for right in rights:
                if arrow.forward or not arrow.backward:
                    self._edges.append((left, right, place, arrow.label, arrow.forward))
                if arrow.backward:
                    self._edges.append((right, left, place, arrow.label, True))

    def _ends(self, written: str, place: Place) -> list[Entry]:
        """`(A, B) .. C` ties C to the link between A and B, and so to both."""
        couple = _COUPLE.fullmatch(written) if self._is_class_diagram else None
        names = couple.groups() if couple else (written,)
        return [entry for name in names if (entry := self._mention(name, place))]

    def _mention(self, written: str, place: Place) -> Entry | None:
        """None for a note."""
        name = bare(written)
        owner = name.rpartition("::")[0]
        has_members = self._is_class_diagram and self._scopes.separator != "::"
        if owner and has_members and not self._scopes.knows(name):
            name = owner
        entry = self._scopes.find(name, reuse=True)
        if entry.is_note or not name:
            return None
        if entry.spelling is None:
            self._scopes.spell(entry, name, declares=False)
            self._nodes.append((entry, written, place))
        return entry


def _is_container(declaration: Declaration) -> bool:
    return declaration.opening.startswith("{") and declaration.kind not in CLASSES


def _is_class_diagram(statements: list[Statement]) -> bool:
    """PlantUML prefers its class dialect, where a dot in a name means a package."""
    could_be = True
    for statement in statements:
        if isinstance(statement, Declaration):
            if statement.kind in _IN_BOTH_DIALECTS and not statement.opening:
                continue
            if statement.kind in CLASSES or statement.kind == "namespace":
                return True
            could_be &= _is_container(statement)
        elif isinstance(statement, Arrow):
            for end in (statement.left, statement.right):
                could_be &= not shape_of(end) or _COUPLE.fullmatch(end) is not None
    return could_be

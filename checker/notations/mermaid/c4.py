"""The statements of Mermaid's five C4 diagrams, which share one grammar.

statement = element call | boundary call "{" | "}" | relation call | styling call | title
call      = "(" argument ("," argument)* ")"
"""

import re
from typing import NamedTuple

from archline.checker.model.place import Place
from archline.checker.notations.mermaid.cursor import (
    SPACE,
    CannotContinue,
    Cursor,
    NotUnderstood,
    never_closed,
)
from archline.checker.notations.mermaid.labels import label_text
from archline.checker.notations.mermaid.statements import read_statements
from archline.checker.notations.text.sketch import Sketch

_TITLE = re.compile(rf"(?:title|accDescription)(?:{SPACE}[^\n]*|$)", re.MULTILINE)
_MACRO = re.compile(
    rf"""
    (?:
        (?P<person> Person ) (?: _Ext )?
        | (?P<element> System | Container | Component ) (?: Db | Queue )? (?: _Ext )?
        | (?: Enterprise_ | System_ | Container_ )? (?P<boundary> Boundary )
        | (?P<node> Deployment_Node | Node (?: _[LR] )? )
        | (?P<relation> BiRel | RelIndex | Rel (?: _ (?: [UDLR]|Up|Down|Left|Right|Back ) )? )
        | UpdateElementStyle | UpdateRelStyle | UpdateLayoutConfig
    )
    {SPACE}* \(
    """,
    re.VERBOSE,
)
_LAST_BRACKET = rf"\){SPACE}*+(?:[{{}};\n]|%%|\Z)"
_ARGUMENT = re.compile(
    rf"""
    \s*+
    (?> \$ (?P<name> \w++ ) {SPACE}*+ = {SPACE}*+ )?+
    (?: " (?P<quoted> [^"]*+ ) " | (?P<bare> (?> (?! {_LAST_BRACKET} ) [^,"\n] )*+ ) )
    \s*+
    (?P<punctuation> [,)] )
    """,
    re.VERBOSE,
)
_OPENING_BRACE = re.compile(r"\s*+\{")
_LINE_THAT_OPENS = re.compile(r"[^\n]*\{[^\S\n]*$|[^\n]*+\s*+\{", re.MULTILINE)


class _Call(NamedTuple):
    positional: list[str]
    named: dict[str, str]

    def id(self, position: int) -> str:
        if position >= len(self.positional) or not self.positional[position]:
            raise NotUnderstood
        return self.positional[position]

    def label(self, position: int) -> str:
        if position < len(self.positional):
            return label_text(self.positional[position])
        return label_text(self.named.get("label", ""))


class _Relation(NamedTuple):
    macro: str
    left: str
    right: str
    place: Place
    label: str


class _OpenBrace(NamedTuple):
    boundary: str | None  # the one that elements fall in from here on
    place: Place


def read_c4(cursor: Cursor, sketch: Sketch, *, is_dynamic: bool) -> None:
    """Read all that follows the header into the sketch. A dynamic diagram numbers its arrows."""
    parser = _C4Parser(cursor, sketch, is_dynamic)
    read_statements(cursor, sketch, parser.read_statement)
    parser.finish()


class _C4Parser:
    def __init__(self, cursor: Cursor, sketch: Sketch, is_dynamic: bool) -> None:
        self._cursor = cursor
        self._sketch = sketch
        self._is_dynamic = is_dynamic
        self._open_braces: list[_OpenBrace] = []
        self._relations: list[_Relation] = []

    def read_statement(self, place: Place) -> None:
        if self._cursor.take(_TITLE):
            return
        if self._cursor.take_exactly("}"):
            if not self._open_braces:
                raise CannotContinue(place, "this } closes no boundary")
            self._open_braces.pop()
            return
        try:
            self._read_macro(place)
        except NotUnderstood:
            if self._cursor.take(_LINE_THAT_OPENS):  # so that its `}` closes nothing else
                self._open_braces.append(_OpenBrace(self._boundary(), place))
            raise

    def finish(self) -> None:
        """Add the edges. They come last, since a relation may stand before its elements."""
        if self._open_braces:
            raise never_closed(self._open_braces[-1].place, "the boundary", "}")
        for relation in self._relations:
            self._sketch.add_arrow(
                relation.left,
                relation.right,
                relation.place,
                relation.label,
                points_right=relation.macro != "Rel_Back",
                points_left=relation.macro in ("Rel_Back", "BiRel"),
                is_step=self._is_dynamic or relation.macro == "RelIndex",
            )

    def _boundary(self) -> str | None:
        if self._open_braces:
            return self._open_braces[-1].boundary
        return None

    def _read_macro(self, place: Place) -> None:
        macro = self._cursor.require(_MACRO)
        call = _read_call(self._cursor)
        if macro["boundary"]:
            self._add_boundary("boundary", call, place)
            return
        if macro["node"]:
            self._add_boundary("node", call, place)
            return
        self._cursor.require_statement_end()
        if self._cursor.is_before(_OPENING_BRACE):
            raise NotUnderstood
        kind = macro["person"] or macro["element"]
        if kind:
            self._declare(kind.lower(), call, place)
        elif macro["relation"]:
            self._add_relation(macro["relation"], call, place)

    def _add_boundary(self, kind: str, call: _Call, place: Place) -> None:
        id = call.id(0)
        if self._cursor.take(_OPENING_BRACE):
            self._declare(kind, call, place)
            self._sketch.declare(id, place, container=True)
            self._open_braces.append(_OpenBrace(id, place))
        else:
            self._cursor.require_statement_end()
            self._declare(kind, call, place)

    def _declare(self, kind: str, call: _Call, place: Place) -> None:
        node = self._sketch.declare(call.id(0), place, kind=kind, label=call.label(1))
        if node.get("container"):
            return  # it stays where it is, and so can never come to lie inside itself
        # An element that is declared again moves, as in Mermaid.
        node.pop("parent", None)
        boundary = self._boundary()
        if boundary is not None:
            node["parent"] = boundary

    def _add_relation(self, macro: str, call: _Call, place: Place) -> None:
        if macro == "RelIndex":
            call = call._replace(positional=call.positional[1:])
        self._relations.append(_Relation(macro, call.id(0), call.id(1), place, call.label(2)))


def _read_call(cursor: Cursor) -> _Call:
    """The arguments after a `(`. The cursor ends up past the `)`."""
    positional = []
    named = {}
    while True:
        argument = cursor.require(_ARGUMENT)
        value = (argument["quoted"] or argument["bare"] or "").strip()
        if argument["name"]:
            named[argument["name"]] = value
        else:
            positional.append(value)
        if argument["punctuation"] == ")":
            return _Call(positional, named)

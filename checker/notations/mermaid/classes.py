"""The statements of a class diagram.

statement = "namespace" name label? "{" | "}" | "class" name label? body? | note | styling
          | annotation name | name ":" member | name relation name (":" label)?
"""

import re

from archline.canonical.base.errors import LimitExceeded
from archline.checker.model.place import Place
from archline.checker.notations.mermaid.cursor import (
    Cursor,
    NotUnderstood,
    Unreadable,
    never_closed,
    read_statements,
)
from archline.checker.notations.mermaid.labels import shown
from archline.checker.notations.text.sketch import Sketch

MAX_NAMESPACE_ID = 1000  # an id repeats those around it, so depth would otherwise cost its square

_WORD = r"(?:[A-Za-z0-9_]|[^\x00-\x7f\s]|-(?!-)|\.(?!\.))+"
# Mermaid joins the words of `Order Line` into one name. A lone `o` is the hollow diamond.
_NAME = re.compile(rf"[^\S\n]*(?:`([^`\n]+)`|({_WORD}(?:[^\S\n]+(?!o\b){_WORD})*))")
_GENERIC = re.compile(r"[^\S\n]*~[^~\n]*~(?:[\w,]*~+)?")
_STYLE_CLASS = re.compile(r"[^\S\n]*:::[^\S\n]*[\w-]+")
_ANNOTATION = re.compile(r"[^\S\n]*<<([^<>\n]*)>>")
_ANNOTATION_IN_BODY = re.compile(r"^[^\S\n]*<<([^<>\n]*)>>", re.M)
_LABEL_START, _LABEL_END = re.compile(r"[^\S\n]*\["), re.compile(r"[^\S\n]*\]")
_BLOCK_START = re.compile(r"\s*\{")
_BODY = re.compile(r"(?:[^{}]+|\{[^{}\n]*\})*")
_AFTER_COLON = re.compile(r"[^\S\n]*:(?!::)([^\n]*)")

_CARDINALITY = r'(?:"[^"\n]*"[^\S\n]*)?'
_RELATION = re.compile(
    rf"[^\S\n]*{_CARDINALITY}(?:(?P<left><\||<|\*|o|\(\))[^\S\n]*)?(?:--+|\.\.+)"
    rf"[^\S\n]*(?:(?P<right>\|>|>|\*|o\b|\(\))[^\S\n]*)?{_CARDINALITY}"
)
_HEADS, _DIAMONDS, _LOLLIPOP = {"<|", "|>", "<", ">", "()"}, {"*", "o"}, "()"

# A keyword may be in any case, so it is what follows that tells it from a class of that name.
_ARGUMENT = rf"(?!{_RELATION.pattern})[^\S\n]+(?![\s:~])"
_CLASS = re.compile(rf"(?i:class){_ARGUMENT}")
_NAMESPACE = re.compile(rf"(?i:namespace){_ARGUMENT}")
_NOTE = re.compile(rf'(?i:note)(?!{_RELATION.pattern})[^\S\n]*(?:(?i:for)[^\S\n][^";\n]*)?(?=")')
_STYLING = re.compile(
    r"(?:(?:style|classDef|cssClass|click|link|callback|title)"
    r"|(?i:style|classDef)(?=[^\S\n]+\S+[^\S\n]+[\w-]+:)"
    r'|(?i:cssClass)(?=[^\S\n]+")'
    r'|(?i:click|link|callback)(?=[^\S\n]+\S+[^\S\n]+(?i:"[^"\n]*"(?![^\S\n]*[-.<*o(])|call\b|href\b)))'
    rf"{_ARGUMENT}[^\n]*"
)


def read_class_diagram(cursor: Cursor, sketch: Sketch) -> None:
    diagram = _ClassDiagram(cursor, sketch)
    read_statements(cursor, sketch, diagram.statement)
    if diagram.namespaces:
        raise never_closed(diagram.namespaces[-1][1], "the namespace", "}")


class _ClassDiagram:
    def __init__(self, cursor: Cursor, sketch: Sketch) -> None:
        self.cursor, self.sketch = cursor, sketch
        self.namespaces: list[tuple[str, Place]] = []  # those that are open

    def statement(self, place: Place) -> None:
        cursor = self.cursor
        if cursor.take(_CLASS):
            self._class(place)
        elif cursor.take(_NAMESPACE):
            self._namespace(place)
        elif cursor.take_exactly("}"):
            if not self.namespaces:
                raise Unreadable(place, "this } closes no namespace or class")
            self.namespaces.pop()
        elif cursor.take(_NOTE):
            cursor.string("the note")
        elif annotation := cursor.take(_ANNOTATION):
            id = self._name()
            cursor.end_statement()
            self._declare(id, place, annotation[1])
        elif not cursor.take(_STYLING):
            self._member_or_relation(place)

    def _name(self) -> str:
        """`Box~T~` and `Box` are one class."""
        quoted, bare = self.cursor.need(_NAME).groups()
        self.cursor.take(_GENERIC)
        return (quoted.partition("~")[0] or quoted) if quoted else "".join(bare.split())

    def _label(self) -> str | None:
        if not self.cursor.take(_LABEL_START):
            return None
        label = self.cursor.string()
        if label is None:
            raise NotUnderstood
        self.cursor.need(_LABEL_END)
        return shown(label)

    def _declare(
        self, id: str, place: Place, annotation: str | None = None, label: str | None = None
    ) -> None:
        node = self.sketch.declare(id, place, kind=(annotation or "").strip().lower(), label=label)
        node.setdefault("kind", "class")

    def _class(self, place: Place) -> None:
        cursor = self.cursor
        id, label = self._name(), self._label()
        cursor.take(_STYLE_CLASS)
        annotation = cursor.take(_ANNOTATION)
        if cursor.take(_BLOCK_START):
            body = cursor.need(_BODY)[0]
            if not cursor.take_exactly("}"):
                raise never_closed(place, "the class", "}")
            annotation = annotation or _ANNOTATION_IN_BODY.search(body)
        else:
            cursor.end_statement()
        self._declare(id, place, annotation[1] if annotation else None, label)
        node = self.sketch.nodes[id]
        if self.namespaces and not node.get("container"):
            node["parent"] = self.namespaces[-1][0]

    def _namespace(self, place: Place) -> None:
        """`namespace a.b` is `a.b` inside `a`, and so is a `namespace b` written inside `a`."""
        name, label = self._name(), self._label()
        self.cursor.need(_BLOCK_START)
        id = self.namespaces[-1][0] if self.namespaces else ""
        if len(id) + len(name) > MAX_NAMESPACE_ID:
            cause = f"the namespace's full name is past the limit of {MAX_NAMESPACE_ID} characters"
            raise Unreadable(place, cause, LimitExceeded)
        for part in [part for part in name.split(".") if part] or [name]:
            parent, id = id, f"{id}.{part}" if id else part
            node = self.sketch.declare(id, place, kind="namespace", container=True)
            node.pop("parent", None)  # which a class of the same name may have had
            if parent:
                node["parent"] = parent
        self.sketch.declare(id, place, label=label)
        self.namespaces.append((id, place))

    def _member_or_relation(self, place: Place) -> None:
        cursor = self.cursor
        left = self._name()
        if member := cursor.take(_AFTER_COLON):
            annotation = _ANNOTATION.match(member[1])
            self._declare(left, place, annotation[1] if annotation else None)
            return
        relation = cursor.need(_RELATION)
        right = self._name()
        text = cursor.take(_AFTER_COLON)
        cursor.end_statement()
        self._relate(left, relation, right, place, shown(text[1]) if text else "")

    def _relate(
        self, left: str, relation: re.Match[str], right: str, place: Place, label: str
    ) -> None:
        for id, mark in (left, relation["left"]), (right, relation["right"]):
            if self.sketch.mention(id, place).get("declared") is False and mark == _LOLLIPOP:
                self._declare(id, place, "interface")  # the lollipop is its whole declaration
        rightward = relation["right"] in _HEADS or relation["left"] in _DIAMONDS
        leftward = relation["left"] in _HEADS or relation["right"] in _DIAMONDS
        if rightward or not leftward:
            self.sketch.add_edge(left, right, place, label, directed=rightward)
        if leftward:
            self.sketch.add_edge(right, left, place, label)

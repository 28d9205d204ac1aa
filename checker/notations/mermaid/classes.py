"""The statements of a class diagram.

statement = "namespace" name label? "{" | "}" | "class" name label? body? | note | styling
          | annotation name | name ":" member | name relation name (":" label)?
"""

import re
from typing import NamedTuple

from archline.canonical.base.errors import LimitExceeded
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

MAX_NAMESPACE_ID = 1000  # an id repeats those around it, so depth would otherwise cost its square

# A dash or a dot belongs to a word unless it starts a relation's line.
_WORD = r"(?:[A-Za-z0-9_]|[^\x00-\x7f\s]|-(?!-)|\.(?!\.))+"
_NAME = re.compile(
    rf"""
    {SPACE}*
    (?:
        ` (?P<quoted> [^`\n]+ ) `
        | (?P<words> {_WORD} (?: {SPACE}+ (?!o\b) {_WORD} )* )  # a lone `o` is the hollow diamond
    )
    """,
    re.VERBOSE,
)
_TYPE_PARAMETERS = re.compile(rf"{SPACE}*~[^~\n]*~(?:[\w,]*~+)?")
_STYLE_CLASS = re.compile(rf"{SPACE}*:::{SPACE}*[\w-]+")
_ANNOTATION = re.compile(rf"{SPACE}*<<(?P<kind>[^<>\n]*)>>")
_ANNOTATION_IN_BODY = re.compile(f"^{_ANNOTATION.pattern}", re.MULTILINE)
_LABEL_START = re.compile(rf"{SPACE}*\[")
_LABEL_END = re.compile(rf"{SPACE}*\]")
_OPENING_BRACE = re.compile(r"\s*\{")
_BODY = re.compile(r"(?:[^{}]+|\{[^{}\n]*\})*")
_TEXT_AFTER_COLON = re.compile(rf"{SPACE}*:(?!::)(?P<text>[^\n]*)")

_CARDINALITY = rf'(?:"[^"\n]*"{SPACE}*)?'
_RELATION = re.compile(
    rf"""(?x:
    {SPACE}* {_CARDINALITY}
    (?: (?P<left_head> <\| | < | \* | o | \(\) ) {SPACE}* )?
    (?: --+ | \.\.+ ) {SPACE}*
    (?: (?P<right_head> \|> | > | \* | o\b | \(\) ) {SPACE}* )?
    {_CARDINALITY}
    )"""
)
_LOLLIPOP = "()"
_POINTING_HEADS = {"<|", "|>", "<", ">", _LOLLIPOP}  # these stand at what is depended on
_DIAMONDS = {"*", "o"}  # these stand at the whole, which depends on its part

# A keyword may be in any case, so it is what follows that tells it from a class of that name.
_NO_RELATION = rf"(?!{_RELATION.pattern})"
_BEFORE_ARGUMENT = rf"{_NO_RELATION}{SPACE}+(?![\s:~])"
_CLASS = re.compile(rf"(?i:class){_BEFORE_ARGUMENT}")
_NAMESPACE = re.compile(rf"(?i:namespace){_BEFORE_ARGUMENT}")
_NOTE = re.compile(rf'(?i:note){_NO_RELATION}{SPACE}*(?:(?i:for){SPACE}[^";\n]*)?(?=")')
_STYLING = re.compile(
    rf"""
    (?:
        (?: style | classDef | cssClass | click | link | callback | title )
        # In another case, a keyword counts only before the arguments that it takes.
        | (?i: style | classDef ) (?= {SPACE}+ \S+ {SPACE}+ [\w-]+ : )
        | (?i: cssClass ) (?= {SPACE}+ " )
        | (?i: click | link | callback )
            (?= {SPACE}+ \S+ {SPACE}+ (?i: "[^"\n]*" (?! {SPACE}* [-.<*o(] ) | call\b | href\b ) )
    )
    {_BEFORE_ARGUMENT} [^\n]*
    """,
    re.VERBOSE,
)


def read_class_diagram(cursor: Cursor, sketch: Sketch) -> None:
    """Read all that follows the header into the sketch."""
    sketch.conventions.is_class_diagram = True
    parser = _ClassDiagramParser(cursor, sketch)
    read_statements(cursor, sketch, parser.read_statement)
    parser.finish()


class _OpenNamespace(NamedTuple):
    id: str
    place: Place


class _ClassDiagramParser:
    def __init__(self, cursor: Cursor, sketch: Sketch) -> None:
        self._cursor = cursor
        self._sketch = sketch
        self._namespaces: list[_OpenNamespace] = []  # the innermost is last

    def read_statement(self, place: Place) -> None:
        cursor = self._cursor
        if cursor.take(_CLASS):
            self._read_class(place)
        elif cursor.take(_NAMESPACE):
            self._begin_namespace(place)
        elif cursor.take_exactly("}"):
            self._end_namespace(place)
        elif cursor.take(_NOTE):
            cursor.take_string("the note")
        elif not cursor.take(_STYLING):
            self._read_statement_without_keyword(place)

    def finish(self) -> None:
        if self._namespaces:
            raise never_closed(self._namespaces[-1].place, "the namespace", "}")

    def _read_statement_without_keyword(self, place: Place) -> None:
        """Read `<<interface>> A`, `A : member` or `A --> B`."""
        annotation = self._cursor.take(_ANNOTATION)
        id = self._read_name()
        if annotation:
            self._cursor.require_statement_end()
            self._declare_class(id, place, _kind_of(annotation))
            return
        member = self._cursor.take(_TEXT_AFTER_COLON)
        if member:
            self._declare_class(id, place, _kind_of(_ANNOTATION.match(member["text"])))
        else:
            self._read_relation(id, place)

    def _read_name(self) -> str:
        """A name without its type parameters: `Box~T~` and `Box` are one class."""
        name = self._cursor.require(_NAME)
        self._cursor.take(_TYPE_PARAMETERS)
        if name["quoted"]:
            before_parameters, _, _ = name["quoted"].partition("~")
            return before_parameters or name["quoted"]
        return "".join(name["words"].split())  # to Mermaid, `Order Line` is `OrderLine`

    def _read_label(self) -> str | None:
        """The text of `["label"]`, if that comes next."""
        if not self._cursor.take(_LABEL_START):
            return None
        label = self._cursor.take_string()
        if label is None:
            raise NotUnderstood
        self._cursor.require(_LABEL_END)
        return label_text(label)

    def _declare_class(
        self, id: str, place: Place, kind: str | None, label: str | None = None
    ) -> None:
        node = self._sketch.declare(id, place, kind=kind, label=label)
        node.setdefault("kind", "class")

    def _read_class(self, place: Place) -> None:
        cursor = self._cursor
        id = self._read_name()
        label = self._read_label()
        cursor.take(_STYLE_CLASS)
        annotation = cursor.take(_ANNOTATION)
        if cursor.take(_OPENING_BRACE):
            body = cursor.require(_BODY)[0]
            if not cursor.take_exactly("}"):
                raise never_closed(place, "the class", "}")
            annotation = annotation or _ANNOTATION_IN_BODY.search(body)
        else:
            cursor.require_statement_end()
        self._declare_class(id, place, _kind_of(annotation), label)
        node = self._sketch.nodes[id]
        if self._namespaces and not node.get("container"):
            node["parent"] = self._namespaces[-1].id

    def _begin_namespace(self, place: Place) -> None:
        """Open a namespace. `a.b` lies inside `a`, and so does a `b` that is written inside `a`."""
        name = self._read_name()
        label = self._read_label()
        self._cursor.require(_OPENING_BRACE)
        id = self._namespaces[-1].id if self._namespaces else ""
        if len(id) + len(name) > MAX_NAMESPACE_ID:
            cause = f"the namespace's full name is past the limit of {MAX_NAMESPACE_ID} characters"
            raise CannotContinue(place, cause, LimitExceeded)
        parts = [part for part in name.split(".") if part]
        if not parts:
            parts = [name]  # it has nothing but dots
        for part in parts:
            id = self._declare_namespace(id, part, place)
        self._sketch.declare(id, place, label=label)
        self._namespaces.append(_OpenNamespace(id, place))

    def _declare_namespace(self, parent: str, name: str, place: Place) -> str:
        """Declare a namespace inside `parent`, which is "" at the top, and return its id."""
        id = f"{parent}.{name}" if parent else name
        node = self._sketch.declare(id, place, kind="namespace", container=True)
        node.pop("parent", None)  # which a class of the same name may have had
        if parent:
            node["parent"] = parent
        return id

    def _end_namespace(self, place: Place) -> None:
        if not self._namespaces:
            raise CannotContinue(place, "this } closes no namespace or class")
        self._namespaces.pop()

    def _read_relation(self, left: str, place: Place) -> None:
        """Read the rest of a relation, after the name at its left."""
        relation = self._cursor.require(_RELATION)
        right = self._read_name()
        written_label = self._cursor.take(_TEXT_AFTER_COLON)
        self._cursor.require_statement_end()

        label = label_text(written_label["text"]) if written_label else ""
        left_head = relation["left_head"]
        right_head = relation["right_head"]
        self._mention_end(left, left_head, place)
        self._mention_end(right, right_head, place)
        self._sketch.add_arrow(
            left,
            right,
            place,
            label,
            points_right=right_head in _POINTING_HEADS or left_head in _DIAMONDS,
            points_left=left_head in _POINTING_HEADS or right_head in _DIAMONDS,
            is_inheritance=left_head == "<|" or right_head == "|>",
        )

    def _mention_end(self, id: str, head: str | None, place: Place) -> None:
        node = self._sketch.mention(id, place)
        self._sketch.conventions.implied_ids.add(id)
        if head == _LOLLIPOP and node.get("declared") is False:
            self._declare_class(id, place, "interface")  # the lollipop is its whole declaration


def _kind_of(annotation: re.Match[str] | None) -> str | None:
    """`interface` for `<<Interface>>`."""
    if annotation is None:
        return None
    return annotation["kind"].strip().lower()

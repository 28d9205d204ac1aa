"""The statements of a flowchart.

statement = "subgraph" title | "end" | styling | group (link group)*
group     = mention ("&" mention)*
"""

import re
from itertools import product

from archline.canonical.base.errors import LimitExceeded
from archline.checker.model.place import Place
from archline.checker.notations.mermaid.cursor import (
    Cursor,
    Unreadable,
    never_closed,
    read_statements,
)
from archline.checker.notations.mermaid.labels import shown
from archline.checker.notations.mermaid.links import LINK_START, Link, read_link
from archline.checker.notations.mermaid.shapes import (
    NAME,
    Mention,
    read_mention,
    read_shape,
)
from archline.checker.notations.mermaid.subgraphs import Subgraphs
from archline.checker.notations.text.sketch import Sketch

MAX_LINKS = 500_000  # `&` multiplies, so a short text can ask for any number

# A keyword may be in any case, so it is what follows that tells it from a node of that name.
_ARGUMENT = rf"[^\S\n]+(?![\s;&]|%%|\Z|{LINK_START})"
_SUBGRAPH = re.compile(rf'(?i:subgraph){_ARGUMENT}|subgraph(?=[\s;"]|\Z)[^\S\n]*')
_STYLE = re.compile(rf"(?i:style){_ARGUMENT}({NAME})")
_OTHER_STYLING = re.compile(rf"(?i:classDef|class|linkStyle|click){_ARGUMENT}")
_STYLING_TEXT = re.compile(r'(?:"[^"]*"|#\w+;(?=[^\S\n]*[\w-]+:(?!:))|(?!%%)[^;\n])*')
_END = re.compile(r"end(?=[\s;]|%%|\Z)")
_END_IN_ANY_CASE = re.compile(rf"{_END.pattern}|(?i:end)(?=[^\S\n]*(?:[;\n]|%%|\Z))")
_END_IN_OTHER_CASE = re.compile(r"[\n;][^\S\n]*(?!end)(?i:end)[^\S\n]*(?:[;\n]|%%|\Z)")
_TITLE = re.compile(r"(?:#\w+;|(?!%%)[^\[;\n])*")
_AND = re.compile(r"[^\S\n]*&[^\S\n]*")


def read_flowchart(cursor: Cursor, sketch: Sketch) -> None:
    # `End` alone on a line is a node, as in Mermaid, unless a subgraph needs it as its `end`.
    start, end = cursor.at, _END
    if _END_IN_OTHER_CASE.search(cursor.text):
        trial = _Flowchart(cursor, Sketch(sketch.place), _END)
        read_statements(cursor, trial.sketch, trial.statement)
        cursor.at, end = start, _END_IN_ANY_CASE if trial.subgraphs.open else _END
    chart = _Flowchart(cursor, sketch, end)
    read_statements(cursor, sketch, chart.statement)
    chart.finish()


class _Flowchart:
    def __init__(self, cursor: Cursor, sketch: Sketch, end: re.Pattern[str]) -> None:
        self.cursor, self.sketch, self.end = cursor, sketch, end
        self.subgraphs = Subgraphs()
        self.link_ids: set[str] = set()
        self.link_count = 0
        self.has_shapes = False

    def statement(self, place: Place) -> None:
        cursor = self.cursor
        if cursor.take(_SUBGRAPH):
            self._subgraph(place)
        elif cursor.take(self.end):
            if not self.subgraphs.open:
                raise Unreadable(place, "this end closes no subgraph")
            self.subgraphs.end()
        elif style := cursor.take(_STYLE):
            if style[1] not in self.link_ids:  # Mermaid draws a node that is only ever styled
                self.sketch.mention(style[1], place)
            cursor.take(_STYLING_TEXT)
        elif cursor.take(_OTHER_STYLING):
            cursor.take(_STYLING_TEXT)
        else:
            self._chain()

    def finish(self) -> None:
        if self.subgraphs.open:
            raise never_closed(self.subgraphs.open[-1].place, "the subgraph", "end")
        for id, parent in self.subgraphs.parents.items():
            self.sketch.nodes[id]["parent"] = parent
        if not self.has_shapes:
            for node in self.sketch.nodes.values():
                node.pop("declared", None)

    def _subgraph(self, place: Place) -> None:
        cursor = self.cursor
        quoted = cursor.string() if cursor.text.startswith('"', cursor.at) else None
        id = shown((quoted or "") + cursor.need(_TITLE)[0])
        self.subgraphs.begin(id or None, place)
        if id:  # before the label, so that it still holds its members if that is not understood
            self.sketch.declare(id, place, container=True)
        label = read_shape(cursor)
        if id:
            self.sketch.declare(id, place, label=label)
        cursor.end_statement()

    def _chain(self) -> None:
        """Nothing is drawn until the whole statement has been understood."""
        groups, links = [self._group()], []
        while link := read_link(self.cursor):
            links.append(link)
            groups.append(self._group())
        self.cursor.end_statement()
        for group in groups:
            for mention in group:
                self._draw_node(mention, stands_alone=not links)
        for link, starts, ends in zip(links, groups, groups[1:], strict=False):
            self._draw_links(link, starts, ends)

    def _group(self) -> list[Mention]:
        group = [read_mention(self.cursor)]
        while self.cursor.take(_AND):
            group.append(read_mention(self.cursor))
        return group

    def _draw_node(self, mention: Mention, stands_alone: bool) -> None:
        id, place, has_shape, label = mention
        if stands_alone and id in self.link_ids:  # `e1@{ animate: true }` styles a link
            return
        if has_shape or stands_alone:
            node = self.sketch.declare(id, place, label=label)
            if label == id:  # the last label wins, even one that only repeats the id
                node.pop("label", None)
        else:
            self.sketch.mention(id, place)
        self.has_shapes |= has_shape
        self.subgraphs.mention(id)

    def _draw_links(self, link: Link, starts: list[Mention], ends: list[Mention]) -> None:
        if link.id:
            self.link_ids.add(link.id)
        if link.is_hidden:
            return
        place = starts[0].place
        self.link_count += len(starts) * len(ends)
        if self.link_count > MAX_LINKS:
            cause = f"the flowchart has more links than the limit of {MAX_LINKS:,}"
            raise Unreadable(place, cause, LimitExceeded)
        for start, end in product(starts, ends):
            self.sketch.add_edge(start.id, end.id, end.place, link.label, directed=link.heads > 0)
            if link.heads == 2:
                self.sketch.add_edge(end.id, start.id, end.place, link.label)

"""The statements of a flowchart.

statement = "subgraph" title | "end" | styling | group (link group)*
group     = node ("&" node)*
"""

import re
from itertools import pairwise, product

from archline.canonical.base.errors import LimitExceeded
from archline.checker.model.place import Place
from archline.checker.notations.mermaid.cursor import SPACE, CannotContinue, Cursor, never_closed
from archline.checker.notations.mermaid.labels import label_text
from archline.checker.notations.mermaid.links import LINK_START, FlowchartLink, read_link
from archline.checker.notations.mermaid.shapes import NAME, WrittenNode, read_node, read_shape
from archline.checker.notations.mermaid.statements import read_statements
from archline.checker.notations.mermaid.subgraphs import Subgraphs
from archline.checker.notations.text.sketch import Sketch

MAX_LINKS = 500_000  # `&` multiplies, so a short text can ask for any number

# A keyword may be in any case, so it is what follows that tells it from a node of that name.
_BEFORE_ARGUMENT = rf"{SPACE}+(?![\s;&]|%%|\Z|{LINK_START})"
_SUBGRAPH = re.compile(rf'(?i:subgraph){_BEFORE_ARGUMENT}|subgraph(?=[\s;"]|\Z){SPACE}*')
_STYLE = re.compile(rf"(?i:style){_BEFORE_ARGUMENT}(?P<id>{NAME})")
_OTHER_STYLING = re.compile(rf"(?i:classDef|class|linkStyle|click){_BEFORE_ARGUMENT}")
_STYLING_TEXT = re.compile(
    rf"""
    (?:
        "[^"]*"
        | \#\w+; (?= {SPACE}* [\w-]+ : (?!:) )  # a colour and its `;`, if another property follows
        | (?!%%) [^;\n]
    )*
    """,
    re.VERBOSE,
)
_TITLE = re.compile(r"(?:#\w+;|(?!%%)[^\[;\n])*")  # the `;` of an entity does not end it
_AMPERSAND = re.compile(rf"{SPACE}*&{SPACE}*")

_NOTHING_MORE = rf"{SPACE}*(?:[;\n]|%%|\Z)"
_END = re.compile(r"end(?=[\s;]|%%|\Z)")
_END_IN_ANY_CASE = re.compile(rf"{_END.pattern}|(?i:end)(?={_NOTHING_MORE})")
_LONE_END_WITH_CAPITALS = re.compile(rf"[\n;]{SPACE}*(?!end)(?i:end){_NOTHING_MORE}")


def read_flowchart(cursor: Cursor, sketch: Sketch) -> None:
    """Read all that follows the header into the sketch."""
    parser = _FlowchartParser(cursor, sketch, _end_keyword(cursor, sketch.place))
    read_statements(cursor, sketch, parser.read_statement)
    parser.finish()


def _end_keyword(cursor: Cursor, place: Place) -> re.Pattern[str]:
    """What closes a subgraph in this flowchart.

    `End` alone on a line is a node, as in Mermaid, unless a subgraph would then stay open. Only a
    trial reading can tell.
    """
    if not _LONE_END_WITH_CAPITALS.search(cursor.text):
        return _END
    start = cursor.offset
    discarded = Sketch(place)
    trial = _FlowchartParser(cursor, discarded, _END)
    read_statements(cursor, discarded, trial.read_statement)
    cursor.offset = start
    if trial.subgraphs.open:
        return _END_IN_ANY_CASE
    return _END


class _FlowchartParser:
    def __init__(self, cursor: Cursor, sketch: Sketch, end_keyword: re.Pattern[str]) -> None:
        self.subgraphs = Subgraphs()
        self._cursor = cursor
        self._sketch = sketch
        self._end_keyword = end_keyword
        self._link_ids: set[str] = set()
        self._link_count = 0
        self._has_shapes = False

    def read_statement(self, place: Place) -> None:
        if self._cursor.take(_SUBGRAPH):
            self._begin_subgraph(place)
        elif self._cursor.take(self._end_keyword):
            self._end_subgraph(place)
        elif not self._take_styling(place):
            self._read_chain()

    def finish(self) -> None:
        """Add what is known only when the whole flowchart has been read."""
        if self.subgraphs.open:
            raise never_closed(self.subgraphs.open[-1].place, "the subgraph", "end")
        for id, parent in self.subgraphs.parents.items():
            self._sketch.nodes[id]["parent"] = parent
        # Where no node has a shape, bare names are how the author declares them.
        if not self._has_shapes:
            for node in self._sketch.nodes.values():
                node.pop("declared", None)

    def _begin_subgraph(self, place: Place) -> None:
        cursor = self._cursor
        quoted = ""
        if cursor.is_at('"'):
            quoted = cursor.take_string() or ""
        id = label_text(quoted + cursor.require(_TITLE)[0])
        self.subgraphs.begin(id or None, place)
        if id:  # before the label, so that it still holds its members if that is not understood
            self._sketch.declare(id, place, container=True)
        label = read_shape(cursor)
        if id:
            self._sketch.declare(id, place, label=label)
        cursor.require_statement_end()

    def _end_subgraph(self, place: Place) -> None:
        if not self.subgraphs.open:
            raise CannotContinue(place, "this end closes no subgraph")
        self.subgraphs.end()

    def _take_styling(self, place: Place) -> bool:
        """Whether the statement was one that only styles."""
        style = self._cursor.take(_STYLE)
        if style:
            if style["id"] not in self._link_ids:  # Mermaid draws a node that is only ever styled
                self._sketch.mention(style["id"], place)
        elif not self._cursor.take(_OTHER_STYLING):
            return False
        self._cursor.take(_STYLING_TEXT)
        return True

    def _read_chain(self) -> None:
        """Read `a & b --> c --> d`. Nothing is added until all of it has been understood."""
        groups = [self._read_group()]
        links = []
        while True:
            link = read_link(self._cursor)
            if link is None:
                break
            links.append(link)
            groups.append(self._read_group())
        self._cursor.require_statement_end()

        for group in groups:
            for node in group:
                self._add_node(node, stands_alone=not links)
        for link, (starts, ends) in zip(links, pairwise(groups), strict=True):
            self._add_edges(link, starts, ends)

    def _read_group(self) -> list[WrittenNode]:
        group = [read_node(self._cursor)]
        while self._cursor.take(_AMPERSAND):
            group.append(read_node(self._cursor))
        return group

    def _add_node(self, node: WrittenNode, stands_alone: bool) -> None:
        if stands_alone and node.id in self._link_ids:  # `e1@{ animate: true }` styles a link
            return
        if node.has_shape or stands_alone:
            record = self._sketch.declare(node.id, node.place, label=node.label)
            if node.label == node.id:  # the last label wins, even one that only repeats the id
                record.pop("label", None)
        else:
            self._sketch.mention(node.id, node.place)
        if node.has_shape:
            self._has_shapes = True
        self.subgraphs.mention(node.id)

    def _add_edges(
        self, link: FlowchartLink, starts: list[WrittenNode], ends: list[WrittenNode]
    ) -> None:
        if link.id:
            self._link_ids.add(link.id)
        if link.is_hidden:
            return
        self._link_count += len(starts) * len(ends)
        if self._link_count > MAX_LINKS:
            cause = f"the flowchart has more links than the limit of {MAX_LINKS:,}"
            raise CannotContinue(starts[0].place, cause, LimitExceeded)
        sketch = self._sketch
        for start, end in product(starts, ends):
            sketch.add_edge(start.id, end.id, end.place, link.label, directed=link.points_right)
            if link.points_left:
                sketch.add_edge(end.id, start.id, end.place, link.label)

"""Mermaid class diagrams and flowcharts.

`source` sets aside what is not a statement, `cursor` walks over the rest, and `header` says which
grammar applies: `classes`, or `flowchart` with its `shapes`, `links` and `subgraphs`.
"""

from archline.checker.files.tree import Tree
from archline.checker.model.place import Place
from archline.checker.notations.mermaid import header
from archline.checker.notations.mermaid.classes import read_class_diagram
from archline.checker.notations.mermaid.cursor import BLANK, Cursor, Unreadable
from archline.checker.notations.mermaid.flowchart import read_flowchart
from archline.checker.notations.mermaid.preprocessor import statement_lines
from archline.checker.notations.registry import Reader
from archline.checker.notations.text.reader import TextReader
from archline.checker.notations.text.sketch import Line, Sketch


def sketches(lines: list[Line], tree: Tree) -> list[Sketch]:
    """Always one: a Mermaid text holds one diagram, and includes nothing from the tree."""
    lines = lines or [Line("", Place("", 1))]
    sketch = Sketch(lines[0].place)
    try:
        _read(Cursor(statement_lines(lines, sketch)), sketch)
    except Unreadable as fault:
        sketch.fail(fault.place, fault.cause, fault.error)
    sketch.comments.sort(key=lambda comment: comment.place.line or 0)
    return [sketch]


def _read(cursor: Cursor, sketch: Sketch) -> None:
    cursor.take(BLANK)
    if cursor.take(header.FLOWCHART):
        sketch.is_flowchart = True
        read_flowchart(cursor, sketch)
    elif cursor.take(header.CLASS_DIAGRAM):
        read_class_diagram(cursor, sketch)
    else:
        sketch.other_family = header.other_family(cursor)


READER: Reader = TextReader(sketches)

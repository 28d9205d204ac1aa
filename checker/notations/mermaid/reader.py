"""Reading Mermaid's flowcharts, and its class, C4 and architecture diagrams.

`preprocessor` sets aside what is not a statement, a `cursor` walks over the rest, and `header` says
which grammar applies: `classes`, `c4`, `architecture`, or `flowchart` with its `shapes`, `links`
and `subgraphs`. Each grammar runs in the loop of `statements`.
"""

from archline.checker.files.tree import Tree
from archline.checker.model.place import Place
from archline.checker.notations.mermaid import header
from archline.checker.notations.mermaid.architecture import read_architecture
from archline.checker.notations.mermaid.c4 import read_c4
from archline.checker.notations.mermaid.classes import read_class_diagram
from archline.checker.notations.mermaid.cursor import CannotContinue, Cursor
from archline.checker.notations.mermaid.flowchart import read_flowchart
from archline.checker.notations.mermaid.preprocessor import statement_lines
from archline.checker.notations.registry import Reader
from archline.checker.notations.text.reader import TextReader
from archline.checker.notations.text.sketch import Line, Sketch


def sketches(lines: list[Line], tree: Tree) -> list[Sketch]:
    """Always one: a Mermaid text holds one diagram, and includes nothing from the tree."""
    if not lines:
        lines = [Line("", Place("", 1))]
    sketch = Sketch(lines[0].place)
    try:
        _read_diagram(Cursor(statement_lines(lines, sketch)), sketch)
    except CannotContinue as stop:
        sketch.fail(stop.place, stop.cause, stop.error_type)
    # Comments on lines of their own were collected before those that follow a statement.
    sketch.comments.sort(key=_line_number)
    return [sketch]


def _read_diagram(cursor: Cursor, sketch: Sketch) -> None:
    cursor.skip_whitespace()
    if cursor.take(header.FLOWCHART):
        sketch.is_flowchart = True
        read_flowchart(cursor, sketch)
    elif cursor.take(header.CLASS_DIAGRAM):
        read_class_diagram(cursor, sketch)
    elif cursor.take(header.C4):
        read_c4(cursor, sketch, is_dynamic=False)
    elif cursor.take(header.C4_DYNAMIC):
        read_c4(cursor, sketch, is_dynamic=True)
    elif cursor.take(header.ARCHITECTURE):
        read_architecture(cursor, sketch)
    else:
        sketch.other_family = header.read_other_family(cursor)


def _line_number(line: Line) -> int:
    return line.place.line or 0


READER: Reader = TextReader(sketches)

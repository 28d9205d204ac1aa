"""The loop over a diagram's statements, which every type of diagram shares."""

import re
from collections.abc import Callable

from archline.checker.model.place import Place
from archline.checker.notations.mermaid.cursor import SPACE, Cursor, NotUnderstood
from archline.checker.notations.text.sketch import Line, Sketch

_BETWEEN_STATEMENTS = re.compile(r"[\s;]*")
_REST_OF_LINE = re.compile(r"[^\n]*")
_COMMENT = re.compile(r"%%+(?P<text>[^\n]*)")
_DIRECTION = re.compile(rf"direction{SPACE}+(?:TB|TD|BT|RL|LR)\b", re.IGNORECASE)
# Titles and descriptions for screen readers.
_ONE_LINE_DESCRIPTION = re.compile(rf"acc(?:Title|Descr){SPACE}*:(?!::)[^\n]*", re.IGNORECASE)
_LONG_DESCRIPTION = re.compile(r"accDescr\s*\{", re.IGNORECASE)


def read_statements(
    cursor: Cursor, sketch: Sketch, read_statement: Callable[[Place], None]
) -> None:
    """Call `read_statement` at the start of each one that is particular to the diagram's type."""
    while True:
        cursor.take(_BETWEEN_STATEMENTS)
        if cursor.is_at_end():
            return
        start = cursor.offset
        place = cursor.place()
        if _take_common_statement(cursor, sketch, place):
            continue
        try:
            read_statement(place)
        except NotUnderstood:
            cursor.take(_REST_OF_LINE)
            words = cursor.text[start : cursor.offset].split()
            sketch.ignored.append(Line(" ".join(words), place))


def _take_common_statement(cursor: Cursor, sketch: Sketch, place: Place) -> bool:
    """Whether what came next was a comment, a description or a direction."""
    comment = cursor.take(_COMMENT)
    if comment:
        sketch.comments.append(Line(comment["text"].strip(), place))
        return True
    if cursor.take(_LONG_DESCRIPTION):
        cursor.take_until("}", "accDescr")
        return True
    return bool(cursor.take(_DIRECTION) or cursor.take(_ONE_LINE_DESCRIPTION))

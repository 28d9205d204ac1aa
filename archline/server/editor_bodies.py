"""What the bodies of the editor's requests must look like."""

from collections.abc import Iterable, Mapping
from typing import Any

from archline.app.editor.edit_shapes import Edits
from archline.app.editor.live_diagram import PageView
from archline.app.pictures.composing import View
from archline.canonical.base.encoding import decode
from archline.canonical.base.schema import Choice, Flag, ListOf, NeedsOneOf, Shape, String, Table
from archline.canonical.jsontext.exact import parse_graph_json

Body = dict[str, Any]


class _StringOrNull(Shape):
    expected = "a string or null"

    def accepts(self, value: Any) -> bool:
        return value is None or isinstance(value, str)


class _Pair(ListOf):
    expected = "a list of two ids"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, list) and len(value) == 2


def _about_a_diagram(required: Mapping[str, Shape], **optional: Shape) -> Table:
    return Table({"name": String(), **required, **optional}, required=["name", *required])


_VIEW = Table(
    {
        "closed": ListOf(String()),
        "edges": Choice(["auto", "all", "overview"]),
        "since": _StringOrNull(),
    }
)
START = Table(
    {"path": String(), "title": _StringOrNull(), "fromCode": Flag()},
    conditions=[NeedsOneOf(["path", "fromCode"])],
)
PICTURE = _about_a_diagram({}, view=_VIEW)
ARROWS = _about_a_diagram({"pairs": ListOf(_Pair(String()))}, view=_VIEW)
VERDICTS = _about_a_diagram({"from": String()})
REDRAW = _about_a_diagram({})
EXPORT = _about_a_diagram(
    {"format": Choice(["svg", "html"])}, view=_VIEW, theme=Choice(["auto", "light", "dark"])
)
EDITS = _about_a_diagram(
    {"rev": String(), "edits": Edits()}, keep=Choice(["mine"]), seen=_StringOrNull()
)


def read_body(chunks: Iterable[bytes], shape: Table) -> Body:
    """Raises `InvalidInput`."""
    body: Body = parse_graph_json(decode(b"".join(chunks))).value
    shape.require(body, "the body")
    return body


def view_in(body: Body) -> PageView:
    fields = body.get("view", {})
    view = View(closed=frozenset(fields.get("closed", ())), edges=fields.get("edges", "auto"))
    return PageView(view, since=fields.get("since") or None)

"""What each edit that the page may send must look like."""

from collections.abc import Iterator, Mapping
from typing import Any

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import Choice, Flag, ListOf, Mismatch, Shape, String, Table
from archline.canonical.jsontext.numbers import is_number

_FARTHEST = 10**9  # from the origin. JSON has numbers that no geometry could work with
_ALONE = ("renameNode", "undo")


class _Positions(Shape):
    expected = "an object with [x, y] for each id"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, Mapping) and all(map(_is_point, value.values()))


def _is_point(value: object) -> bool:
    if not isinstance(value, list) or len(value) != 2:
        return False
    return all(is_number(number) and abs(number) <= _FARTHEST for number in value)


def _edit(required: Mapping[str, Shape], **optional: Shape) -> Table:
    return Table({"op": String(), **required, **optional}, required=list(required))


_FIELDS = Table({}, keeps_other_keys=True)
_KEYS = ListOf(String())
_NODE = {"id": String()}
_ENDS = {"from": String(), "to": String()}
_VERSION = Table({"rev": String(), "excerpt": String()}, required=("rev", "excerpt"))
_SHAPES = {
    "move": _edit({"positions": _Positions()}),
    "addNode": _edit(_NODE, fields=_FIELDS),
    "setNode": _edit(_NODE, set=_FIELDS, unset=_KEYS),
    "removeNode": _edit(_NODE),
    "renameNode": _edit({**_NODE, "to": String()}, was=String()),
    "addEdge": _edit(_ENDS, fields=_FIELDS),
    "setEdge": _edit(_ENDS, where=_FIELDS, set=_FIELDS, unset=_KEYS),
    "removeEdge": _edit(_ENDS, where=_FIELDS),
    "tidy": _edit({}, all=Flag()),
    "undo": _edit({"before": _VERSION, "after": _VERSION}),
}
_WITH_AN_OP = Table({"op": Choice(list(_SHAPES))}, required=["op"], keeps_other_keys=True)


class Edits(ListOf):
    """The edits of one request."""

    def __init__(self) -> None:
        super().__init__(_WITH_AN_OP, expected="a list of one or more edits", may_be_empty=False)

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        without_an_op = list(super().inner_mismatches(value, path))
        if without_an_op:
            yield from without_an_op
            return
        for position, edit in enumerate(value):
            yield from _SHAPES[edit["op"]].mismatches(edit, (*path, position))
            if edit["op"] in _ALONE and len(value) > 1:
                yield Mismatch((*path, position), "must be the only edit of its request")

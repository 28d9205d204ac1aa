"""The source of graph.schema.json, which editors use to check and complete a graph document.

The reader shares only the settings' shape. It checks nodes and edges a whole list at a time, as the
row "fmt --check, sorted and nested" needs. So the shapes that only this schema uses are here too.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import (
    Flag,
    JsonSchema,
    ListOf,
    Mismatch,
    NonEmptyString,
    Shape,
    String,
    Table,
)
from archline.canonical.graph.document import END_SPELLINGS, is_id
from archline.canonical.graph.settings import FORMAT, SETTINGS


class _Id(Shape):
    expected = "a string or an integer"

    def accepts(self, value: Any) -> bool:
        return is_id(value)

    def keywords(self) -> JsonSchema:
        return {"type": ["string", "integer"]}


class _IdOrNull(Shape):
    expected = "a string, an integer or null"

    def accepts(self, value: Any) -> bool:
        return value is None or is_id(value)

    def keywords(self) -> JsonSchema:
        return {"type": ["string", "integer", "null"]}


class _AnyOf(Shape):
    """A value that has at least one of several shapes."""

    def __init__(self, shapes: list[Shape], description: str = "", *, expected: str) -> None:
        super().__init__(description, expected=expected)
        self.shapes = shapes

    def accepts(self, value: Any) -> bool:
        return any(not list(shape.mismatches(value)) for shape in self.shapes)

    def keywords(self) -> JsonSchema:
        return {"anyOf": [shape.json_schema() for shape in self.shapes]}


class _Entries(Shape):
    """A list of entries, or an object that has them by name."""

    expected = "an object or a list"

    def __init__(self, entry: Shape, description: str = "") -> None:
        super().__init__(description)
        self.entry = entry

    def accepts(self, value: Any) -> bool:
        return isinstance(value, Mapping | list)

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        entries = value.items() if isinstance(value, Mapping) else enumerate(value)
        for key, entry in entries:
            yield from self.entry.mismatches(entry, (*path, key))

    def keywords(self) -> JsonSchema:
        schema: JsonSchema = {"type": ["object", "array"]}
        entry = self.entry.json_schema()
        if entry:
            schema["additionalProperties"] = entry
            schema["items"] = entry
        return schema


class _IfObject(Shape):
    """Any value. If it is an object, then these of its keys have these shapes."""

    def __init__(self, fields: Mapping[str, Shape]) -> None:
        super().__init__()
        self.table = Table(fields, keeps_other_keys=True)

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if self.table.accepts(value):
            yield from self.table.inner_mismatches(value, path)

    def keywords(self) -> JsonSchema:
        return {"properties": self.table.keywords()["properties"]}


class _Unless(Shape):
    """A condition on a table: without the key `key`, it must have `shape` too."""

    def __init__(self, key: str, shape: Shape) -> None:
        super().__init__()
        self.key = key
        self.shape = shape

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if self.key not in value:
            yield from self.shape.mismatches(value, path)

    def keywords(self) -> JsonSchema:
        return {"if": {"not": {"required": [self.key]}}, "then": self.shape.json_schema()}


def _paths(description: str) -> Shape:
    return _AnyOf(
        [String(), ListOf(NonEmptyString())], description, expected="a string or a list of paths"
    )


def _ends(start: str, end: str) -> Shape:
    return Table({start: _Id(), end: _Id()}, required=(start, end), keeps_other_keys=True)


_KIND = _IfObject(
    {
        "roots": _paths("Path globs that match this kind's units."),
        "marker": Shape("With roots: a file that every unit holds."),
        "index": Shape("A generated file that lists this kind's units."),
        "pattern": Shape("With index: a regular expression whose one group is a unit's id."),
    }
)
_NODE = Table(
    {
        "id": _Id("Unique. If no node has one, ids are positions."),
        "kind": Shape("A key of kinds."),
        "class": Shape("A key of classes."),
        "lane": Shape("A key of lanes."),
        "region": Shape("A key of regions."),
        "parent": _IdOrNull("The id of its container."),
        "container": Flag("True for a container with no members yet."),
        "declared": Flag("False for a name that is only used."),
        "public": _paths("The only files that other nodes may import."),
        "packages": _paths("The outside packages that it stands for."),
        "refs": _paths("The files, folders, path globs or URLs that it stands for."),
    },
    keeps_other_keys=True,
)
_HAS_ENDS = _AnyOf([_ends(*keys) for keys in END_SPELLINGS], expected="an edge with two ends")
_EDGE = Table(
    {
        "id": _Id(),
        "import": Flag("False for a call at run time, which no import backs."),
        "directed": Flag("False for a plain link, which closes no cycle."),
    },
    "Points from the dependent to what it depends on.",
    conditions=[_HAS_ENDS],
    keeps_other_keys=True,
)
GRAPH = Table(
    {
        "archline": SETTINGS,
        "directed": Flag("False makes every edge a plain link."),
        "kinds": _Entries(_KIND),
        "classes": _Entries(Shape()),
        "lanes": _Entries(Shape()),
        "regions": _Entries(Shape(), "Each may have x, y, w and h."),
        "nodes": ListOf(_NODE),
        "edges": ListOf(_EDGE),
    },
    "Keys that are not listed here are your own data, and are kept.",
    required=["nodes"],
    conditions=[_Unless("edges", _IfObject({"links": ListOf(_EDGE)}))],
    keeps_other_keys=True,
)


def graph_schema() -> JsonSchema:
    """The content of graph.schema.json."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"archline graph document, format {FORMAT}",
        **GRAPH.json_schema(),
    }

"""The settings that a graph document may have under its "archline" key."""

from typing import Any

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.schema import Choice, JsonSchema, NonEmptyString, Table

FORMAT = 1


class _SvgPath(NonEmptyString):
    """archline writes this file, so a slip must not name the README or a source file."""

    def accepts(self, value: Any) -> bool:
        return isinstance(value, str) and value.endswith(".svg") and "\0" not in value

    def keywords(self) -> JsonSchema:
        return {"type": "string", "pattern": r"^[^\u0000]*\.svg$"}


SETTINGS = Table(
    {
        "format": Choice([FORMAT]),
        "order": Choice(["sorted"], "Keep nodes, edges and tables sorted."),
        "parent": NonEmptyString(
            "The diagram that this one refines, relative to this file.", expected="a path"
        ),
        "matrix": NonEmptyString(
            "The dependency matrix, relative to this file.", expected="a path"
        ),
        "picture": _SvgPath(
            "The SVG file that archline keeps true to this graph, relative to this file.",
            expected="a path that ends in .svg",
        ),
        "root": NonEmptyString(
            "The folder that refs start from, relative to this file.", expected="a path"
        ),
        "reconcile": Choice(
            [True, False, "rules"],
            'Hold the imports to this diagram. With "rules", those that are allowed need no edge.',
        ),
    },
    "archline's settings for this file.",
    expected="an object of settings",
)


def require_settings(settings: Any) -> None:
    """Raises `InvalidInput`, with a path, for settings that this release does not understand."""
    path = ("archline",)
    if not isinstance(settings, dict):
        SETTINGS.require(settings, "the graph", path)
    # A later format may have other settings, so this comes before any complaint about them.
    stated = settings.get("format")
    if isinstance(stated, int) and stated > FORMAT:
        cause = f"the file has format {stated}, and this archline reads {FORMAT}; upgrade archline"
        raise InvalidInput(cause, path=(*path, "format"))
    # One at a time, so that the fault reported is the first in the file.
    for key, value in settings.items():
        SETTINGS.require({key: value}, "the graph", path)

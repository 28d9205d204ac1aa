"""The keys that choose imports by how they are written, in an entry of `except` or `via`."""

from collections.abc import Mapping
from typing import Any

from archline.canonical.base.schema import Choice, Shape
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.selectors import Captures, Regex, with_captures

_CHOICES = ["count", "ignore", "only"]

SORT_FIELDS: dict[str, Shape] = {
    "typeOnly": Choice(_CHOICES, "Whether it matches type-only imports."),
    "deferred": Choice(_CHOICES, "Whether it matches deferred imports."),
    "named": Regex("It matches only the imports whose name, as it is written, has a match."),
}


def is_of_sort(
    values: Mapping[str, Any], captures: Captures, dependencies: Dependencies, dependency: int
) -> bool:
    traits = {"typeOnly": dependencies.is_type_only, "deferred": dependencies.is_deferred}
    for key, has_trait in traits.items():
        wanted = values.get(key, "count")
        if wanted != "count" and has_trait(dependency) != (wanted == "only"):
            return False
    if "named" in values:
        return dependencies.is_named(dependency, with_captures(values["named"], captures))
    return True


def has_all_sorts(values: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    """Whether one entry matches each sort of import that the other does."""
    return all(values.get(key, "count") in ("count", other.get(key)) for key in SORT_FIELDS)

"""The values of a config, with their places, and the ways in which one cannot be used."""

from collections.abc import Collection
from typing import Any, NamedTuple

from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.model.place import Place


class Untranslatable(Exception):
    """Why the matrix cannot say what a rule or a setting says."""


class Computed(NamedTuple):
    """Stands for a value that only running the config would give."""

    place: Place

    @property
    def cause(self) -> str:
        return f"code computes it, at {self.place}; print the config as JSON, and translate that"


class Table(dict[str, Any]):
    """An object of the config."""

    def __init__(self, place: Place, members: dict[str, Any] | None = None) -> None:
        super().__init__(members or {})
        self.place = place


def first_computed(value: object) -> Computed | None:
    """The first part of a value, at any depth, that is not known."""
    if isinstance(value, Computed):
        return value
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        for member in value:
            computed = first_computed(member)
            if computed:
                return computed
    return None


def require_known(value: object) -> None:
    computed = first_computed(value)
    if computed:
        raise Untranslatable(computed.cause)


def object_with(keys: Collection[str], value: object, name: str) -> dict[str, Any]:
    """`value`, if it is an object with no other keys than these."""
    if not isinstance(value, dict):
        raise Untranslatable(f"{name} is missing, or is not an object")
    for key in value:
        if key not in keys:
            hint = did_you_mean(key, sorted(keys))
            raise Untranslatable(f"{name} cannot have the key {quote(key)} here; {hint}")
    return value


def strings(value: object, name: str) -> list[str]:
    """A string or a list of strings, as a list. A missing value is an empty one."""
    if value is None:
        return []
    if isinstance(value, str):
        return [value]
    if isinstance(value, list) and all(isinstance(member, str) for member in value):
        return value
    raise Untranslatable(f"`{name}` is neither a string nor a list of strings")

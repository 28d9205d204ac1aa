"""The settings that are paths from the repository's root."""

from collections.abc import Iterable, Iterator
from typing import Any

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import Mismatch, Shape
from archline.canonical.base.wording import quote
from archline.checker.files.paths import is_outside, joined


class RootPath(Shape):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        is_path = isinstance(value, str) and value != "" and "\\" not in value
        if not is_path or is_outside(joined("", value)):
            cause = f"takes paths from the repository root, with /, not {quote(value)}"
            yield Mismatch(path, cause)


class FilePath(RootPath):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if isinstance(value, str) and value != "" and joined("", value) == "":
            yield Mismatch(path, "must name a file")
        else:
            yield from super().inner_mismatches(value, path)


class Globs(Shape):
    """A list of paths. A fault is reported at the list, since only keys can be traced to a line."""

    expected = "a list of path globs"

    def __init__(self, if_empty: str = "") -> None:
        super().__init__()
        self._if_empty = if_empty

    def accepts(self, value: Any) -> bool:
        return isinstance(value, list)

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if self._if_empty and not value:
            yield Mismatch(path, self._if_empty)
        for glob in value:
            yield from RootPath().mismatches(glob, path)


def from_root(written: Iterable[str]) -> tuple[str, ...]:
    return tuple(joined("", path) for path in written)

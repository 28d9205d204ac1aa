"""Reading a manifest, such as `go.mod` or `Cargo.toml`, and picking values out of it."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import (
    InvalidInput,
    require_shallow_keys,
)
from archline.checker.files.tree import Tree
from archline.checker.languages.api import AnyCodebase, Codebase, ParsedFile

Content = TypeVar("Content")
Table = dict[str, Any]


def read_manifest(
    codebase: AnyCodebase, path: str, parse: Callable[[bytes], Content]
) -> Content | None:
    """What `parse` makes of a manifest's bytes.

    If the file cannot be read, or `parse` raises `InvalidInput`, it is reported as unreadable and
    the result is None.
    """
    try:
        return parse(codebase.tree.read(path))
    except OSError as error:
        codebase.report_unreadable(path, 1, f"it cannot be read: {error.strerror}")
    except InvalidInput as error:
        codebase.report_unreadable(path, error.line or 1, error.cause)
    return None


def codebase_of_manifests(tree: Tree) -> AnyCodebase:
    """For reading manifests outside a scan. Their faults are left for the check to report."""
    return Codebase(
        tree=tree,
        paths=(),
        parsed=lambda path: ParsedFile(),
        include_dirs=(),
        report_unreadable=lambda path, line, cause: None,
    )


def parse_toml(data: bytes) -> Table:
    import tomllib  # slow to import, and most runs read no TOML manifest

    text = decode(data)
    require_shallow_keys(text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else 1
        raise InvalidInput(f"it is not valid TOML: {error}", line) from None


# A manifest may hold anything anywhere. These take a value of the wrong type for a missing one.


def as_table(value: object) -> Table:
    if isinstance(value, dict):
        return value
    return {}


def as_list(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return []


def as_strings(value: object) -> list[str]:
    """One string, or the strings in a list."""
    if isinstance(value, str):
        return [value]
    return [item for item in as_list(value) if isinstance(item, str)]


def value_at(table: object, *keys: str) -> object:
    """The value under these keys of nested tables, or None."""
    for key in keys:
        table = as_table(table).get(key)
    return table


def string_at(table: object, *keys: str) -> str:
    """The string under these keys of nested tables, or ""."""
    value = value_at(table, *keys)
    if isinstance(value, str):
        return value
    return ""

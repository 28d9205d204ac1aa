"""The notations that diagrams are written in. Each is a module with a `read` function."""

from importlib import import_module
from typing import TYPE_CHECKING

from archline.checker.tree import Tree

if TYPE_CHECKING:
    from archline.checker.diagram import Source

SUFFIXES_BY_NOTATION = {
    "graph": (".graph.json",),
}
SUFFIXES = tuple(suffix for suffixes in SUFFIXES_BY_NOTATION.values() for suffix in suffixes)


def notation_of(path: str) -> str | None:
    return next((name for name, ends in SUFFIXES_BY_NOTATION.items() if path.endswith(ends)), None)


def stem_of(path: str) -> str:
    """`docs/shop` for `docs/shop.graph.json`."""
    suffix = next((suffix for suffix in SUFFIXES if path.endswith(suffix)), ".json")
    return path.removesuffix(suffix)


def read_source(tree: Tree, path: str, notation: str) -> "Source":
    """Read a file. Whatever is wrong with it becomes a finding."""
    from archline.canonical.errors import InvalidInput
    from archline.checker.diagram import Source
    from archline.checker.rules.form import unreadable

    try:
        source: Source = import_module(f"{__name__}.{notation}").read(tree, path)
    except (InvalidInput, OSError) as error:
        return Source(path, notation, findings=[unreadable(path, error)], unreadable=True)
    return source

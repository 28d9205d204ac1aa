"""The starts of names that stand for folders, such as `@/` for `src`."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.files.paths import joined
from archline.checker.languages.support.manifests import as_table
from archline.checker.languages.typescript.entries import mapped
from archline.checker.languages.typescript.patterns import Fit
from archline.checker.refactor.moving.rewriters.typescript.layout import Layout

_ANY = "*"
_SOME_NAME = "<name>"  # which shows where an entry puts the text of a `*`


class Prefix(NamedTuple):
    """A name with a `*`, and the path that it may stand for. Only the resolver can confirm it."""

    name: str
    place: str

    def name_for(self, place: str) -> str | None:
        before, _, after = self.place.partition(_ANY)
        rest = place.removeprefix(before)
        if not place.startswith(before) or not rest.endswith(after):
            return None
        return self.name.replace(_ANY, rest.removesuffix(after))


def prefixes_in(name: str, place: str) -> list[Prefix]:
    """Those that a name shows, the shortest first: `@/a/b` at `src/a/b` has `@/` and `@/a/`."""
    words = name.rstrip("/").split("/")
    folders = place.split("/")
    found = []
    while words and folders and words[-1] == folders[-1]:
        words.pop()
        folders.pop()
        found.append(Prefix("/".join([*words, _ANY]), "/".join([*folders, _ANY])))
    return found[::-1]


def declared_prefixes(layout: Layout, importer: str) -> Iterator[Prefix]:
    """Those of the importer's tsconfig, and of the `imports` of its package."""
    config = layout.tsconfigs.governing(importer)
    for key in as_table(config.value("paths")):
        if _ANY in key:
            for place in config.places_of_alias(Fit(key, _ANY)):
                yield Prefix(key, place)
    root = layout.package_of(importer)
    yield from _of_map(layout, root, "imports", "")


def exported_prefixes(layout: Layout, file: str) -> Iterator[Prefix]:
    """Those by which other packages reach into the one that holds a file."""
    root = layout.package_of(file)
    package = layout.files.name_of_package(root)
    if package:
        yield from _of_map(layout, root, "exports", package)
        yield Prefix(f"{package}/{_ANY}", posixpath.join(root, _ANY))


def _of_map(layout: Layout, root: str, field: str, package: str) -> Iterator[Prefix]:
    entries = as_table(layout.files.package_json(root).get(field))
    for key in entries:
        if _ANY in key:
            for entry in mapped(entries, key.replace(_ANY, _SOME_NAME), conditions=()):
                place = joined(root, entry.replace(_SOME_NAME, _ANY))
                yield Prefix(package + key.removeprefix("."), place)

"""The packages that `Cargo.toml` files describe."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.files.paths import folders_above, is_outside, joined, starting_with
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.support.manifests import (
    Table,
    as_list,
    as_table,
    parse_toml,
    read_manifest,
    string_at,
    value_at,
)

# Where two tables name the same crate, the later one wins.
_DEPENDENCY_TABLES = (
    "dev-dependencies",
    "dev_dependencies",
    "build-dependencies",
    "build_dependencies",
    "dependencies",
)
_FOUND_BY_PLACE = re.compile(
    r"""
      src/main\.rs
    | build\.rs
    | (?: src/bin | examples | tests | benches ) / [^/]+ (?: \.rs | /main\.rs )
    """,
    re.VERBOSE,
)


class Package(NamedTuple):
    roots: list[str]  # each crate's first file, the library's first; some may not exist
    # By the name that code uses: the library's first file, or None for one from elsewhere.
    crates: dict[str, str | None]
    is_2015: bool


class Cargo:
    """A package and a workspace are each known by the folder of their manifest."""

    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._manifests: dict[str, Table] = {}
        for path in codebase.tree.paths:
            folder, _, name = path.rpartition("/")
            if name == "Cargo.toml":
                self._manifests[folder] = read_manifest(codebase, path, parse_toml) or {}

    def packages(self) -> dict[str, Package]:
        packages = {}
        for folder, manifest in self._manifests.items():
            if "package" in manifest:
                packages[folder] = self._package(folder)
        return packages

    def _package(self, folder: str) -> Package:
        workspace = self._workspace_of(folder)
        crates: dict[str, str | None] = {}
        for key, entry in self._dependency_entries(folder):
            name, file = self._dependency(key, entry, folder, workspace)
            crates[name] = file
        name, library = self._library(folder)
        if self._codebase.tree.has(library):
            crates[name] = library
        return Package(
            roots=[library, *self._programs(folder)],
            crates=crates,
            is_2015=self._edition(folder, workspace) == "2015",
        )

    def _edition(self, folder: str, workspace: str) -> object:
        edition = as_table(self._manifests[folder]["package"]).get("edition", "2015")
        if isinstance(edition, dict):  # `edition.workspace = true`
            return string_at(self._manifests.get(workspace), "workspace", "package", "edition")
        return edition

    def _library(self, folder: str) -> tuple[str, str]:
        """The name that code uses for a package's library, and its first file."""
        manifest = self._manifests.get(folder)
        name = string_at(manifest, "lib", "name") or string_at(manifest, "package", "name")
        path = string_at(manifest, "lib", "path") or "src/lib.rs"
        return name.replace("-", "_"), joined(folder, path)

    def _programs(self, folder: str) -> Iterator[str]:
        """The first files of a package's other crates."""
        manifest = self._manifests[folder]
        yield joined(folder, "src/main.rs")
        prefix = f"{folder}/" if folder else ""
        paths = self._codebase.paths
        for index in starting_with(paths, prefix):
            if _FOUND_BY_PLACE.fullmatch(paths[index].removeprefix(prefix)):
                yield paths[index]
        yield joined(folder, string_at(manifest, "package", "build"))
        for kind in ("bin", "example", "test", "bench"):
            for program in as_list(manifest.get(kind)):
                yield joined(folder, string_at(program, "path"))

    def _workspace_of(self, folder: str) -> str:
        named = string_at(self._manifests[folder], "package", "workspace")
        if named:
            return joined(folder, named)
        for above in folders_above(joined(folder, "Cargo.toml")):
            if "workspace" in self._manifests.get(above, {}):
                return above
        return folder

    def _dependency_entries(self, folder: str) -> Iterator[tuple[str, object]]:
        """The key and value of each dependency, on every platform."""
        manifest = self._manifests[folder]
        holders = [*as_table(manifest.get("target")).values(), manifest]
        for kind in _DEPENDENCY_TABLES:
            for holder in holders:
                yield from as_table(value_at(holder, kind)).items()

    def _dependency(
        self, key: str, entry: object, folder: str, workspace: str
    ) -> tuple[str, str | None]:
        """The name that code uses for a dependency, and its first file if that is here."""
        top = self._manifests.get(workspace)
        base = folder  # where its `path` starts
        if value_at(entry, "workspace"):
            entry = value_at(top, "workspace", "dependencies", key)
            base = workspace
        real_name = string_at(entry, "package")  # given if the key renames it
        path = string_at(entry, "path")
        if not path and not string_at(entry, "git"):
            path = string_at(top, "patch", "crates-io", real_name or key, "path")
            base = workspace

        name = key.replace("-", "_")
        if not path or is_outside(joined(base, path)):
            return name, None
        library_name, library = self._library(joined(base, path))
        if library_name and not real_name:
            return library_name, library
        return name, library

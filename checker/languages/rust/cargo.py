"""The packages that `Cargo.toml` files describe."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above, is_outside, joined, starting_with
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.rust.patches import may_satisfy, patch_paths
from archline.checker.languages.support.manifests import (
    Table,
    as_list,
    as_strings,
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
# What a package's name often has and its library's has not, as `xml-rs` gives `xml`.
_DECORATION = re.compile(r"^(?:rust_|lib)|_(?:rs|rust|lib)$")


class Dependency(NamedTuple):
    library: str  # its first file, or "" for one from elsewhere
    real_name: str = ""  # of one from elsewhere that the manifest renames


class Package(NamedTuple):
    folder: str
    roots: list[str]  # each crate's first file, the library's first; some may not exist
    crates: dict[str, Dependency]  # by the name that code uses
    # Names that the libraries of outside packages may have, each with the package's.
    other_spellings: dict[str, str]
    is_2015: bool


NO_PACKAGE = Package(folder="", roots=[], crates={}, other_spellings={}, is_2015=False)


class Cargo:
    """A package and a workspace are each known by the folder of their manifest."""

    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._manifests: dict[str, Table] = {}
        self._configs: dict[str, Table] = {}  # by the folder that holds `.cargo`
        for path in codebase.tree.paths:
            folder, _, name = path.rpartition("/")
            if name == "Cargo.toml":
                self._manifests[folder] = read_manifest(codebase, path, parse_toml) or {}
            elif name == "config.toml" and posixpath.basename(folder) == ".cargo":
                config = read_manifest(codebase, path, parse_toml)
                self._configs[posixpath.dirname(folder)] = config or {}

    @cached_property
    def library_names(self) -> set[str]:
        """What code would call each library of the repository, but for those of tests."""
        names = set()
        for folder in self._manifests:
            name, library = self._library(folder)
            if self._codebase.tree.has(library) and not self._codebase.is_test(library):
                names.add(name)
        return names

    def packages(self) -> dict[str, Package]:
        packages = {}
        for folder, manifest in self._manifests.items():
            if "package" in manifest:
                packages[folder] = self._package(folder)
        return packages

    def _package(self, folder: str) -> Package:
        workspace = self._workspace_of(folder)
        crates: dict[str, Dependency] = {}
        name, library = self._library(folder)
        if self._codebase.tree.has(library):
            crates[name] = Dependency(library)
        for key, entry in self._dependency_entries(folder):
            crates.update(self._dependency(key, entry, folder, workspace))
        return Package(
            folder=folder,
            roots=[library, *self._programs(folder)],
            crates=crates,
            other_spellings=_other_spellings(crates),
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
            if "workspace" in self._manifests.get(above, {}) and not self._excludes(above, folder):
                return above
        return folder

    def _excludes(self, workspace: str, folder: str) -> bool:
        settings = self._manifests[workspace]["workspace"]

        def lists(key: str) -> bool:
            places = [joined(workspace, path) for path in as_strings(value_at(settings, key))]
            return any(f"{folder}/".startswith(f"{place}/") for place in places)

        return lists("exclude") and not lists("members")

    def _dependency_entries(self, folder: str) -> Iterator[tuple[str, object]]:
        """The key and value of each dependency, on every platform."""
        manifest = self._manifests[folder]
        holders = [*as_table(manifest.get("target")).values(), manifest]
        for kind in _DEPENDENCY_TABLES:
            for holder in holders:
                yield from as_table(value_at(holder, kind)).items()

    def _dependency(
        self, key: str, entry: object, folder: str, workspace: str
    ) -> dict[str, Dependency]:
        """A dependency by the name that code uses. Empty if its workspace does not declare it."""
        base = folder  # where its `path` starts
        if value_at(entry, "workspace") and workspace in self._manifests:
            inherited = value_at(self._manifests[workspace], "workspace", "dependencies", key)
            if inherited is None and key.replace("-", "_") in self.library_names:
                return {}
            entry = inherited
            base = workspace
        real_name = string_at(entry, "package")  # given if the key renames it
        if string_at(entry, "path"):
            place: str | None = joined(base, string_at(entry, "path").replace("\\", "/"))
        else:
            place = self._patch_for(real_name or key, entry, workspace)

        name = key.replace("-", "_")
        if place is None or is_outside(place):
            return {name: Dependency("", real_name.replace("-", "_"))}
        library_name, library = self._library(place)
        if library_name and not real_name:
            name = library_name
        return {name: Dependency(library)}

    def _patch_for(self, name: str, entry: object, workspace: str) -> str | None:
        """The folder that takes the place of a package from a registry or from git."""
        holders = []
        for above in folders_above(joined(workspace, "Cargo.toml")):
            holders.append((above, self._configs.get(above)))
        holders.append((workspace, self._manifests.get(workspace)))
        for base, settings in holders:
            for path in patch_paths(settings, name, entry):
                place = joined(base, path)
                if may_satisfy(string_at(self._manifests.get(place), "package", "version"), entry):
                    return place
        return None


def _other_spellings(crates: dict[str, Dependency]) -> dict[str, str]:
    spellings = {}
    for name, dependency in crates.items():
        if not dependency.library:
            spellings[name.replace("_", "")] = name
            spellings[_DECORATION.sub("", name)] = name
    return spellings

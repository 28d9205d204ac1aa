"""The packages that `Cargo.toml` files describe."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import folders_above, is_outside, joined, starting_with
from archline.checker.languages.api import Sources

_Table = dict[str, Any]
_DEPENDENCIES = [f"{kind}dependencies" for kind in ("dev-", "dev_", "build-", "build_", "")]
_FOUND_BY_PLACE = re.compile(
    r"src/main\.rs|build\.rs|(?:src/bin|examples|tests|benches)/[^/]+(?:\.rs|/main\.rs)"
)


class Package(NamedTuple):
    roots: list[str]  # each crate's first file, the library's first; some may not exist
    # By the name that code uses: the library's first file, or None for one from elsewhere.
    crates: dict[str, str | None]
    is_2015: bool


def _table(value: object) -> _Table:
    return value if isinstance(value, dict) else {}


def _text(table: object, key: str) -> str:
    value = _table(table).get(key)
    return value if isinstance(value, str) else ""


class Cargo:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._manifests = {
            path.rpartition("/")[0]: self._read(path)
            for path in sources.tree.paths
            if path.rpartition("/")[2] == "Cargo.toml"
        }

    def packages(self) -> dict[str, Package]:
        """By folder."""
        return {
            folder: self._package(folder, manifest)
            for folder, manifest in self._manifests.items()
            if "package" in manifest
        }

    def _read(self, path: str) -> _Table:
        try:
            return tomllib.loads(decode(self._sources.tree.read(path)))
        except OSError as error:
            self._sources.complain(path, 1, f"it cannot be read: {error.strerror}")
        except InvalidInput as error:
            self._sources.complain(path, error.line or 1, error.cause)
        except (ValueError, RecursionError) as error:
            line = re.search(r"at line (\d+)", str(error))
            self._sources.complain(path, int(line[1]) if line else 1, f"it is not TOML: {error}")
        return {}

    def _package(self, folder: str, manifest: _Table) -> Package:
        name, library = self._library(folder)
        home = self._workspace_of(folder)
        crates = dict(self._dependencies(folder, home))
        if self._sources.tree.has(library):
            crates[name] = library
        edition = _table(manifest["package"]).get("edition", "2015")
        if isinstance(edition, dict):
            workspace = _table(self._manifests.get(home, {}).get("workspace"))
            edition = _text(workspace.get("package"), "edition")
        return Package([library, *self._programs(folder, manifest)], crates, edition == "2015")

    def _library(self, folder: str) -> tuple[str, str]:
        manifest = self._manifests.get(folder, {})
        name = _text(manifest.get("lib"), "name") or _text(manifest.get("package"), "name")
        path = _text(manifest.get("lib"), "path") or "src/lib.rs"
        return name.replace("-", "_"), joined(folder, path)

    def _programs(self, folder: str, manifest: _Table) -> Iterator[str]:
        yield joined(folder, "src/main.rs")
        prefix, paths = folder and f"{folder}/", self._sources.paths
        for at in starting_with(paths, prefix):
            if _FOUND_BY_PLACE.fullmatch(paths[at], len(prefix)):
                yield paths[at]
        yield joined(folder, _text(manifest["package"], "build"))
        for kind in ("bin", "example", "test", "bench"):
            if isinstance(targets := manifest.get(kind), list):
                yield from (joined(folder, _text(target, "path")) for target in targets)

    def _workspace_of(self, folder: str) -> str:
        if named := _text(self._manifests[folder]["package"], "workspace"):
            return joined(folder, named)
        above = folders_above(joined(folder, "Cargo.toml"))
        return next((at for at in above if "workspace" in self._manifests.get(at, ())), folder)

    def _dependencies(self, folder: str, home: str) -> Iterator[tuple[str, str | None]]:
        manifest, top = self._manifests[folder], self._manifests.get(home, {})
        inherited = _table(_table(top.get("workspace")).get("dependencies"))
        patches = _table(_table(top.get("patch")).get("crates-io"))
        holders = [*map(_table, _table(manifest.get("target")).values()), manifest]
        for table in (_table(holder.get(kind)) for kind in _DEPENDENCIES for holder in holders):
            for key, entry in table.items():
                base = folder
                if _table(entry).get("workspace"):
                    base, entry = home, inherited.get(key)
                renamed, path = _text(entry, "package"), _text(entry, "path")
                if not path and not _text(entry, "git"):
                    base, path = home, _text(patches.get(renamed or key), "path")
                name, library = "", None
                if path and not is_outside(place := joined(base, path)):
                    name, library = self._library(place)
                yield (name if name and not renamed else key.replace("-", "_")), library

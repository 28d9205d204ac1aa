"""The folders in which the compiler looks for a module that does not lie beside its importer."""

from collections.abc import Callable
from posixpath import basename, dirname, splitext

from archline.checker.files.paths import beside, folders_above, is_outside, joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.nim.manifests import paths_in_cfg, paths_in_package, paths_in_script
from archline.checker.languages.support.manifests import read_manifest
from archline.checker.languages.support.places import Manifests

_OF_A_FOLDER = ("config.nims", "nim.cfg")
_OF_A_PROGRAM = (".nims", ".nim.cfg", ".nimcfg")


class SearchPaths:
    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._packages = Manifests(codebase, ".nimble")
        self._configs = Manifests(codebase, "/nim.cfg", *_OF_A_PROGRAM)
        self._by_manifest: dict[str, list[str]] = {}
        self._by_folder: dict[str, list[str]] = {}

    def of(self, path: str) -> list[str]:
        """In the order in which they are tried."""
        stem, _ = splitext(path)
        own = []
        for ending in _OF_A_PROGRAM:
            own += self._added_by(stem + ending)
        if dirname(path) not in self._by_folder:
            self._by_folder[dirname(path)] = self._shared(path)
        return own + self._by_folder[dirname(path)]

    def _shared(self, path: str) -> list[str]:
        folders = []
        for folder in folders_above(path):
            for name in _OF_A_FOLDER:
                folders += self._added_by(joined(folder, name))
        package = self._packages.folder_above(path)
        if package is not None:
            folders += self._of_package(package, path)
        # A program's own settings hold for all that it imports, which as a rule lies below it.
        for folder in folders_above(path):
            for config in self._configs.by_folder.get(folder, ()):
                if self._is_of_a_program(config):
                    folders += self._added_by(config)
        return list(dict.fromkeys(folders))

    def _of_package(self, package: str, path: str) -> list[str]:
        """Nimble adds the package's folder for its tests, but does not install it with `srcDir`."""
        folders = []
        for manifest in self._packages.by_folder[package]:
            folders += self._added_by(manifest)
        if set(folders).isdisjoint(folders_above(path)):
            folders.append(package)
        return folders

    def _is_of_a_program(self, config: str) -> bool:
        name, _, _ = basename(config).partition(".")
        return self._codebase.tree.has(beside(config, f"{name}.nim"))

    def _added_by(self, manifest: str) -> list[str]:
        """The last that a file adds is the first to be tried."""
        if manifest not in self._by_manifest:
            written = None
            if self._codebase.tree.has(manifest):
                written = read_manifest(self._codebase, manifest, _reader_for(manifest))
            folders = [beside(manifest, path) for path in reversed(written or [])]
            self._by_manifest[manifest] = [each for each in folders if not is_outside(each)]
        return self._by_manifest[manifest]


def _reader_for(manifest: str) -> Callable[[bytes], list[str]]:
    if manifest.endswith(".nimble"):
        return paths_in_package
    if manifest.endswith(".nims"):
        return paths_in_script
    return paths_in_cfg

"""The folders that a build tool treats as units: crates, modules, projects and packages."""

import posixpath

from archline.checker.files.globs import id_matcher
from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree
from archline.checker.languages.registry import LANGUAGES
from archline.checker.languages.support.manifests import (
    codebase_of_manifests,
    parse_toml,
    read_manifest,
    value_at,
)
from archline.checker.languages.typescript.files import Files
from archline.checker.languages.typescript.members import Members

_MANIFESTS = (
    "deno.json",
    "project.json",  # Nx
    "pyproject.toml",
)
_OF_LANGUAGES = [id_matcher(name) for each in LANGUAGES.values() for name in each.package_manifests]
_PROJECT_SUFFIXES = (".csproj", ".gradle", ".gradle.kts")  # Gradle's may be named after the module
_KEYS_OF_A_PACKAGE = ("name", "scripts", "dependencies")
_SCRIPT_FOLDERS = ("gradle", "config")  # of Gradle scripts that others apply


class Packages:
    """A folder with a manifest is a package, whether or not a workspace lists it.

    That finds the members of a workspace even where the list is a program, as it is in Gradle.
    """

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._codebase = codebase_of_manifests(tree)
        self._npm_files = Files(self._codebase)
        self._npm_members = Members(self._npm_files, "")
        self.folders = set(map(posixpath.dirname, filter(self._is_manifest, tree.paths)))
        self.holders: set[str] = set()  # the folders that have a package somewhere below them
        for folder in self.folders - {""}:
            self.holders.update(folders_above(folder))

    def is_template(self, folder: str) -> bool:
        """Whether it lies in a member of an npm workspace, and has an install of its own."""
        if not self._has_package_json(folder) or not self._npm_members.leaves_out(folder):
            return False
        around = filter(None, folders_above(folder))
        return any(self._has_package_json(each) and self._npm_members.has(each) for each in around)

    def is_fuzzer(self, folder: str) -> bool:
        path = joined(folder, "Cargo.toml")
        if not self._tree.has(path):
            return False
        manifest = read_manifest(self._codebase, path, parse_toml)
        return value_at(manifest, "package", "metadata", "cargo-fuzz") is True

    def _has_package_json(self, folder: str) -> bool:
        return self._tree.has(joined(folder, "package.json"))

    def _is_manifest(self, path: str) -> bool:
        folder, name = posixpath.split(path)
        if name == "setup.py":
            return not self._tree.has(joined(folder, "__init__.py"))
        if name == "package.json":  # one may only say that its folder holds ES modules
            return not self._npm_files.package_json(folder).keys().isdisjoint(_KEYS_OF_A_PACKAGE)
        if name.endswith(_PROJECT_SUFFIXES):
            return posixpath.basename(folder) not in _SCRIPT_FOLDERS
        return name in _MANIFESTS or any(matches(name) for matches in _OF_LANGUAGES)

"""A Godot project: its autoloads, its global classes and the ids of its files."""

import re

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import Codebase
from archline.checker.languages.gdscript.facts import Declaration, Reference
from archline.checker.languages.gdscript.lexers import SAVED_LEXER
from archline.checker.languages.support.lexed_manifests import manifest_text, masked_if_sound
from archline.checker.languages.support.manifests import read_manifest
from archline.checker.languages.support.name_index import NameIndex
from archline.checker.languages.support.places import Manifests

PROJECT_FILE = "project.godot"
# Each of these holds the id of the file whose name it has before this ending.
SIDECARS = (".uid", ".import")

_SETTING = re.compile(r'^\[(?P<section>\w++)\]|^(?P<key>\w++)[ \t]*+=[ \t]*+(?=")', re.MULTILINE)
_UID = re.compile(r"uid://\w++")


class Projects:
    def __init__(self, codebase: Codebase[Reference, Declaration]) -> None:
        self._codebase = codebase
        self._manifests = Manifests(codebase, f"/{PROJECT_FILE}")
        self._by_root: dict[str, Project] = {}

    def root_of(self, path: str) -> str:
        """The folder that `res://` means in a file. An add-on may come without a project."""
        root = self._manifests.folder_above(path)
        if root is not None:
            return root
        outside, addons, _ = f"/{path}".partition("/addons/")
        if addons:
            return outside.removeprefix("/")
        return ""

    def of(self, path: str) -> "Project":
        root = self.root_of(path)
        if root not in self._by_root:
            self._by_root[root] = Project(self._codebase, root, self._files_by_root.get(root, []))
        return self._by_root[root]

    @cached_property
    def _files_by_root(self) -> dict[str, list[str]]:
        """Godot does not look into a folder that has a `.gdignore`."""
        ignored = Manifests(self._codebase, "/.gdignore").by_folder
        files: dict[str, list[str]] = {}
        for path in self._codebase.tree.paths:
            if path.endswith((".gd", ".tscn", ".tres", ".scn", ".res", *SIDECARS)):
                root = self.root_of(path)
                inside = [folder for folder in folders_above(path) if len(folder) > len(root)]
                if ignored.keys().isdisjoint(inside):
                    files.setdefault(root, []).append(path)
        return files


class Project:
    def __init__(
        self, codebase: Codebase[Reference, Declaration], root: str, files: list[str]
    ) -> None:
        self._codebase = codebase
        self._files = files
        self.root = root

    @cached_property
    def autoloads(self) -> dict[str, str]:
        """The path of each by its name. A `*` before it makes the name a global one."""
        path = joined(self.root, PROJECT_FILE)
        if not self._codebase.tree.has(path):
            return {}
        return read_manifest(self._codebase, path, _autoloads_in) or {}

    @cached_property
    def classes(self) -> NameIndex:
        return NameIndex(self._codebase, self._declared("class_name", ".gd"))

    @cached_property
    def uids(self) -> NameIndex:
        declared = self._declared("uid", ".tscn", ".tres")
        for path in self._files:
            file, _, _ = path.rpartition(".")
            if path.endswith(SIDECARS) and self._codebase.tree.has(file):
                uid = read_manifest(self._codebase, path, _uid_in)
                if uid:
                    declared.append((uid, file))
        return NameIndex(self._codebase, declared)

    @cached_property
    def has_binary_resources(self) -> bool:
        """Their ids cannot be read."""
        return any(path.endswith((".scn", ".res")) for path in self._files)

    def _declared(self, kind: str, *suffixes: str) -> list[tuple[str, str]]:
        declared = []
        for path in self._files:
            if path.endswith(suffixes):
                declarations = self._codebase.declarations(path)
                declared += [(each.name, path) for each in declarations if each.kind == kind]
        return declared


def _uid_in(sidecar: bytes) -> str:
    uid = _UID.search(manifest_text(sidecar))
    if uid is None:
        return ""
    return uid[0]


def _autoloads_in(data: bytes) -> dict[str, str]:
    masked = masked_if_sound(SAVED_LEXER, manifest_text(data))
    autoloads = {}
    section = ""
    for setting in _SETTING.finditer(masked.text):
        section = setting["section"] or section
        if section == "autoload" and setting["key"]:
            autoloads[setting["key"]] = masked.at(masked.strings[setting.end()].content)
    return autoloads

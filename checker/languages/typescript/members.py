"""The packages of a workspace, as npm, Yarn, Bun, pnpm, Lerna, Rush and Deno list them."""

import posixpath
import re

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.support.manifests import (
    as_list,
    as_strings,
    as_table,
    string_at,
    value_at,
)
from archline.checker.languages.typescript.files import DENO_CONFIGS, Files
from archline.checker.languages.typescript.globs import Glob, split_glob

PNPM_WORKSPACE = "pnpm-workspace.yaml"
WORKSPACE_MANIFESTS = ("package.json", PNPM_WORKSPACE, "lerna.json", "rush.json", *DENO_CONFIGS)

# For pnpm-workspace.yaml. `re` compiles these at their first use.
_PNPM_PACKAGES = r"""(?mx)
    ^ ["']? packages ["']? [ \t]* :
    (?P<value> .* (?> \n (?![\w"']) .* )*+ )  # up to the next key
"""
_YAML_ITEM = r"""(?x)
      \# .*
    | " (?P<double_quoted> [^"\n]* ) "
    | ' (?P<single_quoted> [^'\n]* ) '
    | (?! -\s ) (?P<bare> (?> \{ [^\s{}]*+ \} | [^\s,\[\]] )++ )
"""

_Globs = dict[str, list[Glob]]  # by the folder that they start from


class Members:
    """The packages of the workspace at `root`. Most folders have no workspace, and so none."""

    def __init__(self, files: Files, root: str) -> None:
        self._files = files
        self._root = root
        self._included: _Globs = {}
        self._excluded: _Globs = {}
        for name in WORKSPACE_MANIFESTS:
            path = joined(root, name)
            if path in files.paths:
                for pattern in self._patterns_in(path):
                    self._add(pattern, path)

    def folder_of(self, package: str) -> str | None:
        """That of a member. A submodule's manifest cannot be seen, so its folder's name counts."""
        if package in self._by_name:
            return self._by_name[package]
        for submodule in self.submodules:
            is_namesake = posixpath.basename(submodule) == posixpath.basename(package)
            if is_namesake and not package.startswith("@types/"):
                return submodule
        return None

    def leaves_out(self, folder: str) -> bool:
        """Whether the package in a folder has an install of its own."""
        return bool(self._included) and folder != self._root and not self.has(folder)

    @cached_property
    def submodules(self) -> list[str]:
        """Those that are members, or that a pattern leads into."""
        found = []
        for submodule in self._files.codebase.tree.submodules():
            starts_inside = any(f"{start}/".startswith(f"{submodule}/") for start in self._included)
            if starts_inside or self.has(submodule):
                found.append(submodule)
        return found

    @cached_property
    def _by_name(self) -> dict[str, str]:
        members: dict[str, str] = {}
        if self._included:
            for folder in self._files.package_folders:
                if self.has(folder):
                    members.setdefault(string_at(self._files.package(folder), "name"), folder)
        rush = self._files.manifest(joined(self._root, "rush.json"))
        for project in as_list(rush.get("projects")):
            folder = joined(self._root, string_at(project, "projectFolder"))
            members[string_at(project, "packageName")] = folder
        members.pop("", None)
        return members

    def has(self, folder: str) -> bool:
        """Whether the patterns take in a folder."""
        return _any_matches(self._included, folder) and not _any_matches(self._excluded, folder)

    def _patterns_in(self, path: str) -> list[str]:
        name = posixpath.basename(path)
        if name == PNPM_WORKSPACE:
            return [".", *_pnpm_patterns(self._files.text(path))]
        manifest = self._files.manifest(path)
        if name == "package.json":
            listed = manifest.get("workspaces")
            return as_strings(as_table(listed).get("packages", listed))
        if name == "lerna.json":
            return as_strings(manifest.get("packages", self._default_of_lerna()))
        listed = manifest.get("workspace")
        return as_strings(value_at(listed, "members") or listed)

    def _default_of_lerna(self) -> list[str]:
        """Lerna goes by the package manager's list if there is one."""
        return [] if self._included else ["packages/*"]

    def _add(self, pattern: str, manifest: str) -> None:
        globs = self._excluded if pattern.startswith("!") else self._included
        start, rest = split_glob(pattern.removeprefix("!").replace("\\", "/").rstrip("/") + "/")
        try:
            glob = Glob(rest + "package.json")
        except InvalidInput as error:
            self._files.report(manifest, pattern, error.cause)
            return
        globs.setdefault(joined(self._root, start), []).append(glob)


def _any_matches(globs: _Globs, folder: str) -> bool:
    manifest = posixpath.join(folder, "package.json")
    for start in folders_above(manifest):
        for glob in globs.get(start, ()):
            if glob.matches(manifest.removeprefix(posixpath.join(start, ""))):
                return True
    return False


def _pnpm_patterns(text: str) -> list[str]:
    packages = re.search(_PNPM_PACKAGES, text)
    if not packages:
        return []
    patterns = []
    for item in re.finditer(_YAML_ITEM, packages["value"]):
        pattern = item["double_quoted"] or item["single_quoted"] or item["bare"]
        if pattern:
            patterns.append(pattern)
    return patterns

"""Which package of the repository a name stands for."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache

from archline.checker.files.globs import path_matcher
from archline.checker.files.paths import is_outside, joined
from archline.checker.languages.support.manifests import Table, as_strings, as_table, value_at
from archline.checker.languages.typescript.files import Files

_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_LOCAL_PROTOCOLS = ("file", "link", "portal", "workspace")

# For pnpm-workspace.yaml. `re` compiles these at their first use.
_PNPM_PACKAGES = r"""(?mx)
    ^ ["']? packages ["']? [ \t]* :
    (?P<value> .* (?: \n (?![\w"']) .* )*+ )  # up to the next key
"""
_YAML_ITEM = r"""(?x)
      \# .*
    | " (?P<double_quoted> [^"\n]* ) "
    | ' (?P<single_quoted> [^'\n]* ) '
    | (?! -\s ) (?P<bare> [^\s,\[\]]+ )
"""


def split_name(name: str) -> tuple[str, str]:
    """The package, and the subpath as `exports` spells it."""
    parts = name.split("/")
    length = 2 if name.startswith("@") else 1
    return "/".join(parts[:length]), "/".join([".", *parts[length:]])


class Workspaces:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._members = cache(self._read_members)

    def folder_of(self, package: str, importer: str) -> str | None:
        """The folder of the package that a file means by a name, if it is in the repository."""
        for path in self._files.above(importer, "package.json", "pnpm-workspace.yaml"):
            folder = posixpath.dirname(path)
            manifest = self._files.package_json(folder)
            if manifest.get("name") == package and manifest.get("exports") is not None:
                return folder
            for version in _versions_asked_for(manifest, package):
                protocol, _, rest = version.partition(":")
                if protocol == "npm":
                    return None
                if protocol in _LOCAL_PROTOCOLS and rest:
                    linked = joined(folder, rest)
                    if joined(linked, "package.json") in self._files.paths:
                        return linked
                if protocol == "workspace":
                    real_name, _, _ = rest.rpartition("@")  # given if `package` is an alias
                    package = real_name or package
            members = self._members(folder)
            if package in members:
                return members[package]
        return None

    def is_installed(self, package: str, importer: str) -> bool:
        """Whether a package.json above a file depends on a package."""
        for path in self._files.above(importer, "package.json"):
            manifest = self._files.manifest(path)
            if any(package in as_table(manifest.get(kind)) for kind in _DEPENDENCIES):
                return True
        return False

    def _read_members(self, root: str) -> dict[str, str]:
        """The folders of the packages of the workspace at `root`, by name."""
        members: dict[str, str] = {}
        for path in self._member_manifests(root):
            name = self._files.manifest(path).get("name")
            if isinstance(name, str):
                members.setdefault(name, posixpath.dirname(path))
        return members

    def _member_manifests(self, root: str) -> list[str]:
        included = []
        excluded = []
        for glob in self._globs(root):
            pattern = joined(joined(root, glob.removeprefix("!")), "package.json")
            if is_outside(pattern):
                continue
            matcher = path_matcher(pattern, or_inside=False)
            if glob.startswith("!"):
                excluded.append(matcher)
            else:
                included.append(matcher)
        if not included:
            return []

        manifests = []
        for path in self._files.codebase.tree.paths:
            if not path.endswith("package.json") or "/node_modules/" in f"/{path}":
                continue
            if _any_matches(included, path) and not _any_matches(excluded, path):
                manifests.append(path)
        return manifests

    def _globs(self, root: str) -> list[str]:
        """Those that say which folders are packages of the workspace at `root`."""
        listed = self._files.package_json(root).get("workspaces")
        globs = as_strings(as_table(listed).get("packages", listed))
        pnpm = joined(root, "pnpm-workspace.yaml")
        if pnpm in self._files.paths:
            globs.append(".")
            globs += _pnpm_globs(self._files.text(pnpm))
        return globs


def _any_matches(matchers: Iterable[Callable[[str], object]], path: str) -> bool:
    return any(matches(path) for matches in matchers)


def _versions_asked_for(manifest: Table, package: str) -> list[str]:
    return as_strings([value_at(manifest, kind, package) for kind in _DEPENDENCIES])


def _pnpm_globs(text: str) -> list[str]:
    packages = re.search(_PNPM_PACKAGES, text)
    if not packages:
        return []
    globs = []
    for item in re.finditer(_YAML_ITEM, packages["value"]):
        glob = item["double_quoted"] or item["single_quoted"] or item["bare"]
        if glob:
            globs.append(glob)
    return globs

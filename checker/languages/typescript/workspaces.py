"""Which package of the repository a name stands for."""

import posixpath
import re
from functools import cache, partial

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import is_outside, joined
from archline.checker.languages.support.manifests import as_table, string_at, value_at
from archline.checker.languages.typescript.files import Files
from archline.checker.languages.typescript.members import (
    PNPM_WORKSPACE,
    WORKSPACE_MANIFESTS,
    Members,
)
from archline.checker.languages.typescript.names import is_built_in, without_registry
from archline.checker.languages.typescript.versions import rules_out

_DEPENDENCIES = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
_OVERRIDES = (("overrides",), ("resolutions",), ("pnpm", "overrides"))
_LOCAL_PROTOCOLS = ("file:", "link:", "portal:", "workspace:")
_PATHS = ("./", "../")
_ARCHIVES = (".tgz", ".tar.gz", ".tar")
# An override or an entry of a catalog, in pnpm-workspace.yaml.
_LOCAL_ENTRY = r"""(?mx)
    ^ [ \t]++ ["']? (?P<package> [^\s"':]++ ) ["']? : [ \t]*+
    ["']? (?P<wanted> (?: workspace | link | file ) : [^\s"']*+ )
"""


class Workspaces:
    """Each method takes a package's name, and the folder of the file that imports it."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self.members = cache(partial(Members, files))  # takes the workspace's folder
        self._overrides = cache(self._read_overrides)
        self.folder_of = cache(self._find_folder)
        self.wanted = cache(self._find_wanted)

    def is_installed(self, package: str, start: str) -> bool:
        """Whether a package.json at or above a folder depends on a package."""
        return self.wanted(package, start) is not None

    def looks_like_ours(self, package: str, start: str) -> bool:
        """Whether a package that has no folder should have had one."""
        wanted = self.wanted(package, start)
        if wanted is not None:
            return wanted.startswith("workspace:")
        return not is_built_in(package) and package in self._folders_by_name

    def real_name(self, package: str, start: str) -> str:
        """The package that is installed under a name, as by `"db": "npm:pg@8"`."""
        wanted = self.wanted(package, start) or ""
        real = without_registry(wanted)
        if real != wanted and re.match(r"[@A-Za-z]", real):  # Yarn writes `npm:^1` for a range
            return real
        return package

    def _find_wanted(self, package: str, start: str) -> str | None:
        """What the nearest package.json that depends on a package asks for."""
        asker = self._asker(package, start)
        if asker is None:
            return None
        return self.wanted_in(asker, package)

    def _asker(self, package: str, start: str) -> str | None:
        """The folder of the nearest package.json that depends on a package."""
        for path in self._files.above(start, "package.json"):
            folder = posixpath.dirname(path)
            if self.wanted_in(folder, package) is not None:
                return folder
        return None

    def wanted_in(self, folder: str, package: str) -> str | None:
        """What the package.json in a folder asks for, such as `^1.2` or `file:../a`."""
        for kind in _DEPENDENCIES:
            wanted = value_at(self._files.package_json(folder), kind, package)
            if isinstance(wanted, str):
                # A peer is whatever its user has, so its range decides nothing.
                is_peer = kind == "peerDependencies" and not wanted.startswith(_LOCAL_PROTOCOLS)
                return "*" if is_peer else wanted
        return None

    def _find_folder(self, package: str, start: str) -> str | None:
        """The folder of a package, if it is in the repository. A linked one may be missing."""
        roots = [posixpath.dirname(path) for path in self._files.above(start, *WORKSPACE_MANIFESTS)]
        wanted = self.wanted(package, start)
        if wanted is None and is_built_in(package):
            return None
        for root in roots:
            override = self._overrides(root).get(package)
            if override and wanted is not None:
                return _linked_folder(root, override) or self._member(package, roots)

        asker = self._asker(package, start)
        for root in roots:
            manifest = self._files.package(root)
            if manifest.get("name") == package and manifest.get("exports") is not None:
                return root
            folder = self._asked_for_in(root, package, roots)
            if folder is not None and root == asker:
                return folder
            if folder is None:
                folder = self.members(root).folder_of(package)
            if folder is not None:
                return folder if self._is_taken(folder, package, asker, root) else None
        return None

    def _asked_for_in(self, root: str, package: str, roots: list[str]) -> str | None:
        """The folder that one package.json names for a dependency, by path or by `workspace:`."""
        wanted = self.wanted_in(root, package) or ""
        folder = _linked_folder(root, wanted)
        if folder is None and wanted.startswith("workspace:"):
            real_name, _, _ = wanted.removeprefix("workspace:").rpartition("@")
            return self._member(real_name or package, roots)
        return folder

    def _member(self, package: str, roots: list[str]) -> str | None:
        """The folder of a package that is known to be the workspace's."""
        submodules = set()
        for root in roots:
            folder = self.members(root).folder_of(package)
            if folder is not None:
                return folder
            submodules.update(self.members(root).submodules)
        candidates = self._folders_by_name.get(package) or list(submodules)
        if len(candidates) == 1:
            return candidates[0]
        return None

    def _is_taken(self, folder: str, package: str, asker: str | None, root: str) -> bool:
        """Whether an install would take the package in a folder, and not one from outside."""
        if asker is None:
            return True
        wanted = self.wanted_in(asker, package) or "*"
        if wanted == "*":
            return True
        if self.members(root).leaves_out(asker):
            return False
        wanted = re.sub(r"^npm:(?=[\d^~<>=*])", "", wanted)
        if ":" in wanted or "/" in wanted:  # such as an alias, a catalog, a URL or a git repository
            return False
        return not rules_out(wanted, string_at(self._files.package(folder), "version"))

    def _read_overrides(self, root: str) -> dict[str, str]:
        """What the manifests at `root` put in the place of packages, where that is local."""
        overrides = {}
        manifest = self._files.package_json(root)
        for keys in (*_OVERRIDES, ("catalog",), ("workspaces", "catalog")):
            for package, wanted in as_table(value_at(manifest, *keys)).items():
                if isinstance(wanted, str) and wanted.startswith(_LOCAL_PROTOCOLS):
                    overrides[package] = wanted
        pnpm = joined(root, PNPM_WORKSPACE)
        if pnpm in self._files.paths:
            for entry in re.finditer(_LOCAL_ENTRY, self._files.text(pnpm)):
                overrides[entry["package"]] = entry["wanted"]
        return overrides

    @cached_property
    def _folders_by_name(self) -> dict[str, list[str]]:
        """Every package in the repository, in a workspace or not, but for those of tests."""
        folders: dict[str, list[str]] = {}
        for folder in self._files.package_folders:
            if not self._files.is_for_tests(folder):
                folders.setdefault(self._files.name_of_package(folder), []).append(folder)
        return folders


def _linked_folder(root: str, wanted: str) -> str | None:
    """The folder in the repository that a dependency names by its path."""
    path = wanted
    if wanted.startswith(_LOCAL_PROTOCOLS):
        _, _, path = wanted.partition(":")
    elif not wanted.startswith(_PATHS):
        return None
    if wanted.startswith("workspace:") and not re.fullmatch(r"\.\.?|[^@/]*/[^@]*|\..*", path):
        return None  # it has a range, or another name
    folder = joined(root, path.replace("\\", "/"))
    if is_outside(folder) or path.endswith(_ARCHIVES) or "node_modules" in folder.split("/"):
        return None
    return folder

"""Where a Go import leads: to every file of a package."""

import posixpath

from archline.checker.files.paths import beside, folders_above, is_outside, joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.go.imports import Flag
from archline.checker.languages.go.manifests import Manifest

# The folder of each module by its name, or None for one that is downloaded.
_Modules = dict[str, str | None]


class Resolver:
    """A file's `home` is the folder of the nearest `go.mod`."""

    def __init__(self, codebase: Codebase[None, Flag]) -> None:
        self._codebase = codebase
        self._manifests: dict[str, Manifest] = {}
        self._modules_by_home: dict[str, _Modules] = {}
        self._targets: dict[tuple[str, str], list[Target]] = {}  # by home and imported name
        self._packages: dict[str, list[str]] = {}  # files, by folder
        for path in codebase.paths:
            folder, _, name = path.rpartition("/")
            if not name.endswith("_test.go") and not name.startswith(("_", ".")):
                self._packages.setdefault(folder, []).append(path)

    def resolve(self, path: str, written: WrittenImport[None]) -> list[Target]:
        name = written.name
        first, _, _ = name.partition("/")
        if first in (".", ".."):
            return self._files(beside(path, name)) or [Target("unresolved", name)]
        home = self._nearest_folder_with("go.mod", path)
        if home is None:
            if "." in first:  # so it is not of the standard library
                cause = "no go.mod is above it, so its imports cannot be placed"
                self._codebase.report_unreadable(path, 1, cause)
            return [Target("external", name)]
        if (home, name) not in self._targets:
            self._targets[home, name] = self._find(home, name)
        return self._targets[home, name]

    def _find(self, home: str, name: str) -> list[Target]:
        """The package's files, from the longest-named module that has them."""
        if home not in self._modules_by_home:
            self._modules_by_home[home] = self._modules_seen_from(home)
        modules = self._modules_by_home[home]
        misses = []
        for module in folders_above(f"{name}/"):
            if not module or module not in modules:
                continue
            root = modules[module]
            if root is None or is_outside(root):
                misses.append(Target("external", name))
                continue
            folder = joined(root, name.removeprefix(module).removeprefix("/"))
            # A nested go.mod takes its folder out of the module around it.
            if self._nearest_folder_with("go.mod", joined(folder, "go.mod")) == root:
                files = self._files(folder)
                if files:
                    return files
            misses.append(Target("unresolved", name))
        return misses[:1] or [Target("external", name)]

    def _modules_seen_from(self, home: str) -> _Modules:
        """The modules that a build in `home` knows."""
        workspace = self._workspace_of(home)
        folders = [home]
        if workspace:
            folders = [folder for folder in workspace.uses if not is_outside(folder)]
        main_modules = {folder: self._manifest(folder, "go.mod") for folder in folders}

        manifests = list(main_modules.values())
        required: set[tuple[str, str]] = set()
        for manifest in manifests:
            required.update(manifest.requires.items())
        modules: _Modules = {name: None for name, _ in required}

        # The later replacement wins: that of the workspace, and that of one version.
        if workspace:
            manifests.append(workspace)
        for manifest in manifests:
            for replacement in sorted(manifest.replacements, key=lambda one: one.version):
                if not replacement.version or (replacement.module, replacement.version) in required:
                    modules[replacement.module] = replacement.folder
        for folder, manifest in main_modules.items():
            modules[manifest.module] = folder
        return modules

    def _workspace_of(self, home: str) -> Manifest | None:
        """The nearest `go.work`, if it uses the module."""
        folder = self._nearest_folder_with("go.work", joined(home, "go.mod"))
        if folder is None:
            return None
        workspace = self._manifest(folder, "go.work")
        if home not in workspace.uses:
            return None
        return workspace

    def _files(self, folder: str) -> list[Target]:
        files = []
        for path in self._packages.get(folder, ()):
            if "never built" not in self._codebase.parsed(path).declarations:
                files.append(Target("file", path))
        return files

    def _nearest_folder_with(self, name: str, path: str) -> str | None:
        for folder in folders_above(path):
            if self._codebase.tree.has(posixpath.join(folder, name)):
                return folder
        return None

    def _manifest(self, folder: str, name: str) -> Manifest:
        path = joined(folder, name)
        if path not in self._manifests:
            self._manifests[path] = Manifest(self._codebase, path)
        return self._manifests[path]

"""Where a Go import leads: to every file of a package."""

import posixpath
import re
from functools import cache

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import beside, folders_above, is_outside, joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.go.imports import Flag
from archline.checker.languages.go.manifests import Manifest, module_name

# The folder of each module by its name, or None for one that is downloaded.
_Modules = dict[str, str | None]

# The first parts of the standard library's names, which a module may have for its own name.
STANDARD_ROOTS = frozenset(
    "archive bufio bytes cmp compress container context crypto database debug embed encoding "
    "errors expvar flag fmt go hash html image index io iter log maps math mime net os path plugin "
    "reflect regexp runtime slices sort strconv strings structs sync syscall testing text time "
    "unicode unique unsafe weak".split()
)


class Resolver:
    """A file's `home` is the folder of the nearest `go.mod`."""

    def __init__(self, codebase: Codebase[None, Flag]) -> None:
        self._codebase = codebase
        self._manifests: dict[str, Manifest] = {}
        self._modules_by_build: dict[Manifest | str, _Modules] = {}  # by workspace, or else home
        self._targets: dict[tuple[str, str], list[Target]] = {}  # by home and imported name
        self._workspace_of = cache(self._find_workspace)
        self._packages: dict[str, list[str]] = {}  # files, by folder
        for path in codebase.paths:
            folder, _, name = path.rpartition("/")
            if not name.endswith("_test.go") and not name.startswith(("_", ".")):
                self._packages.setdefault(folder, []).append(path)

    def resolve(self, path: str, written: WrittenImport[None]) -> list[Target]:
        name = written.name
        first, _, _ = name.partition("/")
        if first in (".", ".."):
            folder = beside(path, name)
            return self._files(folder) or [_missing(name, folder)]
        home = self._nearest_folder_with("go.mod", path)
        if home is None:
            if "." in first:  # so it is not of the standard library
                cause = "no go.mod is above it, so its imports cannot be placed"
                self._codebase.report_unreadable(path, 1, cause)
            return [Target("external", name)]
        if (home, name) not in self._targets:
            self._targets[home, name] = self._find(home, name)
        return self._targets[home, name]

    def companions(self, path: str) -> list[str]:
        """The files of its package, less tests. A file that is built by itself has none."""
        files = [target.name for target in self._files(posixpath.dirname(path))]
        if path in files or path.endswith("_test.go"):
            return files
        return []

    def _find(self, home: str, name: str) -> list[Target]:
        """The package's files, from the longest-named module that has them."""
        modules = self._modules_of_build(home)
        misses = []
        for module in _modules_that_may_hold(name):
            if module not in modules:
                continue
            root = modules[module]
            if root is None:
                targets = self._find_in_other_builds(home, module, name)
                if targets:
                    return targets
            if root is None or is_outside(root):
                misses.append(Target("external", name))
                continue
            folder = _folder_of_package(name, module, root)
            # A nested go.mod takes its folder out of the module around it.
            is_in_module = self._nearest_folder_with("go.mod", joined(folder, "go.mod")) == root
            if is_in_module or self._codebase.submodule_holding(root):
                files = self._files(folder)
                if files:
                    return files
            misses.append(_missing(name, folder))
        return [self._without_files(home, name, misses)]

    def _find_in_other_builds(self, home: str, module: str, name: str) -> list[Target]:
        """Where a package is when `home` is built as part of another module of the repository.

        Only that main module's `replace` directives count then.
        """
        if module not in self._own_modules and not self._codebase.tree.submodules():
            return []
        targets: list[Target] = []
        for modules in self._builds_by_folder.get(home, ()):
            root = modules.get(module)
            if root is not None and not is_outside(root):
                folder = _folder_of_package(name, module, root)
                targets += self._files(folder) or [_missing(name, folder)]
        return list(dict.fromkeys(targets))

    @cached_property
    def _builds_by_folder(self) -> dict[str, list[_Modules]]:
        """The builds that take a module from each folder."""
        mains = {self._workspace_of(home) or home: home for home in self._own_modules.values()}
        builds: dict[str, list[_Modules]] = {}
        for main in mains.values():
            modules = self._modules_of_build(main)
            for folder in modules.values():
                if folder is not None:
                    builds.setdefault(folder, []).append(modules)
        return builds

    def _modules_of_build(self, home: str) -> _Modules:
        """The modules that a build in `home` knows. All of a workspace know the same."""
        workspace = self._workspace_of(home)
        build = workspace or home
        if build not in self._modules_by_build:
            self._modules_by_build[build] = self._modules_seen_from(home, workspace)
        return self._modules_by_build[build]

    def _without_files(self, home: str, name: str, misses: list[Target]) -> Target:
        """Where a name leads that no module has files for. `misses` are those modules' answers."""
        first, _, _ = name.partition("/")
        if first in STANDARD_ROOTS:
            return Target("external", name)
        submodules = self._submodules_used_by(home)
        for folder, submodule in submodules.items():
            if posixpath.basename(folder) in self._likely_module_ends(home, name):
                return Target("file", submodule)
        if misses:
            return misses[0]
        if submodules and "." in first:
            # Nothing else that the build knows has it.
            candidates = set(submodules.values())
            if len(candidates) == 1:
                return Target("file", candidates.pop())
            return Target("unresolved", name)
        for module in _modules_that_may_hold(name):
            if module in self._own_modules:
                return _missing(name, _folder_of_package(name, module, self._own_modules[module]))
        return Target("external", name)

    def _likely_module_ends(self, home: str, name: str) -> list[str]:
        """The parts of a package's name with which its module's name may end."""
        for module in _modules_that_may_hold(name):
            if module in self._manifest(home, "go.mod").requires:
                without_version = re.sub(r"[./]v[0-9]+\Z", "", module)
                return [posixpath.basename(without_version)]
        return name.split("/")

    def _submodules_used_by(self, home: str) -> dict[str, str]:
        """The submodule of each folder of the workspace whose `go.mod` cannot be seen."""
        workspace = self._workspace_of(home)
        if workspace is None or not self._codebase.tree.submodules():
            return {}
        submodules = {}
        for folder in workspace.uses:
            submodule = self._codebase.submodule_holding(folder)
            if submodule:
                submodules[folder] = submodule
        return submodules

    @cached_property
    def _own_modules(self) -> dict[str, str]:
        """The folder of each module of the repository, less those of tests and of `vendor`."""
        modules: dict[str, str] = {}
        for path in self._codebase.tree.paths:
            folder, _, file = path.rpartition("/")
            if file != "go.mod" or "vendor" in folder.split("/"):
                continue
            if not self._codebase.is_test(path):
                modules.setdefault(module_name(self._codebase, path), folder)
        return modules

    def _modules_seen_from(self, home: str, workspace: Manifest | None) -> _Modules:
        folders = [home]
        if workspace:
            folders = list(filter(self._can_be_seen, workspace.uses))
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

    def _can_be_seen(self, folder: str) -> bool:
        return not (is_outside(folder) or self._codebase.submodule_holding(folder))

    def _find_workspace(self, home: str) -> Manifest | None:
        """The nearest `go.work`, if it uses the module."""
        folder = self._nearest_folder_with("go.work", joined(home, "go.mod"))
        if folder is None:
            return None
        workspace = self._manifest(folder, "go.work")
        if home not in workspace.uses:
            return None
        return workspace

    def _files(self, folder: str) -> list[Target]:
        submodule = self._codebase.submodule_holding(folder)
        if submodule:
            return [Target("file", submodule)]
        library = []
        program = []  # beside a library, it is a generator that a build tag keeps apart
        for path in self._packages.get(folder, ()):
            flags = self._codebase.declarations(path)
            if "program" in flags:
                program.append(Target("file", path))
            elif "never built" not in flags:
                library.append(Target("file", path))
        return library or program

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


def _modules_that_may_hold(package: str) -> list[str]:
    """Their names, the longest first."""
    return list(filter(None, folders_above(f"{package}/")))


def _folder_of_package(package: str, module: str, root: str) -> str:
    return joined(root, package.removeprefix(module).removeprefix("/"))


def _missing(package: str, folder: str) -> Target:
    if is_outside(folder):
        return Target("unresolved", package)
    return Target("unresolved", package, expected_at=folder)

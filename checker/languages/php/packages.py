"""The Composer packages of a repository, and what each one installs."""

import re
from posixpath import dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import covered
from archline.checker.files.paths import folders_above, is_outside, joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.php.composer import (
    Package,
    Prefix,
    locked_namespaces,
    read_package,
)
from archline.checker.languages.support.manifest_reader import ManifestReader
from archline.checker.languages.support.places import Manifests

# Each application has its own classes under these.
APPLICATION_NAMESPACES = ("App", "Database", "Tests")
_LONGEST_PREFIX = 200
_NO_PACKAGE = Package("", "", False, [], [], [], [], "vendor")


class Packages:
    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self.reader = ManifestReader(codebase)
        self._by_folder: dict[str, Package] = {}
        self._vendor_folders: set[str] = set()
        self._manifests = Manifests(codebase, "/composer.json")
        for folder in sorted(self._manifests.by_folder):  # each before those inside it
            if not self.is_installed(f"{folder}/composer.json"):
                self._add(read_package(codebase, self.reader, folder))
        self._nearest: dict[str, Package] = {}  # by folder
        self.by_name: dict[str, list[Package]] = {}
        for package in self._by_folder.values():
            self.by_name.setdefault(package.name, []).append(package)
        self._installs: dict[str, Install] = {}  # by folder
        self._locks: dict[str, dict[str, list[str]]] = {}

    def _add(self, package: Package) -> None:
        if package.vendor_folder not in [package.folder, *folders_above(package.folder)]:
            self._vendor_folders.add(package.vendor_folder)
            self._by_folder[package.folder] = package
            return
        # Its libraries lie among the repository's own code.
        for name in package.required:
            if "/" in name:  # unlike `php` and `ext-json`
                self._vendor_folders.add(joined(package.vendor_folder, name))
        if package.autoloaded:  # or else it is a mere list of downloads
            self._by_folder[package.folder] = package

    def is_fixture(self, folder: str) -> bool:
        return self._codebase.is_test(joined(folder, "composer.json"))

    def of(self, path: str) -> Package:
        """The package that a file lies in."""
        folder = dirname(path)
        if folder not in self._nearest:
            around = filter(None, map(self._by_folder.get, folders_above(path)))
            self._nearest[folder] = next(around, _NO_PACKAGE)
        return self._nearest[folder]

    def is_installed(self, path: str) -> bool:
        """Whether the path is in a folder that Composer fills."""
        return not self._vendor_folders.isdisjoint(folders_above(path))

    def install_of(self, path: str) -> "Install":
        package = self.of(path)
        if package.folder not in self._installs:
            self._installs[package.folder] = Install(self, package)
        return self._installs[package.folder]

    def lock_of(self, package: Package) -> dict[str, list[str]]:
        path = joined(package.folder, "composer.lock")
        if path not in self._locks and self._codebase.tree.has(path):
            self._locks[path] = locked_namespaces(self.reader, path)
        return self._locks.get(path, {})

    def around(self, package: Package) -> list[Package]:
        """The packages in whose folders it lies, the nearest first."""
        folders = folders_above(package.folder) if package.folder else []
        return [self._by_folder[folder] for folder in folders if folder in self._by_folder]

    def members_of(self, package: Package) -> list[Package]:
        members = []
        for glob in package.members:
            if not is_outside(glob):
                for path in covered(joined(glob, "composer.json"), self._manifests.paths):
                    members.append(self.of(path))
        return members


class Install:
    """What the autoloader knows when the code of one package runs."""

    def __init__(self, packages: Packages, package: Package) -> None:
        self.package = package
        self._packages = packages

    @cached_property
    def related(self) -> dict[str, Package]:
        """By folder: the package, those around it, and those that any of them installs."""
        related: dict[str, Package] = {}
        pending = [*reversed(self._packages.around(self.package)), self.package]
        while pending:
            package = pending.pop()
            if package.folder in related:
                continue
            related[package.folder] = package
            members = self._packages.members_of(package)
            pending += members
            for name in set(package.required) - {member.name for member in members}:
                pending += filter(self._is_library, self._packages.by_name.get(name.lower(), ()))
        return related

    def _is_library(self, package: Package) -> bool:
        return not self._packages.is_fixture(package.folder)

    @cached_property
    def _prefixes(self) -> dict[str, list[Prefix]]:
        """By their namespaces."""
        prefixes: dict[str, list[Prefix]] = {}
        for package in self.related.values():
            for prefix in package.prefixes:
                prefixes.setdefault(prefix.namespace.rstrip("\\_"), []).append(prefix)
        return prefixes

    def prefixes_of(self, name: str) -> list[Prefix]:
        """Those that fit a name, in the order in which the autoloader tries them."""
        fitting = []
        for start in [*_starts_of(name), ""]:
            fitting += [each for each in self._prefixes.get(start, ()) if each.path_of(name)]
        return fitting

    def is_from_library(self, name: str) -> bool:
        """Whether a locked package has a prefix of the name, and no package here a longer one."""
        for start in _starts_of(name):
            if start in self._locked:
                return start not in self._prefixes or not self._is_application_prefix(start)
            if start in self._prefixes:
                return False
        return False

    def _is_application_prefix(self, start: str) -> bool:
        """Some tools, such as Laravel Pint, are built as applications and so claim `App\\` too."""
        return start.partition("\\")[0] in APPLICATION_NAMESPACES

    @cached_property
    def _locked(self) -> set[str]:
        own_names = {package.name for package in self.related.values()}
        starts = set()
        for package in [self.package, *self._packages.around(self.package)]:
            for name, namespaces in self._packages.lock_of(package).items():
                if name not in own_names:
                    starts.update([namespace.rstrip("\\_") for namespace in namespaces])
        return starts

    @cached_property
    def required_outside(self) -> set[str]:
        """The names of the packages that it needs, and that are not in the repository."""
        required = set()
        for package in self.related.values():
            required.update(package.required)
        return required - {package.name for package in self.related.values()}

    @cached_property
    def outside_vendors(self) -> set[str]:
        """The first halves of those names, without punctuation."""
        return {re.sub(r"[-_.]", "", name.partition("/")[0]) for name in self.required_outside}


def _starts_of(name: str) -> list[str]:
    """`A\\B_C`, `A\\B` and `A` for `A\\B_C`."""
    ends = [separator.start() for separator in re.finditer(r"[\\_]", name[:_LONGEST_PREFIX])]
    return [name[:end] for end in [len(name), *reversed(ends)]]

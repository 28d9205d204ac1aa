"""Which file declares a class, a function or a constant, as another file sees it."""

import re
from collections.abc import Callable
from functools import cache

from archline.checker.files.paths import folders_above
from archline.checker.languages.api import Codebase
from archline.checker.languages.php.forms import Declaration, Kind, Usage, key_of
from archline.checker.languages.php.included_files import IncludedFiles
from archline.checker.languages.php.packages import APPLICATION_NAMESPACES, Packages
from archline.checker.languages.support.real_files import real_files

# These describe other code for an editor or an analyser, and never run.
_STUB = r"(?i)(?:^|/)(?:\.?(?:phpstan-|psalm-)?stubs?/|_ide_helper|\.phpstorm\.meta)|\.stubs?\.php$"
_SAMPLE = r"(?i)(?:^|/)(?:examples?|samples?|demos?|fixtures?|skeleton)(?:/|$)"


class Symbols:
    def __init__(
        self, codebase: Codebase[Usage, Declaration], packages: Packages, included: IncludedFiles
    ) -> None:
        self._codebase = codebase
        self._packages = packages
        self._included = included
        self._is_test = cache(codebase.is_test)
        self._chosen: dict[tuple[str, bool, Kind, str], list[str]] = {}
        self._files: dict[str, list[str]] = {}  # by `key_of`
        # By each namespace that has a declaration in or below it, in lower case.
        self._namespaces: set[str] = set()
        self._classes_in: dict[str, list[str]] = {}  # the files, by namespace in lower case
        for path in codebase.paths:
            if not packages.is_installed(path):
                self._add(path)

    def _add(self, path: str) -> None:
        for kind, name, _ in self._codebase.declarations(path):
            files = self._files.setdefault(key_of(kind, name), [])
            if path not in files[-1:]:
                files.append(path)
            namespace = name.lower().rpartition("\\")[0]
            if kind == "class":
                self._classes_in.setdefault(namespace, []).append(path)
            while namespace and namespace not in self._namespaces:
                self._namespaces.add(namespace)
                namespace = namespace.rpartition("\\")[0]

    def is_namespace(self, name: str) -> bool:
        return name.lower() in self._namespaces

    def has_classes_in(self, importer: str, namespace: str) -> bool:
        """Whether the importer's own package has any there, outside its tests and stubs."""
        package = self._packages.of(importer)
        for file in self._classes_in.get(namespace.lower(), ()):
            if self._packages.of(file) is package and not self._is_stand_in(file):
                return True
        return False

    def files(self, importer: str, kind: Kind, name: str) -> list[str]:
        """The files that the importer may mean. There are several if nothing decides."""
        files = self._files.get(key_of(kind, name), [])
        if not files:
            return []
        if importer in files:
            return [importer]
        included = self._included.of(importer).intersection(files)
        if included:
            return self._likeliest(importer, sorted(included), name)
        # Nothing else about the importer matters from here on.
        key = (self._packages.of(importer).folder, self._is_test(importer), kind, name)
        if key not in self._chosen:
            seen = [file for file in files if self._is_seen(importer, file, kind, name)]
            self._chosen[key] = self._likeliest(importer, seen, name)
        return self._chosen[key]

    def _likeliest(self, importer: str, files: list[str], name: str) -> list[str]:
        if len(files) < 2:
            return files
        install = self._packages.install_of(importer)
        expected = [prefix.path_of(name) for prefix in install.prefixes_of(name)]
        preferences: list[Callable[[str], bool]] = [
            lambda file: self._packages.of(file) is install.package,
            lambda file: file == next(filter(files.__contains__, expected), None),
            lambda file: self._packages.of(file).folder in install.related,
            lambda file: not self._is_stand_in(file),
            self._is_autoloaded,
            self._codebase.is_judged,
        ]
        for is_preferred in preferences:
            files = list(filter(is_preferred, files)) or files
        return real_files(self._codebase, files)

    def _is_seen(self, importer: str, file: str, kind: Kind, name: str) -> bool:
        if not self._shares_install(importer, file, name):
            return False
        install = self._packages.install_of(importer)
        if self._is_at_its_place(importer, file, name):
            return True
        if install.is_from_library(name) and not self._is_autoloaded(file):
            return False
        if self._is_test(file):
            return self._is_test(importer)
        if re.search(_STUB, file):
            return self._is_autoloaded(file)
        if "\\" in name or not self._packages.of(file).autoloaded:
            return True
        # Each script may have a `main()` or a `config()` of its own.
        if kind == "class" and not re.search(_SAMPLE, file):
            return True
        return self._is_autoloaded(file) or file in self._included.by_anyone

    def _is_at_its_place(self, importer: str, file: str, name: str) -> bool:
        """Whether the autoloader finds it there, even if its name is a test's, as `LabTest` is."""
        for prefix in self._packages.install_of(importer).prefixes_of(name):
            if prefix.path_of(name) == file:
                return not prefix.is_dev or not self._is_test(file)
        return False

    def _shares_install(self, importer: str, file: str, name: str) -> bool:
        """An undeclared use of a library beside it is a link too, if the name can mean no other."""
        install = self._packages.install_of(importer)
        package = self._packages.of(file)
        if package.folder in install.related:
            return True
        around = [each for each in self._packages.around(package) if each.folder in install.related]
        folders = {*folders_above(file), file}
        if any(not folders.isdisjoint(each.autoloaded) for each in around):
            return True
        if package.is_application or re.search(_SAMPLE, package.folder):
            return False
        if "\\" not in name or name.partition("\\")[0] in APPLICATION_NAMESPACES:
            return False
        return not self._packages.is_fixture(package.folder) and not install.is_from_library(name)

    def _is_stand_in(self, file: str) -> bool:
        return self._is_test(file) or bool(re.search(_STUB, file))

    def _is_autoloaded(self, file: str) -> bool:
        package = self._packages.of(file)
        places = {*folders_above(file), file}
        for each in [package, *self._packages.around(package)]:
            if not places.isdisjoint(each.autoloaded):
                return True
        return False

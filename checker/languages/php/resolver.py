"""Where the names and includes of a PHP file lead."""

from collections.abc import Iterator
from functools import cache

from archline.checker.files.paths import is_outside, joined
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.php import laravel
from archline.checker.languages.php.composer import Prefix
from archline.checker.languages.php.forms import Declaration, Kind, Usage, Written, last_part
from archline.checker.languages.php.included_files import IncludedFiles
from archline.checker.languages.php.packages import Packages
from archline.checker.languages.php.standard import is_built_in
from archline.checker.languages.php.symbols import Symbols
from archline.checker.languages.support.citing import WholeFileResolver
from archline.checker.languages.support.places import first_file, has_folder


class Resolver(WholeFileResolver[Usage]):
    def __init__(self, codebase: Codebase[Usage, Declaration]) -> None:
        self._codebase = codebase
        self._packages = Packages(codebase)
        self._included = IncludedFiles(codebase, self._packages)
        self._symbols = Symbols(codebase, self._packages, self._included)
        self._vendors_in = cache(self._find_vendors_in)

    def links(self, path: str) -> Iterator[tuple[Written, Target]]:
        self._packages.reader.report_above(path)
        imports = self._codebase.parsed(path).imports
        if not path.endswith(".blade.php"):
            imports = [written for written in imports if not written.detail.is_blade]
        is_installed = self._packages.is_installed(path)  # then its own classes are not indexed
        for written in sorted(imports, key=_order_of_citing):
            may_be_missing = is_installed or written.detail.is_optional
            for target in self._targets_of(path, written):
                if target and not (target.kind == "unresolved" and may_be_missing):
                    yield written, target

    def _targets_of(self, path: str, written: Written) -> Iterator[Target | None]:
        usage = written.detail
        if usage.form == "include":
            yield self._included.target(path, written)
        elif usage.style == "bare":
            yield self._bare(path, usage.form, usage.names[0])
        else:
            for name in usage.names:
                yield self._exact(path, usage.form, name, is_import=usage.style == "import")

    def _bare(self, path: str, kind: Kind, name: str) -> Target | None:
        """A function or a constant that no file declares is PHP's or a library's, and no import."""
        target = self._declared(path, kind, name) or self._declared(path, kind, last_part(name))
        if target and target.kind == "unresolved" and kind == "const":
            return None  # each entry point defines it for the files that it includes
        return target

    def _declared(self, path: str, kind: Kind, name: str) -> Target | None:
        files = self._symbols.files(path, kind, name)
        if not files or is_built_in(kind, name):  # a polyfill does not stand for the real one
            return None
        if len(files) > 1:
            return Target("unresolved", name)
        return Target("file", files[0])

    def _exact(self, path: str, kind: Kind, name: str, *, is_import: bool) -> Target | None:
        if kind != "class" and "\\" not in name and not is_import:
            return self._bare(path, kind, name)
        target = self._declared(path, kind, name)
        if target:
            return target
        if is_built_in(kind, name):
            return Target("external", name)
        install = self._packages.install_of(path)
        behind_facade = kind == "class" and laravel.behind_facade(install, name)
        if behind_facade:
            return self._exact(path, kind, behind_facade, is_import=is_import)
        if install.is_from_library(name):
            return Target("external", name)
        if is_import and self._symbols.is_namespace(name):
            return None
        return self._undeclared(path, kind, name)

    def _undeclared(self, path: str, kind: Kind, name: str) -> Target:
        install = self._packages.install_of(path)
        prefixes = install.prefixes_of(name)
        if not self._codebase.is_test(path):
            prefixes = [each for each in prefixes if not each.is_dev] or prefixes
        prefixes = [each for each in prefixes if each.namespace and not is_outside(each.folder)]
        if not prefixes:
            is_own = self._is_own_without_prefix(path, name)
            return Target("unresolved" if is_own else "external", name)
        if self._may_be_from_sister_package(path, name, prefixes):
            return Target("external", name)
        if kind != "class":
            return Target("unresolved", name)
        # A file may make its class with `class_alias`, or lie in a submodule.
        places = [prefix.path_of(name) or "" for prefix in prefixes]
        return first_file(self._codebase, places) or Target("unresolved", name, places[0])

    def _may_be_from_sister_package(self, path: str, name: str, prefixes: list[Prefix]) -> bool:
        """As `Composer\\Semver\\Comparator` is no part of the package that has `Composer\\`."""
        vendor = name.partition("\\")[0].lower()
        if vendor not in self._packages.install_of(path).outside_vendors:
            return False
        for prefix in prefixes:
            first, separator, _ = name.removeprefix(prefix.namespace).partition("\\")
            if not separator or has_folder(self._codebase, joined(prefix.folder, first)):
                return False
        return True

    def _is_own_without_prefix(self, path: str, name: str) -> bool:
        namespace = name.rpartition("\\")[0]
        if self._packages.of(path).prefixes:
            return bool(namespace) and self._symbols.has_classes_in(path, namespace)
        vendor = namespace.partition("\\")[0]
        if not vendor or vendor.lower() in self._packages.install_of(path).outside_vendors:
            return False
        return vendor in self._vendors_in(path) or self._symbols.has_classes_in(path, namespace)

    def _find_vendors_in(self, path: str) -> set[str]:
        """The first part of each namespace in which a file declares something."""
        names = [each.name for each in self._codebase.declarations(path)]
        return {name.partition("\\")[0] for name in names if "\\" in name}


def _order_of_citing(written: Written) -> tuple[bool, int]:
    is_statement = written.detail.style == "import" or written.detail.form == "include"
    return not is_statement, written.span.start

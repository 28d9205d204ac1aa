"""Where the names and paths in a Perl file lead."""

from collections.abc import Iterator
from posixpath import dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.perl.candidates import Candidates
from archline.checker.languages.perl.distributions import Distributions
from archline.checker.languages.perl.imports import Declaration
from archline.checker.languages.perl.names import ONLY_USES
from archline.checker.languages.perl.standard import SHARED_NAMESPACES, is_standard
from archline.checker.languages.support.loading.constant_strings import THIS_FILE
from archline.checker.languages.support.loading.loads import (
    Load,
    LoadResolver,
    eager_first,
    loaded_file,
)
from archline.checker.languages.support.loading.module_paths import ModulePaths
from archline.checker.languages.support.places import has_folder


class Resolver(LoadResolver):
    def __init__(self, codebase: Codebase[Load, Declaration]) -> None:
        super().__init__(codebase)
        self.codebase = codebase
        self.distributions = Distributions(codebase)
        self.modules = ModulePaths(codebase, [".pm"])
        self.templates = ModulePaths(codebase, [".pm.PL", "_pm.PL", ".pm.in", ".pmc"])
        # Both by package.
        self._named_after: dict[str, Candidates] = {}
        self._declaring: dict[str, Candidates] = {}

    def links(self, path: str) -> Iterator[tuple[WrittenImport[Load], Target]]:
        importer = _Importer(self, path)
        imports = eager_first(self.codebase.parsed(path).imports)
        imports.sort(key=lambda written: written.detail.kind in ONLY_USES)
        for written in imports:
            target = importer.target_of(written.detail)
            if target:
                yield written, target

    def named_after(self, package: str) -> Candidates:
        """The search path may be set elsewhere. A module's own `package` line shows its root."""
        if package not in self._named_after:
            roots = {}
            for root, file in self.modules.files_by_root(package.replace("::", "/")).items():
                if package in self.distributions.packages_in(file):
                    roots[file] = root
            self._named_after[package] = Candidates(self.codebase, self.distributions, roots)
        return self._named_after[package]

    def declaring(self, package: str) -> Candidates:
        if package not in self._declaring:
            roots = {}
            for file in self.modules_declaring(package):
                roots[file] = self.distributions.root_of(file) or dirname(file)
            self._declaring[package] = Candidates(self.codebase, self.distributions, roots)
        return self._declaring[package]

    def modules_declaring(self, package: str) -> list[str]:
        """The modules that have it as a further package, as `A/B.pm` may have `A::B::Item`."""
        return self._inner_packages.get(package, [])

    @cached_property
    def _inner_packages(self) -> dict[str, list[str]]:
        """Not those of another namespace, which are patches to another's module."""
        files: dict[str, list[str]] = {}
        for path in self.codebase.paths:
            if not path.endswith(".pm"):
                continue
            packages = list(dict.fromkeys(self.distributions.packages_in(path)))
            for package in packages:
                if f"/{package.partition('::')[0]}/" in f"/{path.removesuffix('.pm')}/":
                    files.setdefault(package, []).append(path)
        return files


class _Importer:
    """One file's view of the repository."""

    def __init__(self, resolver: Resolver, path: str) -> None:
        self._resolver = resolver
        self._codebase = resolver.codebase
        self._distributions = resolver.distributions
        self._path = path
        self._roots = self._distributions.search_path(path)
        self._own_packages = set(self._distributions.packages_in(path))
        self._loaded: dict[str, Target | None] = {}  # by module

    def target_of(self, load: Load) -> Target | None:
        """All that the file loads must be asked for before what it only uses."""
        if load.kind == "file":
            return self._file(load)
        if load.kind == "use":
            return self._used(load.value) or self._outside(load.value)
        if load.kind == "member":
            package, _, _ = load.value.rpartition("::")
            return self._used(load.value) or self._used(package) or self._outside(package)
        found = self._module(load.value)
        if found is None and load.kind == "base":
            found = self._inner_package(load.value)
        self._loaded[load.value] = found or self._missing(load.value, load.is_optional)
        return self._loaded[load.value]

    def _module(self, name: str) -> Target | None:
        stem = name.replace("::", "/")
        found = self._resolver.modules.find(stem, self._roots)
        if found or is_standard(name) or name in self._own_packages:
            return found
        return self._resolver.named_after(name).target_for(self._path, name)

    def _inner_package(self, name: str) -> Target | None:
        if name in self._own_packages:
            return Target("file", self._path)
        if is_standard(name):
            return None
        return self._resolver.declaring(name).target_for(self._path, name)

    def _used(self, package: str) -> Target | None:
        if package in self._loaded:
            return self._loaded[package]
        found = None
        if package not in self._own_packages:
            found = self._module(package)
        found = found or self._inner_package(package)
        if found and found.kind == "file":
            return found
        return None  # with nothing loaded, an unclear name is no fault

    def _outside(self, package: str) -> Target | None:
        """A bare word may be a constant, and a name of the project's may be made at run time."""
        if is_standard(package):
            return Target("external", package)
        if "::" not in package or self._expected_at(package) or self._module(package):
            return None
        if self._resolver.modules_declaring(package):
            return None
        return Target("external", package)

    def _missing(self, name: str, is_optional: bool) -> Target | None:
        if name in self._own_packages:
            return None
        expected_at = self._expected_at(name)
        if expected_at is None or is_optional:
            return Target("external", name)
        template = self._resolver.templates.find(name.replace("::", "/"), self._roots)
        return template or Target("unresolved", name, expected_at)

    def _expected_at(self, name: str) -> str | None:
        prerequisites = self._distributions.prerequisites(self._path)
        if is_standard(name) or name in prerequisites:
            return None

        def is_shared(stem: str) -> bool:
            return stem in SHARED_NAMESPACES or stem.replace("/", "::") in prerequisites

        return self._resolver.modules.expected_at(name.replace("::", "/"), self._roots, is_shared)

    def _file(self, load: Load) -> Target | None:
        path = load.value
        folders = self._distributions.working_folders(self._path)
        if path.startswith((THIS_FILE, "./", "../", "/")):
            return loaded_file(self._codebase, self._path, load, folders)
        if path.endswith(".pm"):
            name = path.removesuffix(".pm").replace("/", "::")
            found = loaded_file(self._codebase, self._path, load, [*self._roots, *folders])
            if found.kind == "file":
                return found
            return self.target_of(load._replace(kind="module", value=name))
        # Perl looks for such a path along the search path, so it may be an installed file.
        folders = [*self._roots, *folders]
        ours = [root for root in folders if has_folder(self._codebase, joined(root, dirname(path)))]
        if not dirname(path) or not ours:
            load = load._replace(is_optional=True)
        return loaded_file(self._codebase, self._path, load, ours or folders)

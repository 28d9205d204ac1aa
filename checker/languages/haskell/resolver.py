"""Where a Haskell import leads: to the component's own folders, and then to its dependencies."""

from collections.abc import Iterable
from functools import cache
from posixpath import dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.haskell.components import Component
from archline.checker.languages.haskell.imports import Origin
from archline.checker.languages.haskell.packages import Packages
from archline.checker.languages.haskell.standard import is_standard
from archline.checker.languages.support.name_index import NameIndex
from archline.checker.languages.support.places import file_at, has_folder

# As Cabal tries them: what a preprocessor makes a module of comes before the module itself.
_SUFFIXES = (".chs", ".hsc", ".x", ".y", ".ly", ".cpphs", ".hs", ".lhs", ".hsig", ".lhsig")
_GENERATED = ("Paths_", "PackageInfo_", "Build_", "Proto.")
# Packages of all kinds put their modules under these, so a name there may be anyone's.
_SHARED_ROOTS = frozenset(
    """Algebra Codec Control Crypto Data Database Debug Development Distribution Foreign GHC
    Generics Graphics Language Math Network Numeric Options Sound System Test Text Type Web
    """.split()
)


class Resolver:
    def __init__(self, codebase: Codebase[Origin, str]) -> None:
        self._codebase = codebase
        self._packages = Packages(codebase)
        self._building = cache(self._packages.building)
        self._in_component = cache(self._find_for_component)

    def resolve(self, path: str, written: WrittenImport[Origin]) -> list[Target]:
        name = written.name
        components = self._building(path)
        targets: list[Target] = []
        for component in components:
            targets += self._in_component(component, name, written.detail.package)
        if not components and written.detail.package in ("", "this"):
            targets = self._without_component(path, name)

        files = [target for target in targets if target.kind == "file"]
        if written.detail.is_boot:
            files = [file_at(self._codebase, f"{file.name}-boot") or file for file in files]
        if files:
            return [file for file in files if file.name != path]
        return targets[:1] or [Target("external", name)]

    def companions(self, path: str) -> list[str]:
        """A boot file and its module are compiled together."""
        other = path.removesuffix("-boot") if path.endswith("-boot") else f"{path}-boot"
        return [other] if self._codebase.tree.has(other) else []

    def _find_for_component(self, component: Component, name: str, package: str) -> list[Target]:
        if package in ("", "this", component.package):
            own = self._under(component.source_folders, name)
            if own:
                return own
        targets = self._in_dependencies(component, name, package)
        if targets or package or _is_never_committed(name) or name in component.generated:
            return targets
        return self._missing(component, name)

    def _in_dependencies(self, component: Component, name: str, package: str) -> list[Target]:
        """Follows a module that a library only passes on, to the library that has it."""
        waiting = [(component, component.mixed_in.get(name, name))]
        for user, module in waiting:
            for dependency, library in user.dependencies:
                if user is component and package not in ("", dependency):
                    continue
                libraries = self._packages.libraries_named(user.folder, dependency, library)
                found = self._offered(libraries, module)
                if len({each.folder for each in libraries}) > 1 and len(found) > 1:
                    return [Target("unresolved", name)]
                if found:
                    return found
                for each in libraries:
                    step = (each, each.reexported.get(module, ""))
                    if module in each.reexported and step not in waiting:
                        waiting.append(step)
                        found += self._under(each.source_folders, step[1])
                if found:
                    return found
        return []

    def _offered(self, libraries: Iterable[Component], name: str) -> list[Target]:
        targets = []
        for library in libraries:
            if name in library.hidden:
                continue
            files = self._under(library.source_folders, name)
            if files:
                targets += files
            elif name in library.generated:
                targets.append(Target("external", name))
            elif name in library.exposed and not _is_never_committed(name):
                targets.append(_expected_in(library.source_folders[0], name))
        return list(dict.fromkeys(targets))

    def _missing(self, component: Component, name: str) -> list[Target]:
        """What a name is that no file in reach has. Most are of outside packages, and give none."""
        if component.lists(name):
            return [_expected_in(component.source_folders[0], name)]
        if is_standard(name):
            return []
        folders = list(component.source_folders)
        outside = []
        for dependency, library in component.dependencies:
            libraries = self._packages.libraries_named(component.folder, dependency, library)
            if any(name in each.reexported for each in libraries):
                return []
            folders += [folder for each in libraries for folder in each.source_folders]
            if not libraries:
                outside.append(dependency.lower().replace("-", ""))
        root = name.partition(".")[0]
        if name in component.mixed_in or any(root.lower() in each for each in outside):
            return []
        file = self._packages.file_next_door(component, name)
        if file and root not in _SHARED_ROOTS:  # its library is missing from `build-depends`
            return [Target("unresolved", name, file)]
        return self._missing_under(folders, name)

    def _missing_under(self, folders: Iterable[str], name: str) -> list[Target]:
        """A name is the repository's own if its folder is there."""
        if "." not in name or name.partition(".")[0] in _SHARED_ROOTS:
            return []
        for folder in folders:
            expected = _expected_in(folder, name)
            if has_folder(self._codebase, dirname(expected.expected_at)):
                return [expected]
        return []

    def _without_component(self, path: str, name: str) -> list[Target]:
        """For a script, or a tree that no manifest describes."""
        root = self._root_of(path)
        beside = self._under([root], name)
        if beside or is_standard(name) or _is_never_committed(name):
            return beside
        package = self._packages.manifests.folder_above(path)
        if package is not None:
            components = self._packages.of_package(package)
            if components:
                return self._offered([each for each in components if each.library == ""], name)
        target = self._declared.target(path, name)
        if target and (target.kind == "file" or name.partition(".")[0] not in _SHARED_ROOTS):
            return [target]
        return self._missing_under([root], name)

    def _root_of(self, path: str) -> str:
        """The folder from which the name of the file's own module leads to it."""
        folder = dirname(path)
        for module in self._codebase.declarations(path):
            inner = module.rpartition(".")[0].replace(".", "/")
            if f"/{folder}".endswith(f"/{inner}"):
                return folder.removesuffix(inner).rstrip("/")
        return folder

    def _under(self, folders: Iterable[str], name: str) -> list[Target]:
        """The module's file in each of the folders, as those of each platform may have one."""
        stem = name.replace(".", "/")
        targets = []
        for folder in folders:
            paths = [joined(folder, stem) + suffix for suffix in _SUFFIXES]
            for path in filter(self._codebase.tree.has, paths):
                targets.append(Target("file", path))
                break
        return targets

    @cached_property
    def _declared(self) -> NameIndex:
        """The files that lie where their modules' names say."""
        declared = []
        for path in self._codebase.paths:
            stem, _, suffix = f"/{path}".rpartition(".")
            for module in self._codebase.declarations(path):
                if stem.endswith("/" + module.replace(".", "/")) and "boot" not in suffix:
                    declared.append((module, path))
        return NameIndex(self._codebase, declared, lambda path: dirname(self._root_of(path)))


def _is_never_committed(name: str) -> bool:
    return name.startswith(_GENERATED)


def _expected_in(folder: str, name: str) -> Target:
    return Target("unresolved", name, joined(folder, name.replace(".", "/") + ".hs"))

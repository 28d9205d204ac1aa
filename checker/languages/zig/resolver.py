"""Where a Zig import leads: to a file beside the importer, or to a module that a build names."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import beside, folders_above, is_outside, joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.support.citing import WholeFileResolver
from archline.checker.languages.support.ignored_files import IgnoredFiles
from archline.checker.languages.support.manifests import read_manifest
from archline.checker.languages.support.places import Manifests, file_at, target_at
from archline.checker.languages.zig.imports import Detail
from archline.checker.languages.zig.manifests import local_dependencies
from archline.checker.languages.zig.standard import is_standard
from archline.checker.languages.zig.wiring import Wire

_SUFFIXES = (".zig", ".zon")
_GENERATED = Target("external", "")  # such as the options of a build, which are no package


class _Build(NamedTuple):
    wires: dict[str, list[Wire]]  # by name
    dependencies: dict[str, str]  # the folder of each that lies in the repository


class Resolver(WholeFileResolver[Detail]):
    def __init__(self, codebase: Codebase[Detail, Wire]) -> None:
        self._codebase = codebase
        self._ignored = IgnoredFiles(codebase.tree)
        self._builds: dict[str, _Build] = {}  # by folder
        self._modules: dict[str, set[str]] = {}  # the files of each, by its root
        self._targets_of = cache(self._wired_to_name)

    def links(self, path: str) -> Iterator[tuple[WrittenImport[Detail], Target]]:
        for written in self._codebase.parsed(path).imports:
            target = self._target(path, written)
            if target and not (target.expected_at and self._ignored.has(target.expected_at)):
                yield written, target

    def _target(self, path: str, written: WrittenImport[Detail]) -> Target | None:
        name = written.name
        if is_standard(name):
            return Target("external", name)
        is_file = name.endswith(_SUFFIXES) or written.detail.is_embedded
        if is_file and self._codebase.tree.has(beside(path, name)):
            return Target("file", beside(path, name))
        named = self._named(path, name)
        if named == _GENERATED:
            return None
        if named:
            return named
        if written.detail.is_embedded:
            return file_at(self._codebase, beside(path, name))  # a build may make what it embeds
        if is_file:
            return target_at(self._codebase, beside(path, name), name)
        return Target("external", name)

    def _named(self, path: str, name: str) -> Target | None:
        """The nearest build that knows the name decides."""
        for folder in folders_above(path):
            if folder not in self._build_files.by_folder:
                continue
            build = self._build(folder)
            if name in build.dependencies and path in self._module(joined(folder, "build.zig")):
                script = joined(build.dependencies[name], "build.zig")
                return target_at(self._codebase, script, name)
            if name in build.wires:
                return self._choose(path, folder, name)
        return None

    def _choose(self, path: str, folder: str, name: str) -> Target:
        """Two modules of one build may each know another by the same name."""
        targets = self._targets_of(folder, name)
        if len(targets) > 1:
            wires = self._build(folder).wires[name]
            own = [wire for wire in wires if path in self._module(joined(folder, wire.importer))]
            targets = {self._wired(folder, wire) for wire in own} or targets
        if len(targets) > 1 and not self._codebase.is_test(path):
            targets = {each for each in targets if not self._codebase.is_test(each.name)} or targets
        if len(targets) > 1:
            return Target("unresolved", name)
        return next(iter(targets))

    def _wired_to_name(self, folder: str, name: str) -> set[Target]:
        return {self._wired(folder, wire) for wire in self._build(folder).wires[name]}

    def _wired(self, folder: str, wire: Wire) -> Target:
        if not wire.file:
            return _GENERATED
        if not wire.dependency:
            return target_at(self._codebase, joined(folder, wire.file), wire.name)
        other = self._build(folder).dependencies.get(wire.dependency)
        if other is None:
            return Target("external", wire.name)
        submodule = self._codebase.submodule_holding(other)
        if submodule:
            return Target("file", submodule)
        for exported in self._build(other).wires.get(wire.file, ()):
            if exported.is_exported and not exported.dependency:
                return self._wired(other, exported._replace(name=wire.name))
        return Target("external", wire.name)

    def _build(self, folder: str) -> _Build:
        """A build script may leave a part of its work to files that it imports."""
        if folder not in self._builds:
            wires: dict[str, list[Wire]] = {}
            for script in sorted(self._module(joined(folder, "build.zig"))):
                if self._build_files.folder_above(script) == folder:
                    for wire in self._codebase.declarations(script):
                        wires.setdefault(wire.name, []).append(wire)
            self._builds[folder] = _Build(wires, self._dependencies(folder))
        return self._builds[folder]

    def _dependencies(self, folder: str) -> dict[str, str]:
        manifest = joined(folder, "build.zig.zon")
        if not self._codebase.tree.has(manifest):
            return {}
        written = read_manifest(self._codebase, manifest, local_dependencies) or {}
        folders = {name: joined(folder, path) for name, path in written.items()}
        return {name: path for name, path in folders.items() if not is_outside(path)}

    def _module(self, root: str) -> set[str]:
        """A root file, and all that it reaches by the names of files."""
        if root not in self._modules:
            files = self._modules[root] = set()
            waiting = [root]
            while waiting:
                file = waiting.pop()
                if file not in files and file.endswith(".zig") and self._codebase.tree.has(file):
                    files.add(file)
                    imports = self._codebase.parsed(file).imports
                    waiting += [beside(file, written.name) for written in imports]
        return self._modules[root]

    @cached_property
    def _build_files(self) -> Manifests:
        return Manifests(self._codebase, "/build.zig")

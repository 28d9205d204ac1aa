"""The Haskell packages of a repository: which build a file, and which they depend on."""

from functools import cache, partial
from posixpath import basename, dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import path_matcher
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.haskell.cabal import parse_cabal, sections_in
from archline.checker.languages.haskell.components import Component, words_in
from archline.checker.languages.haskell.hpack import parse_hpack
from archline.checker.languages.support.manifest_reader import ManifestReader
from archline.checker.languages.support.manifests import as_strings, as_table
from archline.checker.languages.support.places import Manifests
from archline.checker.languages.support.plain_yaml import parse_yaml


class Packages:
    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._reader = ManifestReader(codebase)
        self.manifests = Manifests(codebase, ".cabal", "/package.yaml")
        self.of_package = cache(self._read_package)  # by its folder
        self.libraries_named = cache(self._find_libraries)
        self._patterns = cache(self._read_project)
        self._projects_of = cache(self._find_projects)

    def building(self, path: str) -> list[Component]:
        """The components that compile a file."""
        listing = []
        innermost: list[Component] = []
        package = self.manifests.folder_above(path)
        for folder in folders_above(path):
            module = module_at(path, folder)
            around = self._by_source_folder.get(folder, [])
            listing += [each for each in around if each.lists(module) or path in each.main_files]
            if not innermost and _is_module_name(module):
                own = [each for each in around if package in (None, each.folder)]
                innermost = [each for each in own if not each.is_setup]
        self._reader.report_above(path)
        return listing or innermost

    def file_next_door(self, component: Component, module: str) -> str | None:
        """A module's file in any library of the same package or project, used or not."""
        projects = self._projects_of(component.folder)
        for library, file in self._in_libraries.get(module, ()):
            is_listed = any(self._lists(project, library.folder) for project in projects)
            if is_listed or library.folder == component.folder:
                return file
        return None

    def _find_libraries(self, folder: str, package: str, library: str) -> list[Component]:
        """What the package in `folder` may mean by a dependency. An outside one gives none."""
        own = []
        for each in self.of_package(folder):
            is_internal = not library and each.library == package
            if is_internal or (each.package, each.library) == (package, library):
                own.append(each)
        if own:
            return own
        found = self._by_name.get((package, library), [])
        projects = self._projects_of(folder)
        for project in projects:
            listed = [each for each in found if self._lists(project, each.folder)]
            if listed:
                return listed
        if projects or package == "base":
            return []
        return self._nearest(folder, found)

    def _nearest(self, folder: str, libraries: list[Component]) -> list[Component]:
        """With no project file to say so, only a package close by is meant, and no test's."""
        for above in folders_above(joined(folder, "package.yaml")):
            near = []
            for library in libraries:
                is_close = above in folders_above(joined(library.folder, "package.yaml"))[:3]
                if is_close and (self._is_test(above) or not self._is_test(library.folder)):
                    near.append(library)
            if near:
                return near
        return []

    def _is_test(self, folder: str) -> bool:
        return self._codebase.is_test(joined(folder, "package.yaml"))

    def _find_projects(self, folder: str) -> list[str]:
        """The project files that list a package, the nearest first."""
        projects = []
        for above in folders_above(joined(folder, "package.yaml")):
            for name in ("cabal.project", "stack.yaml"):
                path = joined(above, name)
                if self._codebase.tree.has(path) and self._lists(path, folder):
                    projects.append(path)
        return projects

    def _lists(self, project: str, folder: str) -> bool:
        patterns = self._patterns(project)
        return any(path_matcher(pattern, or_inside=False)(folder) for pattern in patterns)

    def _read_project(self, path: str) -> list[str]:
        """Globs for the folders of a project's packages."""
        if basename(path) == "stack.yaml":
            entries = self._in_stack_project(path)
        else:
            entries = self._in_cabal_project(path)
        patterns = []
        for entry in entries:
            if entry.endswith(".cabal"):
                entry = dirname(entry)
            patterns.append(joined(dirname(path), entry))
        return patterns

    def _in_stack_project(self, path: str) -> list[str]:
        project = as_table(self._reader.read(path, parse_yaml))
        return as_strings(project.get("packages")) + as_strings(project.get("extra-deps"))

    def _in_cabal_project(self, path: str) -> list[str]:
        entries = []
        files = [path]
        seen = {path}
        for file in files:
            for section in self._reader.read(file, sections_in) or ():
                entries += words_in(section.fields, "packages", "optional-packages")
                for name in words_in(section.fields, "import"):
                    imported = joined(dirname(file), name)
                    if self._codebase.tree.has(imported) and imported not in seen:
                        seen.add(imported)
                        files.append(imported)
        return entries

    def _read_package(self, folder: str) -> list[Component]:
        """Where a folder has both kinds of manifest, both count: either may be the newer."""
        components = []
        for path in self.manifests.by_folder[folder]:
            parse = parse_cabal if path.endswith(".cabal") else parse_hpack
            components += self._reader.read(path, partial(parse, path)) or []
        return components

    @cached_property
    def _components(self) -> list[Component]:
        return [each for folder in self.manifests.by_folder for each in self.of_package(folder)]

    @cached_property
    def _by_source_folder(self) -> dict[str, list[Component]]:
        by_folder: dict[str, list[Component]] = {}
        for component in self._components:
            for folder in component.source_folders:
                by_folder.setdefault(folder, []).append(component)
        return by_folder

    @cached_property
    def _by_name(self) -> dict[tuple[str, str | None], list[Component]]:
        by_name: dict[tuple[str, str | None], list[Component]] = {}
        for component in self._components:
            by_name.setdefault((component.package, component.library), []).append(component)
        return by_name

    @cached_property
    def _in_libraries(self) -> dict[str, list[tuple[Component, str]]]:
        """The libraries that have each module, with its file."""
        by_module: dict[str, list[tuple[Component, str]]] = {}
        for path in self._codebase.paths:
            for folder in folders_above(path):
                for component in self._by_source_folder.get(folder, ()):
                    if component.library is not None:
                        by_module.setdefault(module_at(path, folder), []).append((component, path))
        return by_module


def module_at(path: str, source_folder: str) -> str:
    """The name that a file's place gives its module."""
    inside = path.removeprefix(source_folder).lstrip("/")
    return inside.rpartition(".")[0].replace("/", ".")


def _is_module_name(name: str) -> bool:
    return all(part[:1].isupper() for part in name.split("."))

"""The modules that Maven, Gradle or `module-info.java` describe."""

from collections.abc import Callable
from contextlib import suppress
from posixpath import basename, dirname

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import folders_above, joined, starting_with
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.jvm.build_files import (
    Artifact,
    BuildFile,
    parse_gradle,
    parse_pom,
)
from archline.checker.languages.jvm.kinds import MODULE, REQUIRED_MODULE
from archline.checker.languages.support.manifests import read_manifest
from archline.checker.languages.support.names.declared_names import letters_of, nearest
from archline.checker.languages.support.names.modules import Module, Modules

_POM = "pom.xml"
_MODULE_INFO = "module-info.java"
_BUILD_FILES = (_POM, "build.gradle.kts", "build.gradle")
_SETTINGS = ("settings.gradle.kts", "settings.gradle")
_GRADLE_PLUGINS = ("buildSrc", "build-logic")  # their code may add dependencies to any module


class Builds(Modules):
    def __init__(self, codebase: AnyCodebase) -> None:
        super().__init__(codebase)
        self._manifests: dict[str, str] = {}  # by folder
        for path in codebase.tree.paths:
            if path.endswith(_BUILD_FILES) and basename(path) in _BUILD_FILES:
                self._manifests[dirname(path)] = path
        for path in codebase.paths:
            if path.endswith(_MODULE_INFO) and self._nearest_above(path) is None:
                self._manifests[dirname(path)] = path
        self._by_folder: dict[str, str | None] = {}
        self._build_files: dict[str, BuildFile] = {}
        self._vague: set[str] = set()  # the modules that use one which their scripts do not name

    def of(self, path: str) -> str | None:
        folder = path.rpartition("/")[0]
        if folder not in self._by_folder:
            self._by_folder[folder] = self._find_module(path)
        return self._by_folder[folder]

    def source_root(self, path: str) -> str:
        """The folder in which the folders of a file's package start."""
        declarations = self.codebase.declarations(path)
        folder = dirname(path)
        if not declarations:
            return folder
        package = declarations[0].name.replace(".", "/")
        return f"/{folder}".removesuffix(f"/{package}").removeprefix("/")

    def keeps_apart(self, importer: str, test: str) -> bool:
        root = self.source_root(importer)
        if root == self.source_root(test):
            return False
        folders = root.split("/")
        if len(folders) < 3 or folders[-3] != "src":
            return True
        return folders[-2] == "main"  # another source set, such as `src/jmh/java`, may use tests

    def distance(self, importer: str, file: str) -> int | None:
        """How many references lead from one file's module to another's. None if none can."""
        module = self.of(file)
        if module == self.of(importer):
            return 0
        distances = self.reach_of(importer).distances
        if module in distances:
            return distances[module]
        if module is None or not self._is_vague(importer):
            return None
        if self.build_of(importer) == self.build_of(file):
            return len(distances) + 1
        return None

    def _is_vague(self, path: str) -> bool:
        """Whether a file is in no module, or may use one that the scripts do not name."""
        used = self.reach_of(path).distances
        return not used or not self._vague.isdisjoint(used)

    def build_of(self, path: str) -> str | None:
        """The folder of the build that a file is in. A repository may have several."""
        for folder in folders_above(path):
            if any(self.codebase.tree.has(joined(folder, name)) for name in _SETTINGS):
                return folder
        return None

    def group_of(self, path: str) -> str:
        """The group that a file's module is published under, or ""."""
        folder = self.of(path)
        if folder is None:
            return ""
        manifests = [self._manifests[folder]]  # a pom names the group that it inherits
        if not manifests[0].endswith(_POM):
            manifests = self._lineage(folder)
        for manifest in manifests:
            group = self._build_file(manifest).artifact.group
            if group:
                return group
        return ""

    def read(self, folder: str) -> Module:
        manifest = self._manifests[folder]
        if manifest.endswith(_MODULE_INFO):
            return self._read_module_info(manifest)
        references = []
        libraries = []
        in_submodules = []
        is_complete = manifest.endswith(_POM) or not self._has_gradle_plugins
        for path in self._lineage(folder):
            build_file = self._build_file(path)
            names = [artifact.name for artifact in build_file.dependencies]
            if any("$" in name for name in names):
                is_complete = False
            for artifact in build_file.dependencies:
                built_by = self._built_by(artifact, manifest)
                submodule = self._submodule_named(artifact.name)
                if built_by:
                    references.append(dirname(built_by))
                elif submodule:
                    in_submodules += [(name, submodule) for name in _names_of(artifact)]
                else:
                    libraries += _names_of(artifact)
            for project in build_file.projects:
                folders = self._gradle_projects(project)
                submodule = self._submodule_named(project.strip(":").partition(":")[0])
                references += folders
                if submodule:
                    in_submodules.append((project.rpartition(":")[2].lower(), submodule))
                elif not folders:
                    self._vague.add(folder)
                    is_complete = False
        return Module(references, libraries, in_submodules, is_complete=is_complete)

    def _nearest_above(self, path: str) -> str | None:
        for folder in folders_above(path):
            if folder in self._manifests:
                return folder
        return None

    def _find_module(self, path: str) -> str | None:
        """Where a module has `src/main`, what lies outside its `src` is no part of it."""
        folder = self._nearest_above(path)
        if folder is None or path.startswith(joined(folder, "src") + "/"):
            return folder
        if starting_with(self.codebase.paths, joined(folder, "src/main") + "/"):
            return None
        return folder

    def _build_file(self, path: str) -> BuildFile:
        if path not in self._build_files:
            found = read_manifest(self.codebase, path, _parser_of(path))
            self._build_files[path] = found or BuildFile(projects=[""])
        return self._build_files[path]

    def _lineage(self, folder: str) -> list[str]:
        """A module's build file, and then those that it inherits from."""
        manifest = self._manifests[folder]
        if manifest.endswith(_MODULE_INFO):
            return []
        if not manifest.endswith(_POM):
            above = [self._manifests.get(each, _POM) for each in folders_above(manifest)]
            return [path for path in above if not path.endswith(_POM)]
        lineage = [manifest]
        for path in lineage:
            parent = self._build_file(path).parent
            if parent:
                built_by = self._built_by(parent, path)
                if built_by and built_by not in lineage:
                    lineage.append(built_by)
        return lineage

    def _built_by(self, artifact: Artifact, user: str) -> str | None:
        """The build file of the repository that makes an artifact."""
        paths = []
        for path, group in self._poms_by_name.get(artifact.name, ()):
            if group == artifact.group or "$" in group + artifact.group:
                paths.append(path)
        if not user.endswith(_POM):
            for folder in self._folders_by_name.get(letters_of(artifact.name), ()):
                if self.group_of(joined(folder, "src/_")) == artifact.group:
                    paths.append(self._manifests[folder])
        if not paths:
            return None
        return nearest(user, paths)[0]

    @cached_property
    def _poms_by_name(self) -> dict[str, list[tuple[str, str]]]:
        """The path and group of the poms that build each name."""
        poms: dict[str, list[tuple[str, str]]] = {}
        for path in self._manifests.values():
            if path.endswith(_POM):
                # A broken one may be a test's data. It is reported if a module needs it.
                with suppress(OSError, InvalidInput):
                    if path not in self._build_files:
                        self._build_files[path] = parse_pom(self.codebase.tree.read(path))
                    artifact = self._build_files[path].artifact
                    poms.setdefault(artifact.name, []).append((path, artifact.group))
        return poms

    @cached_property
    def _folders_by_name(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for folder in self._manifests:
            folders.setdefault(letters_of(basename(folder)), []).append(folder)
        return folders

    def _gradle_projects(self, project: str) -> list[str]:
        """The folders that a path such as `:a:b` may mean."""
        if not project:
            return []
        folders = self._folders_by_name.get(letters_of(project.rpartition(":")[2]), [])
        exact = [folder for folder in folders if letters_of(folder) == letters_of(project)]
        return exact or folders

    @cached_property
    def _has_gradle_plugins(self) -> bool:
        return any(basename(folder) in _GRADLE_PLUGINS for folder in self._manifests)

    def _submodule_named(self, name: str) -> str | None:
        return self._submodules_by_name.get(letters_of(name))

    @cached_property
    def _submodules_by_name(self) -> dict[str, str]:
        by_name: dict[str, str] = {}
        for submodule in self.codebase.tree.submodules():
            by_name.setdefault(letters_of(basename(submodule)), submodule)
        return by_name

    def _read_module_info(self, path: str) -> Module:
        references = []
        for declaration in self.codebase.declarations(path):
            if declaration.kind == REQUIRED_MODULE:
                references += self._named_modules.get(declaration.name, [])
        return Module(references)

    @cached_property
    def _named_modules(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for folder, path in self._manifests.items():
            if path.endswith(_MODULE_INFO):
                for declaration in self.codebase.declarations(path):
                    if declaration.kind == MODULE:
                        folders.setdefault(declaration.name, []).append(folder)
        return folders


def _parser_of(path: str) -> Callable[[bytes], BuildFile]:
    if path.endswith(_POM):
        return parse_pom
    return parse_gradle


def _names_of(artifact: Artifact) -> list[str]:
    """How its packages start by custom: `org.acme:acme-io` has `org.acme` or `org.acme.io`."""
    group = artifact.group.lower()
    return [group, f"{group}.{artifact.name.lower().rpartition('-')[2]}"]

"""The modules that sbt or Mill describe, beside those of Maven and Gradle."""

from functools import cache
from posixpath import basename, dirname
from typing import NamedTuple

from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.jvm.builds import Builds
from archline.checker.languages.jvm.scala_build_files import Project, parse_mill, parse_sbt
from archline.checker.languages.jvm.source_sets import place_of
from archline.checker.languages.support.manifests import read_manifest
from archline.checker.languages.support.names.declared_names import letters_of
from archline.checker.languages.support.names.modules import Module

_MILL_SCRIPTS = ("build.sc", "build.mill", "package.mill")


class _Defined(NamedTuple):
    project: Project
    root: str  # the folder of the build that defines it


class ScalaBuilds(Builds):
    """A folder with sources is a module even if no script is seen to define it."""

    def __init__(self, codebase: AnyCodebase) -> None:
        super().__init__(codebase)
        self._scripts: dict[str, list[str]] = {}  # by folder
        for path in codebase.tree.paths:
            name = basename(path)
            if name in _MILL_SCRIPTS or (name.endswith(".sbt") and "/project/" not in f"/{path}"):
                self._scripts.setdefault(dirname(path), []).append(path)
        self._roots: dict[str, str] = {}  # by module
        self._defined: dict[str, _Defined] = {}  # by module
        self._named: dict[tuple[str, str], str] = {}  # each module, by its root and its name
        self._defined_in = cache(self._read_scripts)
        self._with_sources = {place_of(path).module for path in codebase.paths}
        self._by_letters: dict[str, list[str]] = {}
        for folder in self._with_sources:
            self._by_letters.setdefault(letters_of(basename(folder)), []).append(folder)

    def of(self, path: str) -> str | None:
        if path.endswith(".sbt"):  # it is compiled with what its build has in `project`
            path = joined(dirname(path), "project/_")
        return super().of(path)

    def read(self, folder: str) -> Module:
        if folder not in self._roots:
            return super().read(folder)
        if folder not in self._defined:
            if basename(folder) != "project":
                self._vague.add(folder)
            return Module(is_complete=folder not in self._vague)
        project, root = self._defined[folder]
        references = []
        for name in project.uses:
            used = self._module_named(name, project, root)
            if used is None:
                self._vague.add(folder)
            else:
                references.append(used)
        return Module(references, is_complete=folder not in self._vague)

    def group_of(self, path: str) -> str:
        if self.of(path) in self._roots:
            return ""
        return super().group_of(path)

    def build_of(self, path: str) -> str | None:
        module = self.of(path)
        if module in self._roots:
            return self._roots[module]
        return super().build_of(path)

    def _find_module(self, path: str) -> str | None:
        other = self._nearest_above(path)
        roots = [folder for folder in folders_above(path) if folder in self._scripts]
        if not roots or (other is not None and len(other) >= len(roots[0])):
            return super()._find_module(path)
        for root in reversed(roots):
            self._defined_in(root)
        root = roots[0]
        if root in self._defined:  # its script has the settings of one project of a larger build
            root = self._defined[root].root
        module = self._module_in(root, path)
        self._roots.setdefault(module, root)
        return module

    def _module_in(self, root: str, path: str) -> str:
        definition = joined(root, "project")  # the code of the build itself
        if path.startswith(f"{definition}/"):
            return definition
        by_layout = place_of(path).module.removesuffix("/test")  # where Mill keeps tests
        for folder in folders_above(path):
            if folder in self._defined or folder in (root, by_layout or root):
                return folder
        return root

    def _read_scripts(self, folder: str) -> None:
        root = folder
        if self._scripts[folder][0].endswith("package.mill"):
            above = [each for each in folders_above(folder) if each in self._scripts]
            root = (above or [folder])[-1]
        for script in self._scripts[folder]:
            parse = parse_sbt if script.endswith(".sbt") else parse_mill
            for project in read_manifest(self.codebase, script, parse) or ():
                module = self._folder_of(project, folder)
                if module is None:
                    continue
                if not script.endswith(".sbt"):
                    project = project._replace(name=module.removeprefix(root).strip("/"))
                self._defined[module] = _Defined(project, root)
                self._roots[module] = root
                self._named[root, project.name.replace("/", ".")] = module

    def _folder_of(self, project: Project, script_folder: str) -> str | None:
        """Where a function makes the project, its folder is known only by having its name."""
        if project.folder is not None and "$" not in project.folder:
            return joined(script_folder, project.folder)
        if joined(script_folder, project.name) in self._with_sources:
            return joined(script_folder, project.name)
        namesakes = self._by_letters.get(letters_of(project.name), [])
        named = [folder for folder in namesakes if script_folder in folders_above(folder)]
        if len(named) == 1:
            return named[0]
        return None

    def _module_named(self, name: str, user: Project, root: str) -> str | None:
        """In Mill, a name may start from any object around its user."""
        for around in folders_above(f"{user.name}/_"):
            full_name = joined(around, name).replace("/", ".")
            if name and (root, full_name) in self._named:
                return self._named[root, full_name]
        for platform in ("JVM", "JS", "Native"):  # as in `lazy val coreJVM = core.jvm`
            if (root, name.removesuffix(platform)) in self._named:
                return self._named[root, name.removesuffix(platform)]
        return None

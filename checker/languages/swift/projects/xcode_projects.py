"""The targets of an Xcode project."""

from collections.abc import Iterator
from posixpath import basename, dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.support.manifest_reader import ManifestReader
from archline.checker.languages.support.manifests import (
    Table,
    as_strings,
    as_table,
    string_at,
)
from archline.checker.languages.swift.projects.modules import Project, files_under
from archline.checker.languages.swift.projects.property_lists import parse_property_list


def read_xcode_project(codebase: AnyCodebase, reader: ManifestReader, path: str) -> Project:
    content = reader.read(path, parse_property_list) or {}
    return _XcodeProject(codebase, dirname(dirname(path)), content).read()


class _XcodeProject:
    """Its objects refer to one another by ids."""

    def __init__(self, codebase: AnyCodebase, folder: str, content: Table) -> None:
        self._codebase = codebase
        self._objects = as_table(content.get("objects"))
        self._root = self._object(content, "rootObject")
        self._project = Project(folder)
        self._source_root = joined(folder, string_at(self._root, "projectDirPath"))
        self._paths = self._paths_by_id()
        self._for_some_platforms: set[str] = set()
        self._exceptions = self._exceptions_by_target()

    def read(self) -> Project:
        project = self._project
        for target_id in as_strings(self._root.get("targets")):
            target = as_table(self._objects.get(target_id))
            files = {*self._listed_files(target), *self._synchronized_files(target_id, target)}
            if files:
                module = project.add(self._module_name(target), sorted(files))
                module.for_some_platforms = self._for_some_platforms
        for each_id, each in self._objects.items():
            kind = string_at(each, "isa")
            if kind == "XCSwiftPackageProductDependency":
                names = project.local_names
                if self._object(each, "package").get("isa") == "XCRemoteSwiftPackageReference":
                    names = project.remote_names
                names.add(string_at(each, "productName"))
            elif kind == "XCLocalSwiftPackageReference":
                folder = joined(self._source_root, string_at(each, "relativePath"))
                project.local_packages.append(folder)
            elif kind == "PBXFileReference" and each_id in self._paths:
                folder = self._paths[each_id]
                if self._codebase.tree.has(joined(folder, "Package.swift")):
                    project.local_packages.append(folder)
        return project

    def _paths_by_id(self) -> dict[str, str]:
        """The path of each group and file. Most are taken from the group around them."""
        paths: dict[str, str] = {}
        waiting = [(string_at(self._root, "mainGroup"), self._source_root)]
        while waiting:
            each_id, folder = waiting.pop()
            each = as_table(self._objects.get(each_id))
            start = string_at(each, "sourceTree")
            if each_id in paths or start not in ("", "<group>", "SOURCE_ROOT"):
                continue
            if start == "SOURCE_ROOT":
                folder = self._source_root
            paths[each_id] = joined(folder, string_at(each, "path"))
            waiting += [(child, paths[each_id]) for child in as_strings(each.get("children"))]
        return paths

    def _listed_files(self, target: Table) -> Iterator[str]:
        for phase in self._listed(target, "buildPhases"):
            if phase.get("isa") == "PBXSourcesBuildPhase":
                for entry in self._listed(phase, "files"):
                    path = self._paths.get(string_at(entry, "fileRef"), "")
                    if "platformFilter" in entry or "platformFilters" in entry:
                        self._for_some_platforms.add(path)
                    if path.endswith(".swift"):
                        yield from self._file_in_any_case(path)

    def _file_in_any_case(self, path: str) -> list[str]:
        """A Mac finds a file whatever its case, so a project may well spell it otherwise."""
        if self._codebase.tree.has(path):
            return [path]
        return self._by_lower_case.get(path.lower(), [])

    @cached_property
    def _by_lower_case(self) -> dict[str, list[str]]:
        files = files_under(self._codebase, [self._project.folder])
        return {file.lower(): [file] for file in files}

    def _synchronized_files(self, target_id: str, target: Table) -> Iterator[str]:
        """An exception takes a file out of the target's own folders, or adds one from another."""
        own = as_strings(target.get("fileSystemSynchronizedGroups"))
        exceptions = self._exceptions.get(target_id, {})
        for group in own:
            if group in self._paths:
                left_out = set(exceptions.get(group, ()))
                self._project.excluded.update(left_out)
                yield from set(files_under(self._codebase, [self._paths[group]])) - left_out
        for group, files in exceptions.items():
            if group not in own:
                yield from files

    def _exceptions_by_target(self) -> dict[str, dict[str, list[str]]]:
        """The files that are exceptions, by the ids of the target and of the folder."""
        by_target: dict[str, dict[str, list[str]]] = {}
        for group, folder in self._paths.items():
            for exceptions in self._listed(as_table(self._objects.get(group)), "exceptions"):
                for name in as_table(exceptions.get("platformFiltersByRelativePath")):
                    self._for_some_platforms.add(joined(folder, name))
                names = as_strings(exceptions.get("membershipExceptions"))
                files = files_under(self._codebase, [joined(folder, name) for name in names])
                by_group = by_target.setdefault(string_at(exceptions, "target"), {})
                by_group.setdefault(group, []).extend(files)
        return by_target

    def _module_name(self, target: Table) -> str:
        configurations = self._object(target, "buildConfigurationList")
        for setting in ("PRODUCT_MODULE_NAME", "PRODUCT_NAME"):
            for configuration in self._listed(configurations, "buildConfigurations"):
                name = string_at(configuration, "buildSettings", setting)
                if name and "$" not in name:
                    return name
        # The product's file shows a name that was set elsewhere, as in an `.xcconfig` file.
        product = basename(string_at(self._object(target, "productReference"), "path"))
        name, _, suffix = product.rpartition(".")
        if suffix in ("app", "framework"):
            return name
        return string_at(target, "name")

    def _object(self, holder: object, key: str) -> Table:
        return as_table(self._objects.get(string_at(holder, key)))

    def _listed(self, holder: Table, key: str) -> list[Table]:
        return [as_table(self._objects.get(each)) for each in as_strings(holder.get(key))]

"""The targets of the files from which XcodeGen and Tuist generate an Xcode project."""

from collections.abc import Iterator
from posixpath import dirname

from archline.checker.files.paths import joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.support.lexed_manifests import manifest_text
from archline.checker.languages.support.manifest_reader import ManifestReader
from archline.checker.languages.support.manifests import (
    as_list,
    as_strings,
    as_table,
    string_at,
)
from archline.checker.languages.support.plain_yaml import parse_yaml
from archline.checker.languages.swift.projects.manifest_calls import ManifestCalls
from archline.checker.languages.swift.projects.modules import Project, files_under


def read_xcodegen_spec(codebase: AnyCodebase, reader: ManifestReader, path: str) -> Project:
    project = Project(dirname(path))
    spec = reader.read(path, _spec_in) or {}
    for name, package in as_table(spec.get("packages")).items():
        if string_at(package, "path"):
            project.local_packages.append(joined(project.folder, string_at(package, "path")))
        else:
            project.remote_names.add(name)
    templates = as_table(spec.get("targetTemplates"))
    for name, target in as_table(spec.get("targets")).items():
        parts = [target, *map(templates.get, as_strings(as_table(target).get("templates")))]
        files: list[str] = []
        for part in parts:
            files += _files_of(codebase, project, as_table(part).get("sources"), name)
        if files:
            module = project.add(_module_name(target) or name, files)
            if "supportedDestinations" in as_table(target):
                module.for_some_platforms = set(files)
    return project


def _spec_in(data: bytes) -> dict[str, object]:
    """Other tools have a `project.yml` too, which is none of our business."""
    if "targets:" not in manifest_text(data):
        return {}
    return parse_yaml(data)


def _files_of(
    codebase: AnyCodebase, project: Project, sources: object, target: str
) -> Iterator[str]:
    for source in as_list(sources) or [sources]:
        path = source if isinstance(source, str) else string_at(source, "path")
        if not path:
            continue
        folder = joined(project.folder, path.replace("${target_name}", target))
        includes = [joined(folder, each) for each in as_strings(as_table(source).get("includes"))]
        excludes = [joined(folder, each) for each in as_strings(as_table(source).get("excludes"))]
        left_out = set(files_under(codebase, excludes))
        project.excluded.update(left_out)
        for file in files_under(codebase, includes or [folder]):
            if file not in left_out:
                yield file


def _module_name(target: object) -> str:
    for setting in ("PRODUCT_MODULE_NAME", "PRODUCT_NAME"):
        name = string_at(target, "settings", setting)
        name = name or string_at(target, "settings", "base", setting)
        if name and "$" not in name:
            return name
    return ""


def read_tuist_project(codebase: AnyCodebase, reader: ManifestReader, path: str) -> Project:
    project = Project(dirname(path))
    manifest = reader.read(path, ManifestCalls)
    if manifest is None:
        return project
    for _, arguments in manifest.calls(["target", "Target"]):
        name = manifest.string(arguments.get("productName") or arguments.get("name"))
        globs = manifest.strings(arguments.get("sources") or arguments.get("buildableFolders"))
        files = files_under(codebase, [joined(project.folder, glob) for glob in globs])
        if name and files:
            project.add(name, files)
    return project

"""The targets of a `Package.swift`."""

from posixpath import basename, dirname

from archline.checker.files.paths import joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.support.manifest_reader import ManifestReader
from archline.checker.languages.support.places import has_folder
from archline.checker.languages.swift.projects.manifest_calls import Arguments, ManifestCalls
from archline.checker.languages.swift.projects.modules import Project, files_under, module_name

_SOURCES = ("Sources", "Source", "src", "srcs")
# Where each kind of target is looked for, if it has no `path`.
_PARENTS = {
    "target": _SOURCES,
    "executableTarget": _SOURCES,
    "macro": _SOURCES,
    "systemLibrary": _SOURCES,
    "binaryTarget": _SOURCES,
    "testTarget": ("Tests", *_SOURCES),
    "plugin": ("Plugins",),
}


def read_package(codebase: AnyCodebase, reader: ManifestReader, path: str) -> Project:
    project = Project(dirname(path))
    manifest = reader.read(path, ManifestCalls)
    if manifest:
        _read_dependencies(project, manifest)
        _read_targets(codebase, project, manifest)
    _add_customary_targets(codebase, project)
    return project


def _read_dependencies(project: Project, manifest: ManifestCalls) -> None:
    downloaded = set()
    for _, arguments in manifest.calls(["package"]):
        path = manifest.string(arguments.get("path"))
        url = manifest.string(arguments.get("url"))
        if path:
            project.local_packages.append(joined(project.folder, path))
        elif url:
            downloaded.add(basename(url.rstrip("/")).removesuffix(".git"))
    project.remote_names.update(downloaded)
    for _, arguments in manifest.calls(["product"]):
        name = manifest.string(arguments.get("name"))
        if name and manifest.string(arguments.get("package")) in downloaded:
            project.remote_names.add(name)


def _read_targets(codebase: AnyCodebase, project: Project, manifest: ManifestCalls) -> None:
    targets: dict[str, tuple[str, Arguments]] = {}
    for kind, arguments in manifest.calls(_PARENTS):
        name = manifest.string(arguments.get("name"))
        is_reference = not {"targets", "condition", "package"}.isdisjoint(arguments)
        # A list of dependencies that stands by itself has a bare `.target(name:)` too.
        if name and not is_reference and (name not in targets or len(arguments) > 1):
            targets[name] = (kind, arguments)

    for name, (kind, arguments) in targets.items():
        path = manifest.string(arguments.get("path"))
        if kind == "binaryTarget":
            project.add(name, []).is_binary = True
        elif path or "path" not in arguments:
            folder = _usual_folder(codebase, project.folder, name, kind)
            if path:
                folder = joined(project.folder, path)
            sources = [joined(folder, each) for each in manifest.strings(arguments.get("sources"))]
            exclude = [joined(folder, each) for each in manifest.strings(arguments.get("exclude"))]
            files = set(files_under(codebase, sources or [folder]))
            files.difference_update(files_under(codebase, exclude))
            project.excluded.update(set(files_under(codebase, [folder])) - files)
            project.add(name, sorted(files), folder)
    _widen_lone_target(codebase, project)


def _usual_folder(codebase: AnyCodebase, package: str, name: str, kind: str) -> str:
    folders = [joined(package, f"{parent}/{name}") for parent in _PARENTS[kind]]
    for folder in folders:
        if has_folder(codebase, folder) or codebase.submodule_holding(folder):
            return folder
    return folders[0]


def _widen_lone_target(codebase: AnyCodebase, project: Project) -> None:
    """The only target of its kind may have its files straight in `Sources` or `Tests`."""
    for parent in ("Sources", "Tests"):
        folder = joined(project.folder, parent)
        inside = [module for module in project.modules if dirname(module.folder) == folder]
        if len(inside) == 1 and not has_folder(codebase, inside[0].folder):
            inside[0].files = files_under(codebase, [folder])


def _add_customary_targets(codebase: AnyCodebase, project: Project) -> None:
    """A folder in `Sources` that no target was seen to have is that of a computed one."""
    listed = project.excluded.union(*(module.files for module in project.modules))
    declared = {module.name for module in project.modules if module.files}
    for parent in ("Sources", "Tests"):
        start = joined(project.folder, parent)
        by_name: dict[str, list[str]] = {}
        for file in files_under(codebase, [start]):
            name, slash, _ = file.removeprefix(f"{start}/").partition("/")
            if slash and file not in listed and module_name(name) not in declared:
                by_name.setdefault(name, []).append(file)
        for name, files in by_name.items():
            project.add(name, files, f"{start}/{name}").is_guessed = True

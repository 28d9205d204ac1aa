"""A first diagram, drawn from the code."""

import posixpath

from archline.canonical.base.errors import ArchlineError
from archline.canonical.graph.document import Document, Record
from archline.checker.files.globs import covered
from archline.checker.languages.registry import suffix_of
from archline.checker.project.project import Project


def main_folder(project: Project) -> str:
    """Where the production code divides into parts: `src/shop` rather than the root."""
    scanner = project.scanner
    judged = filter(scanner.zones.is_judged, scanner.paths)
    files = [path for path in judged if scanner.zones.of(path) == "production"]
    return posixpath.commonpath(list(map(posixpath.dirname, files))) if files else ""


def draft(project: Project, folder: str, depth: int) -> Document:
    """A node for each package `depth` levels below `folder`, and for the loose files above them."""
    scanner = project.scanner
    files = list(filter(scanner.zones.is_judged, covered(folder, scanner.paths)))
    if not files:
        raise ArchlineError(f"{folder or '.'} has no source file that archline would judge")
    levels = depth + (folder.count("/") + 1 if folder else 0)
    homes = {file: _home(file, levels) for file in files}
    refs: dict[str, set[str]] = {}
    for file, home in homes.items():
        # A glob for loose files, so that a new package beside them is noticed.
        is_package = bool(home) and home.count("/") + 1 == levels
        glob = posixpath.join(home, f"*{suffix_of(file)}")
        refs.setdefault(home, set()).add(home if is_package else glob)
    ids = _ids(project, folder, sorted(refs))
    nodes: list[Record] = [{"id": ids[home], "refs": sorted(refs[home])} for home in refs]
    pairs = {
        (homes[found.source], _home(found.target, levels))
        for found in scanner.scan(files).imports
        if found.kind == "file" and not (found.type_only and project.config.ignore_type_only)
    }
    edges = [
        {"from": ids[start], "to": ids[end]} for start, end in pairs if start != end and end in ids
    ]
    return {"archline": {"order": "sorted", "reconcile": True}, "nodes": nodes, "edges": edges}


def left_out(project: Project, folder: str) -> list[str]:
    """The folders right below `folder` that get no node, each with its zone."""
    zones, start = project.scanner.zones, len(folder) + bool(folder)
    by_name: dict[str, list[str]] = {}
    for path in covered(folder, project.scanner.paths):
        if "/" in path[start:]:
            by_name.setdefault(path[start:].partition("/")[0], []).append(path)
    return [
        f"{name} ({zones.of(paths[0])})"
        for name, paths in by_name.items()
        if not any(map(zones.is_judged, paths))
    ]


def _home(file: str, levels: int) -> str:
    """The file's folder, cut to at most that many levels."""
    return "/".join(posixpath.dirname(file).split("/")[:levels])


def _ids(project: Project, folder: str, homes: list[str]) -> dict[str, str]:
    """Dotted, as a Python package would be imported, so that `shop.*` matches its parts."""
    base = folder
    while base and project.tree.has(f"{base}/__init__.py"):
        base = posixpath.dirname(base)
    ids: dict[str, str] = {}
    for home in homes:
        name = home[len(base) :].strip("/").replace("/", ".") or posixpath.basename(home) or "root"
        while name in ids.values():
            name += "_"
        ids[home] = name
    return ids

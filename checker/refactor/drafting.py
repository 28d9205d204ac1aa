"""A first diagram, drawn from the code. Each node stands for a folder, called its home."""

import posixpath

from archline.canonical.base.errors import ArchlineError
from archline.canonical.graph.document import Document, Record
from archline.checker.files.globs import covered
from archline.checker.languages.registry import LANGUAGES
from archline.checker.languages.sources import suffix_in
from archline.checker.project.accounting import Account
from archline.checker.project.project import Project


def judged_files(project: Project) -> list[str]:
    """The files that would be judged if nodes owned them all."""
    return _account_of_all(project).scanned


def _account_of_all(project: Project) -> Account:
    paths = project.scanner.sources.candidates
    return Account(project.scanner, paths, owned=set(paths))


def main_folder(project: Project) -> str:
    """Where the production code divides into parts: `src/shop` rather than the root."""
    folders = []
    for path in judged_files(project):
        if project.scanner.zones.of(path) == "production":
            folders.append(posixpath.dirname(path))
    if not folders:
        return ""
    return posixpath.commonpath(folders)


def draft(project: Project, folder: str, depth: int) -> Document:
    """A node for each package `depth` levels below `folder`, and for the loose files above them."""
    scanner = project.scanner
    files = list(covered(folder, judged_files(project)))
    if not files:
        raise ArchlineError(f"{folder or '.'} has no source file that archline would judge")
    levels = _level_count(folder) + depth
    refs = _refs_by_home(files, levels)
    ids = _ids_by_home(project, folder, sorted(refs))
    nodes: list[Record] = [{"id": ids[home], "refs": sorted(refs[home])} for home in refs]

    pairs = set()
    for found in scanner.scan(files).imports:
        if found.type_only and project.config.ignore_type_only:
            continue
        if found.kind != "file" and not found.expected_at:
            continue
        source = _home(found.source, levels)
        target = _home(found.expected_at or found.target, levels)
        if target != source and target in ids:
            pairs.add((ids[source], ids[target]))
    edges = [{"from": source, "to": target} for source, target in pairs]
    return {"archline": {"order": "sorted", "reconcile": True}, "nodes": nodes, "edges": edges}


def left_out(project: Project, folder: str) -> list[str]:
    """The folders right below `folder` that get no node, each with its zone or another reason."""
    account = _account_of_all(project)
    by_subfolder: dict[str, list[str]] = {}
    for path in covered(folder, sorted(account.counts)):
        subfolder, slash, _ = _path_within(folder, path).partition("/")
        if slash:
            by_subfolder.setdefault(subfolder, []).append(path)
    judged = set(account.scanned)
    descriptions = []
    for subfolder, paths in by_subfolder.items():
        if judged.isdisjoint(paths):
            counts = [account.counts[path] for path in paths]
            reason = "its language is not read" if "unread" in counts else counts[0]
            descriptions.append(f"{subfolder} ({reason})")
    return descriptions


def _refs_by_home(files: list[str], levels: int) -> dict[str, set[str]]:
    refs: dict[str, set[str]] = {}
    for file in files:
        home = _home(file, levels)
        ref = home
        if _level_count(home) < levels:
            # A glob for loose files, so that a new package beside them is noticed.
            ref = posixpath.join(home, f"*{suffix_in(file)}")
            if not suffix_in(file):
                ref = file  # a script, for which `*` would take in every folder too
        refs.setdefault(home, set()).add(ref)
    return refs


def _ids_by_home(project: Project, folder: str, homes: list[str]) -> dict[str, str]:
    """Dotted, as a package would be imported, so that `shop.*` matches its parts."""
    base = folder
    while base and _is_package(project, base):
        base = posixpath.dirname(base)
    ids: dict[str, str] = {}
    for home in homes:
        name = _path_within(base, home).replace("/", ".") or posixpath.basename(home) or "root"
        while name in ids.values():
            name += "_"
        ids[home] = name
    return ids


def _is_package(project: Project, folder: str) -> bool:
    markers = filter(None, [language.package_marker for language in LANGUAGES.values()])
    return any(project.tree.has(f"{folder}/{marker}") for marker in markers)


def _home(file: str, levels: int) -> str:
    """The file's folder, cut to at most that many levels."""
    return "/".join(posixpath.dirname(file).split("/")[:levels])


def _level_count(folder: str) -> int:
    if not folder:
        return 0
    return folder.count("/") + 1


def _path_within(folder: str, path: str) -> str:
    return path.removeprefix(folder).lstrip("/")

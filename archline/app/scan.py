"""Listing the imports of source files."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.app.session import Session
from archline.checker.files.globs import any_covers
from archline.checker.languages.resolution import Import, UnreadableFile
from archline.checker.project.imports import import_evidence
from archline.checker.project.project import Project
from archline.checker.refactor.drafting.code import judged_files


class ScanResult(NamedTuple):
    imports: Sequence[Import]
    unreadable: Sequence[UnreadableFile]
    zones: dict[str, str]  # by path, for every file that was scanned

    def evidence_of(self, kind: str) -> list[object]:
        """The imports of one kind, each as a JSON report shows it."""
        return [import_evidence(found) for found in self.imports if found.kind == kind]


def scan(session: Session, names: Sequence[str]) -> ScanResult:
    """The imports in the files and folders that are named, or else in all. Every zone counts."""
    wanted = [session.workspace.path_of(name) for name in names] or [""]
    with session.working_project() as project:
        scanner = project.scanner
        paths = [path for path in scanner.sources.candidates if any_covers(wanted, path)]
        paths = list(filter(scanner.can_read, paths))
        scanned = scanner.scan(paths)
        zones = _zones(project, paths)
    return ScanResult(scanned.imports, scanned.unreadable, zones)


def _zones(project: Project, paths: Sequence[str]) -> dict[str, str]:
    """A file whose imports or importers overturn its name is production code."""
    zones = project.scanner.zones
    by_path = {path: zones.of(path) for path in paths}
    guessed = {path for path in paths if zones.zoning(path).guesses}
    if guessed:
        by_path.update(dict.fromkeys(guessed.intersection(judged_files(project)), "production"))
    return by_path

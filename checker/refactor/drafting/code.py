"""Which source files a draft stands for, and which it leaves out."""

import posixpath
from collections.abc import Iterable, Sequence

from archline.checker.files.globs import covered
from archline.checker.files.paths import folders_above
from archline.checker.languages.registry import language_of
from archline.checker.project.accounting import Account
from archline.checker.project.project import Project
from archline.checker.refactor.drafting.extras import TOOLING, VENDOR, Extra, likely_extras
from archline.checker.refactor.drafting.packages import Packages

_ENTRY_POINTS = ("__init__", "__main__", "app", "cli", "index", "lib", "main", "mod", "server")


def judged_files(project: Project) -> list[str]:
    """The files that would be judged if nodes owned them all."""
    paths = project.scanner.sources.candidates
    return Account(project.scanner, paths, owned=set(paths)).scanned


class CodeToDraw:
    """The judged files of some folders and the imports among them, once they have been read."""

    def __init__(self, project: Project, folders: Sequence[str]) -> None:
        self.project = project
        self.packages = Packages(project.tree)
        self.root = posixpath.commonpath(folders)
        if project.tree.has(self.root):  # another linter may be given a single file
            self.root = posixpath.dirname(self.root)
        self.candidates = _covered_by(folders, project.scanner.sources.candidates)
        self.extras: list[Extra] = []
        self.files: list[str] = []
        self.imports: set[tuple[str, str]] = set()  # of one file by another
        self._neighbours: dict[str, set[str]] = {}  # by an import of a drawn file, either way
        self.unjudged: dict[str, str] = {}  # the count of each of the other source files

    def read_everything(self) -> None:
        self._read_all_but([])

    def read_the_product(self) -> None:
        self._leave_out_folders()
        self._leave_out_root_scripts()

    def is_linked(self, files: Iterable[str]) -> bool:
        """Whether an import leads from these files to another one that is drawn, or back."""
        inside = set(files)
        return any(not self._neighbours.get(file, set()) <= inside for file in inside)

    def _leave_out_folders(self) -> None:
        scanner = self.project.scanner
        judged = filter(scanner.zones.is_judged, self.candidates)
        sources = list(filter(scanner.sources.kind_of, judged))
        extras = likely_extras(self.project.tree, self.packages, self.root, sources)
        self._read_all_but(extras)
        if not self.files:
            self._read_all_but([])  # a repository of examples has nothing else to show
        # What the product imports is a part of it, whatever its name. So is what that imports.
        while True:
            wanted = self._wanted_places()
            extras = [extra for extra in self.extras if not _is_wanted(extra, wanted)]
            if extras == self.extras:
                return
            self._read_all_but(extras)

    def _wanted_places(self) -> set[str]:
        """What the drawn code imports, and the folders around that."""
        paths = set()
        for source, target in self.imports:
            is_task_runner = "/" not in source and language_of(source) == "typescript"
            if not is_task_runner or _is_entry_point(source):
                paths.add(target)
        places = set(paths)
        for path in paths:
            # Importing a picture or a table from `docs` makes no code of it.
            if not self.project.tree.has(path) or self.project.scanner.can_read(path):
                places.update(folders_above(path))
        return places

    def _leave_out_root_scripts(self) -> None:
        """Files such as `gulpfile.js` and `manage.py`, which stand apart from the other code."""
        scripts = [file for file in self.files if "/" not in file]
        if not scripts or 2 * len(scripts) >= len(self.files) or self.is_linked(scripts):
            return
        if any(map(_is_entry_point, scripts)) or not self._wanted_places().isdisjoint(scripts):
            return
        self._read_all_but(self.extras + [Extra(script, TOOLING) for script in scripts])

    def _read_all_but(self, extras: list[Extra]) -> None:
        left_out = set(_covered_by([extra.path for extra in extras], self.candidates))
        paths = [path for path in self.candidates if path not in left_out]
        account = Account(self.project.scanner, paths, owned=set(paths))
        self.extras = extras
        self.files = account.scanned
        self.imports = set()
        for found in account.scan.imports:
            if found.kind == "file":
                self.imports.add((found.source, found.target))
        judged = set(self.files)
        self._neighbours = {}
        for source, target in self.imports:
            if target in judged:
                self._neighbours.setdefault(source, set()).add(target)
                self._neighbours.setdefault(target, set()).add(source)
        self.unjudged = {
            path: count for path, count in account.counts.items() if path not in judged
        }


def _is_wanted(extra: Extra, wanted_places: set[str]) -> bool:
    """Another project's code is there to be imported, so that proves nothing."""
    return extra.path in wanted_places and extra.zone != VENDOR


def _is_entry_point(file: str) -> bool:
    """Each file of Go is one, since a new one beside it would be of the same package."""
    stem, _ = posixpath.splitext(file)
    return stem in _ENTRY_POINTS or language_of(file) == "go"


def _covered_by(places: Iterable[str], paths: Sequence[str]) -> list[str]:
    found: set[str] = set()
    for place in places:
        found.update(covered(place, paths))
    return sorted(found)

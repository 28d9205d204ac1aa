"""Tying the runs of tools to the tree."""

from collections.abc import Collection, Iterable

from archline.canonical.base.wording import plural, some
from archline.checker.files.globs import any_covers
from archline.checker.files.paths import is_outside, starting_with
from archline.checker.languages.registry import language_of
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import NOWHERE, Place
from archline.checker.outside.accounts import ToolAccount
from archline.checker.outside.codes import TOOL_FAILED, code_of
from archline.checker.outside.placing import Placer
from archline.checker.outside.runs import Location, Result, ToolRun
from archline.checker.outside.scope import Disk, Scope
from archline.checker.outside.sightings import Mark, Sighting
from archline.checker.outside.texts import Texts, digest
from archline.checker.project.project import Project

# ruff's rules for a file that it could not parse or open. It reports these as ordinary results.
_RULES_FOR_UNREAD_FILES = ("invalid-syntax", "E902", "E999")
_LONGEST_STATEMENT = 12  # lines


def means_unread(sighting: Sighting) -> bool:
    """Whether it says that the tool could not look at the rest of its file."""
    return sighting.code.name.partition("/")[2] in _RULES_FOR_UNREAD_FILES


class Intake:
    def __init__(self, project: Project, disk: Disk, scope: Scope, runs: Iterable[ToolRun]) -> None:
        self._project = project
        self.disk = disk
        self._scope = scope
        self.texts = Texts(project.tree)
        self.sightings: list[Sighting] = []
        self.failures: list[Finding] = []
        self.accounts: dict[str, ToolAccount] = {}
        self._seen: set[tuple[str, str, Result]] = set()
        for run in runs:
            self._take(run, self.accounts.setdefault(run.tool, ToolAccount(run.tool)))
        for account in self.accounts.values():
            if account.misfits:
                places = f"{plural(len(account.misfits), 'place')} that this tree does not have"
                account.notes.append(
                    f"{account.name} names {places}, so it pays no debt: "
                    f"{some(sorted(account.misfits), 3)}. Run it again, from the repository's root."
                )

    def disbelieve(self, paths: Collection[str], cause: str) -> None:
        """Drop the results in these files, and count every tool as failed."""
        self.sightings = [each for each in self.sightings if each.place.file not in paths]
        for account in self.accounts.values():
            account.has_failed = True
            advice = "stage or stash what differs, and run it again"
            self.failures.append(failure_of(account.name, cause).with_fix(Fix(advice)))

    def _take(self, run: ToolRun, account: ToolAccount) -> None:
        uris = {result.location.uri for result in run.results}.union(run.troubled)
        uris.update(failure.location.uri for failure in run.failures)
        uris.discard("")
        folders = [*run.folders, self.disk.users_folder]
        placer = Placer(self._project.tree, self.disk.root, uris, folders)
        if placer.other_root:
            note = f"{run.tool} ran in {placer.other_root}, which is taken for this repository."
            account.notes.append(note)
        paths = {uri: self._past_links(placer.path_of(uri)) for uri in uris}
        paths[""] = ""
        left_out = set(filter(self._is_left_out, paths.values()))

        account.suppressed += run.suppressed
        for failure in run.failures:
            path = paths[failure.location.uri]
            is_elsewhere = path in left_out or not self._scope.has(path)
            account.has_failed = True
            if is_elsewhere and language_of(path):  # damage to code that this run is not about
                account.notes.append(f"{account.name} failed on {path}, so it pays no debt.")
            else:
                place = self._place(path, failure.location)
                self.failures.append(failure_of(account.name, failure.message, place))
        for result in run.results:
            path = paths[result.location.uri]
            if path in left_out:
                account.excluded += 1
            # Two runs over the same file, as for two platforms, have not found twice as much.
            elif (run.tool, path, result) not in self._seen:
                self._take_result(result, path, account)
        self._seen.update((run.tool, paths[each.location.uri], each) for each in run.results)
        account.unread_files.update({paths[uri] for uri in run.troubled} - account.files)

    def _past_links(self, path: str) -> str:
        if is_outside(path) or self._has_file_or_folder(path):
            return path
        return self.disk.real_path(path) or path

    def _is_left_out(self, path: str) -> bool:
        """Whether the file is on disk, and git or the config leaves it out."""
        if path == "" or is_outside(path):
            return False
        if not self._has_file_or_folder(path) and self.disk.real_path(path):
            return True
        return any_covers(self._project.config.exclude, path)

    def _has_file_or_folder(self, path: str) -> bool:
        tree = self._project.tree
        return tree.has(path) or len(starting_with(tree.paths, f"{path}/")) > 0

    def _take_result(self, result: Result, path: str, account: ToolAccount) -> None:
        account.files.add(path)
        place = self._place(path, result.location)
        is_in_a_file = fits_tree(place, self.texts)
        is_there = self._has_file_or_folder(path)
        is_about_folder = is_there and not self._project.tree.has(path)
        if path and not is_in_a_file and not is_about_folder:
            account.misfits.add(str(place._replace(column=None)))
        if is_there and not self._scope.has(path):
            return
        mark, *older_marks = self._marks(result, place, is_in_a_file)
        sighting = Sighting(
            code_of(account.name, result.rule),
            result.severity,
            place,
            result.message,
            mark,
            result.advice,
            older_marks,
            _more_lines(result.location),
        )
        if means_unread(sighting):
            account.unread_files.add(path)
        account.taken += 1
        self.sightings.append(sighting)

    def _marks(self, result: Result, place: Place, is_in_a_file: bool) -> list[Mark]:
        if result.fingerprints:
            return [Mark("fingerprint", digest(each)) for each in result.fingerprints]
        if place.line is None or not is_in_a_file:
            return [Mark("message", digest(result.message))]
        last_line = len(self.texts.lines(place.file))
        if last_line == 0:  # it cannot be read
            return [Mark("message", digest(result.message))]
        return [Mark("text", self.texts.digest_at(place.file, min(place.line, last_line)))]

    def _place(self, path: str, location: Location) -> Place:
        if not path:
            return NOWHERE
        if path.endswith(".ipynb"):  # tools count a notebook's lines from the start of each cell
            return Place(path)
        if location.offset is not None and self._project.tree.has(path):
            return Place(path, self.texts.line_at(path, location.offset))
        return Place(path, location.line, location.column)


def _more_lines(location: Location) -> int:
    """A longer region is a function or a class. An edit inside it adds no finding."""
    if location.line is None or location.last_line is None:
        return 0
    more = location.last_line - location.line
    return more if 0 < more < _LONGEST_STATEMENT else 0


def fits_tree(place: Place, texts: Texts) -> bool:
    """Whether the tree has the place. A tool may point just past the end of a file."""
    if is_outside(place.file) or not texts.tree.has(place.file):
        return False
    lines = texts.lines(place.file)
    return place.line is None or not lines or place.line <= len(lines) + 1


def failure_of(tool: str, cause: str, place: Place = NOWHERE) -> Finding:
    return Finding(
        TOOL_FAILED,
        place,
        f"{tool} failed: {cause}",
        subject=Subject(tool=tool),
        fix=Fix(f"mend that, and run {tool} again; until then its records are held"),
        evidence={"tool": tool},
    )

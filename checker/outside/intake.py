"""Tying the runs of tools to the tree."""

from collections.abc import Collection, Iterable

from archline.canonical.base.wording import plural, some
from archline.checker.files.globs import any_covers
from archline.checker.files.paths import is_outside
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import NOWHERE, Place
from archline.checker.outside.codes import TOOL_FAILED, code_of
from archline.checker.outside.placing import Placer
from archline.checker.outside.runs import Failure, Location, Result, ToolRun
from archline.checker.outside.scope import Disk, Scope
from archline.checker.outside.sightings import Mark, Sighting
from archline.checker.outside.texts import Texts, digest
from archline.checker.project.project import Project

# ruff's rules for a file that it could not parse or open. It reports these as ordinary results.
_RULES_FOR_UNREAD_FILES = ("invalid-syntax", "E902", "E999")


def means_unread(sighting: Sighting) -> bool:
    """Whether it says that the tool could not look at the rest of its file."""
    return sighting.code.name.partition("/")[2] in _RULES_FOR_UNREAD_FILES


class ToolAccount:
    """What became of the results of one tool, over all its runs."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.taken = 0
        self.suppressed = 0  # by the tool
        self.excluded = 0  # by git or by the config
        self.has_failed = False
        self.files: set[str] = set()  # that it has any result in
        self.unread_files: set[str] = set()
        self.misfits: set[str] = set()  # places that the tree does not have
        self.notes: list[str] = []

    def __str__(self) -> str:
        """`ruff (12 results, 2 suppressed)`."""
        counts = [plural(self.taken, "result")]
        if self.has_failed:
            counts.insert(0, "failed")
        if self.suppressed:
            counts.append(f"{self.suppressed:,} suppressed")
        if self.excluded:
            counts.append(f"{self.excluded:,} in excluded files")
        return f"{self.name} ({', '.join(counts)})"


def notes_on(accounts: Iterable[ToolAccount]) -> list[str]:
    return [note for account in accounts for note in account.notes]


class Intake:
    def __init__(self, project: Project, disk: Disk, scope: Scope, runs: Iterable[ToolRun]) -> None:
        self._project = project
        self._disk = disk
        self._scope = scope
        self.texts = Texts(project.tree)
        self.sightings: list[Sighting] = []
        self.failures: list[Finding] = []
        self.accounts: dict[str, ToolAccount] = {}
        self._seen: set[tuple[str, Result]] = set()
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
        uris = {result.location.uri for result in run.results}
        uris.update(failure.location.uri for failure in run.failures)
        folders = [*run.folders, "", self._disk.users_folder]
        placer = Placer(self._project.tree, self._disk.root, uris - {""}, folders)
        if placer.other_root:
            account.notes.append(
                f"{run.tool} ran in {placer.other_root}, taken for this repository."
            )
        paths = {uri: self._in_tree(placer.path_of(uri)) for uri in uris if uri}
        paths[""] = ""

        account.suppressed += run.suppressed
        for failure in run.failures:
            self._take_failure(failure, paths[failure.location.uri], account)
        for result in run.results:
            # Two runs over the same file, as for two platforms, have not found twice as much.
            if (run.tool, result) not in self._seen:
                self._take_result(result, paths[result.location.uri], account)
        self._seen.update((run.tool, result) for result in run.results)

    def _in_tree(self, path: str) -> str | None:
        """The path by which the tree knows the file. None if git or the config leaves it out."""
        tree = self._project.tree
        if not is_outside(path) and not tree.has(path):
            real_path = self._disk.real_path(path)
            if real_path is not None and not tree.has(real_path):
                return None
            path = real_path or path
        if any_covers(self._project.config.exclude, path):
            return None
        return path

    def _take_failure(self, failure: Failure, path: str | None, account: ToolAccount) -> None:
        account.has_failed = True
        if path is None or not self._scope.has(path):
            account.notes.append(f"{account.name} failed on {failure.location.uri}.")
            return
        place = self._place(path, failure.location)
        self.failures.append(failure_of(account.name, failure.message, place))

    def _take_result(self, result: Result, path: str | None, account: ToolAccount) -> None:
        if path is None:
            account.excluded += 1
            return
        account.files.add(path)
        place = self._place(path, result.location)
        fits = fits_tree(place, self.texts)
        if path and not fits:
            account.misfits.add(str(place._replace(column=None)))
        if self._project.tree.has(path) and not self._scope.has(path):
            return

        mark = Mark("message", digest(result.message))
        if result.fingerprint:
            mark = Mark("fingerprint", digest(result.fingerprint))
        elif fits and place.line is not None and self.texts.lines(path):
            mark = Mark("text", self.texts.digest_at(path, min(place.line, self._last_line(path))))
        code = code_of(account.name, result.rule)
        sighting = Sighting(code, result.severity, place, result.message, mark, result.advice)
        if means_unread(sighting):
            account.unread_files.add(path)
        account.taken += 1
        self.sightings.append(sighting)

    def _last_line(self, path: str) -> int:
        return len(self.texts.lines(path))

    def _place(self, path: str, location: Location) -> Place:
        if not path:
            return NOWHERE
        if location.offset is not None and self._project.tree.has(path):
            return Place(path, self.texts.line_at(path, location.offset))
        return Place(path, location.line, location.column)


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

"""Following a file or a Go package that has moved, although its old path is still in use."""

from collections import Counter
from collections.abc import Iterator, Set
from itertools import islice

from archline.checker.debt.baseline import readable_baseline
from archline.checker.debt.identity import Key, identities_of
from archline.checker.debt.likeness import Contents, are_alike, is_blank
from archline.checker.project.file_graph.go_packages import is_package, package_of
from archline.checker.project.past import Past, Step, files_at, holds

_MOST_CANDIDATES = 100  # for one file. Trying every pair would be quadratic


class Reuse:
    """`old_paths` are those that the family's known findings name, and `in_use` today's."""

    def __init__(
        self, past: Past, contents: Contents, family: Key, old_paths: Set[str], in_use: Set[str]
    ) -> None:
        self._past = past
        self._contents = contents
        self._family = family
        self._old_paths = old_paths
        self._paid = old_paths - in_use
        self._vacated: dict[Step, list[str]] = {}
        self._recorded: dict[Step, set[str]] = {}
        self._found: dict[Step, set[str]] = {}

    def pair_up(self, new_paths: Set[str]) -> dict[str, str]:
        """The new path by the old. git is asked nothing unless a finding seems to be paid."""
        pairs: dict[str, str] = {}
        if not self._paid:
            return pairs
        files = sorted(filter(self._past.project.tree.has, new_paths - self._old_paths))
        for new in files:
            chain = self._chain_to(new, files)
            if pairs.keys().isdisjoint(chain):
                pairs.update(chain)
        for new in sorted(filter(is_package, new_paths - self._old_paths)):
            old = self._paid_package_behind(new)
            if old is not None:
                pairs.setdefault(old, new)
        return pairs

    def _paid_package_behind(self, new: str) -> str | None:
        """The one of which at least half of the files have come to `new` in one step."""
        files = list(files_at(self._past.project.tree, new))
        arrivals: Counter[tuple[str, Step]] = Counter()
        for file in files:
            origin = self._origin_of(file, None, files)
            if origin is not None:
                old_file, step = origin
                arrivals[package_of(old_file) or old_file, step] += 1
        for (old, step), count in arrivals.items():
            if old not in self._paid or 2 * count < len(list(files_at(step.before, old))):
                continue
            if self._left_record_behind(old, step) and not self._was_split(old, new, step):
                return old
        return None

    def _chain_to(self, new: str, likewise: list[str]) -> dict[str, str]:
        """The moves that lead from a paid path to `new`: `a` to `b` as well, if `b` made way."""
        chain: dict[str, str] = {}
        seen = {new}
        arrived = new
        origin = self._origin_of(new, None, likewise)
        while origin is not None:
            old, step = origin
            if old in seen or self._was_split(old, arrived, step):
                break
            seen.add(old)
            if old in self._old_paths:
                if not self._left_record_behind(old, step):
                    break
                chain[old] = new
                if old in self._paid:
                    return chain
                new = old
            arrived = old
            origin = self._origin_of(old, step, likewise)
        return {}

    def _origin_of(
        self, path: str, last_step: Step | None, likewise: list[str]
    ) -> tuple[str, Step] | None:
        """Where the file at `path` came from, and by which step."""
        for step in self._arrivals_of(path, last_step, likewise):
            lines = self._contents.lines_of(step.came, path)
            if is_blank(lines):  # git takes any two such files for a rename
                continue
            if step.renames.is_new_path(path):
                return step.renames.old_path(path), step
            for old in islice(self._vacated_by(step), _MOST_CANDIDATES):
                if old != path and are_alike(self._contents.lines_of(step.went, old), lines):
                    return old, step
        return None

    def _arrivals_of(
        self, path: str, last_step: Step | None, likewise: list[str]
    ) -> Iterator[Step]:
        """The steps that added the file, or gave it another text as its own moved on."""
        if last_step is not None and self._rewrites(last_step, path):
            yield last_step
        for step in self._past.recent_steps():
            if step.came.has(path) and not step.went.has(path):
                yield step
                if step is not self._past.change:
                    return  # the last commit lacks it
        addition = self._past.history.addition_of(path, likewise)
        if addition is not None:
            yield addition

    def _vacated_by(self, step: Step) -> list[str]:
        """The old files, and those of the old packages, that the step removed or replaced."""
        if step not in self._vacated:
            files = set(filter(step.went.has, self._old_paths))
            for package in filter(is_package, self._old_paths):
                files.update(files_at(step.went, package))
            self._vacated[step] = []
            for path in sorted(files):
                if not step.came.has(path) or self._rewrites(step, path):
                    self._vacated[step].append(path)
        return self._vacated[step]

    def _rewrites(self, step: Step, path: str) -> bool:
        if not step.went.has(path) or not step.came.has(path):
            return False
        old_id = step.went.content_id(path)
        if old_id is not None and old_id == step.came.content_id(path):
            return False
        old_lines = self._contents.lines_of(step.went, path)
        return not are_alike(old_lines, self._contents.lines_of(step.came, path))

    def _left_record_behind(self, path: str, step: Step) -> bool:
        """A record that was made after the move is about the path's next file, and stays."""
        if step in self._past.recent_steps():
            return True
        if step not in self._recorded:
            self._recorded[step] = set()
            for record in readable_baseline(step.after).records:
                self._recorded[step].update(record.identity.paths())
        return path in self._recorded[step]

    def _was_split(self, old: str, new: str, step: Step) -> bool:
        """Whether a past commit kept `old`, and moved text to `new` without any finding.

        A finding that `new` has gained since then is new debt.
        """
        if step in self._past.recent_steps() or not holds(step.after, old):
            return False
        if step not in self._found:
            self._found[step] = set()
            survey = self._past.survey_at(step.after)
            for identity in identities_of(survey.findings if survey else ()):
                if identity.family == self._family:
                    self._found[step].update(identity.paths())
        return new not in self._found[step]

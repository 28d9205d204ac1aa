"""The matrix's default of deny, where a rule allows some of a node's files and not others."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from archline.checker.constraints.allow_deny import unlisted_breach
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.finder import Finder
from archline.checker.matrix.model import Entry, Matrix
from archline.checker.matrix.on_files.file_imports import FileImports
from archline.checker.model.findings import Finding


class Unlisted(Constraint):
    fields = {}
    judges_imports = False
    judges_files = True

    def __init__(self, matrix: Matrix, finder: Finder, others: Sequence[Constraint] = ()) -> None:
        super().__init__(matrix, finder, others)
        self._allowing = [rule for rule in matrix.rules if rule.permissions]
        if not matrix.deny_by_default or all(rule.is_plain for rule in self._allowing):
            return
        # The default is about either the nodes or the files, and one entry stands for it.
        for entry in matrix.entries:
            if entry.names_nodes != matrix.denies_files_by_default:
                self.entries = list(filter(finder.serves, [entry]))
                break

    def judged_by(self, rule: Entry) -> Iterable[int]:
        return range(len(self.finder.names))

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        if not self.entries or not isinstance(dependencies, FileImports):
            return
        [rule] = self.entries
        unlisted = set(filter(dependencies.needs_permission, range(len(dependencies.sources))))
        unlisted -= self._allowed(dependencies)
        by_ends: dict[tuple[str, str], list[int]] = {}
        for step in sorted(unlisted):
            if not dependencies.excuses_names(step, "default", ()):
                source = dependencies.name_in(dependencies.sources[step], rule)
                target = dependencies.name_in(dependencies.targets[step], rule)
                by_ends.setdefault((source, target), []).append(step)
        for ends, alike in by_ends.items():
            matched = self.names_of_rules_about(dependencies.sources[alike[0]])
            breach = unlisted_breach(self.matrix, dependencies, ends, matched)
            yield from dependencies.findings_of_each(alike, breach)

    def weaker_than(self, old: Self, change: MatrixChange) -> Iterator[Entry]:
        """The rules that allow more than there was, or else all that no longer list anything."""
        if not old.entries:
            return
        frees_files = old.matrix.denies_files_by_default and not self.matrix.denies_files_by_default
        if frees_files or not self.matrix.deny_by_default:
            yield from old._allowing
            return
        allowed = old._permissions()
        for source, targets in self._permissions().items():
            for target, rule in targets.items():
                is_old = change.was_there(source) and change.was_there(target)
                if is_old and target not in allowed.get(source, ()):
                    yield rule
                    return

    def _allowed(self, dependencies: Dependencies) -> set[int]:
        steps: set[int] = set()
        for rule in self._allowing:
            for captures, selectors in self.finder.groups(rule.sources):
                sources = self.finder.parts(selectors, captures, whole=not rule.names_nodes)
                allowed = self.finder.possible(rule.permissions, captures)
                for source, part in sources.items():
                    for step in dependencies.leaving.get(source, ()):
                        target = dependencies.targets[step]
                        if target in allowed or sources.get(target) == part:
                            steps.add(step)
        return steps

    def _permissions(self) -> dict[int, dict[int, Entry]]:
        """For each source, the rule that allows each target."""
        permissions: dict[int, dict[int, Entry]] = {}
        for rule in self._allowing:
            for captures, selectors in self.finder.groups(rule.sources):
                allowed = dict.fromkeys(self.finder.parts(rule.permissions, captures), rule)
                for source in self.finder.parts(selectors, captures):
                    earlier = permissions.get(source)
                    permissions[source] = allowed | earlier if earlier else allowed
        return permissions


CONSTRAINT: type[Constraint] = Unlisted

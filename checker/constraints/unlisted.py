"""The matrix's default of deny, where a rule allows some of a node's files and not others."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from archline.checker.constraints.allow_deny import unlisted_breach
from archline.checker.matrix.constraint import Constraint, MatrixChange
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.finder import Bits, Finder, bits_of, items_in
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
        self._is_about_nodes = False
        if not matrix.deny_by_default or all(rule.is_plain for rule in self._allowing):
            return
        # The default is about either the nodes or the files, and one entry stands for it.
        for entry in matrix.entries:
            if entry.names_nodes != matrix.denies_files_by_default:
                self.entries = list(filter(finder.serves, [entry]))
                self._is_about_nodes = entry.names_nodes  # even if this finder does not serve it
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
        if not (old.entries or old._is_about_nodes):
            return
        frees_files = old.matrix.denies_files_by_default and not self.matrix.denies_files_by_default
        if frees_files or not self.matrix.deny_by_default:
            yield from old._allowing
            return
        old_permissions = old._permissions()
        for source, permissions in self._permissions().items():
            if not change.was_there(source):
                continue
            allowed = 0
            for _, targets in old_permissions.get(source, ()):
                allowed |= targets
            for rule, targets in permissions:
                if any(map(change.was_there, items_in(targets & ~allowed))):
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

    def _permissions(self) -> dict[int, list[tuple[Entry, Bits]]]:
        """For each source, its rules with the targets that each allows."""
        permissions: dict[int, list[tuple[Entry, Bits]]] = {}
        for rule in self._allowing:
            for captures, selectors in self.finder.groups(rule.sources):
                allowed = bits_of(self.finder.parts(rule.permissions, captures))
                for source in self.finder.parts(selectors, captures):
                    permissions.setdefault(source, []).append((rule, allowed))
        return permissions


CONSTRAINT: type[Constraint] = Unlisted

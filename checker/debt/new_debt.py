"""Whether the gate lets a record excuse a finding that the base did not have."""

from collections.abc import Sequence

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import LimitExceeded
from archline.checker.debt.baseline import Baseline, readable_baseline
from archline.checker.debt.cover import cover_of
from archline.checker.debt.identity import Identity
from archline.checker.debt.matching import Known
from archline.checker.debt.moves import Moves
from archline.checker.debt.sight import Sight
from archline.checker.files.tree import Tree
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.project import Project


class NewDebt:
    """`found` are the identities of all of today's findings, and `at_base` those of the base's."""

    def __init__(self, change: ChangeContext, found: Sequence[Identity], at_base: Known) -> None:
        assert change.past is not None
        self._change = change
        self._past = change.past
        self._project = change.past.project
        self._found = found
        self._at_base = at_base
        self._has_same_rules: dict[str, bool] = {}

    def is_excused(self, identity: Identity) -> bool:
        if not self._old_baseline.exists:
            # A first baseline is no loosening, so it excuses only what other rules bring to light.
            return self._is_merge or not self._was_judged_alike(identity.diagram)
        position = self._old_record_for(identity)
        if position is None:
            return self._change.touches_baseline  # adding the record is RULES_LOOSENED
        # Debt that was paid does not come back, but it may only have been out of sight.
        return not self._sight.would_have_seen(self._old_baseline.records[position].identity)

    def _old_record_for(self, identity: Identity) -> int | None:
        position = self._old_cover.position_of(identity)
        if position is not None or self._at_base.has_key_of(identity):
            return position
        # A record that names no parts is stale too, though it covers nothing once it is paid.
        position = self._old_cover.position_of(identity.with_parts(()))
        if position is None or self._old_baseline.records[position].identity.parts:
            return None
        return position

    @cached_property
    def _old_baseline(self) -> Baseline:
        return readable_baseline(self._change.before.tree, only_own=True)

    @cached_property
    def _old_cover(self) -> Known:
        recorded = [record.identity for record in self._old_baseline.records]
        return cover_of(recorded, self._found, Moves(self._project.tree, self._past), self._past)

    @cached_property
    def _sight(self) -> Sight:
        assert self._past.base is not None
        return Sight(self._past.base)

    @cached_property
    def _is_merge(self) -> bool:
        return self._change.is_merge()

    def _was_judged_alike(self, path: str) -> bool:
        """Whether the base held the diagram, matrix or boundaries at `path` to today's rules."""
        if path not in self._has_same_rules:
            before = self._change.before
            old_path = self._change.renames.old_path(path)
            is_same = self._project.config.says_the_same_as(before.config)
            is_same = is_same and _rules_of(self._project, path) == _rules_of(before, old_path)
            self._has_same_rules[path] = is_same
        return self._has_same_rules[path]


def _rules_of(project: Project, path: str) -> object:
    """What the findings of that file are judged by. None if there is no such file."""
    if path in ("", BOUNDARIES_FILE):
        return _content(project.tree, BOUNDARIES_FILE)
    if path not in project.diagrams.paths:
        return _content(project.tree, path)
    if project.diagrams.read(path).is_unreadable:
        return None
    matrices = map(project.matrices.get, sorted(project.matrices.paths_for_file(path)))
    values = [matrix.values for matrix in matrices if matrix is not None]
    return values, list(project.diagrams.outline(path).reconciled_roots)


def _content(tree: Tree, path: str) -> list[bytes] | None:
    try:
        return tree.read(path).splitlines()
    except (OSError, LimitExceeded):
        return None

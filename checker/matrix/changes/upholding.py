"""Whether the rules of a changed matrix uphold what an old rule asked, by their effect."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from archline.checker.matrix.constraint import MatrixChange
from archline.checker.matrix.judging.ban import Ban
from archline.checker.matrix.judging.scope import ScopedConstraint
from archline.checker.matrix.model import Entry


class Strictness:
    """Compares the qualifiers of the rules of two matrices. `old` and `new` are of one kind."""

    def __init__(self, old: ScopedConstraint, new: ScopedConstraint, change: MatrixChange) -> None:
        self._qualifiers = list(zip(old.qualifiers, new.qualifiers, strict=True))
        self._change = change
        self._is_of_a_duty = new.is_a_duty
        self._has_same_settings = old.matrix.settings == new.matrix.settings
        self._effects = {repr(rule.effect) for rule in new.matrix.rules}
        self._verdicts: dict[tuple[Entry, Entry], bool] = {}

    def is_unchanged(self, old_rule: Entry) -> bool:
        """Whether a rule by files is still there as it was, which spares comparing it."""
        if old_rule.names_nodes or old_rule.noun != "rule" or not self._has_same_settings:
            return False
        return repr(old_rule.effect) in self._effects

    def is_as_strict(self, rule: Entry, old_rule: Entry) -> bool:
        """Whether all that counted for `old_rule` counts for `rule`."""
        key = (rule, old_rule)
        if key not in self._verdicts:
            self._verdicts[key] = all(self._verdicts_by_key(rule, old_rule))
        return self._verdicts[key]

    def _verdicts_by_key(self, rule: Entry, old_rule: Entry) -> Iterator[bool]:
        for old, new in self._qualifiers:
            if self._is_of_a_duty and new.only_drops_imports:
                yield old.is_as_strict(old_rule, new, rule, self._change)
            else:
                yield new.is_as_strict(rule, old, old_rule, self._change)


def rules_with_freed_pairs(
    old_bans: Iterable[Ban],
    old: ScopedConstraint,
    new: ScopedConstraint,
    new_bans: Sequence[Ban],
    change: MatrixChange,
) -> Iterator[Entry]:
    """The rules of those `old_bans` that forbid a pair which none of `new_bans` does."""
    strictness = Strictness(old, new, change)
    weakened = set()
    for ban in old_bans:
        if ban.rule in weakened or strictness.is_unchanged(ban.rule):
            continue
        sharing = [each for each in new_bans if not each.sources.keys().isdisjoint(ban.sources)]
        heirs = [each for each in sharing if strictness.is_as_strict(each.rule, ban.rule)]
        if _frees_a_pair(ban, heirs, change):
            weakened.add(ban.rule)
            yield ban.rule


def _frees_a_pair(ban: Ban, heirs: Sequence[Ban], change: MatrixChange) -> bool:
    classes: dict[Hashable, list[int]] = {}
    for source in filter(change.can_depend, ban.sources):
        own = [(heir, heir.class_of(source)) for heir in heirs if source in heir.sources]
        classes.setdefault((ban.class_of(source), *own), []).append(source)
    for sources in classes.values():
        first = sources[0]
        freed = set(ban.forbidden_to(first))
        for heir in heirs:
            if freed and first in heir.sources:
                freed.difference_update(heir.forbidden_to(first))
        if ban.lists_what_is_allowed:  # which has to grow for anything new to be used
            freed = set(filter(change.was_there, freed))
        if any(ban.forbids(source, target) for source in sources[:2] for target in freed):
            return True
    return False

"""Whether the rules of a changed matrix uphold what an old rule asked, by their effect."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache

from archline.checker.matrix.constraint import MatrixChange
from archline.checker.matrix.finder import items_in
from archline.checker.matrix.judging.ban import Ban, by_source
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
        self._rules = new.entries
        self._by_name = {rule.name: rule for rule in new.entries}

    def is_unchanged(self, old_rule: Entry) -> bool:
        """Whether a rule by files is still there as it was, which spares comparing it."""
        if old_rule.names_nodes or old_rule.noun != "rule" or not self._has_same_settings:
            return False
        return repr(old_rule.effect) in self._effects

    def heirs(self, old_rule: Entry) -> Iterator[Entry]:
        """The rules that may uphold it. First comes its namesake, which is nearly always enough."""
        namesake = self._by_name.get(old_rule.name)
        if namesake is not None:
            yield namesake
        yield from (rule for rule in self._rules if rule is not namesake)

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
    namesakes: dict[Hashable, list[Ban]] = {}
    for ban in new_bans:
        namesakes.setdefault(_name_of(ban), []).append(ban)
    bans_by_source = cache(lambda: by_source(new_bans))

    def is_upheld_by(heirs: Iterable[Ban], ban: Ban) -> bool:
        strict = [heir for heir in heirs if strictness.is_as_strict(heir.rule, ban.rule)]
        return not _frees_a_pair(ban, strict, change)

    weakened = set()
    for ban in old_bans:
        if ban.rule in weakened or strictness.is_unchanged(ban.rule):
            continue
        # Most rules are upheld by their own next version, which spares asking all the others.
        if is_upheld_by(namesakes.get(_name_of(ban), ()), ban):
            continue
        sharing = {heir for source in ban.sources for heir in bans_by_source().get(source, ())}
        if not is_upheld_by(sharing, ban):
            weakened.add(ban.rule)
            yield ban.rule


def _name_of(ban: Ban) -> Hashable:
    """The first source tells the layers of a stack apart."""
    return ban.rule.name, tuple(ban.captures.items()), min(ban.sources)


def _frees_a_pair(ban: Ban, heirs: Sequence[Ban], change: MatrixChange) -> bool:
    heirs_of: dict[int, list[Ban]] = {}
    for heir in heirs:
        for source in heir.sources.keys() & ban.sources.keys():
            heirs_of.setdefault(source, []).append(heir)
    compared = set()
    for source in filter(change.can_depend, ban.sources):
        own = heirs_of.get(source, ())
        alike = (ban.class_of(source), *[(heir, heir.class_of(source)) for heir in own])
        if alike in compared:
            continue
        compared.add(alike)
        freed = ban.forbidden_to(source)
        for heir in own:
            freed &= ~heir.forbidden_to(source)
        # A list of what is allowed has to grow for anything new to be used.
        if freed and (not ban.lists_what_is_allowed or any(map(change.was_there, items_in(freed)))):
            return True
    return False

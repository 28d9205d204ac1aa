"""The base of the keys that set the most that a file, a folder or a node may come to."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple, Self

from archline.canonical.base.cached import cached_property
from archline.checker.matrix.constraint import MatrixChange
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.judging.per_file import PerFileConstraint
from archline.checker.matrix.model import Entry
from archline.checker.model.findings import Finding


class Excess(NamedTuple):
    """One thing that is over the limit of one rule."""

    finding: Finding
    most: int
    # The names of what the rule counted. Lines have none, since every rule counts the same ones.
    counted: Set[str] = frozenset()
    steps: Sequence[int] = ()  # for a fan, one dependency for each of those


class Limit(PerFileConstraint):
    """Its one field is that number. Each finding has an `amount`, which may shrink and not grow."""

    @property
    def key(self) -> str:
        [key] = self.fields
        return key

    def most(self, rule: Entry) -> int:
        most: int = rule.values[self.key]
        return most

    @abstractmethod
    def excesses(self, dependencies: Dependencies) -> Iterator[Excess]:
        """Those of each rule by itself."""

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        return (excess.finding for excess in once_each(self.excesses_in(dependencies)))

    def excesses_in(self, dependencies: Dependencies) -> Sequence[Excess]:
        """The `excesses`, which are found only once."""
        if dependencies not in self._found:
            self._found[dependencies] = list(self.excesses(dependencies))
        return self._found[dependencies]

    @cached_property
    def _found(self) -> dict[Dependencies, list[Excess]]:
        return {}

    def asks_as_much(self, rule: Entry, old: Self, old_rule: Entry, change: MatrixChange) -> bool:
        return self.most(rule) <= old.most(old_rule)

    def verdict_words(self, rule: Entry) -> str:
        """The end of a finding's message."""
        return f"and {self.key} is {self.most(rule):,} ({rule})"


def once_each(excesses: Iterable[Excess]) -> Iterator[Excess]:
    """Each excess once, however many rules it breaks.

    It belongs to the tightest of them. A rule that counts something which the tightest does not
    has a finding of its own.
    """
    by_topic: dict[object, list[Excess]] = {}
    for excess in sorted(excesses, key=_tightest_first):
        kept = by_topic.setdefault(_topic_of(excess.finding), [])
        for position, tighter in enumerate(kept):
            joined = _joined(tighter, excess)
            if joined is not None:
                kept[position] = joined
                break
        else:
            kept.append(excess)
    for kept in by_topic.values():
        yield from kept


def _topic_of(excess: Finding) -> tuple[str | None, ...]:
    """The key of the limit and the thing that is over it, whichever rule it is."""
    return tuple(map(excess.subject.names.get, ("limit", "file", "folder", "node")))


def _tightest_first(excess: Excess) -> tuple[int, int, str, str]:
    """The order of the rules in the matrix plays no part."""
    finding = excess.finding
    return excess.most, -finding.amount, finding.diagram, finding.subject.names.get("rule", "")


def _joined(tighter: Excess, looser: Excess) -> Excess | None:
    """The two as one, unless that would hide something."""
    if not looser.counted <= tighter.counted:
        return None
    if tighter.finding.severity == "error" or looser.finding.severity == "warning":
        return tighter
    if looser.counted != tighter.counted:
        return None
    # A rule on trial must not turn an error into a warning.
    error = looser.finding._replace(subject=tighter.finding.subject)
    return tighter._replace(finding=error.in_diagram(tighter.finding.diagram))

"""A ban, which says that some nodes or files may not depend on some others."""

from collections.abc import Hashable, Iterable, Set

from archline.canonical.base.cached import cached_property
from archline.checker.matrix.finder import Bits, Parts, bits_of
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import Captures


class Ban:
    """No source may depend on a target, unless both are in the same part of each."""

    lists_what_is_allowed = False

    def __init__(self, rule: Entry, captures: Captures, sources: Parts, targets: Parts) -> None:
        self.rule = rule
        self.captures = captures
        self.sources = sources
        self.targets = targets

    def forbids(self, source: int, target: int) -> bool:
        """`source` is one of its sources."""
        if target not in self.targets or target == source:
            return False
        if self.targets.get(source) != self.targets[target]:
            return True
        return self.sources.get(target) != self.sources[source]

    def forbidden_to(self, source: int) -> Bits:
        """All that the source may not depend on."""
        if source not in self.targets:
            return self._target_bits
        return self._target_bits & ~self._bits_of_class(source)

    def class_of(self, source: int) -> Hashable:
        """A value that is equal for sources with the same `forbidden_to`."""
        if source not in self.targets:
            return None
        return self.sources[source], self.targets[source]

    def has_target(self, item: int) -> bool:
        return item in self.targets

    def name_of(self, target: int) -> str:
        return self.targets[target]

    @property
    def stops(self) -> Set[int]:
        """The items that no chain is followed through, as each answers for itself."""
        return self.sources.keys() | self.targets.keys()

    def _bits_of_class(self, source: int) -> Bits:
        """The sources that are alike, and so may depend on one another."""
        key = self.class_of(source)
        if key not in self._bits_by_class:
            self._bits_by_class[key] = bits_of(self._sources_by_class[key])
        return self._bits_by_class[key]

    @cached_property
    def _bits_by_class(self) -> dict[Hashable, Bits]:
        return {}

    @cached_property
    def _sources_by_class(self) -> dict[Hashable, list[int]]:
        classes: dict[Hashable, list[int]] = {}
        for source in self.sources:
            classes.setdefault(self.class_of(source), []).append(source)
        return classes

    @cached_property
    def _target_bits(self) -> Bits:
        return bits_of(self.targets)


def by_source(bans: Iterable[Ban]) -> dict[int, list[Ban]]:
    """The bans of each item that is the source of any."""
    found: dict[int, list[Ban]] = {}
    for ban in bans:
        for source in ban.sources:
            found.setdefault(source, []).append(ban)
    return found

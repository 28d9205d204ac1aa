"""A ban, which says that some nodes or files may not depend on some others."""

from collections.abc import Hashable, Set

from archline.checker.matrix.finder import Parts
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

    def forbidden_to(self, source: int) -> Set[int]:
        """All that the source may not depend on. It may have the source itself."""
        if source not in self.targets:
            return self.targets.keys()
        return {source, *(target for target in self.targets if self.forbids(source, target))}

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

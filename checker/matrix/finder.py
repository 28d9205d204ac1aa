"""What a rule's selectors choose from: a diagram's nodes, or the code's files and packages."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence, Set

from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import NO_CAPTURES, Captures, Selector

# Each item that some selectors match, with the name of the part that it is in.
Parts = dict[int, str]


class Finder(ABC):
    """Each node, file or package is an *item*, and is known by its position in `names`."""

    names: Sequence[str]

    @abstractmethod
    def serves(self, entry: Entry) -> bool:
        """Whether the entry is to be judged on these items."""

    @abstractmethod
    def parts(
        self,
        selectors: Sequence[Selector],
        captures: Captures = NO_CAPTURES,
        *,
        whole: bool = False,
    ) -> Parts:
        """The items that the selectors match. Where several match one, the first names its part.

        With `whole`, a container is one part with its members, and so is all that a regex matches.
        The result may be shared, and must not be changed.
        """

    @abstractmethod
    def values_for(self, selector: Selector) -> Iterable[Captures]:
        """The values of its captures with which a selector may match something."""

    @abstractmethod
    def limited_by(self, rule: Entry) -> Set[int]:
        """The items that the rule's `only` has a say about."""

    @abstractmethod
    def node_of(self, item: int) -> int | None:
        """The node that the item is, or belongs to."""

    def possible(self, selectors: Sequence[Selector], captures: Captures = NO_CAPTURES) -> Set[int]:
        """The items of `parts`, and the nodes of which only some files match."""
        return self.parts(selectors, captures).keys()

    def with_members(self) -> "Finder":
        """A finder for which a container stands for its members too."""
        return self

    def groups(
        self, selectors: Sequence[Selector], given: Captures = NO_CAPTURES
    ) -> Iterator[tuple[Captures, list[Selector]]]:
        """Each set of values that the selectors capture, with those that capture the same names.

        The `given` values stand as they are.
        """
        by_names: dict[frozenset[str], list[Selector]] = {}
        for selector in selectors:
            by_names.setdefault(frozenset(selector.captures - given.keys()), []).append(selector)
        for names, alike in by_names.items():
            if not names:
                yield given, alike
                continue
            found = set()
            for selector in alike:
                for values in self.values_for(selector):
                    found.add(tuple((name, values[name]) for name in sorted(names)))
            for pairs in sorted(found):
                yield {**given, **dict(pairs)}, alike

    def all_matches(self, selectors: Sequence[Selector]) -> set[int]:
        """The items that they match with any values of their captures."""
        items: set[int] = set()
        for captures, alike in self.groups(selectors):
            items.update(self.parts(alike, captures))
        return items

    def matches(self, selector: Selector) -> bool:
        """Whether it matches anything, with any values."""
        return any(self.parts(alike, captures) for captures, alike in self.groups([selector]))


class NodeFiles(Finder):
    """A finder of files that also knows which node owns each."""

    @abstractmethod
    def nodes_wholly_in(
        self, selectors: Sequence[Selector], captures: Captures, *, whole: bool
    ) -> Parts:
        """The nodes that own something, and nothing that the selectors do not match."""

    @abstractmethod
    def nodes_partly_in(self, selectors: Sequence[Selector], captures: Captures) -> set[int]: ...

    @abstractmethod
    def nodes_with_files(self) -> set[int]: ...

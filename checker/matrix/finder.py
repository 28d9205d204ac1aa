"""What a rule's selectors choose from: a diagram's nodes, or the code's files and packages."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence, Set

from archline.canonical.base.cached import cached_property
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import NO_CAPTURES, Captures, Selector

# Each item that some selectors match, with the name of the part that it is in.
Parts = dict[int, str]
# A set of items, as the bits of a number. Comparing two matrices takes a union and a difference of
# nearly all items for each source, and with `set`s that grows with the square of their number.
Bits = int
EVERY_ITEM: Bits = -1


def bits_of(items: Collection[int]) -> Bits:
    octets = bytearray(max(items, default=0) // 8 + 1)
    for item in items:
        octets[item // 8] |= 1 << item % 8
    return int.from_bytes(octets, "little")


def lowest_in(bits: Bits) -> int:
    """The lowest item of a set that has some."""
    return (bits & -bits).bit_length() - 1


def items_in(bits: Bits) -> Iterator[int]:
    while bits:
        item = lowest_in(bits)
        yield item
        bits ^= 1 << item


class Items:
    """A set of items that many sources share. It is equal only to itself, so it can be a key."""

    def __init__(self, items: Set[int]) -> None:
        self.items = items

    @cached_property
    def bits(self) -> Bits:
        return bits_of(self.items)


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
    def limited_by(self, rule: Entry) -> Items:
        """The items that the rule's `only` has a say about."""

    @abstractmethod
    def node_of(self, item: int) -> int | None:
        """The node that the item is, or belongs to."""

    @cached_property
    def everything(self) -> Set[int]:
        return set(range(len(self.names)))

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

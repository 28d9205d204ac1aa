"""`$1` and its like, as the captures of a matrix."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from archline.checker.peers.dependency_cruiser.patterns import (
    NEVER,
    Branch,
    Group,
    Item,
    Pattern,
    Placeholder,
    capture_name,
    items_in,
    variants,
    with_items,
)
from archline.checker.peers.dependency_cruiser.rewriting import beginnings, is_anchored
from archline.checker.peers.dependency_cruiser.values import Untranslatable


class Case(NamedTuple):
    """One way in which `from.path` can match.

    dependency-cruiser numbers only the groups that took part in the match, so each way has a
    numbering of its own.
    """

    path: Pattern | None  # with its groups named
    earlier: Pattern = ()  # the ways that come first, where a file could match both
    numbers: frozenset[int] = frozenset()  # of the groups that it has

    def filled(self, pattern: Pattern | None) -> Pattern | None:
        """The pattern, in which a placeholder that no group fills matches nothing."""

        def checked(item: Item) -> Item:
            if isinstance(item, Placeholder) and item.number not in self.numbers:
                return NEVER
            return item

        if pattern is None:
            return None
        return with_items(pattern, checked)


def placeholders_in(patterns: Iterable[Pattern | None]) -> set[int]:
    numbers = set()
    for pattern in patterns:
        for item in items_in(pattern or ()):
            if isinstance(item, Placeholder):
                numbers.add(item.number)
    return numbers


def cases_of(path: Pattern | None, wanted: set[int]) -> list[Case]:
    """The cases of a rule whose other patterns have the placeholders `wanted`."""
    if path is None or not wanted or not _groups_in(path):
        return [Case(path)]
    cases = []
    branches = variants(path, _holds_a_group)
    for index, branch in enumerate(branches):
        earlier = [other for other in branches[:index] if _may_overlap(other, branch)]
        count = _groups_in((branch,))
        numbers = frozenset(number for number in wanted if number <= count)
        cases.append(Case(_named(branch, numbers), tuple(earlier), numbers))
    return cases


def _groups_in(pattern: Pattern) -> int:
    return sum(isinstance(item, Group) and item.captures for item in items_in(pattern))


def _holds_a_group(item: Item) -> bool:
    if isinstance(item, Group):
        return _groups_in(item.branches) > 0
    return _groups_in(((item,),)) > 0


def _may_overlap(first: Branch, second: Branch) -> bool:
    if not is_anchored(first) or not is_anchored(second):
        return True
    for one in beginnings(first):
        for other in beginnings(second):
            if one.startswith(other) or other.startswith(one):
                return True
    return False


def _named(branch: Branch, numbers: frozenset[int]) -> Pattern:
    opened = 0

    def named(item: Item) -> Item:
        nonlocal opened
        if not isinstance(item, Group) or not item.captures:
            return item
        opened += 1
        if opened not in numbers:
            return item
        if item.opening != "(":
            raise Untranslatable(f"`from.path` has a backreference to the group of ${opened}")
        return replace(item, opening=f"(?P<{capture_name(opened)}>")

    pattern = with_items((branch,), named)
    if 0 in numbers:
        return ((Group(f"(?P<{capture_name(0)}>", pattern),),)
    return pattern

"""Regular expressions as trees, which can be rewritten, and then spelt as Python's."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from archline.checker.peers.dependency_cruiser.values import Untranslatable

_MOST_VARIANTS = 64
_SPECIAL = frozenset(".^$*+?{}[]\\|()")


@dataclass(frozen=True)
class Atom:
    """Something with no parts, in Python's spelling."""

    text: str
    character: str | None = None  # the only one that it matches


@dataclass(frozen=True)
class Placeholder:
    """`$1`: the text that a group of the rule's `from.path` matched."""

    number: int


@dataclass(frozen=True)
class Group:
    opening: str  # such as `(` or `(?!`
    branches: "Pattern"

    @property
    def captures(self) -> bool:
        return self.opening == "(" or self.opening.startswith("(?P<")

    @property
    def only_groups(self) -> bool:
        return self.opening in ("(", "(?:")


@dataclass(frozen=True)
class Repeat:
    item: "Item"
    least: int
    most: int | None
    is_lazy: bool = False


Item = Atom | Placeholder | Group | Repeat
Branch = tuple[Item, ...]
Pattern = tuple[Branch, ...]  # its alternatives

START = Atom("^")
END = Atom("$")
ANY = Atom(".")
ANY_TEXT = Repeat(ANY, 0, None, is_lazy=True)
NEVER = Atom("(?!)")
EVERYTHING: Pattern = ((),)
NOTHING: Pattern = ()


def literal(text: str) -> Branch:
    atoms = []
    for character in text:
        if character in _SPECIAL:
            atoms.append(Atom("\\" + character, character))
        else:
            atoms.append(Atom(character, character))
    return tuple(atoms)


def capture_name(number: int) -> str:
    return f"part{number}"


def spelt(pattern: Pattern) -> str:
    """The text of the pattern for a matrix, where `{name}` is a capture."""
    if not pattern:
        return NEVER.text
    return "|".join("".join(map(_spelt_item, branch)) for branch in pattern)


def compiled(pattern: Pattern) -> re.Pattern[str]:
    """The pattern, in which a placeholder matches nothing."""
    text = spelt(with_items(pattern, _without_placeholder))
    try:
        return re.compile(text)
    except (re.error, OverflowError) as error:
        raise Untranslatable(f"Python cannot use the pattern `{text}`: {error}") from None


def items_in(pattern: Pattern) -> Iterator[Item]:
    """Every item, at any depth, in the order of the text."""
    for branch in pattern:
        for item in branch:
            yield item
            if isinstance(item, Group):
                yield from items_in(item.branches)
            elif isinstance(item, Repeat):
                yield from items_in(((item.item,),))


def named_groups(branch: Branch) -> set[str]:
    openings = {item.opening for item in items_in((branch,)) if isinstance(item, Group)}
    return {opening for opening in openings if opening.startswith("(?P<")}


def with_items(pattern: Pattern, change: Callable[[Item], Item]) -> Pattern:
    """The pattern with each item changed, at any depth, in the order of the text."""

    def changed(item: Item) -> Item:
        new = change(item)
        if isinstance(item, Group) and isinstance(new, Group):
            return replace(new, branches=with_items(new.branches, change))
        if isinstance(item, Repeat) and isinstance(new, Repeat):
            return replace(new, item=changed(new.item))
        return new

    return tuple(tuple(map(changed, branch)) for branch in pattern)


def variants(pattern: Pattern, opens: Callable[[Item], bool]) -> list[Branch]:
    """One branch for each choice in the groups and optional items that `opens` is true of."""
    result: list[Branch] = []
    for branch in pattern:
        starts: list[Branch] = [()]
        for item in branch:
            choices = [(item,)] if not opens(item) else _choices(item, opens)
            starts = [start + choice for start in starts for choice in choices]
            if len(starts) > _MOST_VARIANTS:
                cause = f"a pattern has more than the limit of {_MOST_VARIANTS} alternatives"
                raise Untranslatable(cause)
        result += starts
    return result


def _choices(item: Item, opens: Callable[[Item], bool]) -> list[Branch]:
    if isinstance(item, Group) and (item.only_groups or item.captures):
        return [(replace(item, branches=(inner,)),) for inner in variants(item.branches, opens)]
    if isinstance(item, Repeat) and item.least == 0 and item.most == 1:
        return [*variants(((item.item,),), opens), ()]
    return [(item,)]


def _without_placeholder(item: Item) -> Item:
    if isinstance(item, Placeholder):
        return Atom(r"\x00")
    return item


def _spelt_item(item: Item) -> str:
    if isinstance(item, Atom):
        return item.text
    if isinstance(item, Placeholder):
        return "{" + capture_name(item.number) + "}"
    if isinstance(item, Group):
        return f"{item.opening}{spelt(item.branches)})"
    usual = {(0, None): "*", (1, None): "+", (0, 1): "?"}
    most = "" if item.most is None else item.most
    count = usual.get((item.least, item.most), f"{{{item.least},{most}}}")
    if item.is_lazy:
        count += "?"
    return _spelt_item(item.item) + count

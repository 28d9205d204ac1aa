"""Telling a slip of the fingers from a name that only resembles another.

`Invocie` is a slip of `Invoice`. `ServiceB` is none of `ServiceA`, nor `Decoder` of `Encoder`.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

_SHORTEST_WITH_A_SWAP = 3
_SHORTEST_WITH_ONE_LETTER = 5
_SHORTEST_WITH_TWO_LETTERS = 9
_LETTERS_IN_A_WORD_PER_SLIP = 3  # so `UserDao` is no slip of `UserDto`, nor `Line` of `List`
_LONGEST_COMPARED = 200
_NEIGHBOURS = 30  # comparing each name with every other would be quadratic

_SEPARATORS = re.compile(r"[\s_.-]+")
# Endings that make two words of one stem: Payer and Payee, Validator and Validation.
_CONTRASTS = (("er", "ee"), ("er", "ed"), ("er", "e"), ("or", "ion"), ("or", "e"), ("or", "ed"))


class Slip(IntEnum):
    """The kinds of slip, with the surest first."""

    SWAP = 0  # two neighbouring letters have changed places
    CASE = 1  # only capitals and separators differ
    ONE_LETTER = 2
    TWO_LETTERS = 3


class Resemblance(NamedTuple):
    slip: Slip
    name: str


class Names:
    """Names among which to look for the one that another is a slip of."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_folded: dict[str, list[str]] = {}
        # A digit or an ideograph always makes another name, so only those alike in that compete.
        self._forwards: dict[str, list[tuple[str, str]]] = {}
        self._backwards: dict[str, list[tuple[str, str]]] = {}
        for name in names:
            folded = _folded(name)
            self._by_folded.setdefault(folded, []).append(name)
            group = _without_letters(folded)
            self._forwards.setdefault(group, []).append((folded, name))
            self._backwards.setdefault(group, []).append((folded[::-1], name))
        for ordered in (*self._forwards.values(), *self._backwards.values()):
            ordered.sort()

    def resembling(self, name: str) -> list[Resemblance]:
        """The other names that it may be a slip of, with the likeliest first."""
        folded = _folded(name)
        if not folded or len(folded) > _LONGEST_COMPARED:
            return []
        group = _without_letters(folded)
        others = set(_near(folded, self._forwards.get(group, [])))
        others.update(_near(folded[::-1], self._backwards.get(group, [])))
        for swapped in _swaps(folded):  # the commonest slip is found however crowded the names are
            if swapped in self._by_folded and _without_letters(swapped) == group:
                others.update(self._by_folded[swapped])
        others.discard(name)
        found = []
        for other in others:
            slip = _slip_between(name, other)
            if slip is not None:
                found.append(Resemblance(slip, other))
        return sorted(found)


def _swaps(text: str) -> Iterator[str]:
    for at in range(len(text) - 1):
        yield text[:at] + text[at + 1] + text[at] + text[at + 2 :]


def _near(folded: str, ordered: list[tuple[str, str]]) -> Iterator[str]:
    """The names that start most like it, and are within two letters of it."""
    position = bisect_left(ordered, (folded, ""))
    letters = set(folded)
    for other, name in ordered[max(position - _NEIGHBOURS, 0) : position + _NEIGHBOURS]:
        could_be_close = abs(len(other) - len(folded)) <= 2 and len(letters.difference(other)) <= 2
        if could_be_close and _is_within(folded, other, 2):
            yield name


def _slip_between(name: str, other: str) -> Slip | None:
    """The two are within two letters of each other."""
    first = _folded(name)
    second = _folded(other)
    length = max(len(first), len(second))
    if first == second:
        return Slip.CASE
    if not _is_within(first, second, 1):
        if length >= _SHORTEST_WITH_TWO_LETTERS and _is_misspelling(name, other, slips=2):
            return Slip.TWO_LETTERS
        return None
    if sorted(first) == sorted(second) and length >= _SHORTEST_WITH_A_SWAP:
        return Slip.SWAP
    if length >= _SHORTEST_WITH_ONE_LETTER and _is_misspelling(name, other, slips=1):
        return Slip.ONE_LETTER
    return None


def _is_misspelling(name: str, other: str, slips: int) -> bool:
    """Whether the names differ inside a word, and not by a short word, a prefix or an ending."""
    first, second = _differing_words(name, other)
    if max(len(first), len(second)) <= slips * _LETTERS_IN_A_WORD_PER_SLIP:
        return False
    if first[:1] != second[:1]:
        return False
    for endings in _CONTRASTS:
        for one, another in (endings, endings[::-1]):
            if first.endswith(one) and second == first.removesuffix(one) + another:
                return False
    return True


def _differing_words(name: str, other: str) -> tuple[str, str]:
    """The two names, folded, less the words that both start or end with."""
    first = _words(name)
    second = _words(other)
    for end in (0, -1):
        while first and second and first[end] == second[end]:
            del first[end]
            del second[end]
    return "".join(first), "".join(second)


def _words(name: str) -> list[str]:
    """`order`, `http` and `api` for `orderHTTPApi` or `order_http_api`."""
    spaced = ""
    for position, character in enumerate(name):
        before = name[position - 1 : position]
        after = name[position + 1 : position + 2]
        if character.isupper() and (not before.isupper() or after.islower()):
            spaced += " "
        spaced += character
    return [_folded(word) for word in _SEPARATORS.split(spaced) if word]


def _is_within(first: str, second: str, slips: int) -> bool:
    """Whether so many letters added, dropped, replaced or swapped turn one into the other."""
    shared = 0
    for one, another in zip(first, second, strict=False):
        if one != another:
            break
        shared += 1
    first = first[shared:]
    second = second[shared:]
    if not first or not second:
        return len(first) + len(second) <= slips
    if slips == 0 or abs(len(first) - len(second)) > slips:
        return False
    rests = [(first[1:], second[1:]), (first[1:], second), (first, second[1:])]
    if first[:2] == second[1::-1]:
        rests.append((first[2:], second[2:]))
    return any(_is_within(one, another, slips - 1) for one, another in rests)


def _folded(name: str) -> str:
    return _SEPARATORS.sub("", unicodedata.normalize("NFC", name).casefold())


def _without_letters(folded: str) -> str:
    """What is left without the letters of alphabets that have capitals."""
    return "".join(character for character in folded if not character.islower())

"""tach's globs: spelling out their alternatives, and finding what two of them have in common."""

import re
from functools import lru_cache
from itertools import takewhile

from archline.canonical.base.errors import LimitExceeded
from archline.checker.files.globs import id_matcher, is_glob
from archline.checker.peers.table import Item

# A module's dotted name, split. A name may have `*` and `?`, and `**` is any names, or none.
Pattern = tuple[str, ...]

ROOT: Pattern = ("<root>",)  # the module of the files that are in no other

_CHOICE = re.compile(r"\{(?P<words>[^{}]*)\}|\[(?P<characters>[^\]]*)\]")
_MOST_ALTERNATIVES = 200
_LONGEST_NAME = 200  # `common` recurses for each character of a name with a wildcard
_MOST_OVERLAPS = 100
_MOST_STEPS = 100_000  # in comparing all globs of a config: about a second
_STEPS_OF_AN_OVERLAP = 50  # each becomes several selectors of the matrix
_MOST_REMEMBERED = 65536


def alternatives(item: Item) -> list[str]:
    """The glob with each `{a,b}` and `[ab]` spelt out, since selectors have only `*` and `?`."""
    if "\\" in item.text:
        raise item.fault("a selector can have no backslash; write a glob, with / between folders")
    done = []
    waiting = [item.text]
    while waiting:
        text = waiting.pop(0)
        choice = _CHOICE.search(text)
        if choice is None:
            done.append(text)
            continue
        if choice["words"] is None:
            options = _characters(choice["characters"])
        else:
            options = choice["words"].split(",")
        waiting += [text[: choice.start()] + option + text[choice.end() :] for option in options]
        if len(done) + len(waiting) > _MOST_ALTERNATIVES:
            raise item.fault(f"it has more than the limit of {_MOST_ALTERNATIVES} alternatives")
    return list(dict.fromkeys(done))


def _characters(members: str) -> list[str]:
    """What a class such as `[a-c]` or `[!_]` admits, of the ASCII that a name can have."""
    is_negated = members.startswith(("!", "^"))
    if is_negated:
        members = members[1:]
    ranges = re.findall("(.)(?:-(.))?", members)
    characters = []
    for character in re.findall(r"[\w-]", "".join(map(chr, range(128)))):
        is_listed = any(first <= character <= (last or first) for first, last in ranges)
        if is_listed != is_negated:
            characters.append(character)
    return characters


def patterns_of(item: Item) -> list[Pattern]:
    if item.text == "**":  # by itself, it matches only the top level in tach
        return [("*",)]
    names = alternatives(item)
    if any(len(name) > _LONGEST_NAME for name in names):
        raise item.fault(f"it is longer than the limit of {_LONGEST_NAME} characters")
    patterns = [_tidied(tuple(name.split("."))) for name in names]
    if any("" in pattern for pattern in patterns):
        raise item.fault("this is not the name of a module")
    return patterns


def _tidied(pattern: Pattern) -> Pattern:
    """`a.**.*` as `a.*.**`, which matches the same, and says plainly that it ends at any depth."""
    names = list(pattern)
    for index in range(len(names) - 1):
        if names[index : index + 2] == ["**", "*"]:
            names[index : index + 2] = ["*", "**"]
    return tuple(names)


def is_wild(pattern: Pattern) -> bool:
    return any(map(is_glob, pattern))


def fixed_start(pattern: Pattern) -> Pattern:
    """The names before the first one that has a wildcard."""
    return tuple(takewhile(lambda name: not is_glob(name), pattern))


def matches(pattern: Pattern, name: Pattern) -> bool:
    return bool(common(pattern, name))


class Overlaps:
    """What patterns have in `common`. For all globs of a config, that work needs a limit."""

    def __init__(self) -> None:
        self._compared: set[tuple[Pattern, Pattern]] = set()
        self._steps = 0

    def of(self, one: Pattern, other: Pattern) -> tuple[Pattern, ...]:
        """Raises `LimitExceeded`."""
        patterns = common(one, other)
        if (one, other) not in self._compared:
            self._compared.add((one, other))
            self._steps += _letters_in_globs(one) * _letters_in_globs(other)
            if one != other:
                self._steps += _STEPS_OF_AN_OVERLAP * sum(map(is_wild, patterns))
        if self._steps > _MOST_STEPS:
            raise LimitExceeded(
                f"comparing the globs takes more than the limit of {_MOST_STEPS:,} steps; "
                "write the modules' paths with fewer wildcards"
            )
        return patterns


def _letters_in_globs(pattern: Pattern) -> int:
    """Those of the names that are compared letter by letter, as `app_*` is and `*` is not."""
    return sum(len(name) for name in pattern if is_glob(name) and name.strip("*"))


@lru_cache(maxsize=_MOST_REMEMBERED)
def common(one: Pattern, other: Pattern) -> tuple[Pattern, ...]:
    """Patterns that together match just what both of these match."""
    if one == other:
        return (one,)
    if one == ("**",):
        return (other,)
    if other == ("**",):
        return (one,)
    found: list[Pattern] = []
    for first, second in ((one, other), (other, one)):
        if first[:1] == ("**",):
            # It takes no more names, or it takes what starts the other pattern.
            found += common(first[1:], second)
            if second:
                found += [(second[0], *rest) for rest in common(first, second[1:])]
    if one and other and "**" not in (one[0], other[0]):
        for name in _common_names(one[0], other[0]):
            found += [(name, *rest) for rest in common(one[1:], other[1:])]
    patterns = tuple(dict.fromkeys(found))
    if len(patterns) > _MOST_OVERLAPS:
        raise LimitExceeded(
            f"two globs overlap in more than the limit of {_MOST_OVERLAPS} ways; "
            "write the modules' paths with fewer wildcards"
        )
    return patterns


@lru_cache(maxsize=_MOST_REMEMBERED)
def _common_names(one: str, other: str) -> tuple[str, ...]:
    """The same within one name, where `*` plays the part of `**`, and `?` that of `*`."""
    for name, glob in ((one, other), (other, one)):
        if glob == "*":
            return (name,)
        if not is_glob(name):
            if id_matcher(glob)(name):
                return (name,)
            return ()
    to_names = {"*": "**", "?": "*"}
    to_characters = {"**": "*", "*": "?"}
    spelt = [tuple(to_names.get(letter, letter) for letter in name) for name in (one, other)]
    names = []
    for letters in common(*spelt):
        name = "".join(to_characters.get(letter, letter) for letter in letters)
        names.append(re.sub(r"\*+", "*", name))
    return tuple(dict.fromkeys(names))

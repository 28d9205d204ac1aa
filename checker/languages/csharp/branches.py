"""The texts that a compiler sees of a file with `#if`, under one set of symbols or another."""

import re
from collections.abc import Iterator
from itertools import chain, islice, product
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.languages.api import Span
from archline.checker.languages.csharp.conditions import Condition
from archline.checker.languages.inspector import blanked

# Comments and strings are matched so that a line in one is not taken for a directive.
_DIRECTIVE = re.compile(
    r"""^[^\S\n]*+\#[^\S\n]*+(?P<word>\w*+)(?P<rest>[^\n]*+)
    | //[^\n]*+ | /\*.*?(?:\*/|\Z)
    | (?P<quotes>"{3,}+).*?(?:(?P=quotes)|\Z) | @\$?"(?>""|[^"])*+"?
    | "(?>\\.|[^"\\\n])*+"? | '(?>\\.|[^'\\\n])*+'?""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_MOST_SETS_TRIED = 256  # for one branch
_MOST_CONDITIONS = 200  # that one branch depends on


class Branch(NamedTuple):
    """The text from one directive to the next."""

    start: int
    end: int
    needs: "_Need | None"


class _Need(NamedTuple):
    """That a condition has a value, besides what `also` needs."""

    condition: Condition
    value: bool
    also: "_Need | None"
    depth: int  # the number of conditions, with those of `also`


def branches_of(text: str) -> list[Branch]:
    """Raises `InvalidInput` if the directives are not well formed."""
    branches = []
    start = 0
    needs = None
    around: list[tuple[int, _Need | None]] = []  # where each open `#if` is, and the needs outside
    for found in _DIRECTIVE.finditer(text):
        word = found["word"]
        if word not in ("if", "elif", "else", "endif"):
            continue
        branches.append(Branch(start, found.start(), needs))
        start = found.end()
        if word == "if":
            around.append((start, needs))
        elif not around or needs is None:
            raise InvalidInput.at(text, start, f"this #{word} has no #if")
        elif word == "endif":
            _, needs = around.pop()
        else:
            needs = needs._replace(value=False)
        if word in ("if", "elif"):
            try:
                condition = Condition(found["rest"].partition("//")[0])
            except ValueError as error:
                raise InvalidInput.at(text, start, f"in this #{word}, {error}") from None
            depth = needs.depth + 1 if needs else 1
            if depth > _MOST_CONDITIONS:
                cause = f"this branch depends on more than {_MOST_CONDITIONS} conditions"
                raise LimitExceeded.at(text, start, cause)
            needs = _Need(condition, True, needs, depth)
    if around:
        start, _ = around[-1]
        raise InvalidInput.at(text, start, "this #if has no #endif")
    return [*branches, Branch(start, len(text), None)]


def can_be_compiled(branch: Branch) -> bool:
    """False for one that no symbols select, such as that of `#if false`."""
    has_too_many = 2 ** len(_symbols_of(branch)) > _MOST_SETS_TRIED
    return has_too_many or _choose(branch, {}) is not None


def is_compiled(branch: Branch, defined: set[str]) -> bool:
    return all(need.condition.holds(defined) == need.value for need in _each(branch.needs))


def symbols_for(branches: list[Branch]) -> set[str]:
    """Symbols under which many of the branches are compiled, the earlier ones by preference."""
    chosen: dict[str, bool] = {}
    for branch in branches:
        chosen |= _choose(branch, chosen) or {}
    return {symbol for symbol, is_defined in chosen.items() if is_defined}


def text_of_branches(text: str, branches: list[Branch]) -> str:
    """The text with a space for each character of a line that is outside the branches."""
    outside = []
    end = 0
    for branch in branches:
        outside.append(Span(end, branch.start))
        end = branch.end
    return blanked(text, outside)


def _each(need: _Need | None) -> Iterator[_Need]:
    while need:
        yield need
        need = need.also


def _symbols_of(branch: Branch) -> list[str]:
    symbols = []
    for need in _each(branch.needs):
        symbols += need.condition.symbols
    return list(dict.fromkeys(symbols))


def _choose(branch: Branch, chosen: dict[str, bool]) -> dict[str, bool] | None:
    """Values for the symbols that are not yet chosen, under which a branch is compiled."""
    symbols = _symbols_of(branch)
    free = [symbol for symbol in symbols if symbol not in chosen]
    defined = {symbol for symbol in symbols if chosen.get(symbol)}
    for need in _each(branch.needs):
        is_settled = all(symbol in chosen for symbol in need.condition.symbols)
        if is_settled and need.condition.holds(defined) != need.value:
            return None
    all_defined = (True,) * len(free)
    only_first = tuple(symbol == free[0] for symbol in free)  # selects a late `#elif`
    others = islice(product((False, True), repeat=len(free)), _MOST_SETS_TRIED)
    for values in chain([all_defined, only_first], others):
        choice = dict(zip(free, values, strict=True))
        if is_compiled(branch, defined.union(filter(choice.get, free))):
            return choice
    return None

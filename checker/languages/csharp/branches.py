"""The texts that a compiler sees of a file with `#if`, under one set of symbols or another."""

import re
from collections.abc import Iterator
from itertools import chain, islice, product
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.csharp.conditions import Condition

# Comments and strings are matched so that a line in one is not taken for a directive.
_DIRECTIVE = re.compile(
    r"""^[^\S\n]*+\#[^\S\n]*+(?P<word>\w*+)(?P<rest>[^\n]*+)
    | //[^\n]*+ | /\*.*?(?:\*/|\Z)
    | (?P<quotes>"{3,}+).*?(?:(?P=quotes)|\Z) | @\$?"(?:""|[^"])*+"?
    | "(?:\\.|[^"\\\n])*+"? | '(?:\\.|[^'\\\n])*+'?""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_MOST_SETS_TRIED = 256  # for one branch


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
            raise InvalidInput(f"this #{word} has no #if", _line_at(text, start))
        elif word == "endif":
            _, needs = around.pop()
        else:
            needs = needs._replace(value=False)
        if word in ("if", "elif"):
            try:
                needs = _Need(Condition(found["rest"].partition("//")[0]), True, needs)
            except ValueError as error:
                raise InvalidInput(f"in this #{word}, {error}", _line_at(text, start)) from None
    if around:
        start, _ = around[-1]
        raise InvalidInput("this #if has no #endif", _line_at(text, start))
    return [*branches, Branch(start, len(text), None)]


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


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
    parts = []
    end = 0
    for branch in branches:
        parts.append(re.sub("[^\n]", " ", text[end : branch.start]))
        parts.append(text[branch.start : branch.end])
        end = branch.end
    return "".join(parts)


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
    all_defined = (True,) * len(free)
    others = islice(product((False, True), repeat=len(free)), _MOST_SETS_TRIED)
    for values in chain([all_defined], others):
        choice = dict(zip(free, values, strict=True))
        if is_compiled(branch, defined.union(filter(choice.get, free))):
            return choice
    return None

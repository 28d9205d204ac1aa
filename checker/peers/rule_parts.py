"""The selectors and the reasons that translated rules are made of."""

from collections.abc import Iterable, Sequence
from typing import Any

Selector = dict[str, Any]
Rule = dict[str, Any]


def module(glob: str, *, exact: bool = False) -> Selector:
    if exact:
        return {"module": glob, "exact": True}
    return {"module": glob}


def optional(selectors: Iterable[Selector]) -> list[Selector]:
    return [selector | {"optional": True} for selector in selectors]


def less(selector: Selector, others: Sequence[Selector]) -> Selector:
    """The selector, less what the others choose."""
    if not others:
        return selector
    return selector | {"not": distinct([*selector.get("not", ()), *map(required, others)])}


def required(selector: Selector) -> Selector:
    return {key: value for key, value in selector.items() if key != "optional"}


def distinct(selectors: Iterable[Selector]) -> list[Selector]:
    return list({repr(selector): selector for selector in selectors}.values())


def one_or_list(selectors: Sequence[Selector]) -> Selector | list[Selector]:
    """For the keys that take either. One selector reads better without its brackets."""
    if len(selectors) == 1:
        return selectors[0]
    return list(selectors)


def sentences(texts: Iterable[str]) -> str:
    """The texts as one, with a full stop between them. Blank and repeated ones are left out."""
    joined = ""
    for text in dict.fromkeys(filter(None, texts)):
        if joined and not joined.endswith((".", "!", "?")):
            joined += "."
        joined += " " + text
    return joined.strip()

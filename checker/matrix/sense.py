"""Faults of a matrix that has the right shape: keys and captures that could have no effect."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import Mismatch
from archline.canonical.base.wording import did_you_mean
from archline.checker.matrix.constraint import Constraint
from archline.checker.matrix.judging.scope import Qualifier
from archline.checker.matrix.model import Entry, Matrix, SelectorUse
from archline.checker.matrix.selectors import NODE_KINDS, PLACEHOLDER, Selector


def faults_of_sense(matrix: Matrix, kinds: Sequence[type[Constraint]]) -> Iterator[Mismatch]:
    yield from _faults_of_captures(
        [use for layer in matrix.layers for use in layer.uses], "members"
    )
    for rule in matrix.rules:
        capturing_key = "source"
        if "layers" in rule.values:
            capturing_key = "layers"
        yield from _faults_of_captures(rule.uses, capturing_key)
        yield from _asks_nothing(rule, kinds)
        yield from _lacks_source(rule, kinds)
        yield from _faults_of_named(rule)
    for keys, selectors in matrix.own_selectors.items():
        for position, selector in enumerate(selectors):
            if not _is_by_files_alone(selector):
                cause = "must choose files or packages, with no node and no capture"
                yield Mismatch((*keys, position), cause)


def _faults_of_captures(uses: Sequence[SelectorUse], capturing_key: str) -> Iterator[Mismatch]:
    capturing = [use for use in uses if use.key == capturing_key and not use.is_left_out]
    captured = set().union(*(use.selector.captures for use in capturing))
    needed: set[str] = set()
    for use in uses:
        known = captured
        if use.key == "except":
            known = captured | _captured_by_exception(use)
        for name in sorted(use.selector.placeholders - known):
            yield Mismatch(use.path, _not_captured(name, capturing_key, sorted(known)))
        if not use.selector.is_bare:
            yield from _faults_of_braces(use)
        if use.key != capturing_key or use.is_left_out:
            needed |= use.selector.placeholders & captured
    for use in capturing:
        # A layer that captures nothing is in every stack.
        if capturing_key == "source":
            lacking = needed - use.selector.captures
        elif use.selector.captures:
            lacking = captured - use.selector.captures
        else:
            continue
        for name in sorted(lacking):
            cause = f"does not capture {{{name}}}, as the others do; give it a rule of its own"
            yield Mismatch(use.path, cause)


def _faults_of_braces(use: SelectorUse) -> Iterator[Mismatch]:
    text = use.selector.text
    for name in re.findall(PLACEHOLDER, text):
        if not name.isidentifier():
            yield Mismatch(use.path, f"has {{{name}}}; a capture's name is letters and digits")
    # Matching would try every way to share a name out between them.
    if re.search(f"{PLACEHOLDER}[*?]*{PLACEHOLDER}", text):
        yield Mismatch(use.path, "has two captures with no text between them")


def _faults_of_named(rule: Entry) -> Iterator[Mismatch]:
    holders: dict[JsonPath, Mapping[str, Any]] = {(): rule.values}
    for key in ("except", "via"):
        for position, values in enumerate(rule.values.get(key, ())):
            holders[key, position] = values
    for keys, values in holders.items():
        if "named" not in values:
            continue
        capturing = rule.sources + rule.selectors("layers")
        if "except" in keys:
            capturing += rule.selectors(*keys, "from")
        known = set().union(*(selector.captures for selector in capturing))
        for name in sorted(set(re.findall(PLACEHOLDER, values["named"])) - known):
            cause = _not_captured(name, "source", sorted(known))
            yield Mismatch((*rule.path, *keys, "named"), cause)


def _captured_by_exception(use: SelectorUse) -> set[str]:
    """What each selector in the `from` of its exception captures."""
    captures = [each.captures for each in use.entry.selectors("except", use.keys[1], "from")]
    if use.keys[2] == "from":
        return set.union(*captures)
    return set.intersection(*captures)


def _not_captured(name: str, capturing_key: str, known: list[str]) -> str:
    cause = f"has {{{name}}}, which {capturing_key} does not capture"
    if known:
        return f"{cause}; {did_you_mean(name, known)}"
    return f"{cause}; write * for any name"


def _asks_nothing(rule: Entry, kinds: Sequence[type[Constraint]]) -> Iterator[Mismatch]:
    """A rule by ids may only say how types count. Any other that asks nothing is a slip."""
    if rule.is_plain:
        return
    for kind in kinds:
        if not issubclass(kind, Qualifier) and not rule.stated_keys.isdisjoint(kind.fields):
            return
    yield Mismatch(rule.path, 'asks nothing; give it "deny", "only" or another such key')


def _lacks_source(rule: Entry, kinds: Sequence[type[Constraint]]) -> Iterator[Mismatch]:
    if "source" in rule.values:
        return
    for kind in kinds:
        if kind.needs_source:
            for key in rule.values.keys() & kind.fields:
                yield Mismatch((*rule.path, key), 'needs a "source"; {"path": "**"} is every file')


def _is_by_files_alone(selector: Selector) -> bool:
    if selector.kind in NODE_KINDS or selector.placeholders:
        return False
    return all(map(_is_by_files_alone, selector.without))

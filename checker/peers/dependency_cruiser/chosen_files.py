"""Which of today's files a translated selector chooses."""

import re
from collections.abc import Iterable, Iterator

from archline.checker.files.globs import covers
from archline.checker.matrix.selectors import PLACEHOLDER
from archline.checker.peers.dependency_cruiser.selectors import Selector

_OTHER_KINDS = {"package", "standard", "unresolved"}


def chosen(selectors: list[Selector], paths: Iterable[str]) -> Iterator[str]:
    return (path for path in paths if _any_chooses(selectors, path))


def has_to_match(selector: Selector) -> bool:
    """Whether it is RULE_UNMATCHED if it chooses no file."""
    return not has_placeholder(selector) and not selector.keys() & _OTHER_KINDS


def has_placeholder(selector: Selector) -> bool:
    return bool(re.search(PLACEHOLDER, selector.get("regex", "")))


def _any_chooses(selectors: list[Selector], path: str) -> bool:
    return any(_chooses(selector, path) for selector in selectors)


def _chooses(selector: Selector, path: str) -> bool:
    if selector.keys() & _OTHER_KINDS or not covers(selector.get("path", ""), path):
        return False
    # In `not`, this errs towards choosing nothing.
    if not re.search(re.sub(PLACEHOLDER, ".*", selector.get("regex", "")), path):
        return False
    return not _any_chooses(selector.get("not", []), path)

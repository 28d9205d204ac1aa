"""Which of today's files a translated selector chooses."""

import re
from collections.abc import Sequence

from archline.checker.files.globs import covered
from archline.checker.matrix.selectors import PLACEHOLDER
from archline.checker.peers.dependency_cruiser.values import Untranslatable
from archline.checker.peers.rule_parts import Selector

_OTHER_KINDS = {"package", "standard", "unresolved"}


def chosen(selectors: list[Selector], paths: Sequence[str]) -> list[str]:
    """Those of the sorted `paths` that any of the selectors chooses, in order."""
    files: set[str] = set()
    for selector in selectors:
        files |= _chosen_by(selector, paths)
    return sorted(files)


def has_to_match(selector: Selector) -> bool:
    """Whether it is RULE_UNMATCHED if it chooses no file."""
    return not has_placeholder(selector) and not selector.keys() & _OTHER_KINDS


def has_placeholder(selector: Selector) -> bool:
    return bool(re.search(PLACEHOLDER, selector.get("regex", "")))


def _chosen_by(selector: Selector, paths: Sequence[str]) -> set[str]:
    if selector.keys() & _OTHER_KINDS:
        return set()
    text = selector.get("regex", "")
    try:
        # In `not`, this errs towards choosing nothing.
        expression = re.compile(re.sub(PLACEHOLDER, ".*", text))
    except re.error as error:  # as when a backreference has been parted from its group
        raise Untranslatable(f"a pattern comes to `{text}`, which has a fault: {error}") from None
    files = list(filter(expression.search, covered(selector.get("path", ""), paths)))
    return set(files).difference(chosen(selector.get("not", []), files))

"""`ignore_imports` and `allowed_imports`, as a rule's exceptions."""

from typing import Any

from archline.canonical.base.wording import quote
from archline.checker.peers.import_linter.names import Names
from archline.checker.peers.rule_parts import one_or_list, required
from archline.checker.peers.table import Item, Table

_ALERTING_KEYS = ("unmatched_ignore_imports_alerting", "unmatched_ignored_imports_alerting")
_ALLOWED_KEY = "allowed_imports"
LIST_KEYS = ("ignore_imports", "ignored_imports", _ALLOWED_KEY)
KEYS = (*LIST_KEYS, *_ALERTING_KEYS)


def exceptions_of(contract: Table, names: Names, notes: list[str]) -> list[dict[str, Any]]:
    """An exception for each line. One that can match no import is told in `notes` instead."""
    alerting = [contract.choice(key, ("none", "warn", "error"), "error") for key in _ALERTING_KEYS]
    exceptions = []
    for key in LIST_KEYS:
        for line in contract.items(key):
            exception = _exception(line, names)
            if exception is None:
                notes.append(f"{line.place}: {quote(line.text)} can match no import, so it is gone")
                continue
            reason = line.comment or contract.comment(key)
            if reason:
                exception["reason"] = reason
            if key == _ALLOWED_KEY or "none" in alerting:
                exception["optional"] = True
            exceptions.append(exception)
    return exceptions


def _exception(line: Item, names: Names) -> dict[str, Any] | None:
    ends = [line._replace(text=end.strip()) for end in line.text.split("->")]
    if len(ends) != 2 or not all(end.text for end in ends):
        raise line.fault("write it as `package.importer -> package.imported`")
    importer, imported = ends
    if "#" in imported.text:
        return None  # INI has no comments at the end of a line: that text is part of the name
    if names.can_match_nothing(imported) or names.is_part_of_outside_package(imported):
        return None
    sources = names.inside([importer], exact=True)
    targets = names.selectors([imported], exact=True)
    if not sources or not targets:
        return None
    # It is the exception as a whole that must match, or need not.
    return {
        "from": one_or_list([required(selector) for selector in sources]),
        "to": one_or_list([required(selector) for selector in targets]),
    }

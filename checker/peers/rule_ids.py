"""Ids for translated rules."""

import re


class RuleIds:
    """Gives each rule of one matrix an id of its own, as near to its old name as can be."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, name: str) -> str:
        """The id has no space or comma, so that an ignore comment can name it."""
        wanted = re.sub(r"[^\w./]+", "-", name).strip("-") or "rule"
        rule_id = wanted
        number = 1
        while rule_id in self._taken:
            number += 1
            rule_id = f"{wanted}-{number}"
        self._taken.add(rule_id)
        return rule_id

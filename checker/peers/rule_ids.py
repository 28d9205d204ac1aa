"""Ids for translated rules."""

import re
from collections.abc import Collection


class RuleIds:
    """Gives each rule of one matrix an id of its own. No numbered one is among the `reserved`."""

    def __init__(self, reserved: Collection[str] = ()) -> None:
        self._reserved = reserved
        self._taken: set[str] = set()
        self._last_numbers: dict[str, int] = {}

    def new(self, name: str) -> str:
        """The id has no space or comma, so that an ignore comment can name it."""
        return self.free(re.sub(r"[^\w./]+", "-", name).strip("-") or "rule")

    def free(self, wanted: str) -> str:
        """That id, with a number if another rule has it."""
        rule_id = wanted
        while rule_id in self._taken or (rule_id != wanted and rule_id in self._reserved):
            self._last_numbers[wanted] = self._last_numbers.get(wanted, 1) + 1
            rule_id = f"{wanted}-{self._last_numbers[wanted]}"
        self._taken.add(rule_id)
        return rule_id

"""The limit on how far macros, loops and includes may expand."""

from archline.canonical.base.errors import LimitExceeded
from archline.checker.notations.text.sketch import Line

_FREE_CHARACTERS = 10_000_000  # what even the shortest text may expand to
_MOST_GROWTH = 20  # and beyond that, how many times its own size
_COST_OF_A_STEP = 50  # in characters, so that expanding to nothing also costs
# What an include or a loop's round counts as, so that those that multiply are refused at once.
STEPS_OF_A_REPEAT = 20


class ExpansionBudget:
    """Bounds expansion by the size of the text, so that a small file cannot run for long."""

    def __init__(self, lines: list[Line]) -> None:
        self._remaining = _FREE_CHARACTERS + _allowance(lines)
        self._included_files: set[str] = set()

    def allow_for_file(self, path: str, lines: list[Line]) -> None:
        """Raise the budget for an included file. It counts once, however often it is read."""
        if path not in self._included_files:
            self._included_files.add(path)
            self._remaining += _allowance(lines)

    def spend(self, characters: int, steps: int = 1) -> None:
        """Count some work. Raises `LimitExceeded` once the budget is used up."""
        self._remaining -= characters + steps * _COST_OF_A_STEP
        if self._remaining < 0:
            raise LimitExceeded("macros, loops or includes expand past the limit on their size")


def _allowance(lines: list[Line]) -> int:
    return _MOST_GROWTH * sum(len(line.text) + _COST_OF_A_STEP for line in lines)

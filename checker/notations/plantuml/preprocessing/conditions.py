"""Which lines between `!if`, `!elseif`, `!else` and `!endif` count."""

from collections.abc import Callable

from archline.checker.model.place import Place
from archline.checker.notations.plantuml.preprocessing.directives import Directive


class _OpenCondition:
    def __init__(self, place: Place, *, is_settled: bool) -> None:
        self.place = place
        self.is_active = False  # whether the lines of its present branch count
        self.is_settled = is_settled  # whether it is too late for any further branch


class Conditions:
    """The conditions that are open in one file or one macro's body.

    `holds` says whether a branch's condition is true. It is asked only where that matters.
    """

    def __init__(self, holds: Callable[[Directive], bool]) -> None:
        self._holds = holds
        self._open: list[_OpenCondition] = []  # the innermost is last

    def are_met(self) -> bool:
        """Whether the lines at this point count."""
        return not self._open or self._open[-1].is_active

    def follow(self, directive: Directive) -> bool:
        """Open, turn or close a condition. Returns False for a directive that does none of that."""
        if directive.keyword in ("if", "ifdef", "ifndef"):
            self._open.append(_OpenCondition(directive.line.place, is_settled=not self.are_met()))
            self._enter_branch(directive)
        elif directive.keyword in ("else", "elseif") and self._open:
            self._enter_branch(directive)
        elif directive.keyword == "endif" and self._open:
            self._open.pop()
        else:
            return False
        return True

    def unclosed_places(self) -> list[Place]:
        return [condition.place for condition in self._open]

    def _enter_branch(self, directive: Directive) -> None:
        condition = self._open[-1]
        condition.is_active = not condition.is_settled and self._holds(directive)
        if condition.is_active:
            condition.is_settled = True

"""Showing a chain or a cycle at the step that is to blame."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set

from archline.checker.model.findings import Finding, Focus


class Route:
    """The `focus_on` of a finding that consists of many dependencies.

    `steps` gives those at which it can be shown, which are `among` some that are known already.
    `show` shows it at the best of some of them.
    """

    def __init__(
        self,
        among: Set[int],
        steps: Callable[[], Sequence[int]],
        parts_of: Callable[[int], Set[str]],
        show: Callable[[Sequence[int]], Focus],
    ) -> None:
        self._among = among
        self._steps = steps
        self._parts_of = parts_of
        self._show = show
        self._added: Sequence[int] = ()
        # The steps of its shortest chain that belong to other findings, with the routes of those.
        self.borrowed: Mapping[int, Route] = {}

    def __call__(self, new_parts: frozenset[str]) -> Focus:
        """At a step that a baseline or the gate finds new."""
        steps = self._steps()
        new = [step for step in steps if not new_parts.isdisjoint(self._parts_of(step))]
        added = [step for step in new if step in self._added]
        return self._show(added or self._added or new or steps)

    def has_any(self, steps: Iterable[int]) -> bool:
        return not self._among.isdisjoint(steps)

    def cause(self, added: Set[int]) -> "Route":
        """Itself, or the route with the step that a change has `added` to lead on to this one."""
        if added.isdisjoint(self._among):
            for step, other in self.borrowed.items():
                if step in added:
                    return other
        return self

    def blamed(self, finding: Finding, added: Set[int]) -> Finding:
        """The finding at one of the steps that a change has `added`, if it has any of them."""
        if added.isdisjoint(self._among):
            return finding
        self._added = [step for step in self._steps() if step in added]
        if not self._added:
            return finding
        return finding._replace(**self._show(self._added)._asdict())

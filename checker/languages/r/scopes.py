"""Which names an R file binds, and which it uses without binding them."""

from typing import NamedTuple


class Use(NamedTuple):
    name: str
    is_called: bool  # R passes over whatever is no function when it looks for one to call


class Scope:
    """A function, or a whole file."""

    def __init__(self, outer: "Scope | None" = None) -> None:
        self.outer = outer
        self.depth: int = outer.depth + 1 if outer else 0
        self._bound: set[str] = set()
        # Each with the place of its first token.
        self._uses: dict[Use, int] = {}
        self._uses_of_outer: dict[Use, int] = {}

    def bind(self, name: str) -> None:
        self._bound.add(name)

    def use(self, use: Use, place: int) -> None:
        """A function that is called before its name is bound here is another, as in `n <- n()`."""
        if use.name in self._bound:
            return
        if use.is_called:
            self._uses_of_outer.setdefault(use, place)
        else:
            self._uses.setdefault(use, place)

    def free_uses(self) -> dict[Use, int]:
        free = dict(self._uses_of_outer)
        for use, place in self._uses.items():
            if use.name not in self._bound:
                free[use] = min(place, free.get(use, place))
        return free

    def close(self) -> None:
        """A function runs later, by when the scope around it has bound all its names."""
        if self.outer:
            for use, place in self.free_uses().items():
                self.outer._uses.setdefault(use, place)

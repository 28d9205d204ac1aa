"""Where something is: in a file, or between two nodes."""

from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        """`file:line:column`, as far as those are known."""
        return ":".join(str(part) for part in self if part is not None)


NOWHERE = Place("")  # for a finding about the whole run


class Ends(NamedTuple):
    """The ids of the two nodes of a dependency. `source` depends on `target`."""

    source: str
    target: str

    def __str__(self) -> str:
        """Baselines store an edge in this spelling."""
        return f"{self.source} -> {self.target}"

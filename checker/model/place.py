"""Where something is written."""

from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        """`file:line:column`, as far as those are known."""
        return ":".join(str(part) for part in self if part is not None)


NOWHERE = Place("")  # for a finding about the whole run

"""Where the checker may keep what it has worked out."""

from collections.abc import Callable
from typing import Any


class Cache:
    """A cache that keeps nothing, and the interface of those that do.

    It never invalidates an entry. Either the key names all that the value depends on, or the value
    lists that, for its reader to check. A value is made of built-in types, with no NamedTuple.
    """

    keeps = False  # where it is false, a caller can spare itself the work of making a key

    def get(self, section: str, key: str) -> Any:
        """A copy of the value, or None."""
        return None

    def put(self, section: str, key: str, value: Any) -> None:
        """Keep a copy of the value."""

    def before_saving(self, put_more: Callable[[], None]) -> None:
        """Have `save` call that first, for a value that grows until the run ends."""

    def save(self) -> None:
        """Store what was put, for later runs."""

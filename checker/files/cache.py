"""Where the checker may keep what it worked out from a file's content."""

from typing import Any


class Cache:
    """A cache that keeps nothing, and the interface of those that do.

    An entry is never invalidated, so its key must name everything that its value depends on.
    """

    keeps = False  # where it is false, a caller can spare itself the work of making a key

    def get(self, section: str, key: str) -> Any:
        """The value, as JSON would give it back, or None."""
        return None

    def put(self, section: str, key: str, value: Any) -> None:
        """Keep a value that JSON can hold."""

    def save(self) -> None:
        """Store what was put, for later runs."""

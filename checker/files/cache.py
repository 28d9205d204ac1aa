"""Where the checker may keep what it worked out from a file's content."""

from typing import Any


class Cache:
    """This one keeps nothing. A key must name everything that its value depends on."""

    keeps = False

    def get(self, section: str, key: str) -> Any:
        """The value, as JSON would give it back, or None."""
        return None

    def put(self, section: str, key: str, value: Any) -> None:
        return None

    def save(self) -> None:
        return None

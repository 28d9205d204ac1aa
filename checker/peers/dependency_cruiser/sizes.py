"""The limit on a script's values. Constants that each hold the last one twice know no bounds."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from archline.canonical.base.errors import LimitExceeded

_LARGEST_VALUE = 1_000_000  # its characters and members, each as often as it holds them


class Sizes:
    """Measures each list and object once."""

    def __init__(self) -> None:
        self._known: dict[int, int] = {}  # by `id`
        self._measured: list[object] = []  # kept, so that no other value gets the same `id`

    def require_small(self, values: Iterable[object]) -> None:
        _require_small(sum(map(self._size_of, values)))

    def concatenated(self, lists: Sequence[list[Any]]) -> list[Any]:
        self.require_small(lists)
        return list(chain.from_iterable(lists))

    def _size_of(self, value: object) -> int:
        if isinstance(value, str):
            return len(value)
        if not isinstance(value, list | dict):
            return 0
        if id(value) not in self._known:
            members = value.values() if isinstance(value, dict) else value
            self._known[id(value)] = len(value) + sum(map(self._size_of, members))
            self._measured.append(value)
        return self._known[id(value)]


def joined(texts: Sequence[str], separator: str = "") -> str:
    _require_small(sum(map(len, texts)) + len(separator) * (len(texts) - 1))
    return separator.join(texts)


def _require_small(size: int) -> None:
    if size > _LARGEST_VALUE:
        raise LimitExceeded(
            f"a value has more than the limit of {_LARGEST_VALUE:,} characters and members"
        )

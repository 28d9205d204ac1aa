"""Following includes and tasks, which may lead round in a loop."""

from collections.abc import Iterable, Iterator


class Worklist:
    """Names to go through, to which more are added on the way. Each comes up once."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names: list[str] = []
        self._seen: set[str] = set()
        self.add(names)

    def add(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self._seen:
                self._seen.add(name)
                self._names.append(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

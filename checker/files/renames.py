"""The files that a change has renamed."""

from collections.abc import Iterator, Mapping


class Renames(Mapping[str, str]):
    """The new path of each renamed file, by its old path."""

    def __init__(self, new_by_old: Mapping[str, str]) -> None:
        self._new_by_old = dict(new_by_old)
        self._old_by_new = {new: old for old, new in new_by_old.items()}

    def new_path(self, old: str) -> str:
        """Where the file is now. One that was not renamed is where it was."""
        return self._new_by_old.get(old, old)

    def old_path(self, new: str) -> str:
        """Where the file was. One that was not renamed was where it is."""
        return self._old_by_new.get(new, new)

    def is_new_path(self, path: str) -> bool:
        return path in self._old_by_new

    def __getitem__(self, old: str) -> str:
        return self._new_by_old[old]

    def __iter__(self) -> Iterator[str]:
        return iter(self._new_by_old)

    def __len__(self) -> int:
        return len(self._new_by_old)


NO_RENAMES = Renames({})

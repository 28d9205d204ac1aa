"""What a run is about, and what archline knows of the disk that the tools have seen."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from archline.checker.files.paths import folders_above
from archline.checker.model.place import Place


class Disk(NamedTuple):
    root: str  # the repository's absolute name
    users_folder: str  # as a path
    # The path that a file on disk has with every link followed, or None if there is no such file.
    real_path: Callable[[str], str | None]


class Scope(NamedTuple):
    """The files and folders whose findings count. The root, "", stands for all."""

    paths: Collection[str] = ("",)

    def has(self, path: str) -> bool:
        """A finding with no file belongs to every run."""
        if path == "" or "" in self.paths or path in self.paths:
            return True
        return any(folder in self.paths for folder in folders_above(path))


class ChangedLines(NamedTuple):
    """By each file that a change adds or edits, its new lines. None stands for all of them."""

    by_file: Mapping[str, Collection[int] | None]

    def has(self, place: Place, more_lines: int = 0) -> bool:
        """A place with no line is changed if its file is."""
        if place.file not in self.by_file:
            return False
        lines = self.by_file[place.file]
        if place.line is None or lines is None:
            return True
        return any(line in lines for line in range(place.line, place.line + more_lines + 1))

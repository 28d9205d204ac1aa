"""The files that are judged: a working tree, an index, a commit, or text in memory."""

import errno
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property


class Tree(ABC):
    """A read-only set of files. Paths start at the repository root and use `/`."""

    @cached_property
    def paths(self) -> Sequence[str]:
        """Every file, in code point order."""
        return self.list_paths()

    @abstractmethod
    def list_paths(self) -> Sequence[str]: ...

    @abstractmethod
    def read(self, path: str) -> bytes:
        """Raises `OSError` or `LimitExceeded`. Never reads outside the root."""

    def content_id(self, path: str) -> str | None:
        """git's id for the file's content, where that is known without reading it."""
        return None

    def read_identified(self, path: str) -> bytes:
        """The very content that `content_id` stands for."""
        return self.read(path)

    def view_for_outline(self, path: str) -> "Tree":
        """Where to learn what a diagram depends on. It may be a tree that knows content ids."""
        return self

    def submodules(self) -> Sequence[str]:
        """Listed paths that are other repositories, with contents that cannot be seen."""
        return ()

    def expects_crlf(self, path: str) -> bool:
        """Whether CRLF line ends in this file are git's doing."""
        return False

    def leaves_out(self, path: str) -> bool:
        """Whether `path` is on disk without being part of this tree."""
        return False

    def has(self, path: str) -> bool:
        at = bisect_left(self.paths, path)
        return at < len(self.paths) and self.paths[at] == path


class MemoryTree(Tree):
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files

    def list_paths(self) -> Sequence[str]:
        return sorted(self._files)

    def read(self, path: str) -> bytes:
        if path not in self._files:
            raise missing(path)
        return self._files[path]


def blob_id(data: bytes) -> str:
    """The id that git would give, so that a file is cached once, on disk or in the index."""
    import hashlib

    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


def missing(path: str) -> FileNotFoundError:
    return FileNotFoundError(errno.ENOENT, "no such file", path)

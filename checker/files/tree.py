"""The files that are judged: a working tree, an index, a commit, or text in memory.

A `Tree` is made of two parts. Its `Listing` says which files there are, and its `Content` says
what is in them. They need not come from one place: under pre-commit, the paths are the index's and
the bytes are the disk's.
"""

import contextlib
import errno
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.rev import rev_of
from archline.checker.files.paths import PathList, position_in, spellings_in

# What a tree has been asked about single files: each answer, by the method's name and the path.
Record = dict[tuple[str, str], object]
_Answer = TypeVar("_Answer")


class Listing(ABC):
    """Which files a tree has. Each method is described at its namesake in `Tree`."""

    @abstractmethod
    def list_paths(self) -> Sequence[str]: ...

    @cached_property
    def paths(self) -> PathList:
        paths = self.list_paths()
        if isinstance(paths, PathList):
            return paths
        return PathList(paths)

    def has(self, path: str) -> bool:
        return position_in(self.paths, path) is not None

    def spellings(self, start: str, ending: str) -> list[str]:
        return spellings_in(self.paths, start, ending)

    def submodules(self) -> Sequence[str]:
        return ()

    def links(self) -> Sequence[str]:
        return ()

    def closed_folders(self) -> Sequence[str]:
        return ()

    def leaves_out(self, path: str) -> bool:
        return False


class Content(ABC):
    """What is in a tree's files. Each method is described at its namesake in `Tree`."""

    @abstractmethod
    def read(self, path: str) -> bytes: ...

    def content_id(self, path: str) -> str | None:
        return None

    def content_ids(self, paths: Sequence[str]) -> list[str | None]:
        """The `content_id` of each of many listed files."""
        return list(map(self.content_id, paths))

    def read_identified(self, path: str) -> bytes:
        return self.read(path)

    def ids_without(self, word: str, suffixes: Collection[str]) -> Collection[str]:
        return ()

    def link_text(self, path: str) -> str | None:
        return None

    def expects_crlf(self, path: str) -> bool:
        return False


class Tree(Listing, Content):
    """A read-only set of files. Paths start at the repository root and use `/`.

    What was worked out from it holds for another tree too, if that has the same `listing_id` and
    `answers_as` this one's `record`. What is asked of `content` itself is not on record.
    """

    def __init__(self, listing: Listing, content: Content) -> None:
        self._listing = listing
        self.content = content
        self.record: Record = {}

    def list_paths(self) -> Sequence[str]:
        """Every file, in code point order. Nothing is listed until something needs `paths`."""
        return self._listing.paths

    @cached_property
    def listing_id(self) -> str:
        """A hash of which files there are, and where the links lead."""
        links = [(link, self.content.link_text(link)) for link in self.links()]
        others = repr((links, self.submodules(), self.closed_folders()))
        return rev_of(f"{self.paths.text}{others}".encode(errors="surrogatepass"))

    def with_own_record(self) -> "Tree":
        """The same files. What is asked of them is on record in both trees."""
        return Tree(self, self)

    def answers_as(self, record: Record) -> bool:
        """Asks each question of another tree's record. True if all answers are the same."""
        for (method, path), answer in record.items():
            with contextlib.suppress(OSError, LimitExceeded):
                getattr(self, method)(path)
            if self.record.get((method, path)) != answer:
                return False
        return True

    def has(self, path: str) -> bool:
        """Whether `path` is one of the files. A folder is not."""
        return self._listing.has(path)

    def spellings(self, start: str, ending: str) -> list[str]:
        """The files that are `start`, and then the end of a name in any case."""
        return self._listing.spellings(start, ending)

    def in_any_case(self, start: str, ending: str) -> str | None:
        """One of the `spellings`, if there is any. Lower case is preferred."""
        return max(self.spellings(start, ending), default=None)

    def submodules(self) -> Sequence[str]:
        """The listed paths that are other repositories, with contents that cannot be seen."""
        return self._listing.submodules()

    def links(self) -> Sequence[str]:
        """The listed paths that are symbolic links, to files or to folders."""
        return self._listing.links()

    def closed_folders(self) -> Sequence[str]:
        """The folders that could not be opened, so that nothing is known of their files."""
        return self._listing.closed_folders()

    def leaves_out(self, path: str) -> bool:
        """Whether `path` is on disk without being part of this tree."""
        return self._noted("leaves_out", path, self._listing.leaves_out(path))

    def read(self, path: str) -> bytes:
        """The file's bytes. Raises `OSError` or `LimitExceeded`. Never reads outside the root."""
        self.record["read", path] = None  # which stays if it cannot be read
        data = self.content.read(path)
        self.record["read", path] = rev_of(data)
        return data

    def content_id(self, path: str) -> str | None:
        """git's id for the file's content, or None where that would take reading the file."""
        return self._noted("content_id", path, self.content.content_id(path))

    def read_identified(self, path: str) -> bytes:
        """The very bytes that `content_id` stands for, which is what may be cached under that id.

        They differ from those of `read` where git converts a file as it checks it out.
        """
        return self.content.read_identified(path)

    def ids_without(self, word: str, suffixes: Collection[str]) -> Collection[str]:
        """The content ids of files with those suffixes that lack the word, in any case.

        It gives those that can be told faster than by reading each file, which may be none.
        """
        return self.content.ids_without(word, suffixes)

    def link_text(self, path: str) -> str | None:
        """The path that a link holds, as it is written. None for anything but a link."""
        return self._noted("link_text", path, self.content.link_text(path))

    def expects_crlf(self, path: str) -> bool:
        """Whether CRLF line ends in this file are git's doing."""
        return self._noted("expects_crlf", path, self.content.expects_crlf(path))

    def view_for_outline(self, path: str) -> "Tree":
        """The tree in which to learn what the diagram at `path` depends on.

        It is this one, unless another has the same diagram and knows its content id, with which
        the cache can answer.
        """
        return self

    def ids_for_outlines(self, paths: Sequence[str]) -> list[str | None]:
        """The content id of each file in its `view_for_outline`. They are listed, and in order."""
        return [self.view_for_outline(path).content_id(path) for path in paths]

    def _noted(self, method: str, path: str, answer: _Answer) -> _Answer:
        self.record[method, path] = answer
        return answer


class MemoryTree(Tree):
    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(_MemoryListing(files), _MemoryContent(files))


class _MemoryListing(Listing):
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files

    def list_paths(self) -> Sequence[str]:
        return sorted(self._files)


class _MemoryContent(Content):
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files

    def read(self, path: str) -> bytes:
        if path not in self._files:
            raise missing(path)
        return self._files[path]


def blob_id(data: bytes, algorithm: str = "sha1") -> str:
    """The id that git would give `data`, so that a file is cached once, on disk or in the index."""
    import hashlib  # for start-up time: git knows the ids that most commits need

    blob = b"blob %d\0%b" % (len(data), data)
    return hashlib.new(algorithm, blob, usedforsecurity=False).hexdigest()


def missing(path: str) -> FileNotFoundError:
    """The error for reading a file that a tree does not have."""
    return FileNotFoundError(errno.ENOENT, "no such file", path)

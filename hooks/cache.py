"""The cache on disk. Whatever goes wrong with it is a miss, never an error."""

import contextlib
import os
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter
from typing import Any

import orjson

from archline import canonical, checker
from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.files import read_file, write_atomically
from archline.canonical.base.rev import rev_of
from archline.checker.files.cache import Cache
from archline.hooks.workspace import Workspace

_Entries = dict[str, Any]

# Entries that this run did not use serve other branches, and the tree before a change.
_MOST_UNUSED = 5000
_MOST_FILES = 8


class DiskCache(Cache):
    """A file for each section and version, which is read when the section is first needed."""

    keeps = True

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._sections: dict[str, _Section] = {}

    def get(self, section: str, key: str) -> Any:
        return self._section(section).get(key)

    def put(self, section: str, key: str, value: Any) -> None:
        self._section(section).put(key, value)

    def save(self) -> None:
        for name, section in self._sections.items():
            if not section.has_changed:
                continue
            section.has_changed = False
            # orjson refuses a path that is not UTF-8, and that section then stays as it was.
            with contextlib.suppress(OSError, orjson.JSONEncodeError):
                _write_entries(self._file_of(name), section.entries_to_keep())

    def _section(self, name: str) -> "_Section":
        if name not in self._sections:
            try:
                stored = _read_entries(self._file_of(name))
            except (OSError, LimitExceeded):
                stored = {}
            self._sections[name] = _Section(stored)
        return self._sections[name]

    def _file_of(self, section: str) -> str:
        return os.path.join(self._workspace.state_folder("cache"), f"{section}-{self._version}")

    @cached_property
    def _version(self) -> str:
        """A hash that changes whenever the code that fills the cache does.

        archline's version number would not do: pre-commit installs commits, which share one. It
        takes in all of both packages, so that no list of what the readers use can fall behind.
        The root is part of it since folders outside any repository share one cache folder.
        """
        stamps = [self._workspace.root]
        for folder in (*canonical.__path__, *checker.__path__):
            stamps += _file_stamps(folder)
        return rev_of(os.fsencode(" ".join(stamps)))


class _Section:
    """One section's entries. Those that this run uses are the last to be dropped."""

    def __init__(self, stored: _Entries) -> None:
        self.has_changed = False
        self._unused = stored
        self._used: _Entries = {}

    def get(self, key: str) -> Any:
        if key in self._unused:
            self._used[key] = self._unused.pop(key)
        return self._used.get(key)

    def put(self, key: str, value: Any) -> None:
        self._unused.pop(key, None)
        self._used[key] = value
        self.has_changed = True

    def entries_to_keep(self) -> _Entries:
        """The most recently used first."""
        return self._used | dict(islice(self._unused.items(), _MOST_UNUSED))


def _read_entries(file: str) -> _Entries:
    """The entries in a file, whose first line is a hash of the rest; none, if it is damaged."""
    checksum, _, body = read_file(file).partition(b"\n")
    if checksum != rev_of(body).encode():
        return {}
    entries: _Entries = orjson.loads(body)
    return entries


def _write_entries(file: str, entries: _Entries) -> None:
    body = orjson.dumps(entries)
    folder = os.path.dirname(file)
    os.makedirs(folder, exist_ok=True)
    write_atomically(file, rev_of(body).encode() + b"\n" + body)
    _remove_oldest_files(folder)


def _remove_oldest_files(folder: str) -> None:
    """Each upgrade of archline leaves files behind that nothing will read again."""
    files = [os.path.join(folder, name) for name in os.listdir(folder)]
    files.sort(key=os.path.getmtime, reverse=True)
    for file in files[_MOST_FILES:]:
        os.unlink(file)


def _file_stamps(folder: str) -> Iterator[str]:
    """The name, size and modification time of each file in the folder and below it."""
    with os.scandir(folder) as scan:
        entries = sorted(scan, key=attrgetter("name"))
    for entry in entries:
        if entry.name == "__pycache__":
            continue
        if entry.is_dir():
            yield from _file_stamps(entry.path)
        else:
            status = entry.stat()
            yield f"{entry.name} {status.st_size} {status.st_mtime_ns}"

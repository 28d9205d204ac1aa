"""The cache on disk. Whatever goes wrong with it is a miss, never an error.

It is written with `marshal`, which is built in. Importing orjson would be a quarter of the row
"hook, an unrelated file staged".
"""

import contextlib
import marshal
import os
import sys
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any

from archline import canonical, checker, hooks
from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.files import read_file, write_atomically
from archline.canonical.base.rev import rev_of
from archline.canonical.base.version import VERSION
from archline.checker.files.cache import Cache
from archline.hooks.workspace import Workspace

_SPARE_BYTES = 256 * 1024
_MOST_VERSIONS = 4


class DiskCache(Cache):
    """A file for each section and version, which is read when the section is first needed."""

    keeps = True

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._sections: dict[str, _Section] = {}
        self._last_puts: list[Callable[[], None]] = []

    def get(self, section: str, key: str) -> Any:
        packed = self._section(section).get(key)
        if packed is None:
            return None
        return marshal.loads(packed)

    def put(self, section: str, key: str, value: Any) -> None:
        self._section(section).put(key, marshal.dumps(value))

    def before_saving(self, put_more: Callable[[], None]) -> None:
        self._last_puts.append(put_more)

    def save(self) -> None:
        while self._last_puts:
            self._last_puts.pop()()
        changed = {name: each for name, each in self._sections.items() if each.has_changed}
        if not changed:
            return
        with contextlib.suppress(OSError):
            os.makedirs(self._folder, exist_ok=True)
            for name, section in changed.items():
                section.has_changed = False
                _write_checked(self._file_of(name), section.to_bytes())
            _remove_oldest_versions(self._folder)

    def _section(self, name: str) -> "_Section":
        if name not in self._sections:
            self._sections[name] = _Section(_read_checked(self._file_of(name)))
        return self._sections[name]

    def _file_of(self, section: str) -> str:
        return os.path.join(self._folder, f"{section}-{self._version}")

    @property
    def _folder(self) -> str:
        return self._workspace.state_folder("cache")

    @cached_property
    def _version(self) -> str:
        """The root is part of it, since folders outside any repository share one cache folder."""
        return rev_of(os.fsencode(f"{self._workspace.root} {sys.version} {code_version()}"))


def code_version() -> str:
    """A hash that changes whenever the code that fills the cache does.

    archline's version number would not do: pre-commit installs commits, which share one. An
    installer's RECORD has a hash of each file. A checkout has none, so each file is looked at.
    """
    site_packages = os.path.dirname(os.path.dirname(checker.__path__[0]))
    record = os.path.join(site_packages, f"archline-{VERSION}.dist-info", "RECORD")
    with contextlib.suppress(OSError):
        return rev_of(read_file(record))
    stamps: list[str] = []
    for folder in (*canonical.__path__, *checker.__path__, *hooks.__path__):
        stamps += _file_stamps(folder)
    return rev_of(os.fsencode(" ".join(stamps)))


class _Section:
    """One section's entries. Each stays packed until it is asked for, as most runs need few."""

    def __init__(self, stored: memoryview | None) -> None:
        self.has_changed = False
        self._used: dict[str, bytes] = {}
        self._unused: dict[str, bytes] = {}  # the most recently used first
        self._most_bytes_used = 0  # by any one run
        if stored is not None:
            self._most_bytes_used, self._unused = marshal.loads(stored)

    def get(self, key: str) -> bytes | None:
        if key in self._unused:
            self._used[key] = self._unused.pop(key)
        return self._used.get(key)

    def put(self, key: str, packed: bytes) -> None:
        self._unused.pop(key, None)
        self._used[key] = packed
        self.has_changed = True

    def to_bytes(self) -> bytes:
        """It keeps twice what a run may need: the rest serves other branches, and older trees."""
        bytes_used = sum(map(len, self._used)) + sum(map(len, self._used.values()))
        self._most_bytes_used = max(self._most_bytes_used, bytes_used)
        room = 2 * self._most_bytes_used + _SPARE_BYTES - bytes_used
        entries = dict(self._used)
        for key, packed in self._unused.items():
            room -= len(key) + len(packed)
            if room < 0:
                break
            entries[key] = packed
        return marshal.dumps((self._most_bytes_used, entries))


def _read_checked(file: str) -> memoryview | None:
    """What follows the file's first line, which is a hash of it. None if it is damaged or gone."""
    try:
        data = read_file(file)
    except (OSError, LimitExceeded):
        return None
    body = memoryview(data)[data.find(b"\n") + 1 :]
    if not data.startswith(f"{rev_of(body)}\n".encode()):
        return None
    return body


def _write_checked(file: str, body: bytes) -> None:
    write_atomically(file, f"{rev_of(body)}\n".encode() + body)


def _remove_oldest_versions(folder: str) -> None:
    """Each upgrade of archline leaves files behind that nothing will read again."""
    by_version: dict[str, list[str]] = {}
    for name in os.listdir(folder):
        _, _, version = name.rpartition("-")
        by_version.setdefault(version, []).append(os.path.join(folder, name))
    if len(by_version) <= _MOST_VERSIONS:
        return
    newest_first = sorted(by_version.values(), key=_last_written, reverse=True)
    for files in newest_first[_MOST_VERSIONS:]:
        for file in files:
            os.unlink(file)


def _last_written(files: list[str]) -> float:
    return max(map(os.path.getmtime, files))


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

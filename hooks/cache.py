"""The cache on disk. Whatever goes wrong with it is a miss, never an error."""

import contextlib
import os
from functools import cached_property
from itertools import islice
from typing import Any

import orjson

from archline import canonical, checker
from archline.canonical.base import rev
from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.files import read_file
from archline.checker.files.cache import Cache
from archline.hooks.workspace import Workspace

# Entries that this run did not use serve other branches, and the tree before a change.
_MOST_UNUSED = 5000
_MOST_FILES = 8


class DiskCache(Cache):
    """A file for each section, which starts with a hash of the rest."""

    keeps = True

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._stored: dict[str, dict[str, Any]] = {}
        self._used: dict[str, dict[str, Any]] = {}
        self._changed = set[str]()

    def get(self, section: str, key: str) -> Any:
        if section not in self._stored:
            self._stored[section], self._used[section] = self._load(section), {}
        if key in self._stored[section]:
            self._used[section][key] = self._stored[section].pop(key)
        return self._used[section].get(key)

    def put(self, section: str, key: str, value: Any) -> None:
        self.get(section, key)
        self._used[section][key] = value
        self._changed.add(section)

    def save(self) -> None:
        for section in self._changed:
            entries = self._used[section] | dict(
                islice(self._stored[section].items(), _MOST_UNUSED)
            )
            # orjson refuses a path that is not UTF-8, and that section then stays as it was.
            with contextlib.suppress(OSError, orjson.JSONEncodeError):
                self._write(self._path(section), orjson.dumps(entries))
        self._changed.clear()

    def _load(self, section: str) -> dict[str, Any]:
        with contextlib.suppress(OSError, LimitExceeded):
            digest, _, body = read_file(self._path(section)).partition(b"\n")
            if digest == rev.rev_of(body).encode():
                entries: dict[str, Any] = orjson.loads(body)
                return entries
        return {}

    def _write(self, path: str, body: bytes) -> None:
        folder = os.path.dirname(path)
        os.makedirs(folder, exist_ok=True)
        temporary = f"{path}.{os.getpid()}.tmp"
        with open(temporary, "wb") as file:
            file.write(rev.rev_of(body).encode() + b"\n" + body)
        os.replace(temporary, path)
        with os.scandir(folder) as entries:
            newest_first = sorted(entries, key=lambda entry: -entry.stat().st_mtime)
        for entry in newest_first[_MOST_FILES:]:
            os.unlink(entry.path)

    def _path(self, section: str) -> str:
        return os.path.join(self._workspace.state_folder("cache"), f"{section}-{self._version}")

    @cached_property
    def _version(self) -> str:
        """Of the code that fills the cache. pre-commit installs commits, which share a number."""
        stamps = [self._workspace.root]
        for top in (*canonical.__path__, *checker.__path__):
            for folder, folders, files in os.walk(top):
                folders[:] = sorted(set(folders) - {"__pycache__"})
                statuses = (os.stat(os.path.join(folder, name)) for name in sorted(files))
                stamps += (f"{status.st_size} {status.st_mtime_ns}" for status in statuses)
        return rev.rev_of(os.fsencode(" ".join(stamps)))

"""Noticing that files have changed. It looks only when asked, so an idle server does nothing."""

import os
import threading
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from archline.canonical.base.rev import rev_of
from archline.checker.notations.registry import is_diagram_name
from archline.hooks.git.process import Git, GitError
from archline.hooks.trees.disk import FolderTree
from archline.hooks.workspace import Workspace

_SHORTEST_PAUSE_SECONDS = 1.0
_PAUSE_PER_LOOK = 20  # so that looking takes at most a twentieth of one core
# How many fields come before the path in a row of `git status --porcelain=v2`, by its first.
_FIELDS_BEFORE_PATH = {"1": 8, "u": 10, "?": 1}


class TreeState(NamedTuple):
    head: str  # the commit and the branch
    files: Mapping[str, str]  # the `file_state` of each that may differ from that commit

    def stamp_without(self, own_path: str) -> str:
        """It changes with every file but that one."""
        return self._stamp(lambda path: path != own_path)

    def stamp_of_diagrams(self) -> str:
        """It changes with the files that may hold diagrams, and the config that selects them."""
        return self._stamp(lambda path: is_diagram_name(path) or path.endswith(".toml"))

    def _stamp(self, counts: Callable[[str], bool]) -> str:
        rows = [(path, state) for path, state in self.files.items() if counts(path)]
        return stamp_of(self.head, rows)


class Watcher:
    """Any thread may ask it."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace.for_another_thread()
        self._lock = threading.Lock()
        self._state = TreeState("", {})
        self._next_look = 0.0

    def state(self) -> TreeState:
        """The tree as it was a moment ago."""
        with self._lock:
            start = time.monotonic()
            if start >= self._next_look:
                self._state = self._look()
                end = time.monotonic()
                pause = max(_SHORTEST_PAUSE_SECONDS, _PAUSE_PER_LOOK * (end - start))
                self._next_look = end + pause
            return self._state

    def expire(self) -> None:
        """Has the next `state` look afresh."""
        with self._lock:
            self._next_look = 0.0

    def _look(self) -> TreeState:
        git = self._workspace.git
        if git is None:
            head = ""
            paths: list[str] = FolderTree(self._workspace).paths
        else:
            try:
                head, paths = _status(git)
            except GitError as error:
                return TreeState(str(error), {})  # whatever else needs git will say so
        return TreeState(head, {path: file_state(self._workspace.on_disk(path)) for path in paths})


def _status(git: Git) -> tuple[str, list[str]]:
    """HEAD, and the paths that differ from it."""
    rows = git.fields(
        "status",
        "-z",
        "--porcelain=v2",
        "--branch",
        "--no-ahead-behind",
        "--no-renames",
        "--untracked-files=all",
        "--ignore-submodules=dirty",
    )
    head = ""
    paths = []
    for row in rows:
        kind = row[0]
        if kind in _FIELDS_BEFORE_PATH:
            paths.append(row.split(" ", _FIELDS_BEFORE_PATH[kind])[-1])
        else:
            head += row
    return head, paths


def file_state(name: str) -> str:
    """Words that change when the file is written, replaced or removed."""
    try:
        status = os.stat(name)
    except OSError as error:
        return str(error.errno)
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_mode}"


def stamp_of(*parts: object) -> str:
    return rev_of(ascii(parts).encode())

"""Running git."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from archline.canonical.base.errors import ArchlineError, require_size
from archline.checker.files.tree import missing

if TYPE_CHECKING:
    import subprocess

_ENVIRONMENT = {
    "GIT_LITERAL_PATHSPECS": "1",  # `app/[id]` is a folder
    "GIT_OPTIONAL_LOCKS": "0",  # never touch the index
    "GIT_NO_LAZY_FETCH": "1",  # a partial clone would fetch missing objects...
    "GIT_ALLOW_PROTOCOL": "none",  # ...and before git 2.44 only this stops it
    "GIT_GLOB_PATHSPECS": "0",
    "GIT_NOGLOB_PATHSPECS": "0",
    "GIT_ICASE_PATHSPECS": "0",
}


class GitError(ArchlineError):
    pass


class Git:
    """Always runs from the root: with `GIT_DIR` set, git takes the current folder for it."""

    def __init__(self, root: str, environment: Mapping[str, str]) -> None:
        self.root = root
        self.environment = environment
        self._reader: subprocess.Popen[bytes] | None = None

    def text(self, *arguments: str, input: bytes = b"") -> str:
        """What the command prints. Raises `GitError` with git's own words."""
        status, output, errors = self.run(*arguments, input=input)
        if status:
            said = errors.decode(errors="replace").strip()
            name = next(word for word in arguments if word[0] != "-" and "=" not in word)
            raise GitError(f"git {name} failed: {said}")
        return output.decode(errors="surrogateescape")

    def fields(self, *arguments: str) -> list[str]:
        """The output of a command that was given `-z`."""
        return self.text(*arguments).split("\0")[:-1]

    def answer(self, *arguments: str) -> str | None:
        """The line that the command prints, or None if it fails."""
        status, output, _ = self.run(*arguments)
        return None if status else output.decode(errors="surrogateescape").rstrip("\n")

    def run(self, *arguments: str, input: bytes = b"") -> tuple[int, bytes, bytes]:
        with self._start(arguments) as process:
            output, errors = process.communicate(input)
        return process.returncode, output, errors

    def commit_id(self, name: str) -> str | None:
        return self.answer("rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}")

    @cached_property
    def empty_tree(self) -> str:
        return self.text("hash-object", "-t", "tree", "--stdin").strip()

    def is_merging(self) -> bool:
        # At pre-merge-commit git has written none of its files yet, but has set this for each head.
        announced = any(name.startswith("GITHEAD_") for name in self.environment)
        return announced or os.path.exists(self.own_path("MERGE_HEAD"))

    def own_path(self, name: str) -> str:
        """Where git keeps `name` for this working tree."""
        path = self.text("rev-parse", "--git-path", name).rstrip("\n")
        return os.path.join(self.root, os_name(path))

    def blob(self, object_id: str, path: str) -> bytes:
        """One process serves every read."""
        self._reader = reader = self._reader or self._start(("cat-file", "--batch"))
        assert reader.stdin and reader.stdout
        reader.stdin.write(f"{object_id}\n".encode())
        reader.stdin.flush()
        header = reader.stdout.readline().split()
        try:
            if header[1:2] != [b"blob"]:
                raise missing(path)
            require_size(int(header[2]))
        except Exception:
            self.close()  # whatever it was about to print is of no use
            raise
        data: bytes = reader.stdout.read(int(header[2]))
        if reader.stdout.read(1) != b"\n":
            raise GitError(f"git stopped while reading {path}")
        return data

    def close(self) -> None:
        if self._reader:
            with self._reader:
                self._reader.kill()
            self._reader = None

    def __del__(self) -> None:
        self.close()

    def _start(self, arguments: tuple[str, ...]) -> subprocess.Popen[bytes]:
        import subprocess  # `fmt` seldom needs git, and this import takes 4 ms

        try:
            return subprocess.Popen(
                ("git", *map(os_name, arguments)),
                cwd=self.root,
                env={**self.environment, **_ENVIRONMENT},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except FileNotFoundError:
            raise GitError("git is not installed, or not on the PATH") from None


def os_name(path: str) -> str:
    """Paths in git and in diagrams are UTF-8, whatever the locale says."""
    return os.fsdecode(path.encode(errors="surrogateescape"))


def tree_name(name: str) -> str:
    return os.fsencode(name).decode(errors="surrogateescape")

"""Running git."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import ArchlineError, require_size
from archline.checker.files.tree import missing

if TYPE_CHECKING:
    import subprocess

    from archline.hooks.git.spawning import Spawned

    _Process = Spawned | subprocess.Popen[bytes]

# These overrule the caller's environment.
_FIXED_VARIABLES = {
    "GIT_LITERAL_PATHSPECS": "1",  # `app/[id]` is a folder...
    "GIT_GLOB_PATHSPECS": "0",  # ...and git refuses to combine that with these
    "GIT_NOGLOB_PATHSPECS": "0",
    "GIT_ICASE_PATHSPECS": "0",
    "GIT_OPTIONAL_LOCKS": "0",  # never touch the index
    "GIT_NO_LAZY_FETCH": "1",  # a partial clone would fetch missing objects...
    "GIT_ALLOW_PROTOCOL": "none",  # ...and before git 2.44 only this stops it
    "LANGUAGE": "en",  # only its words tell that an object is missing
}


class GitError(ArchlineError):
    """git is missing, or a command has failed."""


class MissingObject(ArchlineError):
    """git lacks an object, as a partial clone may.

    It is neither an `OSError` nor an `InvalidInput`, which readers take for a fault of one file.
    """


class Git:
    """Runs git commands in one repository, with the variables in `environment`.

    They always run from the root: with `GIT_DIR` set, git takes the current folder for the root.
    """

    def __init__(self, root: str, environment: Mapping[str, str]) -> None:
        self.root = root
        self.environment = environment
        self._blob_reader: _Process | None = None

    def without_variable(self, name: str) -> Git:
        """A `Git` for the same repository, whose commands do not see the variable `name`."""
        environment = dict(self.environment)
        environment.pop(name, None)
        return Git(self.root, environment)

    def text(self, *arguments: str, input: bytes = b"") -> str:
        """What the command prints. Raises `GitError` with git's words, or `MissingObject`."""
        status, output, errors = self.run(*arguments, input=input)
        if status != 0:
            self._require_objects(arguments, errors)
            message = errors.decode(errors="replace").strip()
            raise GitError(f"git {_command_in(arguments)} failed: {message}")
        return output.decode(errors="surrogateescape")

    def fields(self, *arguments: str, input: bytes = b"") -> list[str]:
        """What a command that was given `-z` prints, split at the NUL that ends each field."""
        return self.text(*arguments, input=input).split("\0")[:-1]

    def answer(self, *arguments: str) -> str | None:
        """What the command prints, less the last line end, or None if it fails.

        Raises `MissingObject`, since that failure is no answer.
        """
        status, output, errors = self.run(*arguments)
        if status != 0:
            self._require_objects(arguments, errors)
            return None
        return output.decode(errors="surrogateescape").rstrip("\n")

    def run(self, *arguments: str, input: bytes = b"") -> tuple[int, bytes, bytes]:
        """The command's exit status, standard output and standard error."""
        with self._start(arguments, has_input=bool(input)) as process:
            output, errors = process.communicate(input)
        return process.returncode, output, errors

    def is_set(self, setting: str) -> bool:
        """Whether git's config has `setting`, and it is true."""
        return self.answer("config", "--bool", setting) == "true"

    def commit_id(self, name: str) -> str | None:
        """The id of the commit that `name` stands for, or None if there is none."""
        return self.answer("rev-parse", "-q", "--verify", "--end-of-options", name + "^{commit}")

    def blob_in_head(self, path: str) -> str | None:
        """The id of what HEAD has at `path`, or None if it has nothing there."""
        return self.object_at(f"HEAD:{path}")

    def object_at(self, name: str) -> str | None:
        """The id of what `REV:path` names, or None if there is nothing."""
        object_id = self.answer("rev-parse", "-q", "--verify", "--end-of-options", name)
        revision, _, path = name.partition(":")
        if object_id is None and path and self._promising_remote and self.commit_id(revision):
            # A newer git says nothing of a folder that it lacks, unless it has to list it.
            self.text("ls-tree", "--end-of-options", revision, path)
        return object_id

    @cached_property
    def empty_tree(self) -> str:
        """The id of the tree with no files, which the first commit is compared with."""
        return self.text("hash-object", "-t", "tree", "--stdin").strip()

    def is_merging(self) -> bool:
        # At pre-merge-commit git has written none of its files yet, but has set this for each head.
        if any(name.startswith("GITHEAD_") for name in self.environment):
            return True
        return os.path.exists(self.own_path("MERGE_HEAD"))

    def merged_commits(self) -> list[str]:
        """The ids of the commits that a merge brings in. Raises `OSError` outside one."""
        names = [name for name in self.environment if name.startswith("GITHEAD_")]
        if names:
            return [name.removeprefix("GITHEAD_") for name in names]
        with open(self.own_path("MERGE_HEAD"), encoding="ascii") as file:
            return file.read().split()

    def own_path(self, name: str) -> str:
        """Where git keeps `name` for this working tree."""
        path = self.text("rev-parse", "--git-path", name).rstrip("\n")
        return os.path.join(self.root, os_name(path))

    def blob(self, name: str, path: str) -> bytes:
        """The bytes of the blob with this id, or at this `REV:path`. One process serves every read.

        `path` names it in errors. Raises `FileNotFoundError` if `name` stands for no blob,
        `MissingObject` if git lacks it, and `LimitExceeded` if it is too large.
        """
        if self._blob_reader is None:
            self._blob_reader = self._start(("cat-file", "--batch"))
        requests = self._blob_reader.stdin
        replies = self._blob_reader.stdout
        assert requests is not None and replies is not None
        requests.write(name.encode(errors="surrogateescape") + b"\n")
        requests.flush()
        header = replies.readline()
        try:
            size = self._blob_size(header, name, path)
        except Exception:
            self.close()  # whatever it was about to print is of no use
            raise
        data: bytes = replies.read(size)
        if replies.read(1) != b"\n":
            raise GitError(f"git stopped while reading {path}")
        return data

    def close(self) -> None:
        """End the process that reads blobs. The next read starts another."""
        if self._blob_reader is not None:
            with self._blob_reader:
                pass  # leaving this closes its pipes, at which it ends, and waits for it
            self._blob_reader = None

    def __del__(self) -> None:
        self.close()

    def _blob_size(self, header: bytes, name: str, path: str) -> int:
        """The size in a header of `git cat-file --batch`, which for a blob is `ID blob SIZE`."""
        match header.split():
            case [_, b"blob", size]:
                require_size(int(size))
                return int(size)
            case [_, b"tree" | b"commit" | b"tag", _]:
                raise missing(path)
        object_id: str | None = name
        if ":" in name:
            object_id = self.object_at(name)
        if object_id is None:
            raise missing(path)
        raise self._missing_object(f"a version of {path}", object_id)

    def _require_objects(self, arguments: Sequence[str], errors: bytes) -> None:
        """Raises `MissingObject` if a command has failed because this is a partial clone."""
        if not errors or _command_in(arguments) == "config":
            return
        from archline.hooks.git import lacking  # for start-up time: few commands fail

        words = errors.decode(errors="replace")
        if lacking.is_complaint(words) and self._promising_remote:
            what = f"an object that git {_command_in(arguments)} needs"
            raise self._missing_object(what, lacking.object_named_in(words))

    def _missing_object(self, what: str, object_id: str | None) -> MissingObject:
        from archline.hooks.git import lacking  # as above

        return MissingObject(lacking.explanation(what, object_id, self._promising_remote))

    @cached_property
    def _promising_remote(self) -> str | None:
        """The remote that has what this clone lacks. None unless it is a partial clone."""
        from archline.hooks.git import lacking  # as above

        settings = self.answer("config", "-z", "--get-regexp", "promisor$|partialclone$") or ""
        return lacking.promising_remote(settings.split("\0"))

    @cached_property
    def _process_environment(self) -> dict[str, str]:
        return {**self.environment, **_FIXED_VARIABLES}

    def _start(self, arguments: Sequence[str], *, has_input: bool = False) -> _Process:
        """`has_input` is for a command that is sent all of it before any reply is read."""
        command = ("git", "-C", self.root, *map(os_name, arguments))
        try:
            if sys.platform == "linux" and not has_input:
                from archline.hooks.git.spawning import Spawned  # `fmt` seldom needs git

                return Spawned(command, self._process_environment)
            from subprocess import PIPE, Popen

            return Popen(
                command, env=self._process_environment, stdin=PIPE, stdout=PIPE, stderr=PIPE
            )
        except FileNotFoundError:
            raise GitError("git is not installed, or not on the PATH") from None


def _command_in(arguments: Sequence[str]) -> str:
    """The command's name, such as `log` in `-c log.follow=false log --raw`."""
    for word in arguments:
        if not word.startswith("-") and "=" not in word:
            return word
    return ""


def os_name(path: str) -> str:
    """A tree's path, as the system's calls take it. Paths are UTF-8, whatever the locale says."""
    return os.fsdecode(path.encode(errors="surrogateescape"))


def tree_name(name: str) -> str:
    """A name that the system gave, as a tree spells it. The reverse of `os_name`."""
    return os.fsencode(name).decode(errors="surrogateescape")

"""Starting git without `subprocess`, whose import would be a tenth of a hook's time."""

import os
import select
from collections.abc import Mapping
from typing import Self

_SIGPIPE = 13  # which Python ignores, and so would its children
_CHUNK_BYTES = 64 * 1024  # all that a pipe holds


class Spawned:
    """The part of `subprocess.Popen` that `Git` uses, with a pipe for each stream."""

    def __init__(self, command: tuple[str, ...], environment: Mapping[str, str]) -> None:
        its_input, our_input = os.pipe()
        our_output, its_output = os.pipe()
        our_errors, its_errors = os.pipe()
        self.stdin = open(our_input, "wb")  # noqa: SIM115
        self.stdout = open(our_output, "rb")  # noqa: SIM115
        self.stderr = open(our_errors, "rb")  # noqa: SIM115
        self.returncode = 0
        its_ends = (its_input, its_output, its_errors)
        actions = [(os.POSIX_SPAWN_DUP2, end, stream) for stream, end in enumerate(its_ends)]
        try:
            self._id = os.posix_spawnp(
                command[0], command, environment, file_actions=actions, setsigdef=[_SIGPIPE]
            )
        finally:
            for end in its_ends:
                os.close(end)

    def communicate(self, input: bytes) -> tuple[bytes, bytes]:
        """Both outputs, read side by side, since git waits once either pipe is full."""
        assert not input, "writing it could wait for ever, so that is left to `subprocess`"
        self.stdin.close()
        chunks: dict[int, list[bytes]] = {self.stdout.fileno(): [], self.stderr.fileno(): []}
        open_pipes = set(chunks)
        poll = select.poll()
        for pipe in open_pipes:
            poll.register(pipe, select.POLLIN)
        while open_pipes:
            for pipe, _ in poll.poll():
                chunks[pipe].append(os.read(pipe, _CHUNK_BYTES))
                if not chunks[pipe][-1]:
                    poll.unregister(pipe)
                    open_pipes.remove(pipe)
        output, errors = map(b"".join, chunks.values())
        return output, errors

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            for pipe in (self.stdout, self.stderr, self.stdin):
                pipe.close()
        finally:
            _, status = os.waitpid(self._id, 0)
            self.returncode = os.waitstatus_to_exitcode(status)

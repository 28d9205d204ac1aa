"""Having the other cores parse many files, for the row "check, Home Assistant, cold".

A file on which another core fails is parsed again here, so that never changes a verdict.
"""

import contextlib
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.forks import Fork, usable_cores
from archline.checker.languages.parsed_files import FILES_WORTH_A_CORE, ParsedFiles, Unparsed

# A fork's files are all in memory at once. Those past this are left to the first core.
_MOST_BYTES = 64 * 1024 * 1024


@contextlib.contextmanager
def parsing_ahead(files: ParsedFiles, paths: Sequence[str]) -> Iterator[list[str]]:
    """Gives the paths in the order in which to ask for them: this core's share comes first."""
    cores = max(min(usable_cores(), len(paths) // FILES_WORTH_A_CORE), 1)
    # They are dealt in turn, because one folder's files can be far longer than another's.
    own_share = paths[::cores]
    with contextlib.ExitStack() as stack:
        stack.callback(files.awaited.clear)
        for core in range(1, cores):
            started = _start(files, paths[core::cores])
            if started:
                fork, unparsed = started
                stack.callback(fork.stop)
                collect = partial(_collect, files, own_share, unparsed, fork)
                for file in unparsed:
                    files.awaited[file.path] = collect
        yield list(dict.fromkeys([*own_share, *paths]))


def _start(files: ParsedFiles, share: Sequence[str]) -> tuple[Fork, list[Unparsed]] | None:
    """A fork, and those files of the share that it parses."""
    unparsed = _read(files, share)
    if len(unparsed) < FILES_WORTH_A_CORE / 2:  # as when the cache had the others
        return None
    try:
        fork = Fork(lambda: list(map(_stored_form, unparsed)))
    except OSError:  # at a limit on processes or memory
        return None
    for file in unparsed:
        file.data = b""  # which only the fork needs
    return fork, unparsed


def _read(files: ParsedFiles, share: Sequence[str]) -> list[Unparsed]:
    """The bytes are read here, since a fork cannot share this process's pipes to git."""
    unparsed = []
    size = 0
    for file in filter(None, map(files.look_up, share)):
        unparsed.append(file)
        size += len(file.data)
        if size >= _MOST_BYTES:
            break
    return unparsed


def _stored_form(file: Unparsed) -> tuple[Any, ...] | None:
    try:
        return file.stored_form(file.parse())
    except InvalidInput:
        return None


def _collect(
    files: ParsedFiles, own_share: Sequence[str], unparsed: list[Unparsed], fork: Fork
) -> None:
    # A resolver may ask for any file at any time, and this core must not wait with work left.
    for path in own_share:
        files.get(path)
    for file in unparsed:
        del files.awaited[file.path]
    for file, stored in zip(unparsed, fork.result() or (), strict=False):
        if stored is not None:
            files.add(file, stored)

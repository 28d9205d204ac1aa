"""Which of the store's writes were put aside on purpose, as far as git has left a trace."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.rev import rev_of
from archline.canonical.store.history import Write
from archline.hooks.git.process import Git

_SECOND = 10**9
_MOST_REFLOG_ENTRIES = 50


def not_discarded(
    git: Git, writes: list[Write], paths: set[str], blob: str, known: set[str]
) -> list[Write]:
    """`writes` were made on top of `blob`. A commit of a `known` rev is no evidence."""
    if not writes:
        return []
    base = revs_of(partial(git.blob, blob, min(paths)))
    cleared_at, held = _last_seen_unchanged(git, paths, blob), set[str]()
    for commit, time_ns in _reflog(git, writes[0].time_ns - _SECOND):
        for path in paths:
            revs = revs_of(partial(git.blob, f"{commit}:{path}", path))
            if revs and revs != base and known.isdisjoint(revs):
                cleared_at = max(cleared_at, time_ns)
                held |= revs  # a reflog's whole seconds cannot place a write in the same one
    start = 0
    for at, write in enumerate(writes):
        if write.time_ns < cleared_at or write.after in held:
            start = at + 1
        elif write.before in base:  # the writer found the file as a restore leaves it
            start = at
    return writes[start:]


def revs_of(read: Callable[[], bytes]) -> set[str]:
    """The revs that a blob can have once it is checked out; none, if it cannot be read."""
    try:
        data = read()
    except (OSError, ArchlineError):
        return set()
    return {rev_of(data), rev_of(data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))}


def _reflog(git: Git, since_ns: int) -> Iterator[tuple[str, int]]:
    """The stashes, and the commits that this working tree has been on, with when."""
    log = ("log", "--walk-reflogs", f"--max-count={_MOST_REFLOG_ENTRIES}", "--no-show-signature")
    for ref in ("refs/stash", "HEAD"):
        listed = git.answer(*log, "--date=unix", "--format=%H %gd", ref, "--") or ""
        for commit, seconds in re.findall(r"(?m)^(\w+) \w+@\{(\d+)\}$", listed):
            if int(seconds) * _SECOND >= since_ns:
                yield commit, int(seconds) * _SECOND


def _last_seen_unchanged(git: Git, paths: set[str], blob: str) -> int:
    """The modification time that the index has for the file, if it holds `blob`; or else 0.

    A restore refreshes it, and `git add` overwrites it. `commit -a` gives its hooks another
    index, and leaves the one that is read here as it was.
    """
    given_index = os.environ.pop("GIT_INDEX_FILE", None)
    try:
        listed = git.answer("ls-files", "--stage", "--debug", "--", *paths) or ""
    finally:
        if given_index is not None:
            os.environ["GIT_INDEX_FILE"] = given_index
    entry = re.search(rf"(?m)^\d+ {blob} 0\t.*\n.*\n +mtime: (\d+):(\d+)", listed)
    return int(entry[1]) * _SECOND + int(entry[2]) if entry else 0

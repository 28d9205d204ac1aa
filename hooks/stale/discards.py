"""Which of the store's writes were put aside on purpose, as far as git has left a trace."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import CRLF, to_lf, with_line_end
from archline.canonical.base.rev import rev_of
from archline.canonical.store.history import Write
from archline.hooks.git.process import Git

_SECOND_NS = 10**9
_MOST_REFLOG_ENTRIES = 50

_REFLOG = (
    *("log", "--walk-reflogs", f"--max-count={_MOST_REFLOG_ENTRIES}", "--no-show-signature"),
    *("--date=unix", "--format=%H %gd"),
)
_REFLOG_LINE = r"(?m)^(?P<commit>\w+) \w+@\{(?P<seconds>\d+)\}$"

# How `git ls-files --stage --debug` starts an entry that is not in conflict.
_INDEX_ENTRY = r"""(?mx)
    ^ \d+ [ ] (?P<blob>\w+) [ ] 0 \t .* \n   # mode, id, stage and path
    .* \n                                    # ctime
    [ ]+ mtime: [ ] (?P<seconds>\d+) : (?P<nanoseconds>\d+)
"""


class _ReflogEntry(NamedTuple):
    commit: str
    time_ns: int  # when it was stashed or checked out, in whole seconds


def not_discarded(
    git: Git, writes: list[Write], paths: set[str], blob: str, known: set[str]
) -> list[Write]:
    """The last of `writes`: those that came after the file was last stashed, left or restored.

    `writes` were made on top of `blob`, to a file at one of `paths`. A stash or a commit that has
    the file with a `known` rev is no trace of anything being put aside.
    """
    if not writes:
        return []
    base_revs = revs_of_blob(git, blob, " or ".join(sorted(paths)))
    discarded_until_ns = _last_seen_unchanged(git, paths, blob)
    kept_elsewhere: set[str] = set()
    for entry in _reflog(git, since_ns=writes[0].time_ns - _SECOND_NS):
        for path in paths:
            revs = revs_of_blob(git, f"{entry.commit}:{path}", path)
            if revs and revs != base_revs and known.isdisjoint(revs):
                discarded_until_ns = max(discarded_until_ns, entry.time_ns)
                # A reflog's whole seconds cannot place a write that was made in the same one.
                kept_elsewhere |= revs

    start = 0
    for position, write in enumerate(writes):
        if write.time_ns < discarded_until_ns or write.after in kept_elsewhere:
            start = position + 1
        elif write.before in base_revs:  # the writer found the file as a restore leaves it
            start = position
    return writes[start:]


def revs_of(data: bytes) -> set[str]:
    """The revs that committed content can have once it is checked out: as it is, or with CRLF."""
    return {rev_of(data), rev_of(with_line_end(to_lf(data), CRLF))}


def revs_of_blob(git: Git, name: str, path: str) -> set[str]:
    """`revs_of` the blob that an id or `COMMIT:PATH` names; none, if it cannot be read.

    `path` names it in errors.
    """
    try:
        return revs_of(git.blob(name, path))
    except (OSError, InvalidInput):
        return set()


def _reflog(git: Git, since_ns: int) -> Iterator[_ReflogEntry]:
    """The recent stashes, and the commits that this working tree has recently been on."""
    for ref in ("refs/stash", "HEAD"):
        output = git.answer(*_REFLOG, ref, "--") or ""
        for line in re.finditer(_REFLOG_LINE, output):
            time_ns = int(line["seconds"]) * _SECOND_NS
            if time_ns >= since_ns:
                yield _ReflogEntry(line["commit"], time_ns)


def _last_seen_unchanged(git: Git, paths: set[str], blob: str) -> int:
    """The modification time that the index has for the file, if it holds `blob`; or else 0.

    A restore refreshes it, and `git add` overwrites it. `commit -a` gives its hooks another
    index, and leaves the usual one, which is read here, as it was.
    """
    with_usual_index = git.without_variable("GIT_INDEX_FILE")
    output = with_usual_index.answer("ls-files", "--stage", "--debug", "--", *paths) or ""
    for entry in re.finditer(_INDEX_ENTRY, output):
        if entry["blob"] == blob:
            return int(entry["seconds"]) * _SECOND_NS + int(entry["nanoseconds"])
    return 0

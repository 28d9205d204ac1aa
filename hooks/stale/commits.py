"""The committed states of one graph file, as revisions."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from archline.canonical.stale.revisions import Origin, Revision
from archline.hooks.git.process import Git
from archline.hooks.stale.log import LogEntry


class CommittedFile(NamedTuple):
    """The file as one commit has it."""

    revision: Revision
    path: str
    blob: str


def commits_in(git: Git, log: Sequence[LogEntry]) -> list[CommittedFile]:
    """The file after each commit, and first as the earliest found it, unless that created it."""
    commits: list[CommittedFile] = []
    if log and log[0].old_blob is not None:
        commits.append(from_unknown_commit(git, log[0].path, log[0].old_blob))
    for entry in log:
        commits.append(_committed_file(git, _origin_of(entry), entry.path, entry.new_blob))
    return commits


def from_unknown_commit(git: Git, path: str, blob: str) -> CommittedFile:
    """A state of the file whose commit lies beyond those that were searched."""
    return _committed_file(git, Origin("commit"), path, blob)


def address_in(identity: str) -> str:
    """The address in `Name <address>`, as an `Origin` has it. With no brackets, it is all of it."""
    _name, bracket, rest = identity.partition("<")
    if bracket:
        identity, _, _ = rest.partition(">")
    return identity.strip().casefold()


def _committed_file(git: Git, origin: Origin, path: str, blob: str) -> CommittedFile:
    return CommittedFile(Revision(origin, partial(git.blob, blob, path)), path, blob)


def _origin_of(entry: LogEntry) -> Origin:
    author = entry.author.casefold()
    if len(entry.parents) > 1:
        return Origin("merge", entry.commit, author, entry.subject)
    co_authors = tuple(address_in(name) for name in entry.co_authors if name.strip())
    return Origin("commit", entry.commit, author, entry.subject, co_authors)

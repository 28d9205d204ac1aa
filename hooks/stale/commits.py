"""The recent commits of one graph file, across renames."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from archline.canonical.stale.revisions import Origin, Revision
from archline.hooks.git.change import change_between
from archline.hooks.git.process import Git

MOST_COMMITS = 20  # that changed the file
MOST_COMMITS_SEARCHED = 2000  # of any kind: finding 20 among 50,000 takes a quarter of a second

_CO_AUTHORS = "%(trailers:key=Co-authored-by,valueonly,unfold)"  # one a line
_REGULAR_FILE = "100"  # how the modes 100644 and 100755 start

# Most of these overrule whatever in the user's config would change the output.
_LOG = (
    *("-c", "log.follow=false", "-c", "log.diffMerges=separate", "log"),
    *(f"--max-count={MOST_COMMITS}", "--first-parent", "-m", "--ignore-missing"),
    *("--raw", "-z", "--no-abbrev", "--encoding=UTF-8"),
    f"--format=%H%x00%P%x00%ae%x00{_CO_AUTHORS}%x00%s",
    *("--no-renames", "--no-show-signature", "--no-color", "--root"),
)
_FIELDS_OF_A_COMMIT = 5  # those of the format above
_FIELDS_OF_A_FILE = 2  # a raw diff's header, and the path


class CommittedFile(NamedTuple):
    """The file as one commit has it."""

    revision: Revision
    path: str
    blob: str


class _LogEntry(NamedTuple):
    """What one commit did to the file."""

    commit: str
    parents: list[str]
    author: str
    co_authors: list[str]  # as `Name <address>`
    subject: str
    path: str
    old_blob: str | None  # None where the path held no regular file
    new_blob: str
    is_addition: bool


def commits_of(git: Git, path: str) -> list[CommittedFile]:
    """The last committed states of the file that HEAD has at `path`, oldest first.

    They follow first parents, and so are the states that this branch's checkout went through. The
    oldest is what the earliest commit found, unless that commit created the file.
    """
    entries = list(islice(_log_across_renames(git, path), MOST_COMMITS))
    entries.reverse()
    commits: list[CommittedFile] = []
    if entries and entries[0].old_blob is not None:
        commits.append(from_unknown_commit(git, entries[0].path, entries[0].old_blob))
    for entry in entries:
        commits.append(_committed_file(git, _step_of(entry), entry.path, entry.new_blob))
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


def _step_of(entry: _LogEntry) -> Origin:
    author = entry.author.casefold()
    if len(entry.parents) > 1:
        return Origin("merge", entry.commit, author, entry.subject)
    co_authors = tuple(address_in(name) for name in entry.co_authors if name.strip())
    return Origin("commit", entry.commit, author, entry.subject, co_authors)


def _log_across_renames(git: Git, path: str, tip: str = "HEAD") -> Iterator[_LogEntry]:
    """The commits that changed the file, at `path` or at its earlier paths, newest first.

    `--follow` would search the whole tree for copies at the commit that created the file.
    """
    for entry in _log(git, path, tip):
        yield entry
        if entry.is_addition:
            yield from _log_before_addition(git, entry)
            return


def _log_before_addition(git: Git, addition: _LogEntry) -> Iterator[_LogEntry]:
    """The file's commits under its old path, if the commit that added it was a rename."""
    if not addition.parents:
        return
    parent = addition.parents[0]
    renames = change_between(git, parent, addition.commit).renames
    if renames.is_new_path(addition.path):
        yield from _log_across_renames(git, renames.old_path(addition.path), parent)


def _log(git: Git, path: str, tip: str) -> Iterator[_LogEntry]:
    """The commits up to `tip` that changed `path`, newest first, while it is a regular file."""
    fields = git.fields(*_LOG, tip, f"^{tip}~{MOST_COMMITS_SEARCHED}", "--", path)
    start = 0
    while start + _FIELDS_OF_A_COMMIT + _FIELDS_OF_A_FILE <= len(fields):
        first_file = start + _FIELDS_OF_A_COMMIT
        commit, parents, author, co_authors, subject = fields[start:first_file]
        old_mode, new_mode, old_id, new_id, status = fields[first_file].lstrip("\n:").split()
        if not new_mode.startswith(_REGULAR_FILE):
            return
        old_blob = None
        if old_mode.startswith(_REGULAR_FILE):
            old_blob = old_id
        yield _LogEntry(
            commit=commit,
            parents=parents.split(),
            author=author,
            co_authors=co_authors.splitlines(),
            subject=subject,
            path=path,
            old_blob=old_blob,
            new_blob=new_id,
            is_addition=status == "A",
        )
        # A commit lists more files than one where the path was once a folder.
        start = first_file
        while start < len(fields) and fields[start].lstrip("\n").startswith(":"):
            start += _FIELDS_OF_A_FILE

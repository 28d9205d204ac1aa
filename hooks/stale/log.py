"""What git's log says of one graph file's recent commits, across renames."""

from collections.abc import Iterator, Sequence
from itertools import islice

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


class LogEntry:
    """What one commit did to the file at `path`, from its fields and the header of its raw diff."""

    def __init__(self, path: str, fields: Sequence[str], header: str) -> None:
        commit, parents, author, co_authors, subject = fields
        old_mode, new_mode, old_id, new_id, status = header.lstrip("\n:").split()
        self.path = path
        self.commit = commit
        self.parents = parents.split()
        self.author = author
        self.co_authors = co_authors.splitlines()  # as `Name <address>`
        self.subject = subject
        self.is_addition = status == "A"
        self.is_regular_file = new_mode.startswith(_REGULAR_FILE)
        self.new_blob = new_id
        self.old_blob: str | None = None  # None where the path held no regular file
        if old_mode.startswith(_REGULAR_FILE):
            self.old_blob = old_id


def log_of(git: Git, path: str) -> list[LogEntry]:
    """The last commits that changed the file which HEAD has at `path`, oldest first.

    They follow first parents, and so give the states that this branch's checkout went through.
    """
    entries = list(islice(_log_across_renames(git, path), MOST_COMMITS))
    entries.reverse()
    return entries


def _log_across_renames(git: Git, path: str, tip: str = "HEAD") -> Iterator[LogEntry]:
    """The commits that changed the file, at `path` or at its earlier paths, newest first.

    `--follow` would search the whole tree for copies at the commit that created the file.
    """
    for entry in _log(git, path, tip):
        yield entry
        if entry.is_addition:
            yield from _log_before_addition(git, entry)
            return


def _log_before_addition(git: Git, addition: LogEntry) -> Iterator[LogEntry]:
    """The file's commits under its old path, if the commit that added it was a rename."""
    if not addition.parents:
        return
    parent = addition.parents[0]
    renames = change_between(git, parent, addition.commit).renames
    if renames.is_new_path(addition.path):
        yield from _log_across_renames(git, renames.old_path(addition.path), parent)


def _log(git: Git, path: str, tip: str) -> Iterator[LogEntry]:
    """The commits up to `tip` that changed `path`, newest first, while it is a regular file."""
    fields = git.fields(*_LOG, tip, f"^{tip}~{MOST_COMMITS_SEARCHED}", "--", path)
    start = 0
    while start + _FIELDS_OF_A_COMMIT + _FIELDS_OF_A_FILE <= len(fields):
        first_file = start + _FIELDS_OF_A_COMMIT
        entry = LogEntry(path, fields[start:first_file], header=fields[first_file])
        if not entry.is_regular_file:
            return
        yield entry
        # A commit lists more files than one where the path was once a folder.
        start = first_file
        while start < len(fields) and fields[start].lstrip("\n").startswith(":"):
            start += _FIELDS_OF_A_FILE

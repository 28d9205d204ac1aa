"""Questions about many past commits at once."""

from typing import NamedTuple

from archline.hooks.git.process import Git

MOST_COMMITS = 1000


class LoggedCommit(NamedTuple):
    id: str
    parent: str | None  # the first, if this clone has any
    date: str  # on which it was committed, as in 2027-01-31
    subject: str


def main_line(git: Git, most: int) -> list[LoggedCommit]:
    """HEAD, its first parent, and so on."""
    if git.commit_id("HEAD") is None:
        return []
    options = ("--first-parent", f"--max-count={most}", "--no-show-signature", "--encoding=UTF-8")
    commits = []
    for entry in git.fields("log", *options, "-z", "--format=%H%n%P%n%cs%n%s", "HEAD", "--"):
        commit_id, parents, date, subject = entry.split("\n", maxsplit=3)
        first_parent, _, _ = parents.partition(" ")
        commits.append(LoggedCommit(commit_id, first_parent or None, date, subject))
    return commits


def is_shallow(git: Git) -> bool:
    return git.answer("rev-parse", "--is-shallow-repository") == "true"


def recent_commits(git: Git) -> list[list[str]]:
    """The paths of each of the last commits, merges aside."""
    if git.commit_id("HEAD") is None:
        return []
    ids = git.text("rev-list", "--no-merges", f"--max-count={MOST_COMMITS}", "HEAD")
    fields = git.fields("diff-tree", "--stdin", "-r", "-z", "--root", "--raw", input=ids.encode())
    # Each commit's id is followed by a header and a path for each of its files.
    commits: list[list[str]] = []
    remaining = iter(fields)
    for field in remaining:
        is_file_header = field.startswith(":")
        if is_file_header:
            commits[-1].append(next(remaining))
        else:
            commits.append([])
    return commits


def has_ever_held(git: Git, path: str, word: str) -> bool:
    """Whether some commit has put the word into the file, as far as this clone can tell."""
    arguments = ("--max-count=1", "--format=%H", "--follow", "--no-textconv", f"-S{word}")
    _, commit, _ = git.run("log", "--no-show-signature", *arguments, "HEAD", "--", path)
    return bool(commit)

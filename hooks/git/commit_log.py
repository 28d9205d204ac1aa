"""Which files have changed together."""

from archline.hooks.git.process import Git

MOST_COMMITS = 1000


def recent_commits(git: Git) -> list[list[str]]:
    """The paths of each of the last commits, merges aside."""
    if git.commit_id("HEAD") is None:
        return []
    ids = git.text("rev-list", "--no-merges", f"--max-count={MOST_COMMITS}", "HEAD")
    listing = git.text("diff-tree", "--stdin", "-r", "-z", "--root", "--raw", input=ids.encode())
    commits: list[list[str]] = []
    fields = iter(listing.split("\0")[:-1])
    for field in fields:
        if field.startswith(":"):
            commits[-1].append(next(fields))
        else:
            commits.append([])
    return commits

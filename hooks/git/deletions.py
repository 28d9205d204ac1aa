"""Finding the commit that deleted a path."""

from archline.hooks.git.process import Git

_LAST_DELETION = (
    *("-c", "log.follow=false", "-c", "log.showSignature=false"),
    *("log", "--max-count=1", "--format=%H", "--diff-filter=D", "--no-renames"),
    *("--full-history", "--ignore-missing"),
)
_TIPS = ("HEAD", "MERGE_HEAD")


def last_deletion(git: Git, path: str) -> tuple[str, str] | None:
    """The last commit that deleted the file, or one in the folder, after a parent that had it."""
    # A merge repeats each deletion of the branch that it brings, so it is only the last resort.
    for merges in (("--no-merges",), ("--merges", "-m")):
        output = git.answer(*_LAST_DELETION, *merges, *_TIPS, "--", path)
        if not output:
            continue
        commit = output.split()[0]
        for parent in git.text("rev-parse", f"{commit}^@").split():
            if git.answer("rev-parse", "-q", "--verify", f"{parent}:{path}"):
                return parent, commit
    return None

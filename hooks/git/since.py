"""Finding the commit that a branch is compared with."""

from archline.canonical.base.errors import ArchlineError
from archline.hooks.git.process import Git

_FETCH_HISTORY = (
    "this clone is shallow: run `git fetch --unshallow`, or in CI ask for the whole history "
    "(`fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab)"
)


def merge_base(git: Git, ref: str, tip: str = "HEAD") -> str:
    """Raises `ArchlineError`, which says what to do."""
    if git.commit_id(tip) is None:
        raise ArchlineError(
            f"there is no commit yet to compare with {ref}; commit first, or use plain `check`"
        )
    commit = git.commit_id(ref)
    base = commit and git.answer("merge-base", commit, tip)
    if base:
        return base
    shallow = git.answer("rev-parse", "--is-shallow-repository") == "true"
    if commit is None:
        advice = "check the name, or fetch it, as in `git fetch origin main` for origin/main"
        raise ArchlineError(
            f"git knows no commit {ref}; {advice}" + f"\nAlso, {_FETCH_HISTORY}" * shallow
        )
    advice = _FETCH_HISTORY if shallow else "name a commit that this branch started from"
    raise ArchlineError(f"{ref} and {tip} have no commit in common; {advice}")

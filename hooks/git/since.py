"""Finding the commit that a branch is compared with."""

from archline.canonical.base.errors import ArchlineError
from archline.hooks.git.commit_log import is_shallow
from archline.hooks.git.process import Git

_FETCH_HISTORY = (
    "this clone is shallow: run `git fetch --unshallow`, or in CI ask for the whole history "
    "(`fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab)"
)


def merge_base(git: Git, ref: str, tip: str = "HEAD") -> str:
    """The last commit that `ref` and `tip` share. Raises `ArchlineError`, which says what to do.

    On a branch with no commit yet it is the empty tree, so that everything is new.
    """
    commit = git.commit_id(ref)
    if git.commit_id(tip) is None and (commit or _names_this_branch(git, ref)):
        return git.empty_tree
    if commit is None:
        raise _unknown_ref(git, ref)
    base = git.answer("merge-base", commit, tip)
    if not base:
        raise _nothing_in_common(git, ref, tip)
    return base


def _names_this_branch(git: Git, ref: str) -> bool:
    branch = git.answer("symbolic-ref", "-q", "HEAD")
    return ref in ("HEAD", "@") or branch in (ref, f"refs/heads/{ref}")


def _unknown_ref(git: Git, ref: str) -> ArchlineError:
    advice = "check the name, or fetch it, as in `git fetch origin main` for origin/main"
    if is_shallow(git):
        advice += f"\nAlso, {_FETCH_HISTORY}"
    return ArchlineError(f"git knows no commit {ref}; {advice}")


def _nothing_in_common(git: Git, ref: str, tip: str) -> ArchlineError:
    advice = "name a commit that this branch started from"
    if is_shallow(git):
        advice = _FETCH_HISTORY
    return ArchlineError(f"{ref} and {tip} have no commit in common; {advice}")

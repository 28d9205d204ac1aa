"""What pre-commit tells a hook through environment variables."""

from collections.abc import Mapping

from archline.canonical.base.errors import ArchlineError
from archline.hooks.git.process import Git


def is_running(environment: Mapping[str, str]) -> bool:
    """Whether pre-commit has started this run."""
    return bool(environment.get("PRE_COMMIT"))


def is_push(environment: Mapping[str, str]) -> bool:
    """Whether commits are to be judged, as at pre-push or with `--to-ref`, and not the index."""
    return _pushed_ref(environment) != ""


def pushed_commit(git: Git, environment: Mapping[str, str]) -> str:
    """The id of the last commit of a push."""
    return _commit_id(git, _pushed_ref(environment))


def push_base(git: Git, environment: Mapping[str, str], pushed: str) -> str:
    """What a push is measured from: a commit, or the empty tree if all of history is pushed."""
    from_ref = environment.get("PRE_COMMIT_FROM_REF")
    if not from_ref:
        return git.empty_tree
    start = _commit_id(git, from_ref)
    return git.answer("merge-base", start, pushed) or start


def _pushed_ref(environment: Mapping[str, str]) -> str:
    # When a push includes the first commit, pre-commit names only the branch.
    return environment.get("PRE_COMMIT_TO_REF") or environment.get("PRE_COMMIT_LOCAL_BRANCH", "")


def _commit_id(git: Git, ref: str) -> str:
    commit = git.commit_id(ref)
    if commit is None:
        raise ArchlineError(f"pre-commit named the commit {ref}, which git does not have")
    return commit

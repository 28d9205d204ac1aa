"""A Markdown review of a branch, for a pull request."""

from typing import NamedTuple

from archline.app.check import CheckRequest, check_working_tree
from archline.app.session import Session
from archline.checker.views.review import review
from archline.hooks.git.change import working_change
from archline.hooks.git.process import Git

_USUAL_MAIN_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")
_NO_MAIN_BRANCH = (
    "\n**No main branch was found, so no commit was reviewed**, only what is not committed yet. "
    "Fetch that branch, or name it with `--since`.\n"
)


class Review(NamedTuple):
    markdown: str
    is_blocked: bool


def review_branch(session: Session, *, since: str | None, policy: str | None) -> Review:
    """The review of what is new since a ref: by default the main branch, or else HEAD."""
    git = session.workspace.require_git("review")
    base = since or _main_branch(git)
    request = CheckRequest(since=base or "HEAD", policy=policy)
    report = check_working_tree(session, request).report
    assert report.gate  # since `since` was given
    change = working_change(git, report.gate.base)
    markdown = review(report, change.paths)
    if base is None:
        markdown += _NO_MAIN_BRANCH
    return Review(markdown, report.fails())


def _main_branch(git: Git) -> str | None:
    for branch in _USUAL_MAIN_BRANCHES:
        if git.commit_id(branch):
            return branch
    return None

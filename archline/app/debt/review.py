"""A review of a branch, for a pull request: as Markdown, or as a packet for a reviewer."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.app.check import CheckRequest, check_working_tree
from archline.app.debt.baseline import record_sightings
from archline.app.outside.joining import with_tool_runs
from archline.app.outside.packets import judgement_of, packet_text, replies_of_runner
from archline.app.outside.tools import Sources, tool_runs
from archline.app.session import Session
from archline.canonical.base.wording import plural
from archline.checker.engine.report import Report
from archline.checker.tooling.findings import tooling_findings
from archline.checker.views.packet.answers import Reply
from archline.checker.views.review import review
from archline.hooks.git.change import working_change
from archline.hooks.git.process import Git

_USUAL_MAIN_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")
_NO_MAIN_BRANCH = (
    "**No main branch was found, so no commit was reviewed**, only what is not committed yet. "
    "Fetch that branch, or name it with `--since`."
)


class ReviewRequest(NamedTuple):
    since: str | None = None  # by default the main branch, or else HEAD
    policy: str | None = None
    sources: Sources = Sources()
    replies: Sequence[Reply] = ()  # a reviewer's answers
    runner: str | None = None  # a command that turns a packet into its answer
    record: bool = False  # whether the reviewer's findings go into the baseline


class Review(NamedTuple):
    text: str
    is_blocked: bool
    notices: Sequence[str] = ()


def review_branch(session: Session, request: ReviewRequest) -> Review:
    """The review of what is new, as Markdown."""
    git = session.workspace.require_git("review")
    base = request.since or _main_branch(git)
    runs = tool_runs(session, request.sources)
    report = _check(session, request, base)
    replies = request.replies
    if request.runner is not None:
        replies = replies_of_runner(session, with_tool_runs(session, report, runs), request.runner)
        report = _check(session, request, base)  # the files may have changed meanwhile

    judgement = None
    notices = []
    if replies or request.runner is not None:
        judgement = judgement_of(session, report, replies)
    reviewed = judgement.sightings if judgement else []
    if request.record:
        count = record_sightings(session, reviewed)
        notices.append(f"Added {plural(count, 'record')} to the baseline.")
        report = _check(session, request, base)
    if runs or replies:
        report = with_tool_runs(session, report, runs, reviewed=reviewed)

    assert report.gate and report.project and report.change
    report = report.with_findings(tooling_findings(report.project, report.change.before))
    assert report.gate
    markdown = review(report, working_change(git, report.gate.base).paths, judgement)
    if base is None:
        markdown += f"\n{_NO_MAIN_BRANCH}\n"
    return Review(markdown, report.fails(), notices)


def prepare_review(session: Session, request: ReviewRequest, part: int | None) -> Review:
    """The packet, as JSON. It is never blocked."""
    base = request.since or _main_branch(session.workspace.require_git("review"))
    runs = tool_runs(session, request.sources)
    report = with_tool_runs(session, _check(session, request, base), runs)
    notices = report.notes
    if base is None:
        notices.append(_NO_MAIN_BRANCH.replace("**", ""))
    return Review(packet_text(session, report, part), is_blocked=False, notices=notices)


def _check(session: Session, request: ReviewRequest, base: str | None) -> Report:
    check = CheckRequest(since=base or "HEAD", policy=request.policy)
    return check_working_tree(session, check).report


def _main_branch(git: Git) -> str | None:
    for branch in _USUAL_MAIN_BRANCHES:
        if git.commit_id(branch):
            return branch
    return None

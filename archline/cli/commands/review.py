import sys

import click

from archline.app.check import POLICY_NAMES
from archline.app.debt.review import ReviewRequest, prepare_review, review_branch
from archline.app.outside.tools import Sources, read_output
from archline.app.session import Session
from archline.canonical.base.errors import MAX_FILE_BYTES
from archline.checker.views.packet.answers import Reply
from archline.cli.console import ExitCode, exit_code, show, tell
from archline.cli.outside import outside_options
from archline.cli.sessions import session_with_progress


@click.command("review")
@click.option("--since", metavar="REF", help="By default the main branch, or else HEAD.")
@click.option("--policy", type=click.Choice(POLICY_NAMES), help="As for `check`.")
@outside_options
@click.option("--prepare", is_flag=True, help="Print a packet for a model or a person to answer.")
@click.option(
    "--part", type=click.IntRange(min=1), metavar="N", help="Only this part of a large packet."
)
@click.option(
    "--import",
    "answer_names",
    metavar="ANSWER",
    multiple=True,
    help="Check an answer to the packet, and add it. Repeat it for each part. - is standard input.",
)
@click.option("--runner", metavar="COMMAND", help="Pipe the packet to it, and import its answer.")
@click.option("--record", is_flag=True, help="Put the answer's findings in the baseline.")
def command(
    since: str | None,
    policy: str | None,
    sarif_names: tuple[str, ...],
    linters: bool,
    prepare: bool,
    part: int | None,
    answer_names: tuple[str, ...],
    runner: str | None,
    record: bool,
) -> ExitCode:
    """Write a Markdown review of this branch, for a pull request.

    Exits 1 if the verdict is BLOCKED, and 2 if an answer is refused.
    """
    if [prepare, bool(answer_names), runner is not None].count(True) > 1:
        raise click.UsageError("give only one of --prepare, --import and --runner")
    if part and not prepare:
        raise click.UsageError("--part needs --prepare")
    if record and not (answer_names or runner):
        raise click.UsageError("--record needs --import or --runner")

    with session_with_progress() as session:
        replies = [_reply(session, name) for name in answer_names]
        sources = Sources(sarif_names, linters)
        request = ReviewRequest(since, policy, sources, replies, runner, record)
        if prepare:
            review = prepare_review(session, request, part)
        else:
            review = review_branch(session, request)
    for notice in review.notices:
        tell(notice)
    show(review.text.encode(errors="replace"))
    return exit_code(failed=review.is_blocked)


def _reply(session: Session, name: str) -> Reply:
    if name == "-":
        return Reply("standard input", sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
    return Reply(name, read_output(session, name))

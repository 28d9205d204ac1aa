import click

from archline.app.check import POLICY_NAMES
from archline.app.review import review_branch
from archline.cli.console import ExitCode, exit_code, show
from archline.cli.sessions import session_with_progress


@click.command("review")
@click.option("--since", metavar="REF", help="By default the main branch, or else HEAD.")
@click.option("--policy", type=click.Choice(POLICY_NAMES), help="As for `check`.")
def command(since: str | None, policy: str | None) -> ExitCode:
    """Write a Markdown review of this branch, for a pull request.

    Exits 1 if the verdict is BLOCKED.
    """
    with session_with_progress() as session:
        review = review_branch(session, since=since, policy=policy)
    show(review.markdown.encode(errors="replace"))
    return exit_code(failed=review.is_blocked)

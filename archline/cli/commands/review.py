import click

from archline.checker.config.policy import POLICIES
from archline.checker.views.review import review
from archline.cli.console import ExitCode, show
from archline.cli.viewing import whole_report
from archline.hooks.git.change import working_change
from archline.hooks.workspace import Workspace

_USUAL_BASES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")


@click.command("review")
@click.option("--since", metavar="REF", help="By default the main branch, or else HEAD.")
@click.option("--policy", type=click.Choice(list(POLICIES)), help="As for `check`.")
def command(since: str | None, policy: str | None) -> ExitCode:
    """Write a Markdown review of this branch, for a pull request.

    Exits 1 if the verdict is BLOCKED.
    """
    git = Workspace.around().require_git("review")
    report = whole_report(since or next(filter(git.commit_id, _USUAL_BASES), "HEAD"), policy)
    assert report.gate
    change = working_change(git, report.gate.base)
    show(review(report, report.gate, change.paths, change.renames).encode(errors="replace"))
    return ExitCode.FINDINGS if report.fails() else ExitCode.PASSED

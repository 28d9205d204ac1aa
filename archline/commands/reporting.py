"""What the commands that print a report have in common."""

import os
from collections.abc import Callable
from typing import TypeVar

import click

from archline.canonical.wording import shell_word
from archline.checker import reporters
from archline.checker.debt.policy import POLICIES
from archline.console import ExitCode, show, tell
from archline.hooks.runs import Outcome

_Function = TypeVar("_Function", bound=Callable[..., object])


def report_options(command: _Function) -> _Function:
    options = (
        click.option(
            "--fix", is_flag=True, help="Rewrite graph files in canonical form. Never changes data."
        ),
        click.option(
            "--matrix",
            metavar="FILE",
            help="Judge every diagram by this matrix, in place of its own.",
        ),
        click.option(
            "--fail-on",
            type=click.Choice(["error", "warning"]),
            default="error",
            show_default=True,
            help="The lowest severity that exits 1.",
        ),
        click.option(
            "--format", type=click.Choice(reporters.FORMATS), default="text", show_default=True
        ),
        click.option(
            "--since",
            metavar="REF",
            help="Fail only for what is new since the merge base with REF.",
        ),
        click.option(
            "--policy",
            type=click.Choice(list(POLICIES)),
            help="How much may be new. By default the config's, or standard.",
        ),
        click.option("--no-cache", is_flag=True, help="Neither read nor write the cache."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def conclude(outcome: Outcome, format: str, fail_on: str, *, at_commit: bool) -> ExitCode:
    """Print the outcome. At commit, a clean run is silent and a rewrite stops the commit."""
    report = outcome.report
    if report.findings or report.recorded or not (at_commit and format == "text"):
        show(reporters.render(report, format))
    for path in outcome.rewritten:
        tell(f"Rewrote {path} in canonical form.")
    for path, reason in outcome.not_fixed:
        word = shell_word(path)
        tell(f"Did not rewrite {path}: {reason}.")
        tell(f"Run `archline fmt {word}`, then `git add -p {word}`.")
    if at_commit and outcome.rewritten:
        tell(f"Stage it and commit again: git add {' '.join(map(shell_word, outcome.rewritten))}")
    if os.environ.get("PRE_COMMIT") and format == "text":
        _advise_under_pre_commit(outcome)
    failed = report.fails(fail_on) or (at_commit and outcome.rewritten)
    return ExitCode.FINDINGS if failed else ExitCode.PASSED


def _advise_under_pre_commit(outcome: Outcome) -> None:
    if outcome.rewritten:
        tell("If pre-commit rolls the rewrite back, stage or stash that file's other edits first.")
    elif os.environ.get("PRE_COMMIT_TO_REF") or os.environ.get("PRE_COMMIT_LOCAL_BRANCH"):
        return  # at a push, --fix writes nothing
    elif "NOT_CANONICAL" in outcome.report.counts_by_code() and not outcome.not_fixed:
        # pre-commit installs archline for itself, not on the user's PATH.
        tell("To have this hook format the file, give it `args: [--fix]`.")

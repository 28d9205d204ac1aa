"""Running a check and telling its outcome. The plain hook gets here without loading click."""

import os
from collections.abc import Sequence

from archline.app.check import Options, Outcome, run_hook
from archline.canonical.base.wording import shell_word
from archline.checker import reporters
from archline.cli.console import ExitCode, progress, show, tell


def hook(
    files: Sequence[str], options: Options, format: str = "text", fail_on: str = "error"
) -> ExitCode:
    with progress() as step:
        outcome = run_hook(files, options._replace(progress=step))
    return conclude(outcome, format, fail_on, at_commit=True)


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

"""Running a check and telling its result. The plain forms get here without loading click."""

import os
from collections.abc import Sequence

from archline.app.check import CheckRequest, CheckResult, check_working_tree
from archline.app.session import Session
from archline.canonical.base.wording import shell_word
from archline.checker.engine.report import Report
from archline.checker.model.fixes import Redraw, Reformat
from archline.checker.reporters import render
from archline.cli.console import ExitCode, exit_code, show, tell
from archline.cli.sessions import session_with_progress
from archline.hooks import precommit


def plain_check(*, use_cache: bool) -> ExitCode:
    """`check` of the whole working tree, with every other option as it is by default."""
    with session_with_progress(use_cache=use_cache) as session:
        result = check_working_tree(session, CheckRequest())
    tell_of_skipped(result.report, "text", in_full=False)
    return conclude(result, "text", "error", at_commit=False)


def with_tools(
    session: Session, request: CheckRequest, sarif_names: Sequence[str], linters: bool
) -> CheckRequest:
    """The request with other tools' findings. The fixers run first, if it asks for fixes."""
    if not (sarif_names or linters):
        return request
    from archline.app.outside.tools import Sources, run_fixers, tool_runs  # the plain hook has none

    if linters and request.fix and not precommit.is_push(os.environ):
        for notice in run_fixers(session):
            tell(notice)
    return request._replace(tool_runs=tool_runs(session, Sources(sarif_names, linters)))


def conclude(result: CheckResult, format: str, fail_on: str, *, at_commit: bool) -> ExitCode:
    """Print the result. At commit, a run with nothing new is silent, and a rewrite stops it."""
    report = result.report
    is_silent = at_commit and format == "text" and not report.shown
    if not is_silent:
        show(render(report, format))
    if format == "sarif":
        _tell_of_omitted_results(report)
    for note in report.notes:
        tell(note)
    _tell_of_fixes(result)

    written = [*result.rewritten, *result.redrawn]
    needs_staging = at_commit and bool(written)
    if needs_staging:
        names = " ".join(shell_word(name) for name in written)
        tell(f"Stage it and commit again: git add {names}")
    if precommit.is_running(os.environ) and format == "text":
        _advise_under_pre_commit(result)
    return exit_code(failed=report.fails(fail_on) or needs_staging)


def tell_of_skipped(report: Report, format: str, *, in_full: bool) -> None:
    """List what was skipped: in full, or else in brief if a run has judged no diagram at all."""
    from archline.checker.reporters.skipped import list_skipped  # the hook lists nothing

    if format == "json" or not report.skipped:  # its `diagrams` have it all
        return
    words = ""
    if report.judged_no_diagram:
        words = "No diagram was judged.\n\n"
    if in_full or report.judged_no_diagram:
        show(words + list_skipped(report, in_brief=not in_full), err=format != "text")


def _tell_of_omitted_results(report: Report) -> None:
    from archline.checker.reporters.sarif import omission_notice  # no plain hook prints SARIF

    notice = omission_notice(report)
    if notice:
        tell(notice)


def _tell_of_fixes(result: CheckResult) -> None:
    for name in result.rewritten:
        tell(f"Rewrote {name} in canonical form.")
    for file in result.not_fixed:
        word = shell_word(file.name)
        tell(f"Did not rewrite {file.name}: {file.reason}.")
        tell(f"Run `archline fmt {word}`, then `git add -p {word}`.")
    for name in result.redrawn:
        tell(f"Redrew {name}.")
    for file in result.not_redrawn:
        tell(f"Did not redraw {file.name}: {file.reason}.")


def _advise_under_pre_commit(result: CheckResult) -> None:
    if result.rewritten or result.redrawn:
        tell("If pre-commit rolls the rewrite back, stage or stash that file's other edits first.")
        return
    if precommit.is_push(os.environ):  # where --fix writes nothing
        return
    if result.not_fixed or result.not_redrawn:
        return
    # pre-commit installs archline for itself, not on the user's PATH.
    edits = {type(finding.fix.edit) for finding in result.report.shown}
    if Reformat in edits:
        tell("To have this hook format the file, give it `args: [--fix]`.")
    elif Redraw in edits:
        tell("To have this hook redraw the picture, give it `args: [--fix]`.")

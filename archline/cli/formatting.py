"""Running `fmt` and telling its results. The plain forms get here without loading click."""

import sys
from collections.abc import Sequence

from archline.app.fmt import FormatResult, Mode, format_bytes, format_files, graph_paths
from archline.canonical.base.errors import MAX_FILE_BYTES
from archline.cli.console import ExitCode, complain, show, tell
from archline.cli.sessions import session_with_progress

_STDIN = "<stdin>"


def format_named(names: Sequence[str], *, check: bool, diff: bool = False) -> ExitCode:
    """Format files and folders, or with no names the whole repository."""
    mode = _mode(check=check, diff=diff)
    worst = ExitCode.PASSED
    with session_with_progress(names) as session:
        paths = graph_paths(session, names, on_skipped=_tell_of_skipped)
        if not paths:
            tell("No graph file to format.")
        for result in format_files(session, paths, mode):
            worst = max(worst, _conclude_file(result, mode))
    return worst


def format_stdin(*, check: bool, diff: bool) -> ExitCode:
    mode = _mode(check=check, diff=diff)
    result = format_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), _STDIN, mode)
    if result.state == "unreadable":
        _show_finding(result, err=True)  # an editor would paste standard output in
        return ExitCode.FINDINGS
    if result.state == "not canonical":
        _show_not_canonical(result, mode, help="pipe it through `archline fmt -`")
        return ExitCode.FINDINGS
    if result.state == "rewritten":
        show(result.after)
    return ExitCode.PASSED


def _mode(*, check: bool, diff: bool) -> Mode:
    if diff:
        return "diff"
    if check:
        return "check"
    return "write"


def _tell_of_skipped(path: str, config_file: str) -> None:
    tell(f"Skipped {path}: {config_file} leaves it out.")


def _conclude_file(result: FormatResult, mode: Mode) -> ExitCode:
    if result.state == "unreadable":
        _show_finding(result, err=mode == "diff")  # standard output is the patch
        return ExitCode.FINDINGS
    if result.state == "not canonical":
        assert result.finding
        _show_not_canonical(result, mode, help=str(result.finding.fix))
        return ExitCode.FINDINGS
    if result.state == "write failed":
        complain(f"cannot rewrite {result.path}: {result.cause}")
        return ExitCode.FAILURE
    if result.state == "rewritten":
        tell(f"Rewrote {result.path} in canonical form.")
    return ExitCode.PASSED


def _show_not_canonical(result: FormatResult, mode: Mode, help: str) -> None:
    _show_finding(result, err=mode == "diff", help=help)
    if mode == "diff":
        from archline.cli.unified_diff import unified_diff  # difflib is slow to import

        show(unified_diff(result.path, result.before, result.after))


def _show_finding(result: FormatResult, *, err: bool, help: str = "") -> None:
    from archline.checker.reporters.concise import headline  # a clean run has no finding

    finding = result.finding
    assert finding
    if help:
        finding = finding._replace(message=f"{finding.message}; {help}")
    show(headline(finding) + "\n", err=err)

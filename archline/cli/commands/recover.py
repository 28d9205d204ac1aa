import click

from archline.app.recover import Recovery, recover
from archline.canonical.base.wording import shell_word, some
from archline.cli.console import ExitCode, complain, tell
from archline.cli.sessions import session_for_file
from archline.cli.storing import file_argument, refusals


@click.command("recover", short_help="Bring back work that an old copy was saved over.")
@file_argument
def command(file: str) -> ExitCode:
    """Merge back the work that a stale save undid, and keep the new edits.

    The save may be uncommitted, or the last commit that changed the file.
    Where the two conflict, the file gets both between conflict markers, and the exit code is 1.
    """
    with refusals(file):
        recovery = recover(session_for_file(file), file)
    if recovery.conflicts:
        _complain_of_conflicts(file, recovery)
        return ExitCode.FINDINGS
    for work in recovery.recovered:
        tell(f"recovered {some(work.records)} from {work.origin}")
    if recovery.recovered:
        tell(f"Now run `git add {shell_word(file)}`.")
    else:
        tell(f"{file}: nothing to recover")
    return ExitCode.PASSED


def _complain_of_conflicts(file: str, recovery: Recovery) -> None:
    lines = [f"{file}: the lost work and the new edits conflict"]
    for conflict in recovery.conflicts:
        lines.append(f"  {conflict.key}: {conflict.cause}")
    lines.append("Both are in the file between conflict markers, the new edit first.")
    lines.append(f"Keep one side of each, then run `archline fmt {shell_word(file)}`.")
    complain("\n".join(lines))

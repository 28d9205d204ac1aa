import click

from archline.app.recover import Remedies
from archline.canonical.base.wording import shell_word, some
from archline.checker.rules.change.stale import describe
from archline.cli.console import ExitCode, complain, tell
from archline.cli.storing import file_argument, refusals


@click.command("recover", short_help="Merge back the work that a stale save undid.")
@file_argument
def command(file: str) -> ExitCode:
    """Merge back the work that a stale save undid, and keep the new edits.

    The save may be uncommitted, or the last commit that changed the file.
    Where the two conflict, the file gets both between conflict markers, and the exit code is 1.
    """
    with refusals(file):
        saves, conflicts = Remedies(file, "recover").recover()
    name = shell_word(file)
    if conflicts:
        complain(
            f"{file}: the lost work and the new edits conflict\n"
            + "".join(f"  {conflict.key}: {conflict.cause}\n" for conflict in conflicts)
            + "Both are in the file between conflict markers, the new edit first.\n"
            + f"Keep one side of each, then run `archline fmt {name}`."
        )
        return ExitCode.FINDINGS
    for save in saves:
        tell(f"recovered {some(save.records)} from {describe(save.undone)}")
    tell(f"Now run `git add {name}`." if saves else f"{file}: nothing to recover")
    return ExitCode.PASSED

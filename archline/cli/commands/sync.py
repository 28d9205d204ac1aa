import click

from archline.app.sync import SyncRefused, SyncRequest, SyncStep, sync
from archline.canonical.base.wording import some
from archline.cli.console import ExitCode, exit_code, tell
from archline.cli.sessions import session_with_progress
from archline.cli.storing import explain_refusal

_MOST_PATHS_SHOWN = 3


@click.command("sync")
@click.argument("file", required=False, type=click.Path(dir_okay=False))
@click.option("--prune", is_flag=True, help="Also remove the edges that no import backs.")
def command(file: str | None, prune: bool) -> ExitCode:
    """Draw new imports, and follow code that has moved.

    Moves refs and path selectors after a rename, and draws the imports that no rule forbids. With
    no FILE, does that for every diagram and matrix.
    For a text diagram, it only lists the changes.
    """
    names = [file] if file else []
    try:
        with session_with_progress(names) as session:
            result = sync(session, SyncRequest(file, prune=prune), on_step=_tell_of_step)
    except SyncRefused as refused:
        return explain_refusal(refused.path, refused.refusal)
    if result.saw_only_refs:
        tell("No diagram here has `reconcile` on, so no edges were drawn.")
    paths = some(result.paths, _MOST_PATHS_SHOWN)
    tell(f"`archline check` now has {result.report.tally()} for {paths}.")
    return exit_code(failed=not result.is_complete)


def _tell_of_step(step: SyncStep) -> None:
    if step.is_by_hand:
        tell(f"{step.path}: by hand, {step.words}")
    else:
        tell(f"{step.path}: {step.words}")

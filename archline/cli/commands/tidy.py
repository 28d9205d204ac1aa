import click

from archline.app.pictures.tidy import TidyRequest, paths_to_tidy, tidy
from archline.app.session import Session
from archline.canonical.base.errors import InvalidInput, MissingExtra
from archline.canonical.base.wording import plural, shell_word, some
from archline.canonical.store.file_store import StaleRev
from archline.cli.console import ExitCode, complain, tell
from archline.cli.overlapping import tell_of_overlaps
from archline.cli.sessions import session_with_progress
from archline.cli.storing import explain_refusal
from archline.hooks import precommit


@click.command("tidy")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--all", "afresh", is_flag=True, help="Lay out afresh all that is not pinned.")
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if anything would move.")
def command(files: tuple[str, ...], afresh: bool, check: bool) -> ExitCode:
    """Give a position to each node that has none.

    Writes only x and y. With no FILE, tidies every *.graph.json of the repository, less what git
    ignores. Laying out a whole graph needs the `draw` extra.
    """
    worst = ExitCode.PASSED
    with session_with_progress(files) as session:
        paths = paths_to_tidy(session, files, on_skipped=_tell_of_skipped)
        if not paths:
            tell("No graph file to tidy.")
        for path in paths:
            worst = max(worst, _tidy_file(session, TidyRequest(path, afresh, check)))
    return worst


def _tidy_file(session: Session, request: TidyRequest) -> ExitCode:
    """A file that fails does not stop the others."""
    path = request.path
    try:
        moved, diagram = tidy(session, request)
    except (InvalidInput, StaleRev) as refusal:
        return explain_refusal(path, refusal)
    except MissingExtra as error:
        complain(f"{path}: {error}")
        return ExitCode.FAILURE
    except OSError as error:
        complain(f"{path}: {error.strerror or error}")
        return ExitCode.FAILURE
    if not request.afresh:
        tell_of_overlaps(session, diagram)
    if not moved:
        return ExitCode.PASSED
    nodes = f"{plural(len(moved), 'node')} ({some(moved)})"
    word = shell_word(session.workspace.name_in_hint(path))
    if request.check and request.afresh:
        tell(f"{path}: {nodes} would move; run `archline tidy --all {word}`")
        return ExitCode.FINDINGS
    if request.check:
        tell(f"{path}: no position for {nodes}; run `archline tidy {word}`")
        return ExitCode.FINDINGS
    tell(f"{path}: placed {nodes}")
    if precommit.is_running(session.surroundings.environment):
        tell(f"Stage it and commit again: git add {word}")
        tell("If pre-commit rolls the rewrite back, stage or stash that file's other edits first.")
    return ExitCode.PASSED


def _tell_of_skipped(path: str, config_file: str) -> None:
    tell(f"Skipped {path}: {config_file} leaves it out.")

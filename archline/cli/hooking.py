"""The plain forms of `hook` and `check --staged`, which git's hooks run. They load no click."""

from collections.abc import Sequence

from archline.app.changes import change_in_index, change_of_hook
from archline.cli.console import ExitCode
from archline.cli.sessions import session_with_progress


def plain_hook(names: Sequence[str] = (), *, fix: bool = False, staged: bool = False) -> ExitCode:
    """Only a change that has to be judged waits for the rules and the reports to load."""
    with session_with_progress() as session:
        if staged:
            pending = change_in_index(session, names)
        else:
            pending = change_of_hook(session, names)
        if pending.is_known_to_pass():
            return ExitCode.PASSED
        from archline.app.check import CheckRequest, judge_change
        from archline.cli.checking import conclude

        result = judge_change(session, CheckRequest(names, fix=fix), pending)
    return conclude(result, "text", "error", at_commit=True)

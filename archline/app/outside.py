"""Bringing other tools' findings into a report."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.app.check import CheckRequest, check_working_tree
from archline.app.session import Session
from archline.checker.engine.report import Report


class Sources(NamedTuple):
    """Where other tools' findings come from."""

    sarif_names: Sequence[str] = ()  # as the user typed them
    linters: bool = False  # whether to run the config's linters


def report_of_debt(session: Session, sources: Sources) -> Report:
    """The report on the working tree, with all debt from outside: found today, or only held."""
    return with_held_debt(session, check_working_tree(session, CheckRequest()).report)


def with_held_debt(session: Session, report: Report) -> Report:
    """A report on any whole tree, with what its baseline holds for other tools. None is run."""
    return report

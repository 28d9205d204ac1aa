"""Getting other tools' findings: from SARIF files, and by running the config's linters."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.app.outside.programs import Finished, ProgramFailed, run_program
from archline.app.session import Session
from archline.canonical.base.errors import (
    MAX_FILE_BYTES,
    ArchlineError,
    LimitExceeded,
    require_size,
)
from archline.checker.config.linters import Linter
from archline.checker.outside.runs import Failure, ToolRun
from archline.checker.outside.sarif.reader import read_sarif


class Sources(NamedTuple):
    """Where other tools' findings come from."""

    sarif_names: Sequence[str] = ()  # as the user typed them
    linters: bool = False  # whether to run the config's linters


def tool_runs(session: Session, sources: Sources) -> list[ToolRun]:
    """A file that is not SARIF raises `ArchlineError`. A linter that fails gives a failed run."""
    runs = []
    for name in sources.sarif_names:
        runs += read_sarif(name, read_output(session, name))
    if sources.linters:
        for linter in _linters(session):
            runs += _runs_of(session, linter)
    return runs


def run_fixers(session: Session) -> Iterator[str]:
    """Run each linter's `fix`, and yield a line about it. Most exit 1 if they leave anything."""
    for linter in _linters(session):
        if not linter.fix:
            continue
        try:
            finished = _run(session, linter, linter.fix)
        except ProgramFailed as error:
            yield f"The fixer of {linter.name} failed: {error}"
            continue
        if finished.status > 1:
            yield f"The fixer of {linter.name} {finished}"
        else:
            yield f"Ran the fixer of {linter.name}."


def read_output(session: Session, name: str) -> bytes:
    """What another program wrote. Unlike a file of the repository, it may come through a pipe."""
    with session.surroundings.opening(name) as absolute, open(absolute, "rb") as file:
        try:
            require_size(os.fstat(file.fileno()).st_size)
        except LimitExceeded as error:
            raise ArchlineError(f"{name}: {error.cause}") from None
        return file.read(MAX_FILE_BYTES + 1)


def _linters(session: Session) -> Sequence[Linter]:
    with session.working_project() as project:
        linters = project.config.linters
    if not linters:
        raise ArchlineError("--linters needs a [[linter]] block in the config")
    return linters


def _run(session: Session, linter: Linter, words: Sequence[str]) -> Finished:
    session.progress(linter.name)
    folder = session.workspace.on_disk(linter.folder)
    return run_program(words, folder, session.surroundings.environment, timeout=linter.timeout)


def _runs_of(session: Session, linter: Linter) -> list[ToolRun]:
    def failed(cause: str) -> list[ToolRun]:
        return [ToolRun(linter.name, failures=[Failure(cause)])]

    try:
        finished = _run(session, linter, linter.command)
    except ProgramFailed as error:
        return failed(str(error))
    try:
        runs = read_sarif("its output", finished.output)
    except ArchlineError as error:
        return failed(f"{error}; it {finished}")
    # Linters exit with anything but 0 when they have findings, so the status alone shows nothing.
    if finished.status != 0 and not any(run.results or run.failures for run in runs):
        return failed(f"it reports nothing, and yet {finished}")
    return [run._replace(tool=linter.name, folders=[linter.folder, *run.folders]) for run in runs]

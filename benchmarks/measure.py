"""Whole-process CPU time and peak memory of commands, run turn by turn. POSIX only."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple


class Command(NamedTuple):
    name: str
    arguments: Sequence[str]
    folder: Path
    prepare: Callable[[], object] = lambda: None  # before each run, and not measured
    statuses: Sequence[int] = (0,)


class Cost(NamedTuple):
    milliseconds: float  # of CPU time
    megabytes: float
    clock_milliseconds: float


class Row(NamedTuple):
    work: str
    command: Command
    peer: Command
    time_target: float | None = None
    memory_target: float | None = None
    runs: int = 5
    clock_target: float | None = None


def side_by_side(row: Row) -> tuple[Cost, Cost]:
    """Medians for the command and its peer. The first run of each only warms the caches."""
    pairs = [(_once(row.command), _once(row.peer)) for _ in range(row.runs + 1)][1:]
    ours, theirs = (
        Cost(*map(statistics.median, zip(*costs, strict=True)))
        for costs in zip(*pairs, strict=True)
    )
    return ours, theirs


def _once(command: Command) -> Cost:
    command.prepare()
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command.arguments, cwd=command.folder, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)  # counts the git processes that it started
        clock = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in command.statuses:
            output.seek(0)
            sys.exit(f"{command.arguments} exited {process.returncode}:\n{output.read(2000)!r}")
    unit = 1 if sys.platform == "darwin" else 1024
    seconds = usage.ru_utime + usage.ru_stime
    return Cost(seconds * 1000, usage.ru_maxrss * unit / 1e6, clock * 1000)

"""Measure archline beside its peers, and print a Markdown table. Exits 1 if a target is missed.

usage: run.py [GROUP...]
"""

import shutil
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from pathlib import Path

from measure import Row, side_by_side
from picture_timings import pictures
from rows import GROUPS

PROJECT = Path(__file__).resolve().parent.parent


def install(scratch: Path) -> Path:
    """archline as a user has it, beside its peers. An editable install starts more slowly."""
    home = PROJECT / "build" / "bench"
    pip = [str(home / "bin" / "pip"), "install", "--quiet"]
    if not home.exists():
        venv.create(home, with_pip=True)
    left_out = shutil.ignore_patterns(
        ".*", "build", "node_modules", "tests", "*.egg-info", "__pycache__"
    )
    source = shutil.copytree(PROJECT, scratch / "source", symlinks=True, ignore=left_out)
    packages = [f"{source}[draw,scan,serve]", "pre-commit-hooks", "import-linter"]
    subprocess.run([*pip, *packages], check=True)
    return home / "bin"


def ratio(ours: float, theirs: float, target: float | None) -> str:
    text = f"{ours / theirs:.2f}×"
    if target is None:
        return text
    return f"{text} (≤ {target}×)" if ours <= theirs * target else f"{text} MISSES {target}×"


def table_row(row: Row) -> str:
    ours, theirs = side_by_side(row)
    besides = ""
    if row.memory_target:
        besides = f"memory {ratio(ours.megabytes, theirs.megabytes, row.memory_target)}"
    if row.clock_target:
        clocks = ratio(ours.clock_milliseconds, theirs.clock_milliseconds, row.clock_target)
        besides = f"on the clock {clocks}"
    cells = (
        row.work,
        f"{ours.milliseconds:,.0f}",
        f"{row.peer.name}, {theirs.milliseconds:,.0f}",
        ratio(ours.milliseconds, theirs.milliseconds, row.time_target),
        besides,
    )
    return f"| {' | '.join(cells)} |"


def tables(groups: list[str], tools: Path, scratch: Path) -> Iterator[str]:
    """Their lines. Pictures have no peer, and so a table of their own."""
    with_peers = [group for group in groups if group in GROUPS]
    if with_peers:
        yield "| Work | CPU ms | Against, CPU ms | Time | Besides |\n" + "| --- " * 5 + "|"
        for group in with_peers:
            yield from map(table_row, GROUPS[group](tools, scratch))
        yield ""
    if "pictures" in groups:
        yield from pictures(tools, scratch)


def main(groups: list[str]) -> int:
    known = [*GROUPS, "pictures"]
    if not set(known) >= set(groups):
        sys.exit(f"the groups are: {', '.join(known)}")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        tools = install(Path(scratch))
        for line in tables(groups or known, tools, Path(scratch)):
            missed |= "MISSES" in line
            print(line, flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

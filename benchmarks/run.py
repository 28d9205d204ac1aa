"""Measure archline beside its peers, and print a Markdown table. Exits 1 if a target is missed.

usage: run.py [GROUP...]
"""

import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from measure import Row, side_by_side
from rows import GROUPS

PROJECT = Path(__file__).resolve().parent.parent


def install(scratch: Path) -> Path:
    """archline as a user has it, beside its peers. An editable install starts more slowly."""
    home = PROJECT / "build" / "bench"
    pip = [str(home / "bin" / "pip"), "install", "--quiet"]
    if not home.exists():
        venv.create(home, with_pip=True)
    left_out = shutil.ignore_patterns(".*", "build", "tests", "*.egg-info", "__pycache__")
    source = shutil.copytree(PROJECT, scratch / "source", symlinks=True, ignore=left_out)
    subprocess.run([*pip, f"{source}[scan]", "pre-commit-hooks", "import-linter"], check=True)
    return home / "bin"


def ratio(ours: float, theirs: float, target: float | None) -> str:
    text = f"{ours / theirs:.2f}×"
    if target is None:
        return text
    return f"{text} (≤ {target}×)" if ours <= theirs * target else f"{text} MISSES {target}×"


def table_row(row: Row) -> str:
    ours, theirs = side_by_side(row)
    cells = (
        row.work,
        f"{ours.milliseconds:,.0f}",
        f"{row.peer.name}, {theirs.milliseconds:,.0f}",
        ratio(ours.milliseconds, theirs.milliseconds, row.time_target),
        ratio(ours.megabytes, theirs.megabytes, row.memory_target) if row.memory_target else "",
    )
    return f"| {' | '.join(cells)} |"


def main(groups: list[str]) -> int:
    if not GROUPS.keys() >= set(groups):
        sys.exit(f"the groups are: {', '.join(GROUPS)}")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        tools = install(Path(scratch))
        print("| Work | CPU ms | Against, CPU ms | Time | Peak memory |\n" + "| --- " * 5 + "|")
        for group in groups or GROUPS:
            for row in GROUPS[group](tools, Path(scratch)):
                line = table_row(row)
                missed |= "MISSES" in line
                print(line, flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Fuzz some targets, or all of them, and print a Markdown table. Exits 1 if anything was found.

usage: run.py SECONDS [TARGET...]

Each target gets that much CPU time, in a process of its own. build/fuzz/TARGET keeps the inputs
that reached new code, for the next run, and in `finds` the first input of each kind that failed.
An input that takes 40 s of CPU, or crashes the process, ends its target and stays as `last-input`.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from targets import all_targets

HERE = Path(__file__).resolve().parent
OUTPUT = HERE.parent / "build" / "fuzz"


def fuzz(name: str, seconds: str) -> tuple[str, bool]:
    """The target's row of the table, and whether anything was found."""
    folder = OUTPUT / name
    folder.mkdir(parents=True, exist_ok=True)
    counts_file = folder / "counts.json"
    counts_file.unlink(missing_ok=True)
    with open(folder / "log", "wb") as log:
        command = [sys.executable, HERE / "worker.py", name, seconds, folder]
        subprocess.run(command, stdout=log, stderr=log, check=False)
    if not counts_file.exists():
        return f"| {name} | | | it crashed or hung: see `log` and `finds` in {folder} |", True
    counts = json.loads(counts_file.read_text())
    finds = ", ".join(counts["finds"]) or "none"
    row = f"| {name} | {counts['seconds']:.0f} | {counts['inputs']:,} | {finds} |"
    return row, bool(counts["finds"])


def main(seconds: str, *names: str) -> int:
    known = all_targets()
    if not set(names) <= known.keys():
        sys.exit(f"the targets are: {', '.join(known)}")
    print("| Target | CPU seconds | Inputs | Finds |\n| --- | --- | --- | --- |", flush=True)
    found_any = False
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for row, found in pool.map(lambda name: fuzz(name, seconds), names or known):
            print(row, flush=True)
            found_any |= found
    return int(found_any)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

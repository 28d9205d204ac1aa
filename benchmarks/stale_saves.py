"""How many stale saves the rule reports, and how many ordinary commits it blocks.

It prints the figures of docs/stale-saves.md, from the simulation that the tests use.
"""

import argparse
import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))

from stale_simulation import COMMIT_KINDS, STALE_KINDS, VERDICTS, simulate, total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--histories", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="of the first history")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.histories)
    simulate_one = partial(simulate, 1)
    with Pool() as pool:
        tally = sum(pool.map(simulate_one, seeds), Counter())

    print_table(tally)
    ordinary = total(tally, COMMIT_KINDS)
    stale = total(tally, STALE_KINDS)
    print_share("ordinary commits blocked", total(tally, COMMIT_KINDS, ["error"]), ordinary)
    print_share("stale saves reported", total(tally, STALE_KINDS, ["error", "warning"]), stale)
    print_share("stale saves blocked", total(tally, STALE_KINDS, ["error"]), stale)


def print_table(tally: Counter) -> None:
    print("| Commit | Count | Error | Warning | Passed |")
    print("| --- | --- | --- | --- | --- |")
    for kind in (*COMMIT_KINDS, *STALE_KINDS):
        counts = [tally[kind, verdict] for verdict in VERDICTS]
        cells = [f"{count:,}" for count in (sum(counts), *counts)]
        print(f"| {kind} | {' | '.join(cells)} |")


def print_share(what: str, part: int, whole: int) -> None:
    print(f"{what}: {part:,} of {whole:,} ({part / whole:.2%})")


if __name__ == "__main__":
    main()

"""How many stale saves the rule blocks, and how many ordinary commits.

It prints the figures of docs/stale-saves.md, from the simulation that the tests use.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Collection
from itertools import chain
from multiprocessing import Pool
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))

from stale_simulation.history import COMMIT_KINDS, History, Outcome
from stale_simulation.losses import STALE_KINDS, UNRECORDED
from stale_simulation.memory import InMemory
from stale_simulation.real import InGit
from stale_simulation.teams import TEAMS

VERDICTS = ("error", "warning", "pass")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--histories", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="of the first history")
    parser.add_argument("--in-git", action="store_true", help="compare with real clones instead")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.histories)
    if options.in_git:
        compare_with_git(seeds)
        return
    with Pool() as pool:
        outcomes = list(chain.from_iterable(pool.map(play_in_memory, seeds)))
    print_teams(outcomes)
    print()
    print_kinds(outcomes)


def play_in_memory(seed: int) -> list[Outcome]:
    return History(seed, InMemory()).play()


def compare_with_git(seeds: range) -> None:
    os.environ["GIT_CONFIG_GLOBAL"] = os.devnull
    os.environ["GIT_COMMITTER_NAME"] = "Simulation"
    os.environ["GIT_COMMITTER_EMAIL"] = "simulation@example.com"
    os.environ["GIT_AUTHOR_NAME"] = "Simulation"
    agreeing = 0
    count = 0
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            in_git = History(seed, InGit(Path(folder))).play()
        for simulated, real in zip(play_in_memory(seed), in_git, strict=True):
            count += 1
            if simulated == real:
                agreeing += 1
            else:
                print(f"seed {seed}, {real.kind}: {simulated.verdict}, but {real.verdict} in git")
    print(f"{agreeing:,} of {count:,} verdicts agree")


def print_teams(outcomes: list[Outcome]) -> None:
    print("| Team | Stale saves blocked | Reported | Ordinary commits blocked |")
    print("| --- | --- | --- | --- |")
    for team in (*TEAMS, "all"):
        own = [outcome for outcome in outcomes if team in (outcome.team, "all")]
        blocked = share(own, STALE_KINDS, ["error"])
        reported = share(own, STALE_KINDS, ["error", "warning"])
        print(f"| {team} | {blocked} | {reported} | {share(own, COMMIT_KINDS, ['error'])} |")


def print_kinds(outcomes: list[Outcome]) -> None:
    print("| Commit | Count | Error | Warning | Passed |")
    print("| --- | --- | --- | --- | --- |")
    for kind in (*COMMIT_KINDS, *STALE_KINDS, UNRECORDED):
        verdicts = [outcome.verdict for outcome in outcomes if outcome.kind == kind]
        counts = [verdicts.count(verdict) for verdict in VERDICTS]
        cells = [f"{count:,}" for count in (len(verdicts), *counts)]
        print(f"| {kind} | {' | '.join(cells)} |")


def share(outcomes: list[Outcome], kinds: Collection[str], verdicts: Collection[str]) -> str:
    """How many of the commits of these kinds got one of these verdicts."""
    whole = [outcome for outcome in outcomes if outcome.kind in kinds]
    part = [outcome for outcome in whole if outcome.verdict in verdicts]
    return f"{len(part):,} of {len(whole):,} ({len(part) / max(len(whole), 1):.2%})"


if __name__ == "__main__":
    main()

"""The files that use a changed one, and those that tend to change with it."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from archline.checker.engine.report import Report
from archline.checker.model.place import Place
from archline.checker.reporters.json import Data

_LEAST_SHARED_COMMITS = 3
_LEAST_COUPLING = 0.3
_LARGEST_TELLING_COMMIT = 30  # files. A sweep over the repository ties nothing together


def importers_by_file(report: Report, paths: Collection[str]) -> dict[str, list[Place]]:
    """Where the code that is judged imports each file."""
    places: dict[str, set[Place]] = {path: set() for path in paths}
    for account in report.accounts:
        for found in account.scan.imports:
            if found.kind == "file" and found.target in places:
                places[found.target].add(Place(found.source, found.line))
    return {path: sorted(places[path]) for path in paths}


def companions_by_file(
    paths: Collection[str], commits: Sequence[Collection[str]], is_wanted: Callable[[str], bool]
) -> dict[str, list[Data]]:
    """For each file, the wanted ones that usually change with it, and that the change leaves."""
    changed = set(paths)
    commit_counts: Counter[str] = Counter()
    shared: dict[str, Counter[str]] = {path: Counter() for path in paths}
    for commit in commits:
        if len(commit) <= _LARGEST_TELLING_COMMIT:
            commit_counts.update(commit)
            for path in changed.intersection(commit):
                shared[path].update(commit)

    companions: dict[str, list[Data]] = {path: [] for path in paths}
    for path in paths:
        for other, count in shared[path].most_common():
            coupling = count / max(commit_counts[path], commit_counts[other])
            is_close = count >= _LEAST_SHARED_COMMITS and coupling >= _LEAST_COUPLING
            if is_close and other not in changed and is_wanted(other):
                words = f"in {count:,} of this file's last {commit_counts[path]:,} commits"
                companions[path].append({"file": other, "together": words})
    return companions

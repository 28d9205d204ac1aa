"""The findings for the cycles that break a rule's `acyclic`. Each tangle is one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import pairwise

from archline.canonical.base.cached import cached_property
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.finder import Parts
from archline.checker.matrix.judging.route import Route
from archline.checker.matrix.judging.scope import Scope
from archline.checker.matrix.on_files.file_imports import FileImports
from archline.checker.matrix.on_files.file_names import is_package_marker
from archline.checker.model.findings import Blame, Finding, Focus, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.graph import Pair
from archline.checker.model.shared_codes import DRAWN_CYCLE, IMPORT_CYCLE
from archline.checker.model.tangles import cycle_through, describe_cycle, members_of_tangles

_ANY_DEPTH = 1 << 30


class _Folded:
    """The dependencies as steps between *corners*, which are files or their folders."""

    def __init__(self, names: Sequence[str], pairs: Mapping[int, Pair]) -> None:
        self.names = names  # of the corners
        self.pairs = pairs  # the two corners of each step

    def tangles(self, steps: Iterable[int]) -> list[list[int]]:
        """Those of the steps that lie on a cycle of them, with those of one tangle together."""
        steps = list(steps)
        # Only the corners of these steps are numbered, as they may be few of all that there are.
        onward = self._onward(steps)
        corners = list(onward)
        numbers = {corner: number for number, corner in enumerate(corners)}
        successors = []
        for targets in onward.values():
            successors.append([numbers[target] for target in targets if target in numbers])
        tangle_of = {}
        for tangle, members in enumerate(members_of_tangles(successors)):
            tangle_of.update({corners[member]: tangle for member in members})
        if not tangle_of:
            return []
        tangles: dict[int, list[int]] = {}
        for step in steps:
            source, target = self.pairs[step]
            if source in tangle_of and tangle_of[source] == tangle_of.get(target):
                tangles.setdefault(tangle_of[source], []).append(step)
        return list(tangles.values())

    def cycle_from(self, step: int, tangle: Iterable[int]) -> list[int]:
        """The corners of a shortest cycle that starts with that step of the tangle."""
        return cycle_through(self.pairs[step], self._onward(tangle))

    def _onward(self, steps: Iterable[int]) -> dict[int, list[int]]:
        onward: dict[int, list[int]] = {}
        for source, target in dict.fromkeys(map(self.pairs.__getitem__, steps)):
            onward.setdefault(source, []).append(target)
        return onward


class CycleFindings:
    def __init__(self, dependencies: Dependencies) -> None:
        self._dependencies = dependencies

    def of(self, scope: Scope, sources: Parts) -> Iterator[Finding]:
        dependencies = self._dependencies
        kind = scope.rule.values["acyclic"]
        if kind != "siblings" and not dependencies.are_imports:
            return  # every diagram is held to that already
        if kind == "through":
            folded = self._every_file
            candidates = self._tangles_through(sources)
        else:
            if kind == "files":
                folded = _between_files(dependencies, sources.keys())
            else:
                depth = scope.rule.values.get("depth", _ANY_DEPTH)
                folded = _between_siblings(dependencies, sources, depth)
            candidates = folded.tangles(folded.pairs)

        def at_fault(tangles: Iterable[list[int]]) -> Iterator[list[int]]:
            for tangle in tangles:
                if any(_is_at_fault(scope, step, sources) for step in tangle):
                    yield tangle

        # What counts is asked only about the steps of a cycle, as there are seldom any.
        for candidate in at_fault(candidates):
            for counted in at_fault(folded.tangles(scope.counted(candidate))):
                for tangle in at_fault(folded.tangles(scope.unexcused(counted))):
                    if dependencies.are_imports or _has_a_container(dependencies, folded, tangle):
                        yield _finding(scope, folded, tangle, sources)

    def _tangles_through(self, sources: Parts) -> list[list[int]]:
        numbers = {self._tangle_of[item] for item in self._tangle_of.keys() & sources.keys()}
        return [self._tangles[number] for number in sorted(numbers)]

    @cached_property
    def _every_file(self) -> _Folded:
        """All the rules with "through" share it, and its tangles."""
        return _between_files(self._dependencies, self._dependencies.leaving.keys())

    @cached_property
    def _tangles(self) -> list[list[int]]:
        return self._every_file.tangles(self._every_file.pairs)

    @cached_property
    def _tangle_of(self) -> dict[int, int]:
        tangle_of = {}
        for number, tangle in enumerate(self._tangles):
            tangle_of.update({self._dependencies.sources[step]: number for step in tangle})
        return tangle_of


def _is_at_fault(scope: Scope, step: int, sources: Parts) -> bool:
    return scope.dependencies.sources[step] in sources and scope.makes_a_cycle_count(step)


def _between_files(dependencies: Dependencies, files: Set[int]) -> _Folded:
    assert isinstance(dependencies, FileImports)
    pairs = {}
    for source in sorted(files):
        for step in dependencies.leaving.get(source, ()):
            target = dependencies.targets[step]
            if target in files and (target != source or dependencies.can_import_itself(source)):
                pairs[step] = (source, target)
    return _Folded(dependencies.names, pairs)


def _between_siblings(dependencies: Dependencies, sources: Parts, depth: int) -> _Folded:
    """Each step joins the two children of the deepest folder that holds both its ends."""
    corners: dict[str, int] = {}
    lineages = {}
    for item in sources:
        names = dependencies.lineage(item)
        lineages[item] = [corners.setdefault(name, len(corners)) for name in names]
    names = list(corners)
    tops = _top_levels(dependencies, sources)
    markers = {corner for name, corner in corners.items() if is_package_marker(name)}
    pairs = {}
    for source in sorted(dependencies.leaving.keys() & sources.keys()):
        part = sources[source]
        lineage = lineages[source][: tops[part] + depth + 1]
        for step in filter(dependencies.is_step, dependencies.leaving[source]):
            target = dependencies.targets[step]
            if sources.get(target) != part:
                continue
            for own, other in zip(lineage, lineages[target], strict=False):
                if own != other:
                    if own not in markers and other not in markers:
                        pairs[step] = (own, other)
                    break
    return _Folded(names, pairs)


def _top_levels(dependencies: Dependencies, sources: Parts) -> dict[str, int]:
    """How many folders lie around the children of each part."""
    tops = {}
    shared: dict[str, set[str]] = {}  # the folders around all of a part that is no folder itself
    for item, part in sources.items():
        if part in tops:
            continue
        lineage = dependencies.lineage(item)
        if part in lineage:
            tops[part] = lineage.index(part) + 1
        else:
            shared.setdefault(part, set(lineage)).intersection_update(lineage)
    return {part: len(folders) for part, folders in shared.items()} | tops


def _has_a_container(dependencies: Dependencies, folded: _Folded, tangle: list[int]) -> bool:
    """Whether a drawn tangle is more than a cycle of nodes, which every diagram is checked for."""
    for step in tangle:
        if tuple(folded.names[corner] for corner in folded.pairs[step]) != dependencies.ends(step):
            return True
    return False


def _finding(scope: Scope, folded: _Folded, tangle: list[int], sources: Parts) -> Finding:
    dependencies = scope.dependencies
    rule = scope.rule
    by_pair: dict[Pair, list[int]] = {}
    for step in tangle:
        by_pair.setdefault(folded.pairs[step], []).append(step)
    size = len({source for source, _ in by_pair})

    def show(blamed: Sequence[int]) -> Focus:
        """At the step with the fewest imports behind it, which is the easiest to cut."""

        def weight(step: int) -> tuple[bool, int]:
            return not _is_at_fault(scope, step, sources), len(by_pair[folded.pairs[step]])

        first = min(blamed, key=weight)
        corners = folded.cycle_from(first, tangle)
        steps = [first, *(by_pair[pair][0] for pair in pairwise(corners[1:]))]
        names = [folded.names[corner] for corner in corners]
        words = describe_cycle(names, size)
        if dependencies.are_imports:
            words = f"import {describe_cycle(names, size, _noun(scope))}"
        evidence = {
            "cycle": names,
            "path": list(map(dependencies.evidence, steps)),
            "members": size,
        }
        return Focus(
            dependencies.place(first),
            f"{words} ({rule})",
            Fix(f"remove one of its steps, or {rule.way_out}"),
            {**evidence, **rule.evidence},
            Blame(in_code=dependencies.are_imports),
            route=dependencies.describe(steps),
        )

    parts_of = dependencies.step_parts
    return Finding(
        dependencies.pick(for_edges=DRAWN_CYCLE, for_imports=IMPORT_CYCLE),
        subject=Subject(rule=rule.name),
        parts=frozenset().union(*map(parts_of, tangle)),
        focus_on=Route(set(tangle), tangle.copy, parts_of, show),
        reason=rule.reason,
        own_severity=rule.values.get("severity"),
        **show(tangle)._asdict(),
    )


def _noun(scope: Scope) -> str:
    if scope.rule.values["acyclic"] == "siblings":
        return "siblings"
    return "files"

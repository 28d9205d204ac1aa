"""Steps against structural debt. One step removes a dependency, or moves a file."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from archline.canonical.base.wording import plural
from archline.checker.engine.report import Report
from archline.checker.model.codes import Severity
from archline.checker.model.cuts import Cuts
from archline.checker.model.findings import Finding
from archline.checker.model.place import Ends, Place
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.imports import statements
from archline.checker.views.misplaced import Misplaced, destinations, misplaced_files

# Weighing one dependency takes a pass over its tangle. Past this many edges in all, it is left
# unweighed, and its step says so.
_MOST_EDGES_VISITED = 2_000_000
MOST_REASONS = 3


class NextStep(NamedTuple):
    title: str
    removes: list[Finding]
    places: list[Place]  # the lines to touch
    reasons: list[str]
    untangles: int = 0  # edges that would no longer lie on a cycle
    move: Sequence[str] = ()  # the two paths for `archline move`, if that takes the step
    node: str = ""  # the owner of its file, for a step within one file
    is_held: bool = False  # whether only the baseline tells of it, as its tool did not run

    @property
    def severity(self) -> Severity:
        if self.untangles or any(finding.severity == "error" for finding in self.removes):
            return "error"
        return "warning"

    @property
    def record_ids(self) -> list[str]:
        """The baseline's records that it would pay."""
        return sorted({finding.excuse.id for finding in self.removes if finding.excuse})


def next_steps(
    report: Report, debts: Sequence[Finding], may_cut: Callable[[str, Ends], bool] | None = None
) -> list[NextStep]:
    """Every step against the debts, the best first.

    A tangle is cut along the cycle that it shows, or else wherever `may_cut` allows in its diagram.
    """
    diagrams = {checked.diagram.name: checked for checked in report.diagrams}
    steps = []
    tangles = []
    # By diagram, each dependency that could be removed, with the findings against it.
    candidates: dict[str, dict[Ends, list[Finding]]] = {}
    for finding in debts:
        blame = finding.blame
        if blame.cycle:
            tangles.append(finding)
            for ends in _edges_to_cut(finding, may_cut):
                candidates.setdefault(finding.diagram, {}).setdefault(ends, [])
        elif blame.dependency is not None and finding.diagram in diagrams:
            against = candidates.setdefault(finding.diagram, {})
            against.setdefault(blame.dependency, []).append(finding)
        else:
            steps.append(_following_its_fix([finding]))

    cuts = _cuts(tangles, candidates)
    for name, findings_by_ends in candidates.items():
        places = _Places(diagrams[name])
        all_findings = []
        for ends, findings in findings_by_ends.items():
            steps.append(_removal(places, ends, findings, cuts.get((name, ends), [])))
            all_findings += findings
        steps += _moves(diagrams[name], all_findings)
    return sorted(steps, key=_best_first)


def _edges_to_cut(tangle: Finding, may_cut: Callable[[str, Ends], bool] | None) -> Sequence[Ends]:
    if may_cut is None:
        return tangle.blame.cycle
    return [ends for ends in tangle.blame.dependencies if may_cut(tangle.diagram, ends)]


def _best_first(step: NextStep) -> tuple[bool, float, int, int, int, str]:
    """Taking fifty imports out of thirty files is not one change, so the gain is per file."""
    removed = len(step.removes)
    files = len({place.file for place in step.places})
    removed_per_file = removed / max(files, 1)
    is_warning = step.severity == "warning"
    return is_warning, -removed_per_file, -removed, -step.untangles, len(step.places), step.title


def _following_its_fix(findings: list[Finding]) -> NextStep:
    """The step that does what the first of some like findings advises."""
    first = findings[0]
    places = [finding.place for finding in findings]
    return NextStep(first.message, findings, places, reasons=[str(first.fix)])


class _Cut(NamedTuple):
    """What removing one dependency does to a reported tangle."""

    tangle: Finding
    frees: int | None  # how many edges it takes off every cycle, or None if that was not weighed
    ends_it: bool


def _cuts(
    tangles: list[Finding], candidates: dict[str, dict[Ends, list[Finding]]]
) -> dict[tuple[str, Ends], list[_Cut]]:
    """By diagram and dependency. Small tangles go first, so that a huge one cannot starve them."""
    found: dict[tuple[str, Ends], list[_Cut]] = {}
    visits_left = _MOST_EDGES_VISITED
    for tangle in sorted(tangles, key=lambda each: len(each.blame.dependencies)):
        edges = set(tangle.blame.dependencies)
        wanted = sorted(edge for edge in edges if edge in candidates.get(tangle.diagram, ()))
        cuts = Cuts(edges)
        cuts.weigh(wanted, most_passes=max(1, visits_left // len(edges)))
        visits_left -= cuts.passes * len(edges)
        for ends in wanted:
            frees = cuts.freed.get(ends)
            cut = _Cut(tangle, frees, ends_it=frees == len(edges))
            found.setdefault((tangle.diagram, ends), []).append(cut)
    return found


def _removal(places: "_Places", ends: Ends, findings: list[Finding], cuts: list[_Cut]) -> NextStep:
    """The step against one dependency. It has a cut for each tangle that it is a part of."""
    is_permitted = all(finding.blame.is_permitted for finding in findings)
    codes = {finding.code.name for finding in findings}
    if is_permitted and len(codes) == 1 and not cuts:
        return _following_its_fix(findings)  # there is less to do than remove it

    texts = []
    for finding in findings:
        texts += [finding.message, finding.reason]
    reasons = list(dict.fromkeys(filter(None, texts)))[:MOST_REASONS]
    removes = list(findings)
    untangles = 0
    for cut in cuts:
        untangles = max(untangles, cut.frees or 1)  # it frees itself, if nothing else
        if cut.ends_it:
            removes.append(cut.tangle)
    if any(cut.frees is None for cut in cuts):
        reasons.append(
            f"It takes at least {plural(untangles, 'edge')} off every cycle; "
            "the tangle is too large to weigh each cut."
        )
    elif untangles:
        reasons.append(f"It takes {plural(untangles, 'edge')} off every cycle.")
    title = f"Remove the dependency of {ends.source} on {ends.target}"
    return NextStep(title, removes, list(places.of(ends)), reasons, untangles)


class _Places:
    """Where one diagram's dependencies stand."""

    def __init__(self, checked: CheckedDiagram) -> None:
        self._checked = checked
        self._edges: dict[tuple[int, int], list[int]] = {}
        for edge, pair in enumerate(checked.graph.pairs()):
            self._edges.setdefault(pair, []).append(edge)

    def of(self, ends: Ends) -> Iterator[Place]:
        """The dependency's import statements, and the edges that draw it."""
        checked = self._checked
        pair = (checked.graph.index[ends.source], checked.graph.index[ends.target])
        if checked.imports is not None:
            for statement in statements(checked.imports.reconciliation.imports.get(pair, [])):
                yield statement.place
        yield from map(checked.diagram.edge_place, self._edges.get(pair, ()))


def _moves(checked: CheckedDiagram, findings: list[Finding]) -> list[NextStep]:
    if checked.imports is None:
        return []
    misplaced = list(misplaced_files(checked.imports.reconciliation, findings))
    new_paths = destinations(checked, misplaced)
    return [_move(checked, each, new_paths.get(each.file)) for each in misplaced]


def _move(checked: CheckedDiagram, misplaced: Misplaced, destination: str | None) -> NextStep:
    ids = checked.graph.ids
    new_home = ids[misplaced.new_node]
    advice = f"Move it, or add it to the refs of {new_home}"
    paths = []
    if destination is None:
        advice += "; then `archline sync`"
    else:
        paths = [misplaced.file, destination]
    return NextStep(
        f"Move {misplaced.file} from {ids[misplaced.old_node]} to {new_home}",
        misplaced.findings,
        places=[Place(misplaced.file, 1), checked.diagram.node_place(misplaced.new_node)],
        reasons=[
            f"{len(misplaced.findings)} forbidden imports lead to it; there it breaks no rule.",
            f"{advice}.",
        ],
        move=paths,
    )

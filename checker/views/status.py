"""How much of each diagram is sound, and how much is debt."""

from collections import Counter
from typing import NamedTuple

from archline.checker.engine.report import Report
from archline.checker.model.findings import Finding, Verdict, verdict_of
from archline.checker.model.place import Ends, Place
from archline.checker.project.accounting import Totals, totals_of
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.imports import statements
from archline.checker.views.debts import debt_status, debts_of, is_dismissed
from archline.checker.views.doubt import Doubt


class Coverage(NamedTuple):
    """How many things have a node, out of how many."""

    mapped: int
    total: int


class Score(NamedTuple):
    """The share of a diagram's dependencies that are sound."""

    dependencies: int
    unsound: int

    @property
    def percent(self) -> float:
        return round(100 - 100 * self.unsound / max(self.dependencies, 1), 2)


class Scores(NamedTuple):
    strict: Score
    lenient: Score  # which forgives the debt that is dismissed


class DiagramStatus(NamedTuple):
    name: str  # of a diagram, or else of the file that the findings stand in
    verdict: Verdict
    debt: dict[str, Counter[str]]  # by code, how many findings have each status
    coverage: dict[str, Coverage]  # by kind
    source_files: Coverage | None = None  # if it is held to the code
    scores: Scores | None = None  # if it is a diagram whose rules could be read
    accounting: Totals | None = None  # if it is held to the code
    unreadable_files: int = 0  # with any, the scores are the least that they could be


class _Dependency(NamedTuple):
    """A pair of nodes that is drawn, or one import statement between two nodes."""

    ends: Ends
    statement: Place | None = None


def diagram_statuses(report: Report) -> list[DiagramStatus]:
    """One for each diagram, and one for each other file that has findings of its own."""
    diagrams = {checked.diagram.name: checked for checked in report.diagrams}
    debts_by_owner: dict[str, list[Finding]] = {name: [] for name in diagrams}
    for finding in debts_of(report):
        debts_by_owner.setdefault(finding.owner, []).append(finding)
    return [_status(name, debts, diagrams.get(name)) for name, debts in debts_by_owner.items()]


def _status(name: str, debts: list[Finding], checked: CheckedDiagram | None) -> DiagramStatus:
    counts: dict[str, Counter[str]] = {}
    for finding in debts:
        counts.setdefault(finding.code.name, Counter())[debt_status(finding)] += 1
    counts = dict(sorted(counts.items()))
    verdict = verdict_of(finding for finding in debts if finding.excuse is None)
    if checked is None:
        return DiagramStatus(name, verdict, counts, coverage={})

    coverage = {}
    for units in checked.units:
        coverage[units.kind.name] = Coverage(mapped=len(units.mapped), total=len(units.all))
    if checked.has_unusable_matrix:  # with its rules unread, a score would flatter it
        return DiagramStatus(name, "fail", counts, coverage)

    dependencies = _dependencies(checked)
    undismissed = [finding for finding in debts if not is_dismissed(finding)]
    unreadable = _unreadable_files(checked)
    forgiven: set[str] = set()
    for finding in filter(is_dismissed, debts):
        forgiven.update(finding.unread_files)
    scores = Scores(
        strict=_score(dependencies, debts, Doubt(checked, unreadable)),
        lenient=_score(dependencies, undismissed, Doubt(checked, unreadable - forgiven)),
    )
    if checked.imports is None:
        return DiagramStatus(name, verdict, counts, coverage, scores=scores)
    reconciliation = checked.imports.reconciliation
    meant = reconciliation.account.meant
    source_files = Coverage(mapped=len(meant & reconciliation.owners.keys()), total=len(meant))
    totals = totals_of([reconciliation.account])
    return DiagramStatus(
        name, verdict, counts, coverage, source_files, scores, totals, len(unreadable)
    )


def _unreadable_files(checked: CheckedDiagram) -> set[str]:
    """The source files that were to be judged, and could not be read in full."""
    if checked.imports is None:
        return set()
    reconciliation = checked.imports.reconciliation
    return {file.path for file in reconciliation.scan.unreadable}.intersection(reconciliation.files)


def _dependencies(checked: CheckedDiagram) -> set[_Dependency]:
    graph = checked.graph
    dependencies = {_Dependency(graph.ends_of(*pair)) for pair in graph.pairs()}
    if checked.imports is not None:
        for pair, imports in checked.imports.reconciliation.imports.items():
            for statement in statements(imports):
                dependencies.add(_Dependency(graph.ends_of(*pair), statement.place))
    return dependencies


def _score(dependencies: set[_Dependency], debts: list[Finding], doubt: Doubt) -> Score:
    blamed: set[_Dependency] = set()
    imported_pairs: set[Ends] = set()  # all of whose import statements are unsound
    nodes: set[str] = set()  # all of whose dependencies are unsound
    for finding in debts:
        blame = finding.blame
        if blame.node is not None:
            nodes.add(blame.node)
        if blame.in_code:
            imported_pairs.update(blame.dependencies)
        else:
            blamed.update(map(_Dependency, blame.dependencies))
        if blame.dependency is not None and blame.in_code:
            blamed.add(_Dependency(blame.dependency, finding.place))
        elif blame.dependency is not None:
            blamed.add(_Dependency(blame.dependency))

    def is_unsound(dependency: _Dependency) -> bool:
        ends = dependency.ends
        if dependency.statement and (ends in imported_pairs or ends.target in doubt.targets):
            return True
        return dependency in blamed or not nodes.isdisjoint(dependency.ends)

    unsound = len(list(filter(is_unsound, dependencies)))
    return Score(len(dependencies) + doubt.imports, unsound + doubt.imports)

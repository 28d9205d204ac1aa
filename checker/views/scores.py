"""The scores: the share of dependencies that are sound, less a cut for other debt."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from archline.checker.model.findings import Finding
from archline.checker.model.place import Ends, Place
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.imports import statements
from archline.checker.views.debts import is_dismissed, is_structural
from archline.checker.views.doubt import Doubt

_POINTS_OF_AN_ERROR = 3
_POINTS_OF_A_WARNING = 1
# A constant, and not the size of the code, so that writing more code dilutes no debt.
_POINTS_THAT_HALVE = 1000


class Score(NamedTuple):
    dependencies: int = 0
    unsound: int = 0
    # The findings that count by their severity, since they are against no such dependency.
    errors: int = 0
    warnings: int = 0

    @property
    def points(self) -> int:
        return self.errors * _POINTS_OF_AN_ERROR + self.warnings * _POINTS_OF_A_WARNING

    @property
    def percent(self) -> float:
        """With points it is not rounded, or mending one of thousands of findings would not show."""
        sound = round(100 - 100 * self.unsound / max(self.dependencies, 1), 2)
        if not self.points:
            return sound
        return sound * _POINTS_THAT_HALVE / (_POINTS_THAT_HALVE + self.points)

    @property
    def is_perfect(self) -> bool:
        return not (self.unsound or self.points)

    def plus(self, other: "Score") -> "Score":
        return Score(
            dependencies=self.dependencies + other.dependencies,
            unsound=self.unsound + other.unsound,
            errors=self.errors + other.errors,
            warnings=self.warnings + other.warnings,
        )


class Scores(NamedTuple):
    strict: Score = Score()
    lenient: Score = Score()  # which forgives the debt that is dismissed

    def plus(self, other: "Scores") -> "Scores":
        return Scores(self.strict.plus(other.strict), self.lenient.plus(other.lenient))


class _Dependency(NamedTuple):
    """A pair of nodes that is drawn, or one import statement between two nodes."""

    ends: Ends
    statement: Place | None = None


def scores_of_diagram(checked: CheckedDiagram, debts: Sequence[Finding]) -> Scores:
    structural = list(filter(is_structural, debts))
    undismissed = [finding for finding in structural if not is_dismissed(finding)]
    dependencies = _dependencies(checked)
    unreadable = unreadable_files(checked)
    unforgiven = unreadable - forgiven_files(debts)
    by_dependencies = Scores(
        strict=_score(dependencies, structural, Doubt(checked, unreadable)),
        lenient=_score(dependencies, undismissed, Doubt(checked, unforgiven)),
    )
    others = [finding for finding in debts if not is_structural(finding)]
    return by_dependencies.plus(scores_by_severity(others))


def scores_by_severity(debts: Sequence[Finding]) -> Scores:
    undismissed = [finding for finding in debts if not is_dismissed(finding)]
    return Scores(strict=_by_severity(debts), lenient=_by_severity(undismissed))


def unreadable_files(checked: CheckedDiagram) -> set[str]:
    """The source files that were to be judged, and could not be read in full."""
    if checked.imports is None:
        return set()
    reconciliation = checked.imports.reconciliation
    return {file.path for file in reconciliation.scan.unreadable}.intersection(reconciliation.files)


def forgiven_files(debts: Iterable[Finding]) -> set[str]:
    """The unreadable files that the team has decided to leave so."""
    forgiven: set[str] = set()
    for finding in filter(is_dismissed, debts):
        forgiven.update(finding.unread_files)
    return forgiven


def _by_severity(debts: Sequence[Finding]) -> Score:
    errors = [finding for finding in debts if finding.severity == "error"]
    return Score(errors=len(errors), warnings=len(debts) - len(errors))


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

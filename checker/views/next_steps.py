"""The debt that is most worth paying. One step removes a dependency, or moves a file."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.wording import plural
from archline.checker.engine.report import Report
from archline.checker.model.codes import Severity
from archline.checker.model.findings import Finding
from archline.checker.model.place import Ends, Place
from archline.checker.model.tangles import find_tangles
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.imports import statements
from archline.checker.project.reconciliation import Reconciliation
from archline.checker.views.debts import debts_of, is_dismissed

# Weighing one dependency takes a pass over its tangle. Past this many edges in all, it is skipped.
_MOST_EDGES_VISITED = 2_000_000
_MOST_REASONS = 3


class NextStep(NamedTuple):
    title: str
    removes: list[Finding]
    places: list[Place]  # the lines to touch
    reasons: list[str]
    untangles: int = 0  # edges that would no longer lie on a cycle

    @property
    def severity(self) -> Severity:
        if self.untangles or any(finding.severity == "error" for finding in self.removes):
            return "error"
        return "warning"

    @property
    def record_ids(self) -> list[str]:
        """The baseline's records that it would pay."""
        return sorted({finding.excuse.id for finding in self.removes if finding.excuse})


def next_steps(report: Report) -> list[NextStep]:
    """Every step that there is, the best first."""
    diagrams = {checked.diagram.name: checked for checked in report.diagrams}
    steps = []
    tangles = []
    # By diagram, each dependency that could be removed, with the findings against it.
    candidates: dict[str, dict[Ends, list[Finding]]] = {}
    for finding in debts_of(report):
        blame = finding.blame
        if is_dismissed(finding):
            continue
        if blame.cycle:
            tangles.append(finding)
            for ends in blame.cycle:
                candidates.setdefault(finding.diagram, {}).setdefault(ends, [])
        elif blame.dependency is not None and finding.diagram in diagrams:
            against = candidates.setdefault(finding.diagram, {})
            against.setdefault(blame.dependency, []).append(finding)
        else:
            steps.append(_following_its_fix([finding]))

    candidate_count = sum(map(len, candidates.values()))
    for name, findings_by_ends in candidates.items():
        own_tangles = [
            _ReportedTangle(each, candidate_count) for each in tangles if each.diagram == name
        ]
        all_findings = []
        for ends, findings in findings_by_ends.items():
            around = [tangle for tangle in own_tangles if ends in tangle.edges]
            steps.append(_removal(diagrams[name], ends, findings, around))
            all_findings += findings
        steps += _moves(diagrams[name], all_findings)
    return sorted(steps, key=_best_first)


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


class _ReportedTangle:
    """The tangle that a finding reports."""

    def __init__(self, finding: Finding, candidate_count: int) -> None:
        self.finding = finding
        self.edges = set(finding.blame.dependencies)
        self._is_affordable = len(self.edges) * candidate_count <= _MOST_EDGES_VISITED

    def edges_left_without(self, removed: Ends) -> int:
        """How many of its edges would still lie on a cycle."""
        if not self._is_affordable:
            return len(self.edges) - 1
        numbers: dict[str, int] = {}
        for ends in self.edges:
            for name in ends:
                numbers.setdefault(name, len(numbers))
        successors: list[list[int]] = [[] for _ in numbers]
        for ends in self.edges - {removed}:
            successors[numbers[ends.source]].append(numbers[ends.target])
        return sum(len(tangle.edges(successors)) for tangle in find_tangles(successors))


def _removal(
    checked: CheckedDiagram, ends: Ends, findings: list[Finding], tangles: list[_ReportedTangle]
) -> NextStep:
    """The step against one dependency. `tangles` are those that it is a part of."""
    is_permitted = all(finding.blame.is_permitted for finding in findings)
    codes = {finding.code.name for finding in findings}
    if is_permitted and len(codes) == 1 and not tangles:
        return _following_its_fix(findings)  # there is less to do than remove it

    texts = []
    for finding in findings:
        texts += [finding.message, finding.reason]
    reasons = list(dict.fromkeys(filter(None, texts)))[:_MOST_REASONS]
    removes = list(findings)
    untangles = 0
    for tangle in tangles:
        left = tangle.edges_left_without(ends)
        untangles = max(untangles, len(tangle.edges) - left)
        if left == 0:
            removes.append(tangle.finding)
    if untangles:
        reasons.append(f"It takes {plural(untangles, 'edge')} off every cycle.")
    title = f"Remove the dependency of {ends.source} on {ends.target}"
    return NextStep(title, removes, list(_places(checked, ends)), reasons, untangles)


def _places(checked: CheckedDiagram, ends: Ends) -> Iterator[Place]:
    """The dependency's import statements, and the edges that draw it."""
    graph = checked.graph
    wanted = (graph.index[ends.source], graph.index[ends.target])
    if checked.imports is not None:
        for statement in statements(checked.imports.reconciliation.imports.get(wanted, [])):
            yield statement.place
    for edge, pair in enumerate(graph.pairs()):
        if pair == wanted:
            yield checked.diagram.edge_place(edge)


def _moves(checked: CheckedDiagram, findings: list[Finding]) -> Iterator[NextStep]:
    """A file that several forbidden imports lead to may simply be in the wrong node."""
    if checked.imports is None:
        return
    code = checked.imports.reconciliation
    by_file: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.blame.imported_file is not None:
            by_file.setdefault(finding.blame.imported_file, []).append(finding)
    neighbours = _Neighbours(code)
    for file, against in by_file.items():
        if len(against) < 2:
            continue
        importers = Counter(code.owners[finding.place.file] for finding in against)
        homes = [node for node, _ in importers.most_common() if neighbours.allow(file, node)]
        if homes:
            yield _move(checked, file, code.owners[file], homes[0], against)


def _move(
    checked: CheckedDiagram, file: str, old_node: int, new_node: int, removes: list[Finding]
) -> NextStep:
    ids = checked.graph.ids
    return NextStep(
        f"Move {file} from {ids[old_node]} to {ids[new_node]}",
        removes,
        places=[Place(file, 1), checked.diagram.node_place(new_node)],
        reasons=[
            f"{len(removes)} forbidden imports lead to it; there it breaks no rule.",
            f"Move it, or add it to the refs of {ids[new_node]}; then `archline sync`.",
        ],
    )


class _Neighbours:
    """For each file, the nodes that import it and the nodes that it imports."""

    def __init__(self, code: Reconciliation) -> None:
        self._code = code
        self._importers: dict[str, set[int]] = {}
        self._imported: dict[str, set[int]] = {}
        for found in code.scan.imports:
            if found.target in code.owners:
                self._importers.setdefault(found.target, set()).add(code.owners[found.source])
                self._imported.setdefault(found.source, set()).add(code.owners[found.target])

    def allow(self, file: str, node: int) -> bool:
        """Whether the matrix would permit all imports from and to the file, were it in the node."""
        pairs = [(importer, node) for importer in self._importers[file]]
        pairs += [(node, imported) for imported in self._imported.get(file, ())]
        return all(
            source == target or self._code.permits(source, target) for source, target in pairs
        )

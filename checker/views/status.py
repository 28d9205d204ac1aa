"""How much of a diagram is sound, and how much is debt."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from archline.checker.engine.report import Report, verdict_of
from archline.checker.model.findings import Finding
from archline.checker.project.checked_diagram import Case
from archline.checker.project.reconciliation import statements

CYCLES = ("UML022_CYCLE", "SRC_CYCLE")

Pair = tuple[str, str]


class Debt(NamedTuple):
    finding: Finding
    status: str  # "new" for one that is not in the baseline
    id: str = ""

    @property
    def is_dismissed(self) -> bool:
        return self.status not in ("new", "open")


class Dependency(NamedTuple):
    """A pair of nodes that is drawn, or one import statement between two nodes."""

    pair: Pair
    file: str = ""
    line: int | None = None


def debts_of(report: Report) -> list[Debt]:
    new = [Debt(f, "new") for f in report.findings if f.code != "BASELINE_STALE"]
    return new + [Debt(finding, record.status, record.id) for finding, record in report.recorded]


def pair_of(finding: Finding) -> Pair | None:
    """The one dependency that a finding is against: the first step, for a forbidden chain."""
    evidence = finding.evidence
    if "rule" in evidence and "chain" in evidence:
        return evidence["chain"][0], evidence["chain"][1]
    if evidence.get("kind") == "unexpanded-edge":
        return None
    listed = evidence.get("violations") or evidence.get("edges") or [None]
    edge = evidence.get("edge") or listed[0]
    return (edge["from"], edge["to"]) if edge else None


def dependencies_of(case: Case) -> set[Dependency]:
    ids = case.graph.ids
    found = {Dependency(case.graph.ends(edge)) for edge in range(len(case.graph.edges))}
    for (start, end), imports in case.code.imports.items() if case.code else ():
        pair = ids[start], ids[end]
        found.update(Dependency(pair, i.source, i.line) for i, _ in statements(imports))
    return found


def standings(report: Report) -> list[dict[str, Any]]:
    """One for each diagram, and one for the findings that belong to none."""
    by_diagram: dict[str, list[Debt]] = {case.diagram.name: [] for case in report.cases}
    for debt in debts_of(report):
        by_diagram.setdefault(debt.finding.diagram or debt.finding.place.file, []).append(debt)
    cases = {case.diagram.name: case for case in report.cases}
    return [_standing(name, debts, cases.get(name)) for name, debts in by_diagram.items()]


def _standing(name: str, debts: list[Debt], case: Case | None) -> dict[str, Any]:
    by_code: dict[str, Counter[str]] = {}
    for debt in debts:
        by_code.setdefault(debt.finding.code, Counter())[debt.status] += 1
    standing: dict[str, Any] = {
        "name": name,
        "verdict": verdict_of(debt.finding for debt in debts if debt.status == "new"),
        "debt": {code: dict(counts) for code, counts in sorted(by_code.items())},
        "coverage": case.coverage if case else {},
    }
    if case is None:
        return standing
    if case.matrix is None and case.project.matrix_path(case.diagram):
        return standing | {"verdict": "fail"}  # with its rules unread, a score would flatter it
    if case.code:
        unowned = sum(
            len(d.finding.evidence["files"]) for d in debts if "folder" in d.finding.evidence
        )
        owned = len(case.code.files)
        standing["sourceFiles"] = {"mapped": owned, "total": owned + unowned}
    checked = dependencies_of(case)
    counted = {"strict": debts, "lenient": [debt for debt in debts if not debt.is_dismissed]}
    unsound = {key: len(set(_unsound(checked, some))) for key, some in counted.items()}
    score = {
        key: round(100 - 100 * count / (len(checked) or 1), 2) for key, count in unsound.items()
    }
    return standing | {"dependencies": len(checked), "unsound": unsound, "score": score}


def _unsound(checked: set[Dependency], debts: list[Debt]) -> Iterator[Dependency]:
    tangled, dangling, named = set[tuple[bool, str]](), set[str](), set[Dependency]()
    for finding, *_ in debts:
        in_code = "import" in finding.evidence or finding.code == "SRC_CYCLE"
        if finding.code in CYCLES:
            tangled.update((in_code, part) for part in finding.parts())
        elif finding.code == "UML021_DANGLING_REFERENCE":
            dangling.add(finding.evidence["nodes"][0]["id"])
        elif pair := pair_of(finding):
            named.add(Dependency(pair, *finding.place[:2]) if in_code else Dependency(pair))
        elif "limit" in finding.evidence:
            named.update(
                Dependency((step["from"], step["to"])) for step in finding.evidence["path"]
            )
    for dependency in checked:
        on_cycle = (bool(dependency.file), " -> ".join(dependency.pair)) in tangled
        if on_cycle or dependency in named or not dangling.isdisjoint(dependency.pair):
            yield dependency

"""The debt that is most worth paying. One change removes a dependency or moves a file."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from archline.canonical.base.wording import plural
from archline.checker.engine.report import Report
from archline.checker.model.place import Place
from archline.checker.model.tangles import find_tangles
from archline.checker.project.checked_diagram import Case
from archline.checker.project.reconciliation import statements
from archline.checker.views.status import CYCLES, Debt, Pair, debts_of, pair_of

# Each candidate takes a pass over its tangle.
_MOST_STEPS = 2_000_000
_MOST_REASONS = 3
_FORBIDDEN = ("SRC_DISALLOWED_IMPORT", "SRC_LAYER_VIOLATION")


class Payment(NamedTuple):
    title: str
    removes: list[Debt]
    places: list[Place]  # the lines to touch
    reasons: list[str]
    untangles: int = 0  # edges that would no longer lie on a cycle

    @property
    def severity(self) -> str:
        return "error" if self.untangles else min(debt.finding.severity for debt in self.removes)


def payments(report: Report) -> list[Payment]:
    """Best first."""
    cases = {case.diagram.name: case for case in report.cases}
    by_pair: dict[tuple[str, Pair], list[Debt]] = {}
    cycles, result = list[Debt](), list[Payment]()
    for debt in (debt for debt in debts_of(report) if not debt.is_dismissed):
        finding = debt.finding
        if finding.code in CYCLES:
            cycles.append(debt)
            for step in pairwise(finding.evidence["cycle"]):
                by_pair.setdefault((finding.diagram, step), [])
        elif finding.diagram in cases and (pair := pair_of(finding)):
            by_pair.setdefault((finding.diagram, pair), []).append(debt)
        else:
            result.append(Payment(finding.message, [debt], [finding.place], [finding.help]))
    tangles = [_Tangle(debt, cases[debt.finding.diagram], len(by_pair)) for debt in cycles]
    for (diagram, pair), debts in by_pair.items():
        result.append(
            _removal(cases[diagram], pair, debts, [t for t in tangles if t.has(diagram, pair)])
        )
    for name, case in cases.items():
        own = [debt for (diagram, _), debts in by_pair.items() if diagram == name for debt in debts]
        result += _moves(case, own)
    return sorted(result, key=_rank)


def _rank(payment: Payment) -> tuple[Any, ...]:
    """Taking fifty imports out of thirty files is not one change, so the gain is per file."""
    removed, files = len(payment.removes), len({place.file for place in payment.places})
    gains = (-removed / (files or 1), -removed, -payment.untangles)
    return payment.severity, *gains, len(payment.places), payment.title


class _Tangle:
    def __init__(self, debt: Debt, case: Case, candidates: int) -> None:
        self.debt = debt
        graph, parts = case.graph, set(debt.finding.parts())
        pairs = {
            *zip(graph.sources, graph.targets, strict=True),
            *(case.code.imports if case.code else ()),
        }
        named = ((graph.ids[start], graph.ids[end]) for start, end in pairs)
        self._pairs = {pair for pair in named if " -> ".join(pair) in parts}
        self._affordable = len(self._pairs) * candidates <= _MOST_STEPS

    def has(self, diagram: str, pair: Pair) -> bool:
        return diagram == self.debt.finding.diagram and pair in self._pairs

    def freed_by(self, removed: Pair) -> tuple[int, bool]:
        """How many edges would be off every cycle, and whether that is all of them."""
        if not self._affordable:
            return 1, False
        number = {name: at for at, name in enumerate({end for pair in self._pairs for end in pair})}
        onward: list[list[int]] = [[] for _ in number]
        for start, end in self._pairs - {removed}:
            onward[number[start]].append(number[end])
        home = {n: tangle.members[0] for tangle in find_tangles(onward) for n in tangle.members}
        left = sum(home.get(end) == home[start] for start in home for end in onward[start])
        return len(self._pairs) - left, not left


def _removal(case: Case, pair: Pair, debts: list[Debt], tangles: list[_Tangle]) -> Payment:
    findings = [debt.finding for debt in debts]
    texts = (text for finding in findings for text in (finding.message, finding.reason) if text)
    reasons = list(dict.fromkeys(texts))[:_MOST_REASONS]
    untangles = 0
    for tangle in tangles:
        freed, wholly = tangle.freed_by(pair)
        untangles = max(untangles, freed)
        if wholly:
            debts = [*debts, tangle.debt]
    if untangles:
        reasons.append(f"It takes {plural(untangles, 'edge')} off every cycle.")
    title = f"Remove the dependency of {pair[0]} on {pair[1]}"
    codes = {finding.code for finding in findings}
    if not tangles and codes in ({"SRC_UNDRAWN_IMPORT"}, {"SRC_PRIVATE_IMPORT"}):
        # The dependency itself is allowed, so there is less to do than remove it.
        return Payment(findings[0].message, debts, [f.place for f in findings], [findings[0].help])
    return Payment(title, debts, list(_places(case, pair)), reasons, untangles)


def _places(case: Case, pair: Pair) -> Iterator[Place]:
    graph = case.graph
    ends = graph.index[pair[0]], graph.index[pair[1]]
    imports = case.code.imports.get(ends, []) if case.code else []
    yield from (Place(found.source, found.line) for found, _ in statements(imports))
    drawn = enumerate(zip(graph.sources, graph.targets, strict=True))
    yield from (case.diagram.edge_place(edge) for edge, joins in drawn if joins == ends)


def _moves(case: Case, debts: list[Debt]) -> Iterator[Payment]:
    """A file that many forbidden imports lead to may simply be in the wrong node."""
    code, ids = case.code, case.graph.ids
    if code is None or code.ruling is None:
        return
    by_target: dict[str, list[Debt]] = {}
    for debt in debts:
        targets = list(debt.finding.parts()) if debt.finding.code in _FORBIDDEN else []
        if len(targets) == 1 and "chain" not in debt.finding.evidence:
            by_target.setdefault(targets[0], []).append(debt)
    users, uses = dict[str, set[int]](), dict[str, set[int]]()
    for found in (found for found in code.scan.imports if found.target in code.owners):
        users.setdefault(found.target, set()).add(code.owners[found.source])
        uses.setdefault(found.source, set()).add(code.owners[found.target])
    for target, settled in by_target.items():
        if len(settled) < 2:
            continue
        homes = Counter(code.owners[debt.finding.place.file] for debt in settled)
        for home, _ in homes.most_common():
            pairs = [(user, home) for user in users[target]]
            pairs += ((home, used) for used in uses.get(target, ()))
            if all(start == end or code.ruling.permits(start, end) for start, end in pairs):
                title = f"Move {target} from {ids[code.owners[target]]} to {ids[home]}"
                reasons = [
                    f"{len(settled)} forbidden imports lead to it; there it breaks no rule.",
                    f"Move it, or add it to the refs of {ids[home]}; then `archline sync`.",
                ]
                yield Payment(
                    title, settled, [Place(target, 1), case.diagram.node_place(home)], reasons
                )
                break

"""The queue of `next`: which debt is in it, and in what order."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from archline.checker.engine.report import Report
from archline.checker.model.codes import REVIEW_TOOL
from archline.checker.model.findings import Finding
from archline.checker.model.place import Ends
from archline.checker.views.belonging import Belonging, owners_in
from archline.checker.views.debts import debts_on, is_deferred, is_dismissed, is_structural
from archline.checker.views.file_steps import file_steps
from archline.checker.views.next_steps import NextStep, next_steps


class Narrowing(NamedTuple):
    """Debt must belong to one of the nodes, and have one of the codes. An empty list takes all."""

    node_ids: Collection[str] = ()
    codes: Collection[str] = ()  # each a code's whole name, or the name of a tool


class Queue(NamedTuple):
    steps: list[NextStep]  # the best first
    deferred: dict[str, list[Finding]]  # by the day on which they come back, the nearest first


def queue_of(report: Report, narrowing: Narrowing, day: str) -> Queue:
    debts = [finding for finding in debts_on(report, day) if not is_dismissed(finding)]
    if narrowing.codes:
        debts = _with_codes(debts, narrowing.codes)
    may_cut = None
    if narrowing.node_ids:
        debts = _of_nodes(report, debts, narrowing.node_ids)
        may_cut = _touching(report, narrowing.node_ids)

    structural = []
    others = []
    deferred: dict[str, list[Finding]] = {}
    for finding in debts:
        if finding.excuse and is_deferred(finding, day):
            deferred.setdefault(finding.excuse.until, []).append(finding)
        elif is_structural(finding):
            structural.append(finding)
        else:
            others.append(finding)
    steps = _in_turns(next_steps(report, structural, may_cut), file_steps(report, others))
    return Queue(steps, dict(sorted(deferred.items())))


def _with_codes(debts: Sequence[Finding], codes: Collection[str]) -> list[Finding]:
    return [each for each in debts if each.code.name in codes or each.code.tool in codes]


def _of_nodes(report: Report, debts: Sequence[Finding], ids: Collection[str]) -> list[Finding]:
    belonging = Belonging(debts)
    kept: set[int] = set()
    for checked in report.diagrams:
        by_node = belonging.by_node(checked, owners_in(checked))
        for node, positions in by_node.items():
            if checked.graph.ids[node] in ids:
                kept |= positions
    return [debts[position] for position in sorted(kept)]


def _touching(report: Report, ids: Collection[str]) -> Callable[[str, Ends], bool]:
    """A test of whether a diagram's dependency has an end at one of the nodes, or at a member."""
    covered: dict[str, set[str]] = {}
    for checked in report.diagrams:
        graph = checked.graph
        covered[checked.diagram.name] = set(ids)
        for name in graph.index.keys() & ids:
            covered[checked.diagram.name].update(graph.names(graph.members(graph.index[name])))

    def touches(diagram: str, ends: Ends) -> bool:
        return not covered[diagram].isdisjoint(ends)

    return touches


class _Rank(NamedTuple):
    """Steps are sorted by these fields, in this order."""

    can_wait: bool  # a warning about size or from another tool comes after all else
    turn: int  # how many steps of its own source are better
    is_warning: bool
    source: tuple[int, str]


def _in_turns(structural: list[NextStep], others: list[NextStep]) -> list[NextStep]:
    """The sources of debt take turns, so that no number of one's findings buries another's."""
    ranked = []
    for turn, step in enumerate(structural):
        ranked.append((_Rank(False, turn, step.severity == "warning", (0, "")), step))
    turns: Counter[tuple[str, bool]] = Counter()
    for step in others:
        tool = step.removes[0].code.tool
        is_warning = step.severity == "warning"
        rank = _Rank(is_warning, turns[tool, is_warning], is_warning, _order_of(tool))
        ranked.append((rank, step))
        turns[tool, is_warning] += 1
    ranked.sort(key=lambda pair: pair[0])
    return [step for _, step in ranked]


def _order_of(tool: str) -> tuple[int, str]:
    """A reviewer, then archline's limits on size, and then the other tools by name."""
    if tool == REVIEW_TOOL:
        return 1, tool
    return 2, tool

import pytest

from archline import serialize_graph
from archline.checker.engine.run import judge
from archline.checker.files.renames import Renames
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.project import Project
from archline.checker.project.selection import select_everything
from archline.checker.rules.catalog import CODES
from debts import BASELINE, CODE, GRAPH, MATRIX, RULES, TANGLE, diagram
from support import check_files, graph, memory_tree, weakenings


@pytest.fixture
def indebted(repo):
    repo.commit(CODE | {GRAPH: diagram(*TANGLE), MATRIX: RULES})
    return repo


@pytest.fixture
def recorded(indebted):
    assert indebted.archline("baseline").returncode == 0
    indebted.git("add", ".")
    indebted.commit()
    return indebted


@pytest.fixture
def check_matrix():
    """A function that gives the JSON report on `graph(*parts, **header)` under a matrix."""

    def check(matrix, *parts, **header):
        return check_files({"a.graph.json": graph(*parts, **header), "a.matrix.json": matrix})

    return check


@pytest.fixture
def calls():
    """A function that gives the JSON report on edges of the kind "call", under one limit.

    "bc" is a call from b to c. There is also an edge of no kind from a to b.
    """

    def check(*pairs, **limit):
        nodes = [{"id": name} for name in sorted(set("ab").union(*pairs))]
        edges = [{"from": source, "to": target, "kind": "call"} for source, target in pairs]
        edges.append({"from": "a", "to": "b"})
        document = serialize_graph({"nodes": nodes, "edges": edges})
        matrix = {"limits": [{"id": "L", "edgeKind": "call", **limit}]}
        return check_files({"a.graph.json": document, "a.matrix.json": matrix})

    return check


@pytest.fixture
def judge_change():
    """A function that gives the `Report` on a change from one set of files in memory to another."""

    def report_on(before, after, *, gate_base=None, **options):
        change = ChangeContext(
            Project(memory_tree(before), CODES),
            renames=Renames({}),
            dropped=[],
            touches_baseline=before.get(BASELINE) != after.get(BASELINE),
            stale_files=[],
            is_merge=lambda: False,
            gate_base=gate_base,
            touched={path for path in before | after if before.get(path) != after.get(path)},
        )
        project = Project(memory_tree(after), CODES)
        return judge(project, select_everything(project), change, **options)

    return report_on


@pytest.fixture
def loosening(judge_change):
    """A function that gives what RULES_LOOSENED says when one matrix replaces another.

    The diagram has the nodes web, core and db. The change also adds the `new_parts` to it.
    """

    def messages(old_matrix, new_matrix, *new_parts):
        parts = ["web>core", "core>db"]
        before = {"a.graph.json": graph(*parts), "a.matrix.json": old_matrix}
        after = {"a.graph.json": graph(*parts, *new_parts), "a.matrix.json": new_matrix}
        report = judge_change(before, after)
        assert "MATRIX_INVALID" not in report.counts_by_code()
        return weakenings(report)

    return messages

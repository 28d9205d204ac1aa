"""The baseline that is written for today's findings, judged in memory."""

import pytest

from archline.app.session import ignore_progress
from archline.checker.debt import BASELINE_FILE
from archline.checker.debt.baseline import load_baseline
from archline.checker.debt.comparison import BaselineComparison
from archline.checker.debt.identity import Identity
from archline.checker.debt.matching import Known
from archline.checker.engine.run import past_of, survey
from archline.checker.project.project import Project
from archline.checker.project.selection import select_everything
from archline.checker.rules.catalog import CODES
from support import check_files, codes, graph, memory_tree


def with_baseline(files):
    project = Project(memory_tree(files), CODES)
    selection = select_everything(project)
    baseline = load_baseline(project.tree)
    past = past_of(project, selection, None, None)
    comparison = BaselineComparison(baseline, survey(project, selection, ignore_progress), past)
    return files | {BASELINE_FILE: baseline.serialize(comparison.completed("2027-01-31"))}


@pytest.mark.parametrize("name", "axyz")  # on which the order of the records depends
def test_a_tangle_that_splits_and_partly_joins_another_leaves_nothing_unrecorded(name):
    pairs = [f"{name}>b", f"b>{name}", "c>d", "d>c", "e>f", "f>e"]
    files = with_baseline({"a.graph.json": graph(*pairs, "d>e", "e>d")})
    files["a.graph.json"] = graph(*pairs, "b>c", "c>b", "f>g", "g>f")
    report = check_files(with_baseline(files))
    assert (codes(report), report["summary"]["baselined"]) == ([], 2)


def test_a_file_whose_name_is_not_utf_8_can_be_recorded():
    nodes = [{"id": name, "refs": [name]} for name in ("web", "stock")]
    files = {
        "a.graph.json": graph(*nodes, archline={"reconcile": True}),
        "web/caf\udce9.py": "import stock\n",
        "stock/__init__.py": "",
    }
    assert check_files(files)["verdict"] == "fail"
    assert codes(check_files(with_baseline(files))) == []


def test_each_of_many_tangles_finds_its_own_record():
    tangles = [Identity("UML022_CYCLE", (), frozenset({f"{i}", f"-{i}"})) for i in range(5000)]
    known = Known(tangles)
    assert list(map(known.position_of, tangles)) == list(range(5000))
    joined = tangles[0].with_parts({"0", "1", "new"})
    assert (known.position_of(joined), known.new_parts(joined)) == (None, {"new"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\t \n", ""])
def test_a_baseline_that_was_saved_in_another_way(encoding, line_end):
    files = with_baseline({"a.graph.json": graph("a>b", "b>a")})
    files[BASELINE_FILE] = files[BASELINE_FILE].decode().replace("\n", line_end).encode(encoding)
    report = check_files(files)
    assert (codes(report), report["summary"]["baselined"]) == ([], 1)

"""Recording findings, marking the records, and pruning those that are paid."""

import pytest

from debts import BASELINE, CODE, GRAPH, MATRIX, TANGLE, diagram, records
from support import codes


def test_a_record_follows_one_rename_and_no_copy(recorded):
    recorded.git("mv", "src/web/cart.py", "src/web/basket.py")
    recorded.commit()
    assert codes(recorded.report("check")) == []
    recorded.write({"src/web/copy.py": CODE["src/web/cart.py"]})
    assert codes(recorded.report("check")) == ["SRC_DISALLOWED_IMPORT"]
    recorded.archline("baseline", "--prune")
    assert {r["about"].get("file") for r in records(recorded)} == {
        None,
        "src/web/basket.py",
        "src/web/page.py",
    }


def test_paid_debt_is_a_warning_until_it_is_pruned(recorded):
    recorded.stage({"src/web/cart.py": ""})
    done = recorded.archline("hook", "--fail-on", "warning")
    assert (
        done.returncode,
        "BASELINE_STALE" in done.stdout,
        "1 in the baseline" in done.stdout,
    ) == (0, True, True)
    recorded.archline("baseline", "--prune")
    recorded.git("add", ".")
    assert codes(recorded.report("hook")) == []


def test_pruning_tightens_a_tangle(recorded):
    recorded.write({GRAPH: diagram(*TANGLE[:3])})
    recorded.archline("baseline", "--prune")
    recorded.git("checkout", GRAPH)
    assert codes(recorded.report("check")) == ["UML022_CYCLE"]


def test_marks_need_a_reason_and_survive_recording_again(recorded):
    first = records(recorded)[0]["id"]
    assert recorded.archline("baseline", "mark", first, "wontfix").returncode == 2
    assert recorded.archline("baseline", "mark", "zz", "wontfix", "--reason", "No").returncode == 2
    recorded.archline("baseline", "mark", first[:6], "wontfix", "--reason", "Going away")
    recorded.write({"src/web/new.py": "import db\n"})
    recorded.archline("baseline")
    marks = {r["id"]: (r["status"], r.get("reason")) for r in records(recorded)}
    assert (len(marks), marks[first]) == (4, ("wontfix", "Going away"))


@pytest.mark.parametrize(
    "broken", [{MATRIX: '{"rulez":[]}'}, {GRAPH: "{"}, {"src/web/cart.py": b"\xff"}]
)
def test_what_cannot_be_read_does_not_empty_the_baseline(recorded, broken):
    before = recorded.read(BASELINE)
    recorded.write(broken)
    assert "BASELINE_STALE" not in codes(recorded.report("check"))
    recorded.archline("baseline", "--prune")
    assert recorded.read(BASELINE) == before


@pytest.mark.parametrize("prune", [False, True])
def test_two_branches_that_each_pay_a_debt_merge_cleanly(recorded, prune):
    if prune:
        recorded.archline("install")
        recorded.git("add", ".")
        recorded.commit()
    recorded.git("branch", "topic")
    for branch, file in (("topic", "cart"), ("main", "page")):
        recorded.git("checkout", branch)
        recorded.write({f"src/web/{file}.py": ""})
        recorded.archline("baseline", "--prune") if prune else None
        recorded.commit(None, "Pay", "--all")
    recorded.git("merge", "topic")
    assert codes(recorded.report("check")) == ["BASELINE_STALE"] * (0 if prune else 2)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"format":2,"findings":[]}', "upgrade"),
        ("<<<<<<< x", "restore"),
        ('{"format":1,"findings":[\n{}]}', ":2:"),
    ],
)
def test_a_damaged_or_newer_baseline_is_never_overwritten(indebted, text, words):
    indebted.write({BASELINE: text})
    for command in (["check"], ["baseline"], ["baseline", "mark", "a", "open", "--reason", "x"]):
        done = indebted.archline(*command)
        assert (done.returncode, words in done.stderr) == (2, True)
    assert indebted.read(BASELINE) == text.encode()


def test_init_records_what_is_wrong_already(repo):
    repo.write(CODE | {"src/db/keys.py": "import web\n"})
    assert "UML022_CYCLE" in repo.archline("init").stderr
    assert repo.report("check")["verdict"] == "pass"


def test_ids_stay_unique_when_a_new_file_takes_an_old_place(recorded):
    recorded.git("mv", "src/web/cart.py", "src/web/basket.py")
    recorded.archline("baseline", "--prune")
    recorded.write({"src/web/cart.py": CODE["src/web/cart.py"]})
    recorded.archline("baseline")
    assert len({record["id"] for record in records(recorded)}) == 4


def test_a_diagram_that_a_crash_filled_with_zeros_keeps_its_records(repo):
    repo.commit({"a.puml": "@startuml\n' archline:\nnode a\nnode b\na --> b\nb --> a\n@enduml\n"})
    repo.archline("baseline")
    recorded = repo.read(BASELINE)
    assert b"UML022_CYCLE" in recorded
    repo.write({"a.puml": bytes(64)})
    assert codes(repo.report("check")) == ["GRAPH_INVALID"]
    repo.archline("baseline", "--prune")
    assert repo.read(BASELINE) == recorded

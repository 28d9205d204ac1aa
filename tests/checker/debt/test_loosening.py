"""Changes to the baseline itself: which loosen the rules, and what the gate lets them excuse."""

import pytest

from debts import (
    BASELINE,
    GATE,
    MATRIX,
    SHOP,
    SHOP_GRAPH,
    STOCK_IMPORT,
    commit_all,
    new_codes,
    new_codes_everywhere,
    put_on_record,
    records,
    shop_graph,
)

OLD = "src/web/old.py"
KEEP = "src/web/keep.py"
DISALLOWED = ["SRC_DISALLOWED_IMPORT"]
DEBT = SHOP | {OLD: STOCK_IMPORT}


def write_records(repo, rows):
    repo.write({BASELINE: {"format": 1, "findings": rows}})


@pytest.mark.parametrize(
    "before",
    [
        DEBT,
        DEBT | {MATRIX: {"rules": []}},
        DEBT | {SHOP_GRAPH: shop_graph().replace(b"true", b"false")},
        DEBT | {SHOP_GRAPH: "{"},
        {OLD: STOCK_IMPORT},
    ],
    ids=["old debt", "a new rule", "newly held to the code", "a mended diagram", "a first diagram"],
)
def test_a_first_baseline_loosens_nothing(repo, before):
    repo.commit(before)
    repo.write(DEBT)
    repo.archline("baseline")
    assert new_codes_everywhere(repo) == []


def test_a_first_baseline_does_not_get_new_debt_past_the_gate(repo):
    repo.commit(DEBT)
    repo.write({KEEP: STOCK_IMPORT})
    repo.archline("baseline")
    assert [finding["file"] for finding in repo.report(*GATE)["gate"]["added"]] == [KEEP]


@pytest.mark.parametrize("edit", ["mark", "prune", "record", "strip"])
def test_paid_debt_does_not_return_beside_another_edit_of_the_baseline(repo, edit):
    put_on_record(repo, DEBT | {KEEP: STOCK_IMPORT})
    repo.commit({OLD: "x = 1\n"})
    repo.write({OLD: STOCK_IMPORT})
    keep, old = records(repo)
    if edit == "mark":
        repo.archline("baseline", "mark", keep["id"], "wontfix", "--reason", "Later")
    elif edit == "prune":
        repo.write({KEEP: ""})
        repo.archline("baseline", "--prune")
    elif edit == "record":
        repo.write({"src/misc/a.py": ""})
        repo.archline("baseline")
    else:
        write_records(repo, [keep, old | {"id": "another"}])
    added = repo.report("check", "--since", "HEAD")["gate"]["added"]
    assert [each["file"] for each in added if each["code"] in DISALLOWED] == [OLD]


def test_a_paid_part_does_not_return_beside_another_edit(repo):
    put_on_record(repo, DEBT | {OLD: "import stock, stock.a\n", "src/stock/a.py": ""})
    repo.commit({OLD: STOCK_IMPORT})
    repo.write({OLD: "import stock, stock.a\n"})
    repo.archline("baseline", "mark", records(repo)[0]["id"], "wontfix", "--reason", "Later")
    assert new_codes(repo, *GATE) == DISALLOWED


@pytest.mark.parametrize("broken", [{SHOP_GRAPH: "{"}, {MATRIX: "{"}, {OLD: '"""\nimport stock'}])
def test_debt_that_a_broken_file_hid_at_the_base_was_not_paid(repo, broken):
    put_on_record(repo, DEBT)
    repo.commit(broken)
    repo.write(DEBT)
    assert new_codes_everywhere(repo) == []


def test_pointing_a_record_at_another_file_by_hand_is_loosening(repo):
    put_on_record(repo, DEBT)
    repo.git("rm", OLD)
    repo.write({KEEP: "import os\nimport stock\nprint(os.name, stock.x)\n"})
    repo.write({BASELINE: repo.read(BASELINE).replace(b"old.py", b"keep.py")})
    repo.git("add", "--all")
    assert new_codes(repo, "check", "--staged") == ["RULES_LOOSENED"]


def test_taking_its_parts_from_a_record_is_loosening_if_it_then_covers_more(repo):
    put_on_record(repo, DEBT | {"src/stock/a.py": ""})
    [record] = records(repo)
    del record["parts"]
    write_records(repo, [record])
    assert new_codes(repo, *GATE) == []
    repo.commit({OLD: "import stock, stock.a\n"})
    assert new_codes(repo, *GATE) == ["RULES_LOOSENED"]


def test_a_record_for_an_empty_baseline_is_loosening(repo):
    put_on_record(repo, DEBT)
    write_records(repo, [])
    commit_all(repo)
    repo.archline("baseline")
    assert new_codes(repo, *GATE) == ["RULES_LOOSENED"]

"""A record of the first release names fewer parts than its finding has. It covers the base's.

The project and its baseline were written by archline at 61c087c.
"""

import shutil

import pytest

from debts import BASELINE, GATE, commit_all, new_codes, new_codes_everywhere, records
from support import CASES, check_files, codes, graph

FETCH = "src/web/fetch.py"
DISALLOWED = "SRC_DISALLOWED_IMPORT"
ONE_MORE = {
    "package": ({FETCH: "import requests\nimport sqlalchemy\nimport redis\n"}, DISALLOWED),
    "package beside a file": ({"src/web/rows.py": "import orm, requests, redis\n"}, DISALLOWED),
    "unowned file": ({"src/misc/other.py": "import stock\n"}, "SRC_UNOWNED_FILE"),
    "importer on a chain": (
        {
            "src/orders/__init__.py": "import stock\nfrom . import more\n",
            "src/orders/more.py": "import stock\n",
        },
        DISALLOWED,
    ),
    "importer on a cycle": ({"src/left/more.py": "import right\n"}, "SRC_CYCLE"),
}


def put_shed_in(folder):
    shutil.copytree(CASES / "released" / "shed", folder.root, dirs_exist_ok=True)


@pytest.fixture
def shed(repo):
    put_shed_in(repo)
    commit_all(repo)
    return repo


def test_it_excuses_what_it_excused(shed):
    shed.write({FETCH: "import sqlalchemy\nfrom requests import get\n"})
    assert shed.report("check")["findings"] == []
    assert new_codes_everywhere(shed) == []


@pytest.mark.parametrize(("files", "code"), ONE_MORE.values(), ids=ONE_MORE)
def test_one_part_more_than_the_base_has_is_new_and_pruning_does_not_take_it_in(shed, files, code):
    shed.write(files)
    assert new_codes_everywhere(shed) == [code]
    shed.archline("baseline", "--prune")
    assert new_codes_everywhere(shed) == [code]
    commit_all(shed)
    assert new_codes(shed) == [code]


@pytest.mark.parametrize(("files", "code"), ONE_MORE.values(), ids=ONE_MORE)
def test_recording_one_part_more_than_the_base_has_is_loosening(shed, files, code):
    shed.write(files)
    shed.archline("baseline")
    assert (new_codes(shed), new_codes(shed, *GATE)) == ([], ["RULES_LOOSENED"])


@pytest.mark.parametrize("options", [(), ("--prune",)])
def test_it_gains_its_parts_and_keeps_all_else(shed, options):
    before = records(shed)
    shed.archline("baseline", *options)
    after = records(shed)
    assert [row | {"parts": []} for row in after] == [row | {"parts": []} for row in before]
    [marked] = [row for row in after if row["status"] == "wontfix"]
    assert marked["parts"] == ["(package) requests", "(package) sqlalchemy"]
    assert all(row["parts"] for row in after)
    assert new_codes_everywhere(shed) == []


def test_the_same_findings_get_the_ids_that_they_had(shed):
    ids = [row["id"] for row in records(shed)]
    (shed.root / BASELINE).unlink()
    shed.archline("baseline")
    assert [row["id"] for row in records(shed)] == ids


@pytest.mark.parametrize("place", ["plain folder", "no commit", "a commit without the code"])
def test_it_covers_everything_if_no_base_has_its_finding_or_itself(request, place):
    folder = request.getfixturevalue("folder" if place == "plain folder" else "repo")
    if place == "a commit without the code":
        folder.commit({"notes.txt": ""})
    put_shed_in(folder)
    folder.write(ONE_MORE["package"][0])
    assert folder.report("check")["findings"] == []
    if place != "plain folder":
        assert new_codes_everywhere(folder) == []


@pytest.mark.parametrize("committed", [False, True])
@pytest.mark.parametrize(("old", "new"), [(FETCH, "src/web/get.py"), ("src/misc", "src/tools")])
def test_it_follows_a_move(shed, old, new, committed):
    shed.git("mv", old, new)
    if committed:
        shed.commit()
    assert shed.report("check")["findings"] == []
    shed.archline("baseline", "--prune")
    assert new_codes_everywhere(shed) == []
    assert new.encode() in shed.read(BASELINE)


@pytest.mark.parametrize("record_again", [False, True])
def test_its_paid_debt_does_not_come_back(shed, record_again):
    debt = shed.read(FETCH)
    shed.commit({FETCH: ""})
    shed.write({FETCH: debt})
    if record_again:
        shed.archline("baseline")
    assert DISALLOWED in new_codes(shed, *GATE)


def test_it_gains_no_parts_while_its_file_cannot_be_read_in_full(shed):
    debt = shed.read(FETCH)
    shed.write({FETCH: 'import requests\n"""\nimport sqlalchemy\n'})
    shed.archline("baseline", "--prune")
    [marked] = [row for row in records(shed) if row["status"] == "wontfix"]
    assert "parts" not in marked
    shed.write({FETCH: debt})
    assert new_codes(shed) == []


def test_the_record_of_a_rule_with_no_source_covers_no_node_that_fails_it():
    code = "UML025_MISSING_EXPECTED_EDGE"
    about = {"diagram": "a.graph.json", "rule": "R"}
    record = {"id": "1", "code": code, "status": "open", "about": about}
    files = {
        BASELINE: {"format": 1, "findings": [record]},
        "a.matrix.json": {"rules": [{"id": "R", "source": "s*", "allow": ["b"], "require": True}]},
    }
    assert code not in codes(check_files(files | {"a.graph.json": graph("a>b")}))
    assert code in codes(check_files(files | {"a.graph.json": graph("a>b", "a>shop")}))

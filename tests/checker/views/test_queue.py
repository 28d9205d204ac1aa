"""What is in the queue of `archline next`, and in what order."""

import json

import pytest

from archline.checker.views.debts import debts_on
from archline.checker.views.overall import overall_of
from archline.checker.views.queue import Narrowing, queue_of
from support import check_files, graph, judged

DB_ON_CORE = "Remove the dependency of db on core"
CORE_ON_WEB = "Remove the dependency of core on web"


def titles(repo, *options):
    return [step["title"] for step in repo.report("next", "--count", "99", *options)["next"]]


def titles_in_memory(files, **narrowing):
    queue = queue_of(judged(files), Narrowing(**narrowing), "2027-01-01")
    return [step.title for step in queue.steps]


def test_narrowing_comes_before_the_count(shop):
    [step] = shop.report("next", "--node", "web")["next"]
    assert step["title"] == CORE_ON_WEB
    assert shop.archline("next", "--node", "mail").stdout == "There is no open debt in mail.\n"


def test_a_dependency_belongs_to_both_ends_and_their_containers():
    members = [{"id": name, "parent": "box"} for name in "ab"]
    rules = [{"id": "R", "source": "a", "deny": ["c"]}, {"id": "S", "source": "d", "deny": ["b"]}]
    files = {
        "a.graph.json": graph("box", *members, "a>c", "d>b"),
        "a.matrix.json": {"rules": rules},
    }
    first, second = "Remove the dependency of a on c", "Remove the dependency of d on b"
    assert titles_in_memory(files, node_ids=["a"]) == [first]
    assert titles_in_memory(files, node_ids=["c"]) == [first]
    assert titles_in_memory(files, node_ids=["box"]) == [first, second]


def test_a_tangle_is_cut_at_the_node_that_is_asked_for():
    files = {"a.graph.json": graph("a>b", "b>a", "b>c", "c>d", "d>a")}
    assert sorted(titles_in_memory(files, node_ids=["d"])) == [
        "Remove the dependency of c on d",
        "Remove the dependency of d on a",
    ]


def test_a_finding_of_a_rule_by_path_belongs_to_the_owners_of_its_files():
    nodes = [{"id": name, "refs": [name]} for name in "abc"]
    files = {
        "a.graph.json": graph(*nodes, "a>c", "b>c"),
        "a.matrix.json": {"rules": [{"id": "R", "source": {"path": "a"}, "deny": [{"path": "b"}]}]},
        "a/x.py": "import b.x\n",
        "b/x.py": "",
        "c/x.py": "",
    }
    assert [len(titles_in_memory(files, node_ids=[name])) for name in "abc"] == [1, 1, 0]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--node", "wbe"), 'there is no node "wbe"; did you mean "web"?'),
        (("--code", "SRC_CYCEL"), 'did you mean "SRC_CYCLE"?'),
        (("--code", "ruff/F401"), "no tool is named ruff"),
    ],
)
def test_an_unknown_name_is_refused(shop, options, words):
    done = shop.archline("next", *options)
    assert (done.returncode, words in done.stderr) == (2, True), done.output


def test_narrowing_by_code_or_tool(shop, lint):
    assert titles(shop, "--code", "src_layer") == [DB_ON_CORE, CORE_ON_WEB]
    assert titles(shop, "--code", "UML022") == []
    assert titles(shop, "--code", "ruff", *lint()) == []
    both = lint(("F401", "db/a.py", 1, "error"), ("E1", "web/__init__.py", 1, "error"))
    assert titles(shop, "--code", "ruff/f401", *both) == ["Mend ruff/F401 in db/a.py, of db"]
    of_web = ["Mend ruff/E1 in web/__init__.py, of web"]
    assert titles(shop, "--code", "ruff", "--node", "web", *both) == of_web


def test_the_sources_take_turns(shop, lint):
    shop.write({"db/big.py": "".join(f"x{line} = 1\n" for line in range(50))})
    results = [("F401", "db/big.py", line, "error") for line in range(1, 41)]
    results += [("W1", "db/big.py", line, "warning") for line in range(1, 51)]
    results += [("E1", "db/a.py", 1, "error"), ("E2", "", 0, "error")]
    steps = shop.report("next", "--count", "99", *lint(*results))["next"]
    assert [(step["title"], step["removes"]) for step in steps[:4]] == [
        (DB_ON_CORE, 2),
        ("Mend ruff/F401 in db/big.py, of db", 40),
        (CORE_ON_WEB, 1),
        ("Mend ruff/E1 in db/a.py, of db", 1),
    ]
    assert (steps[1]["node"], len(steps[1]["lines"])) == ("db", 40)
    assert [step["lines"] for step in steps if step["title"] == "Mend ruff/E2"] == [[]]
    assert steps[-1]["title"] == "Mend ruff/W1 in db/big.py, of db"


def test_the_debt_of_a_tool_that_did_not_run_is_offered_as_such(shop, lint):
    shop.archline("baseline", *lint(("F401", "db/a.py", 1, "error")))
    [step] = shop.report("next", "--code", "ruff")["next"]
    assert (step["held"], step["lines"]) == (True, [{"file": "db/a.py", "line": 1}])
    assert step["reasons"] == ["F401 is broken", "This is from the baseline: ruff did not run now."]


def test_a_deferred_finding_waits_and_still_counts(shop):
    before = shop.report("status")["score"]
    for record in shop.report("check")["baseline"]:
        shop.archline("baseline", "mark", record["id"], "open", "--until", "2999-01-31")
    assert shop.archline("next").stdout == (
        "There is no open debt for today.\nDeferred: 4 findings until 2999-01-31.\n"
    )
    waiting = shop.report("next", "--code", "SRC_CYCLE")["deferred"]
    assert waiting == [{"until": "2999-01-31", "findings": 1}]
    assert shop.report("status")["score"] == before


@pytest.mark.parametrize(
    ("status", "lenient_before"), [("open", 50), ("wontfix", 100), ("false_positive", 100)]
)
def test_a_mark_ends_on_its_day(folder, status, lenient_before):
    rules = {"rules": [{"id": "R", "source": "a", "deny": ["c"]}]}
    files = {"a.graph.json": graph("a>b", "a>c"), "a.matrix.json": rules}
    folder.write(files)
    folder.archline("baseline")
    baseline = json.loads(folder.read(".archline/baseline.json"))
    baseline["findings"][0] |= {"status": status, "until": "2027-01-31", "reason": "Later"}
    files[".archline/baseline.json"] = baseline
    assert check_files(files)["findings"] == []
    report = judged(files)

    def standing(day):
        lenient = overall_of(report, debts_on(report, day)).scores.lenient
        return len(queue_of(report, Narrowing(), day).steps), lenient.percent

    assert standing("2027-01-30") == (0, lenient_before)
    assert standing("2027-01-31") == (1, 50)

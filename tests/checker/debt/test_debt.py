"""The baseline and the gate promise the same things, so most tests run against both."""

import json

import pytest

from support import Repo, codes, findings, graph

BASELINE = ".archline/baseline.json"
GRAPH, MATRIX = "docs/a.graph.json", "architecture.matrix.json"
NODES = [{"id": name, "refs": [f"src/{name}"]} for name in ("web", "core", "db")]
TANGLE = ["x>y", "y>z", "z>x", "y>x"]
LAYERS = [{"name": name, "members": [name]} for name in ("web", "core", "db")]
RULES = {"layers": LAYERS, "rules": [{"id": "R1", "source": "web", "deny": ["db"]}]}
CODE = {
    "src/web/__init__.py": "import core\n",
    "src/web/cart.py": "import db.rows\n\nCART = []\n",  # debt
    "src/web/page.py": "import db.rows\n\nPAGE = 1\n",  # debt
    "src/core/__init__.py": "import db\n",
    "src/core/tax.py": "import db\n\nRATE = 20\n",
    "src/db/__init__.py": "",
    "src/db/rows.py": "ROWS = []\n",
    "src/db/keys.py": "KEYS = {}\n",
}


def diagram(*edges, nodes=NODES):
    return graph(*nodes, "web>core", "core>db", *edges, archline={"reconcile": True})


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


@pytest.fixture(params=["baseline", "gate", "hook"])
def shop(request):
    """`shop.new()` stages everything, and gives the verdict and the codes that are new."""
    repo = request.getfixturevalue("recorded" if request.param == "baseline" else "indebted")
    command = {
        "baseline": ["check"],
        "gate": ["check", "--since", "main"],
        "hook": ["hook", "--since", "HEAD"],
    }

    def new():
        repo.git("add", ".")
        report = repo.report(*command[request.param])
        added = report["gate"]["added"] if "gate" in report else report["findings"]
        return report["verdict"] != "fail", sorted({f["code"] for f in added} - {"BASELINE_STALE"})

    repo.new = new
    return repo


def records(repo):
    return json.loads(repo.read(BASELINE))["findings"]


def test_old_debt_passes_however_it_is_laid_out(shop):
    shop.write({GRAPH: diagram(*TANGLE[::-1], nodes=NODES[::-1])})
    shop.write({"src/web/cart.py": '"""Cart."""\nfrom db import (\n    rows,\n)\nimport db.rows\n'})
    assert shop.new() == (True, [])


@pytest.mark.parametrize(
    "files",
    [{"src/web/new.py": "import db.rows\n"}, {"src/web/cart.py": "import db.rows, db.keys\n"}],
)
def test_new_debt_fails(shop, files):
    shop.write(files)
    assert shop.new() == (False, ["SRC_DISALLOWED_IMPORT"])


def test_paying_debt_passes(shop):
    shop.write({"src/web/cart.py": "", GRAPH: diagram(*TANGLE[:3])})
    assert shop.new() == (True, [])


def test_one_more_edge_in_a_tangle_fails(shop):
    shop.write({GRAPH: diagram(*TANGLE, "x>z")})
    assert shop.new() == (False, ["UML022_CYCLE"])


def test_renaming_a_diagram_and_a_source_folder_adds_nothing(shop):
    shop.git("mv", GRAPH, "b.graph.json")
    shop.git("mv", "src/web", "src/front")
    shop.archline("sync")
    assert shop.new() == (True, [])


def test_a_move_that_breaks_a_layer_with_no_line_changed_fails(shop):
    shop.git("mv", "src/core/tax.py", "src/web/tax.py")
    assert shop.new() == (False, ["SRC_DISALLOWED_IMPORT"])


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


def test_a_violation_committed_with_its_own_record(recorded):
    recorded.write({"src/web/new.py": "import db\n"})
    recorded.archline("baseline")
    recorded.git("add", ".")
    assert codes(recorded.report("hook")) == ["RULES_LOOSENED"]
    policies = ("standard", "strict", "ai_generated_code")
    runs = [recorded.archline("check", "--since", "HEAD", "--policy", name) for name in policies]
    assert [done.returncode for done in runs] == [0, 1, 1]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({MATRIX: {"layers": LAYERS}}, "lets web depend on db"),
        ({MATRIX: RULES | {"layers": LAYERS[:2]}}, "lets db depend on"),
        ({"docs/a.matrix.json": {}}, "lets web depend on db"),
        (
            {"archline.toml": 'severity = {UML022_CYCLE = "warning", RULES_LOOSENED = "off"}'},
            "lowers",
        ),
        (
            {"archline.toml": '[[override]]\npaths = ["src/web"]\nseverity.SRC_CYCLE = "off"'},
            "src/web",
        ),
        ({"archline.toml": 'exclude = ["docs"]'}, "widens exclude"),
        ({"archline.toml": 'include = ["src"]'}, "narrows include"),
        ({"archline.toml": 'zones.vendor = ["src/web"]'}, "zone"),
        ({"archline.toml": "gate.maxNewErrors = 9"}, "relaxes the gate"),
        ({GRAPH: graph(*NODES, "web>core", "core>db", *TANGLE)}, "stops holding the code"),
    ],
)
def test_loosening(indebted, files, words):
    indebted.stage(files)
    assert any(words in f["message"] for f in findings(indebted.report("hook"), "RULES_LOOSENED"))
    assert indebted.archline("hook", "--since", "HEAD", "--policy", "strict").returncode == 1


def test_deleting_the_matrix_is_loosening_and_tightening_is_not(indebted):
    indebted.stage({MATRIX: RULES | {"default": "deny"}, "archline.toml": 'gate.policy = "strict"'})
    assert findings(indebted.report("hook"), "RULES_LOOSENED") == []
    indebted.git("rm", "-f", MATRIX)
    (finding,) = findings(indebted.report("hook"), "RULES_LOOSENED")
    assert (finding["severity"], "without its matrix" in finding["message"]) == ("error", True)


@pytest.mark.parametrize(
    ("config", "passing"),
    [
        ("", 3),
        ('policy = "ai_generated_code"', 1),
        ("maxNewWarnings = 2", 2),
        ('block = ["UML020_ISOLATED_NODE"]', 0),
    ],
)
def test_how_many_new_warnings_pass(indebted, config, passing):
    indebted.commit({"archline.toml": f"[gate]\n{config}"})
    for count in (passing, passing + 1):
        indebted.write({GRAPH: diagram(*TANGLE, *"abcd"[:count])})
        report = indebted.report("check", "--since", "HEAD")
        assert (report["verdict"] == "fail", report["gate"]["currentVerdict"]) == (
            count > passing,
            "fail",
        )


def test_the_gate_compares_with_the_merge_base(indebted):
    indebted.git("branch", "topic")
    indebted.commit({"src/web/cart.py": ""})
    indebted.git("checkout", "topic")
    indebted.commit({"src/web/page.py": ""})
    gate = indebted.report("check", "--since", "main")["gate"]
    assert (gate["added"], [f["file"] for f in gate["removed"]]) == ([], ["src/web/page.py"])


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


def test_a_ref_that_cannot_be_compared_with_says_what_to_do(indebted, tmp_path):
    indebted.git("branch", "topic")
    indebted.commit({"a.txt": ""})
    indebted.git(
        "clone",
        "--depth=1",
        "--no-single-branch",
        indebted.root.as_uri(),
        str(tmp_path / "shallow"),
    )
    for place, ref, words in (
        (indebted, "nope", "git fetch"),
        (Repo(tmp_path / "shallow"), "origin/topic", "--unshallow"),
        (Repo(tmp_path / "empty"), "HEAD", "no commit yet"),
    ):
        done = place.archline("check", "--since", ref)
        assert (done.returncode, words in done.stderr) == (2, True)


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


def test_the_gate_lets_no_new_file_inherit_debt_and_no_paid_debt_return(recorded):
    recorded.commit({"src/web/page.py": ""})
    recorded.git("rm", "src/web/cart.py")
    recorded.stage(
        {"src/web/other.py": "from db import rows as r\n", "src/web/page.py": "import db.rows"}
    )
    added = recorded.report("check", "--since", "HEAD")["gate"]["added"]
    assert [finding["file"] for finding in added] == ["src/web/other.py", "src/web/page.py"]


def test_deleting_the_diagram_is_loosening(indebted):
    indebted.git("rm", GRAPH, MATRIX)
    assert codes(indebted.report("hook")) == ["RULES_LOOSENED"]


def test_merging_a_branch_is_not_blamed_for_its_baseline(indebted):
    indebted.commit({"archline.toml": 'gate.policy = "strict"'})
    indebted.git("branch", "topic")
    indebted.archline("baseline")
    indebted.commit({BASELINE: indebted.read(BASELINE)})
    indebted.git("checkout", "topic")
    indebted.commit({"a.txt": ""})
    indebted.archline("install", "--git-hook")
    assert indebted.run("git", "merge", "main").returncode == 0


def labelled(*pairs):
    fence = "```mermaid\ngraph LR\n%% archline:\n{}\n```\n"
    return fence.format("\n".join(f"{a} -->|call| {b}" for a, b in pairs))


LIMIT = {"limits": [{"id": "L", "edgeKind": "call", "maxChain": 2}]}
CHAIN = {"rules": [{"id": "R", "source": "a", "deny": ["c"], "transitive": True}]}


@pytest.mark.parametrize(
    ("matrix", "before", "after", "passes"),
    [
        (LIMIT, labelled("ab", "bc", "cd", "de"), labelled("ae", "bc", "cd", "de"), True),
        (LIMIT, labelled("ab", "bc", "cd"), labelled("ab", "bc", "cd", "ap", "pq", "qr"), False),
        (CHAIN, labelled("ab", "bc"), labelled("ab", "bc", "ac"), False),
        ({}, labelled("ab", "ba"), labelled("pq") + labelled("ab", "ba"), True),
    ],
)
def test_identity_of_chains_and_of_fences(repo, matrix, before, after, passes):
    repo.commit({"a.md": before, MATRIX: matrix})
    repo.write({"a.md": after})
    assert (repo.report("check", "--since", "HEAD")["verdict"] == "pass") == passes

"""What counts as the same finding. The baseline and the gate must agree on it."""

import pytest

from debts import GRAPH, MATRIX, NODES, TANGLE, diagram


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

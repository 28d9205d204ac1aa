"""`archline status`. Scores are worked out from docs/debt.md: 100 * sound / checked."""

import pytest

from support import graph


def score(repo):
    return repo.report("status")["diagrams"][0]["score"]


def test_paying_raises_the_strict_score_and_dismissing_does_not(shop):
    # Of 3 drawn edges and 6 imports, the 5 imports among web, core and db lie in a tangle.
    assert score(shop) == {"strict": 44.44, "lenient": 44.44}
    [best] = shop.report("next")["next"]
    assert (best["title"], best["removes"]) == ("Remove the dependency of db on core", 2)
    assert [line["file"] for line in best["lines"]] == ["db/a.py", "db/b.py"]
    for record in shop.report("check")["baseline"]:
        shop.archline("baseline", "mark", record["id"], "wontfix", "--reason", "Later")
    assert score(shop) == {"strict": 44.44, "lenient": 100}
    assert shop.report("next")["next"] == []
    shop.write({"db/a.py": "", "db/b.py": ""})
    # Of 3 drawn edges and 4 imports, the 2 between web and core still do.
    assert score(shop) == {"strict": 71.43, "lenient": 100}


def test_a_broken_matrix_gives_no_score(shop):
    shop.write({"a.matrix.json": "{"})
    standing = shop.report("status")["diagrams"][0]
    assert (standing["verdict"], "score" in standing) == ("fail", False)


def denying(**fields):
    return {"rules": [{"id": "R", "source": "a", "deny": ["c"], **fields}]}


LAYERS = {"layers": [{"name": "top", "members": ["c"]}, {"name": "low", "members": ["a"]}]}
CALLS = [
    {"from": "a", "to": "b", "kind": "call"},
    {"from": "b", "to": "c", "kind": "call"},
    {"from": "d", "to": "c", "kind": "call"},
    {"from": "a", "to": "d"},
]
CALLING = graph(*"abcd", edges=CALLS)
A_TO_B = {"from": "a", "to": "b"}


def limiting(**fields):
    return {"limits": [{"id": "L", "edgeKind": "call", **fields}]}


@pytest.mark.parametrize(
    ("diagram", "matrix", "checked", "unsound", "strict"),
    [
        pytest.param(graph("a"), {}, 0, 0, 100, id="nothing to check"),
        pytest.param(graph("a>b", "lone"), {}, 1, 0, 100, id="a finding against no edge"),
        pytest.param(graph("a>b", "b>c", "a>c"), denying(), 3, 1, 66.67, id="denied"),
        pytest.param(graph("a>b", "a>c", "a>c"), denying(), 2, 1, 50, id="drawn twice"),
        pytest.param(graph("a>b", "a>c"), LAYERS, 2, 1, 50, id="upward"),
        pytest.param(graph("a>b", "a>c"), LAYERS | denying(), 2, 1, 50, id="two findings"),
        pytest.param(graph("a>b", "b>c"), denying(transitive=True), 2, 1, 50, id="denied chain"),
        pytest.param(graph("a>b", "b>a", "b>c", "c>a", "c>d"), {}, 5, 4, 20, id="tangle"),
        pytest.param(CALLING, limiting(maxChain=1), 4, 2, 50, id="long chain"),
        pytest.param(CALLING, limiting(maxIncoming=1), 4, 2, 50, id="many sources"),
        pytest.param(graph("a", edges=[A_TO_B]), {}, 1, 1, 0, id="undeclared end"),
    ],
)
def test_the_score_of_a_drawing(folder, diagram, matrix, checked, unsound, strict):
    folder.write({"a.graph.json": diagram, "a.matrix.json": matrix})
    [status] = folder.report("status")["diagrams"]
    assert status["dependencies"] == checked
    assert status["unsound"] == {"strict": unsound, "lenient": unsound}
    assert status["score"] == {"strict": strict, "lenient": strict}


def test_the_lenient_score_forgives_only_what_is_marked(shop):
    shop.write({"mail/__init__.py": "import web\nimport db\n"})
    for record in shop.report("check")["baseline"]:
        if record["code"] == "SRC_CYCLE" or record["file"] == "db/a.py":
            shop.archline("baseline", "mark", record["id"], "false_positive", "--reason", "No")
    [status] = shop.report("status")["diagrams"]
    # Of 10, the imports in core/__init__.py, db/b.py and mail/__init__.py are not forgiven.
    assert status["score"] == {"strict": 40, "lenient": 70}
    assert status["debt"] == {
        "SRC_CYCLE": {"false_positive": 1},
        "SRC_LAYER_VIOLATION": {"false_positive": 1, "open": 2},
        "SRC_UNDRAWN_IMPORT": {"new": 1},
    }


def test_files_that_no_node_owns_count_among_the_source_files(shop):
    def source_files():
        return shop.report("status")["diagrams"][0]["sourceFiles"]

    assert source_files() == {"mapped": 6, "total": 6}
    shop.write(dict.fromkeys(["pay/card.py", "pay/cash.py", "ship/post.py", "tests/it.py"], ""))
    assert source_files() == {"mapped": 6, "total": 9}
    shop.archline("baseline")
    assert source_files() == {"mapped": 6, "total": 9}


@pytest.mark.parametrize("path", ["core/__init__.py", "db/a.py", "mail/__init__.py"])
@pytest.mark.parametrize("config", ["", 'severity.SRC_UNREADABLE = "off"'])
def test_an_unreadable_file_never_raises_the_score(shop, path, config):
    shop.write({"db/b.py": "", "archline.toml": config})
    before = score(shop)["strict"]
    shop.write({path: b'text = """\n' + shop.read(path)})
    assert score(shop)["strict"] <= before
    assert "1 unreadable file" in shop.archline("status").stdout

"""`transitive`."""

import pytest

from support import check_files, codes, findings, graph

TRANSITIVE = {"rules": [{"id": "R", "source": "web", "deny": ["db"], "transitive": True}]}


def judge(diagram, matrix, **more):
    return check_files({"a.graph.json": diagram, "a.matrix.json": matrix} | more)


def test_a_transitive_deny_shows_the_shortest_chain():
    diagram = graph("web>x", "x>y", "y>db", "web>z", "z>db")
    (finding,) = judge(diagram, TRANSITIVE)["findings"]
    assert (finding["code"], finding["evidence"]["chain"]) == (
        "UML023_DISALLOWED_EDGE",
        ["web", "z", "db"],
    )
    assert codes(judge(diagram, {"rules": [TRANSITIVE["rules"][0] | {"transitive": False}]})) == []
    assert len(judge(graph("web>db", "web>z", "z>db"), TRANSITIVE)["findings"]) == 1


def test_a_transitive_deny_holds_for_imports():
    nodes = [{"id": name, "refs": [f"{name}.py"]} for name in ("web", "z", "db")]
    diagram = graph(*nodes, "web>z", archline={"reconcile": True})
    code = {"web.py": "\nimport z\n", "z.py": "import db\n", "db.py": ""}
    (finding,) = findings(judge(diagram, TRANSITIVE, **code), "SRC_DISALLOWED")
    assert (finding["file"], finding["line"], finding["evidence"]["chain"]) == (
        "web.py",
        2,
        ["web", "z", "db"],
    )


DIRECT = {"id": "R", "source": "web", "deny": ["db"]}
ALONG_CHAINS = DIRECT | {"transitive": True}


@pytest.mark.parametrize(
    ("old", "new", "messages"),
    [
        (ALONG_CHAINS, DIRECT, ["this change weakens rule R"]),
        (ALONG_CHAINS, DIRECT | {"transitive": False}, ["this change weakens rule R"]),
        (ALONG_CHAINS, ALONG_CHAINS | {"reason": "It holds no data."}, []),
        (DIRECT, ALONG_CHAINS, []),
    ],
)
def test_weaker_than(loosening, old, new, messages):
    assert loosening({"rules": [old]}, {"rules": [new]}) == messages

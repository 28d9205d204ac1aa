"""The record of a forbidden chain hides no other chain, and no new import along its own."""

import pytest

from debts import (
    MATRIX,
    SHOP,
    SHOP_GRAPH,
    STOCK_IMPORT,
    commit_all,
    new_codes_everywhere,
    put_on_record,
    shop_graph,
    shop_rules,
)
from support import findings, graph

CHAIN = SHOP | {MATRIX: shop_rules(transitive=True), "src/web/page.py": "import orders\nPAGE = 1\n"}
POST = {"id": "post", "refs": ["src/post"]}
SECOND_CHAIN = {
    SHOP_GRAPH: shop_graph(POST, "web>post", "post>stock"),
    "src/post/__init__.py": STOCK_IMPORT,
    "src/web/letter.py": "import post\n",
}


def test_a_second_drawn_chain_is_new(repo):
    drawn = ["web>orders", "orders>stock"]
    put_on_record(repo, {SHOP_GRAPH: graph(*drawn), MATRIX: shop_rules(transitive=True)})
    repo.write({SHOP_GRAPH: graph(*drawn, "web>x", "x>y", "y>stock")})
    assert new_codes_everywhere(repo) == ["UML023_DISALLOWED_EDGE"]
    [finding] = repo.report("check")["findings"]
    assert finding["message"].endswith("new in it: web -> x, x -> y, y -> stock")


def test_a_second_chain_of_imports_is_new(repo):
    put_on_record(repo, CHAIN)
    repo.write(SECOND_CHAIN)
    assert new_codes_everywhere(repo) == ["SRC_DISALLOWED_IMPORT", "UML023_DISALLOWED_EDGE"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("src/web/more.py", "import orders\n"),
        ("src/web/more.py", "import post\n"),
    ],
)
def test_a_new_importer_on_a_first_step_is_reported_once(repo, path, text):
    put_on_record(repo, CHAIN | SECOND_CHAIN)
    repo.write({path: text})
    assert new_codes_everywhere(repo) == ["SRC_DISALLOWED_IMPORT"]
    [finding] = findings(repo.report("check"), "SRC_DISALLOWED_IMPORT")
    assert path == finding["file"] or path in finding["message"]


def test_a_new_importer_on_a_later_step_is_reported_once_a_chain_leads_to_it(repo):
    put_on_record(repo, CHAIN | SECOND_CHAIN)
    repo.write({"src/orders/more.py": STOCK_IMPORT})
    assert new_codes_everywhere(repo) == []
    repo.write({"src/orders/__init__.py": f"{STOCK_IMPORT}from . import more\n"})
    assert new_codes_everywhere(repo) == ["SRC_DISALLOWED_IMPORT"]
    [finding] = findings(repo.report("check"), "SRC_DISALLOWED_IMPORT")
    assert "src/orders/more.py" in finding["message"]


@pytest.mark.parametrize(
    "paid",
    [
        {"src/web/__init__.py": ""},
        {"src/web/letter.py": "", SHOP_GRAPH: shop_graph(POST, "post>stock")},
        {
            "src/orders/__init__.py": "",
            SHOP_GRAPH: graph(
                *(
                    {"id": name, "refs": [f"src/{name}"]}
                    for name in ("web", "orders", "stock", "post")
                ),
                *("web>orders", "web>post", "post>stock"),
                archline={"reconcile": True},
            ),
        },
    ],
    ids=["the file that states the steps", "the other chain", "the chain that is shown"],
)
def test_paying_a_part_is_quiet_before_and_after_pruning(repo, paid):
    put_on_record(repo, CHAIN | SECOND_CHAIN)
    repo.write(paid)
    assert new_codes_everywhere(repo) == []
    repo.archline("baseline", "--prune")
    assert new_codes_everywhere(repo) == []
    commit_all(repo)
    assert repo.report("check")["findings"] == []

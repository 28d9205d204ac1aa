"""`maxFanOut` and `maxFanIn`."""

import pytest
from rules_by_path import modules, path, under
from sizes import GRAPH, limit, node, said, shop

from support import check_files, codes, judged

WIDE = modules("web/menu>stock/shelf", "web/menu>orders/cart", "web/menu>web/page")
WIDE = {"web/menu.py": WIDE["web/menu.py"]}
BACK = [
    {"id": "back", "tags": ["server"]},
    node("orders", parent="back"),
    node("stock", parent="back"),
]


def fans(files):
    return {
        each.node or each.place.file: each.amount for each in judged(files).findings if each.amount
    }


def test_a_node_counts_each_other_node_once():
    assert said(shop(limit("web", maxFanOut=2)) | WIDE) == []
    assert said(shop(limit("web", maxFanOut=1)) | WIDE) == [
        f"{GRAPH}: web depends on 2 nodes (orders, stock), and maxFanOut is 1 (rule S)"
    ]
    assert said(shop(limit("stock", maxFanIn=1)) | WIDE) == [
        f"{GRAPH}: stock is used by 2 nodes (orders, web), and maxFanIn is 1 (rule S)"
    ]


def test_a_path_counts_other_files_and_no_outside_package():
    files = modules("p/a>p/b", "p/a>q/c", "q/c>p/b", "tests/test_b>p/b")
    files["p/a.py"] += "import os, requests, p.a\n"
    assert said(under(limit(path("p"), maxFanOut=1, maxFanIn=1), files)) == [
        "p/a.py: p/a.py depends on 2 files, and maxFanOut is 1 (rule S)",
        "p/b.py: p/b.py is used by 2 files, and maxFanIn is 1 (rule S)",
    ]
    assert fans(under(limit(path("p"), maxFanIn=1, zones="all"), files)) == {"p/b.py": 3}


def test_an_outside_package_counts_if_it_has_a_node():
    nodes = [{"id": "orm", "packages": ["sqlalchemy"]}]
    files = {"web/db.py": "import os, requests, sqlalchemy\n"}
    assert fans(shop(limit("web", maxFanOut=0), nodes=nodes) | files) == {"web": 2}
    assert fans(shop(limit("orm", maxFanIn=0), nodes=nodes) | files) == {"orm": 1}


@pytest.mark.parametrize("reconcile", ["rules", False])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("back", {"back": 1}),
        ({"tag": "server"}, {"back": 1}),
        ("back.*", {"orders": 1, "stock": 1}),
        ("*", {"orders": 1, "stock": 1}),
        ({"id": "*", "not": ["stock"]}, {"orders": 1}),
    ],
)
def test_a_container_is_one_unless_its_members_are_named(source, expected, reconcile):
    assert fans(shop(limit(source, maxFanIn=0), nodes=BACK, reconcile=reconcile)) == expected


def test_edges_count_only_where_the_code_is_not_held():
    rule = limit("web", maxFanOut=1)
    drawn = shop(rule, nodes=["web>stock"], reconcile=False)
    assert codes(check_files(drawn)) == ["TOO_MANY_EDGES"]
    assert fans(shop(rule, nodes=["web>stock"])) == {}
    both = shop(rule, nodes=["web>stock"], reconcile=True) | WIDE
    assert codes(check_files(both)) == ["SRC_TOO_COUPLED"]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("if TYPE_CHECKING:\n    import stock.shelf\n", {"typeOnly": "ignore"}),
        ("def f():\n    import stock.shelf\n", {"deferred": "ignore"}),
        ("import stock.shelf\n", {"except": [{"from": "web", "to": "stock"}]}),
    ],
)
def test_qualifiers_say_which_imports_count(text, keys):
    files = {"web/menu.py": f"from typing import TYPE_CHECKING\n{text}"}
    assert fans(shop(limit("web", maxFanOut=1)) | files) == {"web": 2}
    assert said(shop(limit("web", maxFanOut=1, **keys)) | files) == []


def test_an_ignore_comment_takes_an_import_out_of_the_count():
    files = {"web/menu.py": "import stock.shelf  # archline: ignore S for the badge\n"}
    assert said(shop(limit("web", maxFanOut=1)) | files) == []


def test_the_type_only_of_a_limit_is_its_own():
    files = {"web/menu.py": "import typing\nif typing.TYPE_CHECKING:\n    import stock.shelf\n"}
    rule = limit("web", maxFanOut=1, typeOnly="ignore")
    assert codes(check_files(shop(rule, reconcile=True) | files)) == ["SRC_UNDRAWN_IMPORT"]


def test_a_go_package_is_one():
    user = 'package main\nimport "m/kiln"\n'
    files = {"go.mod": "module m\n", "a/main.go": user, "b/main.go": user}
    files |= {"kiln/x.go": "package kiln\n", "kiln/y.go": "package kiln\n"}
    assert said(under(limit(path("**"), maxFanOut=1, maxFanIn=1), files)) == [
        "kiln/x.go: kiln/*.go is used by 2 packages, and maxFanIn is 1 (rule S)"
    ]


def test_two_rules_report_one_fan_once():
    rules = [limit("*", "L", maxFanOut=1), limit("web", maxFanOut=0)]
    [message] = said(shop(*rules) | WIDE)
    assert message.endswith("(rule S)")


@pytest.mark.parametrize("source", ["web", path("web")])
def test_a_language_that_is_not_read_does_not_pass(source):
    report = check_files(shop(limit(source, maxFanOut=5)) | {"web/a.cob": ""})
    assert codes(report) == ["SRC_UNREADABLE"]


def test_what_edges_cannot_show_does_not_pass():
    [message] = said(shop(limit("web", maxFanOut=0, zones=["test"]), reconcile=False))
    assert "maxFanOut of rule S cannot be judged" in message

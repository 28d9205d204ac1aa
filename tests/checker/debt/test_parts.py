"""One part more is new, to the baseline and the gate alike. One part fewer never is."""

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
from support import findings, graph

DISALLOWED = ["SRC_DISALLOWED_IMPORT"]


def core_and_infra(*packages, **infra):
    nodes = [{"id": "core", "refs": ["core"]}, {"id": "infra", "packages": list(packages), **infra}]
    return {
        SHOP_GRAPH: graph(*nodes, archline={"reconcile": True}),
        MATRIX: {"rules": [{"id": "R", "source": "core", "deny": ["infra"]}]},
    }


@pytest.mark.parametrize(
    ("file", "before", "after", "expected"),
    [
        ("a.py", "import requests", "import requests\nimport sqlalchemy", DISALLOWED),
        ("a.py", "import requests", "import requests, sqlalchemy", DISALLOWED),
        ("a.py", "import requests", "import sqlalchemy", DISALLOWED),
        ("a.py", "import requests, sqlalchemy", "import sqlalchemy", []),
        ("a.py", "import sqlalchemy", "import sqlalchemy\nimport sqlalchemy.orm", []),
        ("a.py", "import sqlalchemy.orm", "from sqlalchemy.sql import text", []),
        ("a.js", 'import "@aws/s3";', 'import "@aws/s3";\nimport "@aws/sqs";', DISALLOWED),
        ("a.js", 'import "@aws/s3";', 'import "@aws/s3";\nimport "@aws/s3/presign";', []),
        ("a.js", 'import "fs";', 'import "node:fs";\nimport "node:fs/promises";', []),
        ("a.js", 'import "fs";', 'import "node:fs";\nimport "node:net";', DISALLOWED),
    ],
)
def test_outside_packages(repo, file, before, after, expected):
    project = core_and_infra("requests", "sqlalchemy", "@aws/*", "node:*")
    put_on_record(repo, project | {f"core/{file}": before})
    repo.write({f"core/{file}": after})
    assert new_codes_everywhere(repo) == expected


def test_a_second_package_is_still_new_once_it_is_committed(repo):
    put_on_record(repo, core_and_infra("requests", "sqlalchemy") | {"core/a.py": "import requests"})
    repo.commit({"core/a.py": "import requests\nimport sqlalchemy\n"})
    [finding] = findings(repo.report("check"), "SRC_DISALLOWED_IMPORT")
    assert finding["line"] == 2


def test_a_package_beside_a_recorded_file_of_the_same_node(repo):
    files = {"core/a.py": "import infra\n", "infra/__init__.py": ""}
    put_on_record(repo, core_and_infra("requests", refs=["infra"]) | files)
    repo.write({"core/a.py": "import infra\nimport requests\n"})
    assert new_codes_everywhere(repo) == DISALLOWED


def test_a_second_unowned_file_is_new_and_is_named(repo):
    put_on_record(repo, SHOP | {"src/misc/a.py": "", "src/misc/b.py": "B = 1\n"})
    repo.git("rm", "src/misc/b.py")
    assert new_codes_everywhere(repo) == []
    repo.write({"src/misc/c.py": STOCK_IMPORT})
    assert new_codes_everywhere(repo) == ["SRC_UNOWNED_FILE"]
    [finding] = findings(repo.report("check"), "SRC_UNOWNED_FILE")
    assert finding["message"].endswith("; new in it: src/misc/c.py")


def test_a_record_that_gains_a_part_keeps_its_id_and_its_decision(repo):
    put_on_record(repo, SHOP | {"src/misc/a.py": "A = 1\n", "src/misc/b.py": "B = 1\n"})
    [record] = records(repo)
    repo.archline("baseline", "mark", record["id"], "wontfix", "--reason", "Scripts")
    commit_all(repo)
    repo.git("rm", "src/misc/b.py")
    repo.write({"src/misc/c.py": "import os\n"})
    assert "0 added, 0 removed, 1 changed." in repo.archline("baseline").stderr
    [grown] = records(repo)
    assert (grown["id"], grown["reason"]) == (record["id"], "Scripts")
    assert grown["parts"] == ["src/misc/a.py", "src/misc/c.py"]
    assert new_codes(repo, *GATE) == ["RULES_LOOSENED"]


def test_a_new_importer_on_a_cycle_that_only_a_plain_link_hides(repo):
    linked = shop_graph().replace(b'"to":"orders"}', b'"to":"orders","directed":false}')
    repo.write(SHOP | {SHOP_GRAPH: linked, "src/orders/a.py": "import web\n"})
    repo.archline("fmt")
    put_on_record(repo, {})
    assert [record["code"] for record in records(repo)] == ["SRC_CYCLE"]
    repo.git("mv", "src/orders/a.py", "src/orders/b.py")
    assert new_codes_everywhere(repo) == []
    repo.write({"src/orders/c.py": "from web import page\n"})
    assert new_codes_everywhere(repo) == ["SRC_CYCLE"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"src/stock/b.py": "import web\n"}, ["SRC_UNDRAWN_IMPORT"]),
        ({"src/web/b.py": "import orders\n"}, []),
    ],
)
def test_a_cycle_that_an_undrawn_import_closes_blames_that_step_alone(repo, files, expected):
    put_on_record(repo, SHOP | {"src/stock/a.py": "import web\n"})
    repo.write(files)
    assert new_codes_everywhere(repo) == expected


def dangling(*edges):
    listed = ",".join(f'{{"from":"{source}","to":"lost"}}' for source in edges)
    return f'{{"nodes":[{{"id":"a"}},{{"id":"b"}}],"edges":[{{"from":"a","to":"b"}},{listed}]}}'


def shared_refs(*refs):
    return graph({"id": "a", "refs": refs}, {"id": "b", "refs": refs}, "a>b")


def fences(count):
    return "```mermaid\ngraph LR\n%% archline:\na[A] --> b[B]\nfax[Fax]\n```\n\n" * count


def loop(*names):
    files = dict.fromkeys(["a.mmd", "b.mmd", "c.mmd"], "graph LR\n%% archline:\nx[X] --> y[Y]\n")
    for name, parent in zip(names, [*names[1:], names[0]], strict=True):
        files[f"{name}.mmd"] = f"graph LR\n%% archline: parent={parent}.mmd\nx[X] --> y[Y]\n"
    return files


FOLDERS = {"x/a.txt": "x", "y/a.txt": "y"}
SMALLER_AND_LARGER = {
    "UML021_DANGLING_REFERENCE": ({SHOP_GRAPH: dangling("a")}, {SHOP_GRAPH: dangling("a", "b")}),
    "OWNERSHIP_CONFLICT": (
        FOLDERS | {SHOP_GRAPH: shared_refs("x")},
        FOLDERS | {SHOP_GRAPH: shared_refs("x", "y")},
    ),
    "UML020_ISOLATED_NODE": ({"a.md": fences(1)}, {"a.md": fences(2)}),
    "UML030_PARENT_CYCLE": (loop("a", "b"), loop("a", "b", "c")),
}


def write_formatted(repo, files):
    repo.write(files)
    repo.archline("fmt")


@pytest.mark.parametrize("code", SMALLER_AND_LARGER)
def test_one_part_more_of_a_drawing_s_finding(repo, code):
    smaller, larger = SMALLER_AND_LARGER[code]
    write_formatted(repo, smaller)
    put_on_record(repo, {})
    write_formatted(repo, larger)
    assert new_codes_everywhere(repo) == [code]
    repo.archline("baseline")
    assert (len(records(repo)), new_codes(repo, *GATE)) == (1, ["RULES_LOOSENED"])


@pytest.mark.parametrize("code", SMALLER_AND_LARGER)
def test_one_part_fewer_of_a_drawing_s_finding(repo, code):
    smaller, larger = SMALLER_AND_LARGER[code]
    write_formatted(repo, larger)
    put_on_record(repo, {})
    write_formatted(repo, smaller)
    assert new_codes_everywhere(repo) == []
    repo.archline("baseline", "--prune")
    assert new_codes_everywhere(repo) == []


def test_two_branches_that_each_pay_a_part_merge_by_record(repo):
    project = core_and_infra("requests", "sqlalchemy", "redis")
    repo.archline("install")
    put_on_record(
        repo, project | {"core/a.py": "import redis\n\nimport requests\n\nimport sqlalchemy\n"}
    )
    repo.git("branch", "topic")
    for branch, package in (("topic", "redis"), ("main", "sqlalchemy")):
        repo.git("checkout", branch)
        repo.write({"core/a.py": repo.read("core/a.py").decode().replace(package, "os")})
        repo.archline("baseline", "--prune")
        commit_all(repo)
    repo.git("merge", "topic")
    assert [record["parts"] for record in records(repo) if "parts" in record] == [
        ["(package) requests"]
    ]
    assert BASELINE not in repo.git("status", "--porcelain")


def test_a_second_forbidden_module_that_does_not_exist(repo):
    put_on_record(repo, SHOP | {"src/web/a.py": "import stock.one\n"})
    repo.write({"src/stock/one.py": ""})
    assert new_codes_everywhere(repo) == []
    repo.write({"src/web/a.py": "import stock.one\nimport stock.two\n"})
    assert new_codes_everywhere(repo) == [*DISALLOWED, "SRC_UNRESOLVED"]


def test_a_second_file_of_a_language_that_is_not_read(repo):
    put_on_record(repo, SHOP | {"src/stock/a.f90": "module a\nend module\n"})
    repo.git("mv", "src/stock/a.f90", "src/stock/b.f90")
    assert new_codes_everywhere(repo) == []
    repo.write({"src/stock/c.f90": "program c\nprint *, 1\nend\n"})
    assert new_codes_everywhere(repo) == ["SRC_UNREADABLE"]

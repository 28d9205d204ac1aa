"""Debt follows a node that is renamed by hand, and no new debt comes along."""

import json

import pytest

from archline import parse_graph
from archline.app.moving.rename import RenameRequest, rename_node
from archline.canonical.base.errors import InvalidInput
from archline.checker.debt.merging import merge_baselines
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
)
from support import Folder, check_files, graph

A = "a.graph.json"
TANGLE = ("a>b", "b>a", "b>c", "c>b")


def by_hand(repo, old, new, *paths):
    repo.write({path: repo.read(path).replace(old.encode(), new.encode()) for path in paths})


@pytest.fixture
def shop(repo):
    put_on_record(repo, SHOP | {"src/web/old.py": STOCK_IMPORT})
    return repo


def test_a_record_follows_however_long_ago_the_renames_were(shop):
    for old, new in (('"stock"', '"stock2"'), ('"stock2"', '"de(pot"'), ('"de(pot"', '"yard"')):
        by_hand(shop, old, new, SHOP_GRAPH, MATRIX)
        assert new_codes_everywhere(shop) == []
        commit_all(shop)
    report = shop.report("check")
    assert report["findings"] + report["warnings"] == []
    shop.write({"src/web/new.py": STOCK_IMPORT})
    assert new_codes_everywhere(shop) == ["SRC_DISALLOWED_IMPORT"]
    shop.git("rm", "--force", "src/web/new.py")
    shop.archline("baseline", "--prune")
    assert [record["about"]["to"] for record in records(shop)] == ["yard"]
    assert new_codes_everywhere(shop) == []


def test_a_node_its_folder_and_its_diagram_move_at_once(shop):
    shop.git("mv", "src/web", "src/site")
    shop.git("mv", SHOP_GRAPH, "shop.graph.json")
    by_hand(shop, "web", "site", "shop.graph.json", MATRIX)
    assert new_codes_everywhere(shop) == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "a.puml",
            "@startuml\n' archline:\ncomponent x\ncomponent old\nx --> old\nold --> x\n@enduml",
        ),
        ("a.md", "```mermaid\nflowchart LR\n%% archline:\nx --> old --> x\n```\n" * 2),
    ],
)
@pytest.mark.parametrize("has_baseline", [True, False])
def test_in_a_text_diagram(repo, path, text, has_baseline):
    repo.commit({path: text})
    if has_baseline:
        put_on_record(repo, {})
    by_hand(repo, "old", "new", path)
    assert new_codes(repo, *GATE) == []
    assert new_codes(repo) == ([] if has_baseline else ["UML022_CYCLE"])


def test_a_tangle_that_grows_with_the_rename_is_new(repo):
    put_on_record(repo, {A: graph(*TANGLE)})
    repo.write({A: graph("a>b", "b>a", "b>z", "z>b", "z>a")})
    assert new_codes_everywhere(repo) == ["UML022_CYCLE"]


def test_a_copy_gets_no_share_of_the_debt(repo):
    matrix = {"rules": [{"id": "R", "source": "web", "deny": ["db*"]}]}
    put_on_record(repo, {A: graph("web>db"), MATRIX: matrix})
    for drawn in (graph("web>db", "web>db2"), graph("web>db1", "web>db2")):
        repo.write({A: drawn})
        assert new_codes_everywhere(repo) == ["UML023_DISALLOWED_EDGE"]


def test_a_later_node_does_not_inherit_from_a_deleted_one(repo):
    matrix = {"rules": [{"id": "R", "source": "web", "deny": ["db*"]}]}
    put_on_record(repo, {A: graph("web>db", "dbx>web"), MATRIX: matrix})
    repo.commit({A: graph("dbx>web")})
    repo.write({A: graph("web>db2", "dbx>web")})
    assert new_codes_everywhere(repo) == ["UML023_DISALLOWED_EDGE"]


def test_swapping_two_names_excuses_nothing(shop):
    for old, new in (('"stock"', '"*"'), ('"orders"', '"stock"'), ('"*"', '"orders"')):
        by_hand(shop, old, new, SHOP_GRAPH)
    shop.git("add", "--all")
    for command in (["check"], ["check", "--staged"], GATE):
        assert "SRC_DISALLOWED_IMPORT" in new_codes(shop, *command)


def test_renaming_a_node_out_of_its_rule_is_still_refused(shop):
    by_hand(shop, '"stock"', '"depot"', SHOP_GRAPH)
    assert {"RULE_UNMATCHED", "RULES_LOOSENED"} <= set(new_codes(shop, *GATE))


def test_another_undeclared_name_is_a_new_fault(repo):
    repo.commit({"a.puml": "@startuml\n' archline:\ncomponent a\na --> ghost\n@enduml"})
    by_hand(repo, "ghost", "wraith", "a.puml")
    assert new_codes(repo, *GATE) == ["UML021_DANGLING_REFERENCE"]


def test_every_kind_of_record_follows_each_node(mill, tmp_path):
    count = 0
    for path in (path for path in mill if path.endswith(".graph.json")):
        for node in parse_graph(mill[path].encode())["nodes"]:
            count += 1
            folder = Folder(tmp_path / str(count))
            folder.write(mill)
            result = rename_node(
                folder.session(), RenameRequest(path, node["id"], node["id"] + " 2")
            )
            report = check_files({name: folder.read(name) for name in mill})
            found = {each["code"] for each in report["findings"] + report["warnings"]}
            # Where a kind lists its units by name, the id is what ties the node to its unit.
            assert result.to_edit or found <= {"KIND_MISMATCH", "UNIT_UNMAPPED"}, node["id"]
    assert count > 10


def test_a_branch_that_pays_and_records_debt_merges_with_a_rename(repo):
    repo.archline("install")
    matrix = {"rules": [{"id": "R", "source": "*", "deny": ["b"]}]}
    put_on_record(repo, {A: graph(*TANGLE, "d>a"), MATRIX: matrix})
    repo.git("switch", "--create", "side")
    put_on_record(repo, {A: graph(*TANGLE[:3], "d>a", "d>b")})
    expected = repo.read(BASELINE)
    repo.git("switch", "main")
    repo.archline("node", "rename", A, "b", "bee")
    commit_all(repo)
    repo.git("merge", "side")
    renamed = expected.replace(b'"b"', b'"bee"').replace(b"> b", b"> bee").replace(b"b -", b"bee -")
    assert repo.read(BASELINE) == renamed
    report = repo.report("check")
    assert report["findings"] + report["warnings"] == []


def baseline(*parts, **about):
    about = {"diagram": A, **about}
    row = {"id": "1", "code": "X", "about": about, "status": "open", "parts": list(parts)}
    return json.dumps({"format": 1, "findings": [row]}).encode()


def test_a_tangle_that_one_side_paid_stays_paid():
    base, ours = baseline("a -> b", "b -> a"), baseline("a -> z", "z -> a")
    paid = b'{"format":1,"findings":[]}'
    for sides in ((ours, paid), (paid, ours)):
        assert json.loads(merge_baselines(base, *sides))["findings"] == []


@pytest.mark.parametrize(
    "versions",
    [
        (baseline(node="b"), baseline(node="y"), baseline(node="z")),
        (baseline("a", "b"), baseline("a", "z"), baseline("a")),
    ],
    ids=["renamed in two ways", "renamed or newly recorded"],
)
def test_baselines_in_doubt_conflict(versions):
    with pytest.raises(InvalidInput):
        merge_baselines(*versions)

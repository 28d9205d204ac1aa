"""A finding that is gone only because a source file cannot be read has not been paid."""

import pytest

import debts
from archline.checker.files.tree import MemoryTree
from debts import BASELINE, put_on_record, records
from support import check_files, findings

SHOP = "src/shop/__init__.py"
RACE = "src/race/__init__.py"
SACKS = "src/sacks/__init__.py"
WHEEL = "src/wheel/__init__.py"


def paid_codes(files):
    stale = findings(check_files(files), "BASELINE_STALE")
    return [finding["evidence"]["code"] for finding in stale]


@pytest.mark.parametrize(
    ("code", "source", "mended"),
    [
        ("SRC_CYCLE", SHOP, ""),
        ("SRC_DISALLOWED_IMPORT", SHOP, ""),
        ("SRC_DISALLOWED_IMPORT", WHEEL, ""),  # mid-chain
        ("SRC_LAYER_VIOLATION", SACKS, ""),
        ("SRC_LAYER_VIOLATION", RACE, ""),  # by architectureRules
        ("SRC_PRIVATE_IMPORT", SHOP, ""),
        ("SRC_UNBACKED_EDGE", WHEEL, "import sqlalchemy\n"),
        ("SRC_UNDRAWN_IMPORT", RACE, ""),
        ("SRC_UNREADABLE", "src/stones/dress.py", ""),
        ("SRC_UNRESOLVED", "src/sacks/seams.py", ""),
        ("SRC_UNRESOLVED", "src/yard/__init__.py", ""),  # by architectureRules
    ],
)
def test_an_unreadable_source_file_holds_its_records(mill, code, source, mended):
    assert code in paid_codes(mill | {source: mended})
    assert code not in paid_codes(mill | {source: b"\xff"})


def test_an_unreadable_file_that_no_node_owns_holds_its_folder_s_record(mill):
    assert "SRC_UNOWNED_FILE" not in paid_codes(mill | {"src/yard/__init__.py": b"\xff"})


def test_a_passing_syntax_error_keeps_a_decision(repo):
    put_on_record(repo, debts.SHOP | {"src/stock/a.py": "import web\n"})
    [cycle] = [record for record in records(repo) if record["code"] == "SRC_CYCLE"]
    repo.archline("baseline", "mark", cycle["id"], "wontfix", "--reason", "Agreed")
    marked = repo.read(BASELINE)
    repo.write({"src/stock/a.py": 'x = """\nimport web\n'})
    repo.archline("baseline", "--prune")
    assert repo.read(BASELINE) == marked


def test_records_are_held_even_if_the_config_does_not_report_what_is_unreadable(mill):
    files = mill | {SHOP: b"\xff", "archline.toml": 'severity.SRC_UNREADABLE = "off"'}
    assert paid_codes(files) == []


@pytest.mark.parametrize(
    ("code", "file"),
    [("UNIT_UNMAPPED", "docs/tables.txt"), ("UML030_PARENT_CYCLE", "docs/hen.mmd")],
)
def test_an_unreadable_index_or_parent_holds_its_records(mill, code, file):
    assert file in mill
    assert code not in paid_codes(mill | {file: b"\xff\x00"})


def test_an_unreadable_manifest_holds_the_records_of_its_language(repo):
    files = {
        "src/web/a.ts": 'import "rows";\n',
        "src/stock/rows.ts": "export {};\n",
        "tsconfig.json": {"compilerOptions": {"paths": {"rows": ["./src/stock/rows.ts"]}}},
        "src/web/b.py": "import stock\n",
    }
    put_on_record(repo, debts.SHOP | files)
    repo.write({"tsconfig.json": "{,", "src/web/b.py": ""})
    repo.archline("baseline", "--prune")
    assert [record["about"]["file"] for record in records(repo)] == ["src/web/a.ts"]


def test_a_language_that_is_not_read_holds_an_unbacked_edge_but_no_cycle(mill):
    assert paid_codes(mill | {"src/wheel/hub.f90": ""}) == []
    assert "SRC_CYCLE" in paid_codes(mill | {SHOP: "", "src/shop/till.f90": ""})


def test_a_folder_that_cannot_be_opened_holds_the_records_of_its_files(mill, monkeypatch):
    unlisted = {path: text for path, text in mill.items() if not path.startswith("src/yard/")}
    assert "SRC_UNOWNED_FILE" in paid_codes(unlisted)
    monkeypatch.setattr(MemoryTree, "closed_folders", lambda tree: ["src/yard"])
    assert "SRC_UNOWNED_FILE" not in paid_codes(unlisted)


@pytest.mark.parametrize("node", ["web", "stock"])
@pytest.mark.parametrize("transitive", [False, True])
def test_a_ref_that_matches_nothing_holds_its_node_s_records(repo, node, transitive):
    files = {"src/web/a.py": "import stock\n", "src/stock/a.py": "import web\n"}
    files[debts.MATRIX] = debts.shop_rules(transitive=transitive)
    put_on_record(repo, debts.SHOP | files)
    written = repo.read(BASELINE)
    repo.git("mv", f"src/{node}", "src/moved")
    repo.archline("baseline", "--prune")
    assert repo.read(BASELINE) == written


@pytest.mark.parametrize("node", ["web", "stock"])
def test_it_holds_them_although_a_wider_ref_takes_the_files(repo, node):
    graph = debts.shop_graph({"id": "app", "refs": ["src"]})
    put_on_record(repo, debts.SHOP | {debts.SHOP_GRAPH: graph, "src/web/a.py": "import stock\n"})
    repo.archline("node", "set", debts.SHOP_GRAPH, node, 'refs:=["src/typo"]')
    repo.archline("baseline", "--prune")
    assert "SRC_DISALLOWED_IMPORT" in [record["code"] for record in records(repo)]


def test_a_layer_s_record_is_held_although_a_wider_layer_takes_the_files(repo):
    def boundaries(web):
        layers = [{"layer": "web", "paths": [web], "cannotImportFrom": ["stock"]}]
        layers.append({"layer": "stock", "paths": ["src/stock/**"]})
        layers.append({"layer": "rest", "paths": ["src/**"]})
        return {"docs/project-config.json": {"architectureRules": {"layerBoundaries": layers}}}

    put_on_record(repo, debts.SHOP | boundaries("src/web/**") | {"src/web/a.py": "import stock\n"})
    repo.write(boundaries("src/typo/**"))
    repo.archline("baseline", "--prune")
    assert "SRC_LAYER_VIOLATION" in [record["code"] for record in records(repo)]


def test_it_holds_no_import_between_files_that_still_have_their_nodes(repo):
    put_on_record(repo, debts.SHOP | {"src/web/a.py": "import stock\n"})
    repo.archline("node", "set", debts.SHOP_GRAPH, "web", 'refs:=["src/web","src/gone"]')
    repo.write({"src/web/a.py": ""})
    repo.archline("baseline", "--prune")
    assert records(repo) == []


def test_a_layer_s_glob_that_matches_nothing_holds_its_records(mill):
    moved = {path.replace("src/race/", "src/leat/"): text for path, text in mill.items()}
    assert "SRC_LAYER_VIOLATION" not in paid_codes(moved)

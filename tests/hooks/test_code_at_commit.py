"""Imports, judged on what is being committed. Several of these are where other tools fail."""

import random
import shutil

import pytest

import archline
from archline.app.check import CheckRequest, check_staged, check_working_tree
from archline.checker.reporters.json import as_data
from support import codes, run_hook

CODE = {
    "src/shop/__init__.py": "",
    "src/shop/web/__init__.py": "from shop import core\n",
    "src/shop/core/__init__.py": "from shop import db\n",
    "src/shop/db/__init__.py": "ROWS = 1\n",
    "tests/test_all.py": "import shop.db\n",
}
RULE = {"id": "R1", "source": "shop.web", "deny": ["shop.db"], "reason": "Go through core."}
BAD = {"src/shop/web/cart.py": "\nimport shop.db\n"}
GRAPH = "architecture.graph.json"


@pytest.fixture
def shop(repo):
    repo.write(CODE)
    assert "archline-check" in repo.archline("init").stdout
    repo.git("add", ".")
    repo.commit({"architecture.matrix.json": {"rules": [RULE]}})
    return repo


def edges(repo):
    return [(e["from"], e["to"]) for e in archline.parse_graph(repo.read(GRAPH))["edges"]]


def test_init_drafts_what_the_code_has_and_overwrites_nothing(shop):
    before = shop.read(GRAPH)
    assert archline.parse_graph(before)["nodes"][:2] == [
        {"id": "shop", "label": "new in shop", "refs": ["src/shop"], "container": True},
        {"id": "shop.core", "refs": ["src/shop/core"]},
    ]
    assert edges(shop) == [("shop.core", "shop.db"), ("shop.web", "shop.core")]
    assert shop.archline("check").returncode == 0
    assert (shop.archline("init").returncode, shop.read(GRAPH)) == (2, before)


def test_mending_it_only_in_the_working_tree_does_not_get_it_through(shop):
    shop.archline("install", "--git-hook")
    shop.stage(BAD)
    shop.write({"src/shop/web/cart.py": ""})
    refused = shop.run("git", "commit", "-m", "Cart")
    assert refused.returncode == 1
    for words in ("src/shop/web/cart.py:2", "rule R1", "Go through core."):
        assert words in refused.output


@pytest.mark.parametrize("command", [("hook",), ("check", "--staged")])
def test_an_untracked_file_blocks_nothing(shop, command):
    shop.write(BAD)
    shop.stage({"src/shop/db/more.py": "import os\n"})
    assert shop.report(*command)["summary"]["errors"] == 0


def test_a_commit_that_cannot_change_imports_is_not_blocked(shop):
    shop.commit(BAD)
    shop.stage({"notes.txt": "", "tests/test_more.py": "import shop.web\n", "data.json": "{}"})
    assert codes(shop.report("hook")) == []


def test_adding_the_imported_module_changes_a_cached_verdict(shop):
    shop.commit({"src/shop/web/cart.py": "import shop.db.late\n"})
    assert codes(shop.report("check")) == ["SRC_DISALLOWED_IMPORT", "SRC_UNRESOLVED"]
    shop.stage({"src/shop/db/late.py": ""})
    assert codes(shop.report("hook")) == ["SRC_DISALLOWED_IMPORT"]


@pytest.mark.parametrize("how", ["unstaged", "staged", "committed"])
def test_renaming_a_package_fails_until_sync_moves_the_ref(shop, how):
    shutil.move(shop.root / "src/shop/web", shop.root / "src/shop/front")
    if how != "unstaged":
        shop.git("add", ".")
    if how == "committed":
        shop.commit()
    assert "REF_UNRESOLVED" in codes(shop.report("check"))
    assert shop.archline("sync").returncode == 0
    assert b'{"id":"shop.web","refs":["src/shop/front"]}' in shop.read(GRAPH)
    assert shop.archline("check").returncode == 0


def test_sync_draws_only_what_is_permitted_and_prunes_on_request(shop):
    shop.write(BAD | {"src/shop/__init__.py": "import shop.db\n", "src/shop/core/__init__.py": ""})
    shop.archline("check", "--fix")
    assert len(edges(shop)) == 2
    shop.archline("sync")
    assert edges(shop) == [("shop", "shop.db"), ("shop.core", "shop.db"), ("shop.web", "shop.core")]
    shop.archline("sync", "--prune")
    assert edges(shop) == [("shop", "shop.db"), ("shop.web", "shop.core")]


def test_the_cache_never_changes_a_report(shop, monkeypatch):
    monkeypatch.chdir(shop.root)
    rng, seen = random.Random(5), set()
    names = [f"src/shop/{p}/{m}.py" for p in ("web", "core", "db", "new") for m in "ab"]
    names.append("src/other/a.py")
    modules = [name[4:-3].replace("/", ".") for name in names]
    for _ in range(40):
        path, other = (shop.root / name for name in rng.sample(names, 2))
        if path.exists() and rng.random() < 0.3:
            other.parent.mkdir(exist_ok=True)
            path.rename(other) if rng.random() < 0.5 else path.unlink()
        else:
            shop.write({path: "".join(f"import {m}\n" for m in rng.sample(modules, 2))})
        if rng.random() < 0.6:
            shop.git("add", ".")
        if rng.random() < 0.2:
            shop.commit(None, "Step", "--allow-empty")
        for run in (check_working_tree, check_staged, run_hook):
            cached, fresh = (
                as_data(run(shop.session(use_cache=use), CheckRequest()).report)
                for use in (True, False)
            )
            assert cached == fresh
            seen.update(codes(cached))
    assert {"SRC_DISALLOWED_IMPORT", "SRC_UNRESOLVED", "SRC_UNOWNED_FILE"} <= seen


def test_a_damaged_or_unwritable_cache_changes_nothing(shop):
    shop.stage(BAD)
    wanted, folder = shop.report("hook", "--no-cache"), shop.root / ".git/archline/cache"
    shop.report("hook")
    files = list(folder.iterdir())
    assert any(b"shop.db" in file.read_bytes() for file in files)
    for file in files:
        file.write_bytes(file.read_bytes().replace(b"shop.db", b"shop.xx"))
    assert shop.report("hook") == wanted
    shutil.rmtree(folder)
    folder.write_text("not a folder")
    assert shop.report("hook") == wanted


def test_layer_boundaries_at_commit(repo):
    layers = [{"layer": "db", "paths": ["src/shop/db"]}]
    layers.append({"layer": "web", "paths": ["src/shop/web"], "cannotImportFrom": ["db"]})
    repo.commit(
        CODE | {"docs/project-config.json": {"architectureRules": {"layerBoundaries": layers}}}
    )
    repo.stage(BAD)
    assert codes(repo.report("hook")) == ["SRC_LAYER_VIOLATION"]
    repo.git("mv", "src/shop/web", "src/shop/front")
    (finding,) = repo.report("hook")["findings"]
    assert (finding["code"], finding["severity"]) == ("RULE_UNMATCHED", "error")


def test_prune_keeps_an_edge_whose_import_could_not_be_followed(shop):
    shop.write({"src/shop/core/__init__.py": "import shop.db.generated\n"})
    assert "1 warning" in shop.archline("sync", "--prune").stderr
    assert len(edges(shop)) == 2


def test_sync_fails_when_it_cannot_judge(shop):
    shop.write({"architecture.matrix.json": "{", "src/shop/__init__.py": "import shop.db\n"})
    assert (shop.archline("sync").returncode, len(edges(shop))) == (1, 2)


def test_a_folder_of_code_stands_for_its_diagram(shop):
    shop.write(BAD)
    assert codes(shop.report("check", "src/shop/web")) == ["SRC_DISALLOWED_IMPORT"]


def test_init_looks_past_examples_and_says_what_it_leaves_out(repo):
    repo.write(CODE | {"examples/a.py": "import shop.db\n", "src/shop/vendor/b.py": "import os\n"})
    assert "vendor (vendor)" in repo.archline("init").stderr
    assert len(edges(repo)) == 2

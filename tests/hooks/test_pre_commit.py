"""Real commits and pushes, with archline installed by pre-commit from a git URL."""

import pytest

from support import graph

GRAPH, MATRIX = "docs/shop.graph.json", "docs/architecture.matrix.json"
STOCK = {"id": "stock", "refs": ["src/stock"]}
GOOD = graph("web>orders", "orders>stock", STOCK, title="Shop")
FORBIDDEN = graph("web>orders", "web>stock", STOCK)
REFLOWED = GOOD.replace(b'{"id":', b'{ "id": ')
DANGLING = GOOD.replace(b'"to":"orders"', b'"to":"ordres"')


def test_first_commit(guarded, shop_files):
    guarded.stage(shop_files)
    for content, code in (REFLOWED, "NOT_CANONICAL"), (DANGLING, "UML021"), (FORBIDDEN, "UML023"):
        guarded.stage({GRAPH: content})
        guarded.refuses(code)
        assert guarded.read(GRAPH) == content
    guarded.stage({GRAPH: GOOD})
    assert "shop.graph.json:" not in guarded.accepts()


def test_repository_without_diagrams(guarded):
    guarded.accepts()


def test_warning_is_shown_and_does_not_refuse(shop):
    shop.stage({"other.graph.json": graph("a>b", "alone")})
    assert "UML020" in shop.accepts()


def test_commit_all(shop):
    shop.write({GRAPH: FORBIDDEN})
    shop.refuses("UML023", "-a")
    shop.write({GRAPH: GOOD})
    shop.accepts("-a")
    (shop.root / "src/stock/shelves.py").unlink()
    shop.refuses("REF_UNRESOLVED", "-a")


def test_commit_path_leaves_out_the_rest_of_the_index(shop):
    shop.stage({GRAPH: FORBIDDEN, "notes.txt": "More\n"})
    shop.accepts("notes.txt")
    shop.stage({GRAPH: GOOD.replace(b"src/stock", b"src/new"), "src/new/a.py": "a = 1\n"})
    shop.refuses("REF_UNRESOLVED", GRAPH)
    shop.accepts(GRAPH, "src/new")


def test_partly_staged_file(shop):
    shop.stage({GRAPH: FORBIDDEN})
    shop.write({GRAPH: GOOD})
    shop.refuses("UML023")
    shop.stage({GRAPH: GOOD})
    shop.write({GRAPH: FORBIDDEN})
    shop.accepts()
    assert shop.read(GRAPH) == FORBIDDEN


def test_untracked_faulty_files(shop):
    shop.write({"draft.graph.json": "{", "docs/shop.matrix.json": "{", "archline.toml": "["})
    shop.stage({GRAPH: GOOD})
    shop.accepts()


def test_ref_to_an_untracked_path(shop):
    shop.write({"src/new/a.py": "a = 1\n"})
    shop.stage({GRAPH: GOOD.replace(b"src/stock", b"src/new")})
    shop.refuses("REF_UNRESOLVED")
    shop.git("add", "--intent-to-add", "src/new")
    shop.refuses("REF_UNRESOLVED")
    shop.git("add", "src/new")
    shop.accepts()


def test_folder_deleted_with_the_diagram_untouched(shop):
    shop.git("rm", "-r", "src/stock")
    assert f"{GRAPH}:5" in shop.refuses("REF_UNRESOLVED")


def test_folder_moved_with_the_diagram_untouched(shop):
    shop.git("mv", "src/stock", "src/inventory")
    assert "src/inventory" in shop.refuses("REF_UNRESOLVED")
    shop.stage({GRAPH: GOOD.replace(b"src/stock", b"src/inventory")})
    shop.accepts()


def test_change_to_the_matrix_alone(shop):
    shop.stage({MATRIX: {"rules": [{"id": "R9", "source": "web", "deny": ["orders"]}]}})
    assert "R9" in shop.refuses("UML023")


def test_rename_that_empties_a_rule(shop):
    shop.stage({GRAPH: GOOD.replace(b'"web"', b'"site"')})
    assert "R1" in shop.refuses("RULE_UNMATCHED")
    shop.stage({MATRIX: shop.read(MATRIX).replace(b'"web"', b'"site"')})
    shop.accepts()


def test_unrelated_commit_beside_a_faulty_diagram(shop):
    shop.commit({GRAPH: FORBIDDEN})
    shop.stage({"notes.txt": "More\n", "docs/other.graph.json": graph("a>b")})
    assert "UML023" not in shop.accepts()


def test_all_files(shop):
    assert shop.pre_commit("run", "--all-files").returncode == 0
    shop.commit({GRAPH: FORBIDDEN})
    done = shop.pre_commit("run", "--all-files")
    assert done.returncode == 1 and "UML023" in done.output


@pytest.fixture
def remote(guarded, tmp_path):
    guarded.git("init", "--bare", str(tmp_path / "remote.git"))
    guarded.git("remote", "add", "origin", str(tmp_path / "remote.git"))


@pytest.mark.parametrize("published", [True, False], ids=["later push", "push of the root commit"])
def test_push_of_another_branch(shop, remote, published):
    if published:
        shop.git("push", "--no-verify", "origin", "main")
    shop.git("switch", "-c", "good")
    shop.commit({GRAPH: GOOD})
    shop.git("switch", "-c", "bad")
    shop.commit({GRAPH: FORBIDDEN})
    shop.git("switch", "good")
    done = shop.run("git", "push", "origin", "bad")
    assert done.returncode == 1 and "UML023" in done.output
    shop.git("switch", "bad")
    assert "Passed" in shop.git("push", "origin", "good")
    assert "refs/heads/bad" not in shop.git("ls-remote", "origin")


def test_linked_worktree(shop, tmp_path):
    shop.git("worktree", "add", str(tmp_path / "linked"))
    linked = type(shop)(tmp_path / "linked", shop.cache)
    linked.stage({GRAPH: FORBIDDEN})
    linked.refuses("UML023")
    linked.stage({GRAPH: GOOD})
    assert linked.run("git", "commit", "-m", "From a subfolder", cwd="docs").returncode == 0
    linked.git("rm", "-r", "src/stock")
    linked.refuses("REF_UNRESOLVED")


@pytest.mark.parametrize("index", ["--no-sparse-index", "--sparse-index"])
def test_sparse_checkout(shop, index):
    shop.git("sparse-checkout", "set", "--cone", index, "docs")
    assert not (shop.root / "src").exists()
    shop.stage({GRAPH: GOOD})
    shop.accepts()
    shop.git("sparse-checkout", "set", "--cone", index, "src")
    assert not (shop.root / "docs").exists()
    shop.git("mv", "src/stock", "src/inventory")
    shop.refuses("REF_UNRESOLVED")


def test_autocrlf(shop):
    shop.git("config", "core.autocrlf", "true")
    shop.use("archline-check", "--fix")
    shop.stage({GRAPH: REFLOWED.replace(b"\n", b"\r\n")})
    shop.refuses(f"git add {GRAPH}")
    assert shop.read(GRAPH) == GOOD.replace(b"\n", b"\r\n")
    shop.git("add", GRAPH)
    shop.accepts()
    assert shop.git("show", f"HEAD:{GRAPH}").encode() == GOOD
    assert shop.git("status", "--porcelain") == ""


def test_crlf_that_would_reach_the_commit(shop):
    shop.stage({GRAPH: GOOD.replace(b"\n", b"\r\n")})
    shop.refuses("NOT_CANONICAL")


def test_paths_with_spaces_and_other_scripts(guarded):
    path, folder = "mes schémas/在庫 図.graph.json", "código fuente/склад"
    content = graph("a>b", {"id": "a", "refs": [folder]})
    guarded.use("archline-check", "--fix")
    guarded.stage({path: content + b"\n", f"{folder}/ä.py": "a = 1\n"})
    guarded.refuses(f"git add '{path}'")
    guarded.git("add", path)
    guarded.accepts()
    guarded.git("mv", folder, "código fuente/новый склад")
    output = guarded.refuses("REF_UNRESOLVED")
    assert f"{path}:" in output and "новый склад" in output


def test_fix_that_collides_with_unstaged_edits_loses_nothing(shop):
    shop.use("archline-check", "--fix")
    shop.stage({GRAPH: REFLOWED})
    edited = REFLOWED.replace(b'"web"}', b'"web","x":1}')
    shop.write({GRAPH: edited})
    shop.refuses("stage or stash")
    assert shop.read(GRAPH) == edited != REFLOWED


def test_fmt_hook_formats_and_does_not_judge(shop):
    shop.use("archline-fmt")
    shop.stage({GRAPH: FORBIDDEN + b"\n", "data.json": "{ }"})
    shop.refuses("files were modified")
    assert (shop.read(GRAPH), shop.read("data.json")) == (FORBIDDEN, b"{ }")
    shop.git("add", GRAPH)
    shop.accepts()


@pytest.mark.parametrize("hook", ["archline-check", "archline-fmt"])
def test_a_file_whose_name_looks_like_an_option(guarded, hook):
    guarded.use(hook)
    guarded.stage({"-a.graph.json": graph("a>b") + b"\n"})
    assert "No such option" not in guarded.refuses("canonical")
    guarded.stage({"-a.graph.json": graph("a>b")})
    guarded.accepts()


def test_all_files_with_layers_and_no_diagram(guarded):
    layers = [
        {"layer": "api", "paths": ["api/**"]},
        {"layer": "core", "paths": ["core/**"], "cannotImportFrom": ["api"]},
    ]
    rules = {"docs/project-config.json": {"architectureRules": {"layerBoundaries": layers}}}
    guarded.commit(rules | {"api/__init__.py": "", "core/__init__.py": "import api\n"})
    done = guarded.pre_commit("run", "--all-files")
    assert done.returncode == 1 and "SRC_LAYER_VIOLATION" in done.output

"""A clone with `core.symlinks=false` gives what one with real links does."""

import pytest

from support import Repo, codes, graph

LINK = "shop.graph.json"
REAL = "shared/shop.graph.json"
NODES = [{"id": name, "refs": [f"src/{name}"]} for name in ("web", "stock")]
SHOP = graph(*NODES, archline={"reconcile": True})
LINKS = {
    LINK: "common/shop.graph.json",
    "common": "shared",
    "shop.matrix.json": "shared/rules.json",
    "archline.toml": "shared/settings.toml",
    "src/web/page.py": "../../shared/page.py",
}


@pytest.fixture
def linked(repo):
    rules = {"rules": [{"id": "R1", "source": "web", "deny": ["stock"]}]}
    repo.write({REAL: SHOP, "shared/rules.json": rules, "shared/page.py": "import stock\n"})
    repo.write({"shared/settings.toml": 'exclude = ["shared/*.json"]\n'})
    repo.write({"src/web/__init__.py": "x = 1", "src/stock/__init__.py": ""})
    for link, target in LINKS.items():
        (repo.root / link).symlink_to(target)
    repo.git("add", ".")
    repo.commit()
    return repo


@pytest.fixture
def plain(linked, tmp_path):
    linked.git("clone", "--config=core.symlinks=false", ".", tmp_path / "plain")
    return Repo(tmp_path / "plain")


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "check --since HEAD",
        f"check {LINK}",
        f"hook {LINK}",
        "scan",
        "fmt --check",
        f"get {LINK}",
        f"diff {LINK}",
        f"convert {LINK} --to mermaid",
    ],
)
def test_reading(linked, plain, command):
    wanted = linked.archline(*command.split())
    assert wanted.returncode < 2, wanted.output
    done = plain.archline(*command.split())
    assert (done.returncode, done.output) == (wanted.returncode, wanted.output)


def test_the_linked_rule_holds_the_linked_source(plain):
    assert "SRC_DISALLOWED_IMPORT" in codes(plain.report("check"))


@pytest.mark.parametrize("command", ["fmt", "check --fix", f"node set {LINK} web --unset x"])
def test_writing_keeps_the_link(plain, command):
    plain.write({REAL: SHOP.replace(b"  ", b" ").replace(b'"web",', b'"web","x":1,')})
    plain.archline(*command.split())
    assert plain.read(LINK).decode() == LINKS[LINK]
    assert plain.archline("fmt", "--check", LINK).returncode == 0


def test_a_file_that_has_replaced_a_link_is_a_file(linked):
    (linked.root / LINK).unlink()
    linked.write({LINK: REAL})
    assert "GRAPH_INVALID" in codes(linked.report("check"))


def test_a_link_out_of_a_sparse_checkout(linked):
    whole = linked.archline("check").output
    linked.git("sparse-checkout", "set", "--cone", "src")
    assert linked.archline("check").output == whole

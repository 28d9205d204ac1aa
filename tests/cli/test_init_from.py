"""What `archline init --from` does with a translation, whichever tool's it is."""

import pytest

from archline.app.starting.translate import WrittenMatrix
from archline.checker.model.place import Place
from archline.checker.peers.translation import Omission
from archline.cli.commands import init
from support import codes, graph

GRAPH = "architecture.graph.json"
MATRIX = "architecture.matrix.json"
BASELINE = ".archline/baseline.json"
SHOP = {
    "shop/__init__.py": "",
    "shop/web/__init__.py": "import shop.db\n",
    "shop/db/__init__.py": "",
    "shop/log/__init__.py": "import shop.db\n",
    "tools/a.py": "import shop.web\n",
}
RULES = {"rules": [{"id": "R1", "source": "shop.web", "deny": ["shop.db"]}]}
OMISSION = Omission("Ours alone", Place("peer.toml", 7), "it is a plugin")


@pytest.fixture
def move_in(repo, monkeypatch, capsys):
    """Runs the command on a given translation, and returns its exit code and its lines."""

    def run(folders, omissions=()):
        def translate(session, name, named_folders):
            repo.write({MATRIX: RULES})
            return WrittenMatrix(MATRIX, "peer", 1, folders, omissions, ["chains are longer"])

        monkeypatch.setattr(init, "translate_config", translate)
        monkeypatch.chdir(repo.root)
        status = init.command.main(["--from", "peer.toml"], standalone_mode=False)
        return status, capsys.readouterr().err.splitlines()

    repo.commit(SHOP)
    return run


def test_violations_are_recorded_and_allowed_imports_need_no_edge(repo, move_in):
    status, lines = move_in(["shop"])
    assert (status, lines[-1]) == (0, "Note: chains are longer.")
    assert b"SRC_DISALLOWED_IMPORT" in repo.read(BASELINE)
    repo.git("add", "--all")
    repo.commit()
    repo.stage({"shop/db/a.py": "import shop.log\n", "tools/b.py": ""})
    assert codes(repo.report("check", "--staged")) == []


def test_no_zone_takes_files_away_from_the_rules(repo, move_in):
    move_in(["shop", "tools"])
    assert b'"tools"' in repo.read(GRAPH) and not (repo.root / "archline.toml").exists()


def test_omissions_come_last_and_give_exit_code_1(move_in):
    status, lines = move_in(["shop"], [OMISSION])
    assert (status, lines[-1]) == (1, "  peer.toml:7: Ours alone: it is a plugin")


def test_a_draft_that_fails_does_not_lose_the_translation(repo, move_in):
    status, lines = move_in(["nowhere"], [OMISSION])
    assert status == 1 and lines[1].startswith("Drafted no diagram")
    assert (repo.root / MATRIX).exists() and not (repo.root / GRAPH).exists()


def test_a_diagram_and_a_baseline_are_kept(repo, move_in):
    drawn = graph("shop.web>shop.db", "a>b", "b>a")
    repo.write({GRAPH: drawn})
    repo.archline("baseline")
    recorded = repo.read(BASELINE)
    _, lines = move_in(["shop"])
    assert (repo.read(GRAPH), repo.read(BASELINE)) == (drawn, recorded)
    assert "To put what is wrong already on record: archline baseline" in lines

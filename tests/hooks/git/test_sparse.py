"""No command takes a file that git keeps off the disk for an empty or absent one."""

import json
import re

import pytest

from archline.server.answers import Refused
from archline.server.graphs import Graphs
from archline.server.preconditions import Preconditions
from support import graph

BASELINE = ".archline/baseline.json"
GRAPH = "docs/shop.graph.json"
NODES = [{"id": name, "refs": [f"src/{name}"]} for name in ("web", "stock")]
SHOP = graph(*NODES, archline={"reconcile": True, "root": ".."})


def cone(repo):
    repo.git("sparse-checkout", "set", "--cone", "src/web")


def sparse_index(repo):
    repo.git("sparse-checkout", "set", "--cone", "--sparse-index", "src/web")


def patterns(repo):
    repo.git("sparse-checkout", "set", "--no-cone", "/src/web/")


def by_hand(repo):
    for path in (BASELINE, GRAPH):
        repo.git("update-index", "--skip-worktree", path)
        (repo.root / path).unlink()


EVERY_WAY = pytest.mark.parametrize("narrow", [cone, sparse_index, patterns, by_hand])


@pytest.fixture
def shop(repo):
    """A repository whose baseline holds a decision."""
    repo.commit({GRAPH: SHOP, "src/web/old.py": "import stock\n", "src/stock/__init__.py": ""})
    repo.write({"src/web/__init__.py": ""})
    repo.archline("baseline")
    repo.record = json.loads(repo.read(BASELINE))["findings"][0]["id"]
    repo.archline("baseline", "mark", repo.record, "wontfix", "--reason", "agreed")
    repo.git("add", ".")
    repo.commit()
    return repo


def follow_advice(repo, refused):
    assert refused.returncode == 2 and "not checked out" in refused.stderr, refused.output
    assert repo.git("status", "--porcelain", "--untracked-files=no") == ""
    [command] = re.findall("`(git .*?)`", refused.stderr)
    assert repo.run("sh", "-c", command).returncode == 0


@EVERY_WAY
def test_the_baseline_keeps_its_decisions(shop, narrow):
    narrow(shop)
    unchanged = shop.archline("baseline")
    assert unchanged.returncode == 0 and "0 added, 0 removed" in unchanged.output
    assert not (shop.root / BASELINE).exists()

    shop.write({"src/web/new.py": "import stock\n"})
    follow_advice(shop, shop.archline("baseline"))
    assert "1 added, 0 removed" in shop.archline("baseline").output
    assert b"agreed" in shop.read(BASELINE)


def test_marking_finds_the_record(shop):
    cone(shop)
    mark = ("baseline", "mark", shop.record, "wontfix", "--reason", "still")
    follow_advice(shop, shop.archline(*mark))
    assert shop.archline(*mark).returncode == 0


@pytest.mark.parametrize(
    "command",
    [
        ("get", GRAPH),
        ("rev", GRAPH),
        ("diff", GRAPH),
        ("diff", f"HEAD:{GRAPH}"),
        ("convert", GRAPH, "--to", "mermaid"),
        ("fmt", "--check"),
        ("fmt", GRAPH),
        ("fmt", "docs"),
        ("check",),
    ],
    ids=" ".join,
)
def test_reading_gives_what_a_full_checkout_does(shop, command):
    full = shop.archline(*command)
    sparse_index(shop)
    sparse = shop.archline(*command)
    assert (sparse.returncode, sparse.output) == (0, full.output)


@pytest.mark.parametrize(
    "command",
    [("put", GRAPH, "--rev", "new"), ("node", "add", GRAPH, "x"), ("sync",), ("sync", GRAPH)],
    ids=" ".join,
)
def test_a_graph_is_not_written(shop, command):
    shop.git("rm", BASELINE)
    shop.commit()
    cone(shop)
    follow_advice(shop, shop.archline(*command, input=graph("a")))
    assert shop.read(GRAPH) == SHOP


def test_fmt_sees_the_graphs_and_the_config(repo):
    loose = {"nodes": [{"id": "a"}]}
    config = 'exclude = ["src"]\n'
    repo.commit({GRAPH: loose, "src/web/a.graph.json": loose, "archline.toml": config})
    patterns(repo)
    checked = repo.archline("fmt", "--check")
    assert checked.returncode == 1 and GRAPH in checked.output and "src/web" not in checked.output
    follow_advice(repo, repo.archline("fmt"))


def test_init_does_not_draft_over_a_graph(repo):
    repo.commit({"architecture.graph.json": graph("a"), "src/web/a.py": "", "src/b/b.py": ""})
    patterns(repo)
    assert repo.archline("init").returncode == 2
    assert not (repo.root / "architecture.graph.json").exists()


def test_install_keeps_the_attributes(repo):
    repo.commit({".gitattributes": "*.png binary\n", "src/web/a.py": ""})
    patterns(repo)
    follow_advice(repo, repo.archline("install"))
    assert repo.archline("install").returncode == 0
    assert repo.read(".gitattributes").startswith(b"*.png binary\n")


def test_install_keeps_a_tracked_hook(repo):
    repo.commit({"tools/pre-commit": "make lint\n", "src/web/a.py": ""})
    repo.git("config", "core.hooksPath", "tools")
    cone(repo)
    follow_advice(repo, repo.archline("install", "--git-hook"))
    assert repo.read("tools/pre-commit") == b"make lint\n"


def test_the_server_lists_and_reads_but_does_not_write(shop):
    cone(shop)
    graphs = Graphs(shop.session().workspace)
    [row] = json.loads(graphs.listing().body)["graphs"]
    answer = graphs.get(GRAPH, Preconditions())
    assert json.loads(answer.body) == {"rev": row["rev"], "graph": json.loads(SHOP)}
    with pytest.raises(Refused, match="git sparse-checkout add docs") as refusal:
        graphs.put(GRAPH, [b'{"rev":"new","graph":{"nodes":[]}}'], Preconditions())
    assert refusal.value.status == 403


def test_a_graph_can_be_created_where_git_fails(folder):
    (folder.root / ".git").mkdir()
    assert folder.archline("put", "a.graph.json", "--rev", "new", input=graph("a")).returncode == 0


@pytest.mark.parametrize("mark", ["--skip-worktree", "--assume-unchanged"])
def test_the_hook_does_not_go_by_edits_that_git_overlooks(repo, mark):
    matrix = "a.matrix.json"
    rule = {"id": "R1", "source": "a", "deny": ["b"]}
    repo.commit({"a.graph.json": graph("a", "b"), matrix: {"rules": [rule]}})
    repo.git("update-index", mark, matrix)
    repo.write({matrix: {"rules": []}})
    repo.stage({"a.graph.json": graph("a>b")})
    done = repo.archline("hook")
    assert done.returncode == 1 and "UML023" in done.output


@pytest.mark.parametrize(
    ("agent", "file"),
    [
        ("claude", ".claude/skills/archline/SKILL.md"),
        ("codex", "AGENTS.override.md"),
        ("opencode", "CLAUDE.md"),
    ],
)
def test_skill_keeps_the_instructions(repo, agent, file):
    repo.commit({file: "Ours\n", "src/web/a.py": ""})
    patterns(repo)
    follow_advice(repo, repo.archline("skill", agent))
    assert repo.archline("skill", agent).returncode == 0
    assert repo.read(file).startswith(b"Ours\n\n<!-- archline:start")

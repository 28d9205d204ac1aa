"""status, next, impact, review and skill."""

import re

import pytest

from support import ON_PATH, PROJECT, graph

NODES = [{"id": name, "refs": [name]} for name in ("web", "core", "db", "mail")]
MATRIX = {"layers": [{"name": name, "members": [name]} for name in ("web", "core", "db")]}
CODE = {
    "web/__init__.py": "import core\n",
    "core/__init__.py": "import db\nimport web\n",
    "db/__init__.py": "",
    "db/a.py": "import core\n",
    "db/b.py": "import core\n",
    "mail/__init__.py": "import web\n",
}


@pytest.fixture
def shop(repo):
    diagram = graph(*NODES, "web>core", "core>db", "mail>web", archline={"reconcile": True})
    repo.write(CODE | {"a.graph.json": diagram, "a.matrix.json": MATRIX})
    repo.archline("baseline")
    repo.git("add", ".")
    repo.commit()
    return repo


def score(repo):
    return repo.report("status")["diagrams"][0]["score"]


def test_paying_raises_the_strict_score_and_dismissing_does_not(shop):
    before, (best,) = score(shop), shop.report("next")["next"]
    assert (best["title"], best["removes"]) == ("Remove the dependency of db on core", 2)
    assert [line["file"] for line in best["lines"]] == ["db/a.py", "db/b.py"]
    for record in shop.report("check")["baseline"]:
        shop.archline("baseline", "mark", record["id"], "wontfix", "--reason", "Later")
    assert score(shop) == {"strict": before["strict"], "lenient": 100}
    assert shop.report("next")["next"] == []
    shop.write({"db/a.py": "", "db/b.py": ""})
    assert score(shop)["strict"] > before["strict"]


def test_next_moves_a_file_that_is_in_the_wrong_node(shop):
    shop.write(
        {"web/errors.py": ""}
        | dict.fromkeys(["db/c.py", "db/d.py", "core/e.py"], "import web.errors")
    )
    assert shop.report("next")["next"][0]["title"] == "Move web/errors.py from web to db"
    shop.write({"web/errors.py": "import core"})
    assert "Move" not in shop.report("next")["next"][0]["title"]


def test_next_picks_the_edge_that_undoes_a_tangle(repo):
    repo.write({"a.graph.json": graph("a>b", "b>c", "a>c", "b>d", "d>c", "c>a", "lone")})
    first, *_, last = repo.report("next", "--count", "9")["next"]
    assert (first["title"], first["removes"]) == ("Remove the dependency of c on a", 1)
    assert last["severity"] == "warning"


def test_a_broken_matrix_gives_no_score(shop):
    shop.write({"a.matrix.json": "{"})
    standing = shop.report("status")["diagrams"][0]
    assert (standing["verdict"], "score" in standing) == ("fail", False)


def test_impact(shop):
    for step in range(3):
        shop.commit({"db/__init__.py": f"N = {step}\n", "mail/text.py": f"N = {step}\n"})
    assert shop.report("impact") == {"diagrams": []}
    shop.write({"db/new.py": ""})
    (impact,) = shop.report("impact")["diagrams"]
    assert impact["dependents"][-1] == {"id": "mail", "chain": ["mail", "web", "core", "db"]}
    assert impact["changesWith"] == [
        {"id": "mail", "with": "db", "sharedCommits": 4, "coupling": 1}
    ]
    assert (
        shop.report("impact", "--node", "db")
        == shop.report("impact", "db")
        == {"diagrams": [impact]}
    )
    assert shop.archline("impact", "--node", "bd").returncode == 2


def test_review_verdicts(shop):
    assert "review: PASS" in shop.archline("review").stdout
    shop.write({"tools/x.py": ""})
    assert "review: WARN" in shop.archline("review").stdout
    shop.write({"mail/__init__.py": "import web, db\n"})
    done = shop.archline("review")
    assert (done.returncode, "review: BLOCKED" in done.stdout) == (1, True)
    for words in (
        "in the code, at mail/",
        "| decisions | N/A |",
        "```mermaid",
        "import, not drawn",
    ):
        assert words in done.stdout


def test_review_keeps_users_text_as_text(repo):
    name = "<img src=x> ```\n# [a](b) | @all"
    rule = {"id": "R", "source": "a", "deny": ["<*"], "reason": "<script>`x`</script>\n\n## Big"}
    repo.commit({"a.graph.json": graph("a>c", {"id": name}), "a.matrix.json": {"rules": [rule]}})
    edges = [{"from": "a", "to": "c"}, {"from": "a", "to": name}]
    repo.write({"a.graph.json": graph("a>c", {"id": name}, edges=edges)})
    text = repo.archline("review").stdout
    assert "UML023" in text
    assert text.count("```") == 2
    assert not re.search(r"(?<!\\)<(img|script)|(?<!\\)\[a\]|@all|^# |^## Big", text, re.MULTILINE)


@pytest.mark.parametrize("agent", "claude cursor copilot windsurf gemini codex opencode".split())
def test_skill_twice_changes_nothing(repo, agent):
    path = repo.archline("skill", agent).stderr.removeprefix("Wrote ").rstrip(".\r\n")
    first = repo.read(path)
    assert b"archline recover" in first
    assert "up to date" in repo.archline("skill", agent).stderr
    assert repo.read(path) == first


def test_skill_leaves_the_rest_of_a_shared_file_alone(repo):
    old = b"# Ours\r\n<!-- archline:start -->old<!-- archline:end -->\r\ncaf\xe9"
    repo.write({"AGENTS.md": old, "GEMINI.md": "<!-- archline:start -->\nMine"})
    repo.archline("skill", "codex")
    new = repo.read("AGENTS.md")
    assert new.startswith(b"# Ours\r\n") and new.endswith(b"-->\r\ncaf\xe9") and b"old<" not in new
    assert repo.archline("skill", "gemini").returncode == 2
    assert repo.read("GEMINI.md").endswith(b"Mine")


def test_the_ci_recipes_run(example):
    repo = example
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    env = {"GITHUB_BASE_REF": "main", "GITHUB_STEP_SUMMARY": "summary.md"}
    env |= {"CI_MERGE_REQUEST_DIFF_BASE_SHA": "HEAD"}
    env |= ON_PATH
    lines = re.findall(r"(?:run:|-) (archline .*)", (PROJECT / "docs/ci.md").read_text())
    assert [repo.run("sh", "-c", line, env=env).returncode for line in lines] == [0] * 5
    assert b"PASS" in repo.read("summary.md")

"""Real commits and pushes through prek, which reads the same manifest as pre-commit.

`language: system` runs the archline under test, so prek needs neither uv nor a network.
"""

import runpy

import pytest

from support import ON_PATH, PROJECT, graph

SNAPSHOT = runpy.run_path(str(PROJECT / "examples" / "snapshot.py"))
GRAPH = "docs/shop.graph.json"
STOCK = {"id": "stock", "refs": ["docs/stock"]}
GOOD, CYCLIC = graph("web>stock", STOCK), graph("web>stock", "stock>web", STOCK)


# prek runs a subfolder's hooks in that folder, with names that start there.
@pytest.mark.parametrize("project", ["", "docs/"], ids=["at the root", "in a subfolder"])
def test_commits_and_pushes(repo, tmp_path, project):
    source, remote = tmp_path / "archline", str(tmp_path / "remote.git")
    SNAPSHOT["publish"](source)
    hooks = [{"id": name, "language": "system"} for name in ("archline-fmt", "archline-check")]
    config = {"repos": [{"repo": source.as_uri(), "rev": SNAPSHOT["TAG"], "hooks": hooks}]}
    repo.commit(
        {".pre-commit-config.yaml": {"repos": []}} | {f"{project}.pre-commit-config.yaml": config}
    )
    repo.git("init", "--bare", remote)
    env = ON_PATH | {"PREK_HOME": str(tmp_path / "prek")}
    done = repo.run("prek", "install", "-t", "pre-commit", "-t", "pre-push", env=env)
    assert done.returncode == 0, done.output

    def refused(because, *command):
        done = repo.run("git", *command, env=env)
        assert done.returncode == 1 and because in done.output, done.output

    repo.stage({GRAPH: GOOD + b"\n", "docs/stock/shelves.py": ""})
    refused("files were modified", "commit", "-m", "Reflowed")
    assert repo.read(GRAPH) == GOOD
    repo.stage({GRAPH: GOOD})
    repo.write({GRAPH: CYCLIC})  # unstaged, so it is not judged
    repo.git("commit", "-m", "Good", env=env)
    refused("UML022", "commit", "-am", "Cyclic")

    repo.git("switch", "-c", "bad")
    repo.commit({GRAPH: CYCLIC})
    repo.git("switch", "main")
    refused("UML022", "push", remote, "bad")  # with the root commit, so there is no FROM_REF
    assert "Passed" in repo.git("push", remote, "main", env=env)
    refused("UML022", "push", remote, "bad:main")

    repo.git("rm", "-r", "docs/stock")
    refused("REF_UNRESOLVED", "commit", "-m", "No file is passed")

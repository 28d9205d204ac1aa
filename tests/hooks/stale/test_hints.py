"""The commands in a hint work where the user stands, though hooks run from the root."""

import re

import pytest
from stale_support import AGENT, drawn

from support import ON_PATH


def commands_in(output):
    return re.findall(r"run `([^`]+)`", output)


@pytest.mark.parametrize("way_out", [0, 1], ids=["recover", "accept"])
@pytest.mark.parametrize(
    ("path", "folder"),
    [
        ("docs/it's $a [1] é.graph.json", "docs"),
        ("-a.graph.json", "src/deep er"),
        (":a.graph.json", ""),
    ],
)
def test_a_way_out_of_a_refused_commit(repo, path, folder, way_out):
    (repo.root / folder).mkdir(parents=True, exist_ok=True)
    repo.commit({path: drawn()})
    repo.commit({path: drawn(a="Agent's")}, "Label a", *AGENT)
    repo.archline("install", "--git-hook")
    repo.stage({path: drawn(b="Mine")})
    refused = repo.run("git", "commit", "-m", "Mine", cwd=folder)
    assert refused.returncode == 1

    # One shell, as the user has: `recover` says what to run next.
    script = commands_in(refused.output)[way_out]
    script += ' 2>"$SAID" && eval "$(sed -n \'s/^Now run `\\(.*\\)`.$/\\1/p\' "$SAID")"'
    said = {"SAID": str(repo.root.parent / "said")}
    done = repo.run("sh", "-c", script, cwd=folder, env=ON_PATH | said)
    assert done.returncode == 0, done.output
    repo.git("commit", "-m", "Mine", cwd=folder)


@pytest.mark.parametrize("variables", [{"GIT_PREFIX": "docs/"}, {"PRE_COMMIT": "1", "PWD": "docs"}])
def test_the_file_to_stage_after_a_fix(repo, variables):
    repo.stage({"docs/a.graph.json": drawn() + b"\n"})
    done = repo.archline("hook", "--fix", env=variables)
    assert "git add a.graph.json" in done.output


@pytest.mark.parametrize("prefix", ["gone/", "../", ""])
def test_a_prefix_that_is_no_folder_of_the_repository_is_passed_over(repo, prefix):
    repo.stage({"docs/a.graph.json": drawn() + b"\n"})
    done = repo.archline("hook", env={"GIT_PREFIX": prefix})
    assert commands_in(done.output) == ["archline fmt docs/a.graph.json"]

"""`archline skill`."""

import pytest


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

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


def test_opencode_gets_no_file_that_would_hide_the_one_it_reads(repo):
    repo.write({"CLAUDE.md": "# Ours\n"})
    assert "Wrote CLAUDE.md" in repo.archline("skill", "opencode").stderr
    assert repo.read("CLAUDE.md").startswith(b"# Ours\n\n<!-- archline:start -->")
    assert not (repo.root / "AGENTS.md").exists()


def test_opencode_reads_agents_md_where_there_are_both(repo):
    repo.write({"CLAUDE.md": "# Ours\n", "AGENTS.md": "", "AGENTS.override.md": "# Codex\n"})
    assert repo.archline("skill", "opencode").stderr == "Wrote AGENTS.md.\n"


def test_a_new_agents_md_points_to_the_file_that_it_hides(repo):
    repo.write({"CLAUDE.md": "# Ours\n"})
    assert "OpenCode will read it in place of CLAUDE.md" in repo.archline("skill", "codex").stderr
    assert repo.read("AGENTS.md").startswith(b"Read CLAUDE.md too")
    assert repo.read("CLAUDE.md") == b"# Ours\n"
    assert repo.archline("skill", "codex").stderr == "AGENTS.md is up to date.\n"


@pytest.mark.parametrize(
    ("override", "written"), [("# Mine\n", "AGENTS.override.md"), (" \n", "AGENTS.md")]
)
def test_codex_reads_its_override_unless_that_is_empty(repo, override, written):
    repo.write({"AGENTS.md": "# Ours\n", "AGENTS.override.md": override})
    assert repo.archline("skill", "codex").stderr.startswith(f"Wrote {written}.\n")
    assert b"archline recover" in repo.read(written)


def test_instructions_past_what_codex_reads_are_pointed_out(repo):
    repo.write({"AGENTS.md": "words\n" * 6000})
    assert "only the first 32 KiB of AGENTS.md" in repo.archline("skill", "codex").stderr


@pytest.mark.parametrize(
    ("names", "said"),
    [
        ("AGENTS.md", "Wrote AGENTS.md.\n.gemini/settings.json names it"),
        (["AGENTS.md", "GEMINI.md"], "Wrote GEMINI.md.\n"),
        (["package.json", "../a.md"], "Wrote GEMINI.md.\nAdd it to context.fileName"),
    ],
)
def test_gemini_may_be_set_to_read_another_file(repo, names, said):
    repo.write({".gemini/settings.json": {"context": {"fileName": names}}})
    assert repo.archline("skill", "gemini").stderr.startswith(said)


def test_broken_gemini_settings_are_named(repo):
    repo.write({".gemini/settings.json": "{\n,"})
    done = repo.archline("skill", "gemini")
    assert done.returncode == 2 and ".gemini/settings.json: " in done.stderr

import os

from archline.hooks.git.patches import working_patches

TEXT = "".join(f"line {number}\n" for number in range(1, 11))


def patches(repo, context=0):
    return working_patches(repo.session().workspace.git, "HEAD", context)


def added(patch):
    return [(line.number, line.text) for line in patch.lines if line.sign == "+"]


def test_staging_changes_no_patch_and_git_is_left_as_it_was(repo):
    repo.commit({"old.py": TEXT, "gone.py": "x\n", "run.sh": "a\n"})
    (repo.root / "old.py").unlink()
    (repo.root / "gone.py").unlink()
    repo.write({"new.py": TEXT + "more\n", "fresh.py": "y", "empty.py": "", "tool.sh": "b\n"})
    os.chmod(repo.root / "tool.sh", 0o755)
    state = (repo.read(".git/index"), repo.git("count-objects"))
    unstaged = patches(repo)
    assert (repo.read(".git/index"), repo.git("count-objects")) == state
    assert [(each.status, each.old_path, each.path, added(each)) for each in unstaged] == [
        ("added", "empty.py", "empty.py", []),
        ("added", "fresh.py", "fresh.py", [(1, "y")]),
        ("deleted", "gone.py", "gone.py", []),
        ("renamed", "old.py", "new.py", [(11, "more")]),
        ("added", "tool.sh", "tool.sh", [(1, "b")]),
    ]
    repo.git("add", "-A")
    assert patches(repo) == unstaged


def test_odd_names_and_lines_that_look_like_a_patch(repo):
    name = 'a b/"é"\t b/c.py'
    repo.commit({name: "keep\n"})
    repo.write({name: "keep\ndiff --git a/x b/x\n@@ -1 +9 @@\n++ b/x\n\f\n"})
    [patch] = patches(repo)
    assert patch.path == name
    assert added(patch) == [(2, "diff --git a/x b/x"), (3, "@@ -1 +9 @@"), (4, "++ b/x"), (5, "\f")]


def test_the_users_settings_and_line_ends_change_nothing(repo):
    repo.commit({"a.py": "one\n\nthree\n"})
    for setting in ("diff.noprefix", "diff.suppressBlankEmpty", "diff.mnemonicPrefix"):
        repo.git("config", setting, "true")
    repo.git("config", "color.ui", "always")
    repo.write({"a.py": "one\r\n\r\nthree\r\nfour\r\n"})
    [patch] = patches(repo, context=5)
    assert added(patch) == [(4, "four")]


def test_a_file_that_becomes_a_link_is_one_patch(repo):
    repo.commit({"a.py": "x\n", "b.py": "y\n"})
    (repo.root / "a.py").unlink()
    (repo.root / "a.py").symlink_to("b.py")
    [patch] = patches(repo)
    assert (patch.status, added(patch)) == ("edited", [(1, "b.py")])

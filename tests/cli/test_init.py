"""`archline init`, and the commits that follow it."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from guarded import Guarded

from support import codes, graph

GRAPH = "architecture.graph.json"
CONFIG = ".pre-commit-config.yaml"
SHOP = {
    "shop/__init__.py": "",
    "shop/web/__init__.py": "import shop.db\n",
    "shop/db/__init__.py": "",
}
UPWARDS = {"shop/db/rows.py": "import shop.web\n"}
TOOLS = Path(sys.executable).parent


def staged_codes(repo, files):
    repo.write(files)
    repo.git("add", "--all")
    return codes(repo.report("check", "--staged"))


def adopt(repo, files, *arguments):
    repo.commit(files)
    done = repo.archline("init", *arguments)
    assert done.returncode == 0, done.output
    assert staged_codes(repo, {}) == []
    assert repo.archline("hook").output == ""
    repo.commit()
    return done


@pytest.fixture
def installed_with(tmp_path):
    """The environment of a user who has those programs, and whose installer left that record."""

    def environment(*programs, record=None):
        folder = tmp_path / "bin"
        folder.mkdir(exist_ok=True)
        for program in programs:
            (folder / program).symlink_to(TOOLS / program)
        info = tmp_path / "site" / "archline-0.1.0.dist-info"
        info.mkdir(parents=True, exist_ok=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: archline\nVersion: 0.1.0\n")
        (info / "direct_url.json").write_text(json.dumps(record or {}))
        system = [os.path.dirname(shutil.which("git")), *os.defpath.split(os.pathsep)]
        path = os.pathsep.join([str(folder), *system])
        if not programs and any(shutil.which(name, path=path) for name in ("pre-commit", "prek")):
            pytest.skip("the system has a hook runner")
        return {"PATH": path, "PYTHONPATH": str(info.parent)}

    return environment


@pytest.mark.parametrize("path", ["src/core/n.tsx", "src/core/sub/n.ts", "src/new/n.ts"])
def test_a_depth_leaves_no_holes(repo, path):
    files = {"src/ui/page/a.ts": 'import "../../core/m";', "src/core/m.ts": "export {};"}
    adopt(repo, files, "src", "--depth", "2")
    up = "../" * (path.count("/") - 1)
    assert "SRC_UNDRAWN_IMPORT" in staged_codes(repo, {path: f'import "{up}ui/page/a";'})


def test_a_workspace_starts_quiet(repo):
    files = {"Cargo.toml": '[workspace]\nmembers = ["crates/*"]', "fuzz/f.rs": ""}
    for name in ("one", "two", "three"):
        files[f"crates/{name}/Cargo.toml"] = f'[package]\nname = "{name}"\nversion = "0.1.0"'
        files[f"crates/{name}/src/lib.rs"] = ""
    adopt(repo, files)
    assert b'{"id":"two","refs":["crates/two"]}' in repo.read(GRAPH)
    assert b"fuzz" not in repo.read(GRAPH)


def test_what_is_left_out_stays_quiet_and_its_diagrams_are_still_checked(repo):
    done = adopt(repo, SHOP | {"docs/index.md": "", "examples/a.py": "", "tools/a.sh": ""})
    assert "Left out, by the zones in archline.toml: docs, examples, tools." in done.stderr
    later = {"docs/b.py": "import shop.db", "examples/b/c.js": "", "tools/b.sh": ""}
    assert staged_codes(repo, later) == []
    assert staged_codes(repo, {"docs/a.graph.json": graph("a>b", "b>a")}) == ["UML022_CYCLE"]


def test_zones_that_have_no_place_in_the_config_are_printed(repo):
    config = b'zones = {generated = ["**/made"]}\n'
    done = adopt(repo, SHOP | {"examples/a.py": "", "archline.toml": config})
    assert 'test = ["examples"]' in done.stderr and repo.read("archline.toml") == config


def test_a_draft_takes_no_file_away_from_a_rule(repo):
    rule = {"id": "R1", "source": {"path": "tools"}, "deny": [{"path": "shop/db"}]}
    adopt(repo, SHOP | {"tools/a.py": "", "architecture.matrix.json": {"rules": [rule]}})
    assert "SRC_DISALLOWED_IMPORT" in staged_codes(repo, {"tools/a.py": "import shop.db\n"})


def test_tests_beside_the_parts_leave_no_debt(repo):
    files = {"src/ui/a.ts": 'import "../db/a";', "src/db/a.ts": "", "src/__tests__/a.ts": ""}
    assert "baseline" not in adopt(repo, files).stderr
    assert staged_codes(repo, {"src/new.ts": ""}) == []


def test_a_folder_is_judged_alone(repo):
    adopt(repo, SHOP | {"other/a.py": "import shop.web\n"}, "shop")
    assert staged_codes(repo, {"other/b.py": "import shop.db\n", "new/a.py": ""}) == []
    assert "SRC_UNDRAWN_IMPORT" in staged_codes(repo, UPWARDS)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["shop/web", "shop/db"], "Only --from takes more than one DIR"),
        (["nowhere"], "There is no folder nowhere"),
        (["--from", "nothing.toml"], "nothing.toml: No such file"),
        (["--install"], "needs a git repository"),
    ],
)
def test_a_mistake_writes_nothing(folder, arguments, words):
    folder.write(SHOP)
    done = folder.archline("init", *arguments)
    assert done.returncode == 2 and words in done.stderr
    assert os.listdir(folder.root) == ["shop"]


def test_the_printed_hook_has_the_origin_and_the_extra(repo, installed_with):
    record = {"url": "https://me:secret@example.com/a", "vcs_info": {"vcs": "git"}}
    record["vcs_info"]["commit_id"] = "ab" * 20
    repo.write({"src/a.ts": ""})
    done = repo.archline("init", env=installed_with("archline", record=record))
    assert f"  - repo: https://example.com/a\n    rev: {'ab' * 20}\n" in done.stdout
    assert '[".[typescript]"]' in done.stdout and "secret" not in done.output
    assert not (repo.root / CONFIG).exists()


def test_from_nothing_to_commits_through_pre_commit(tmp_path, hook_cache, installed_with):
    repo = Guarded(tmp_path / "repo", hook_cache)
    repo.commit(SHOP)
    record = {"url": (hook_cache / "archline").as_uri(), "dir_info": {}}
    done = repo.archline("init", "--install", env=installed_with("pre-commit", record=record))
    assert done.returncode == 0 and "Ran `pre-commit install`" in done.stderr
    assert b"additional_dependencies" not in repo.read(CONFIG)
    assert "merge" in repo.git("config", "merge.archline.driver")
    [advice] = [line for line in done.stderr.splitlines() if line.startswith("To commit it: ")]
    committed = repo.run("sh", "-c", advice.removeprefix("To commit it: "))
    assert committed.returncode == 0 and "Passed" in committed.output, committed.output
    assert repo.git("status", "--porcelain") == ""
    repo.stage(UPWARDS)
    repo.refuses("SRC_UNDRAWN_IMPORT")


@pytest.mark.parametrize("programs", [("archline", "pre-commit"), ("archline", "prek"), ()])
def test_commits_are_checked_where_the_origin_is_unknown(repo, installed_with, programs):
    environment = installed_with(*programs)
    repo.commit(SHOP)
    done = repo.archline("init", "--install", env=environment)
    assert done.returncode == 0 and "not installed from git" in done.stderr
    repo.git("add", "--all")
    repo.git("commit", "--message", "Adopt", env=environment)

    again = repo.archline("init", "--install", env=environment)
    assert again.returncode == 0 and "has the hook already" in again.stderr
    assert repo.git("status", "--porcelain") == ""
    repo.stage(UPWARDS)
    refused = repo.run("git", "commit", "--message", "Upwards", env=environment)
    assert refused.returncode == 1 and "SRC_UNDRAWN_IMPORT" in refused.output


def test_commits_are_checked_where_the_config_installs_only_other_hooks(repo, installed_with):
    environment = installed_with("archline", "pre-commit")
    repo.commit(SHOP | {CONFIG: "default_install_hook_types: [pre-push]\nrepos: []\n"})
    assert repo.archline("init", "--install", env=environment).returncode == 0
    repo.write(UPWARDS)
    repo.git("add", "--all")
    refused = repo.run("git", "commit", "--message", "Upwards", env=environment)
    assert "SRC_UNDRAWN_IMPORT" in refused.output


@pytest.mark.parametrize(
    ("hooks", "is_checked"),
    [
        ("[{id: archline-check, stages: [manual]}, {id: x, stages: [commit]}]", False),
        ("[{id: archline-check}, {id: x, stages: [manual]}]", True),
        ("\n  - id: archline-check\n    stages:\n    - pre-merge-commit  # not commit", False),
        ("\n  - id: archline-check\n    stages:\n    - pre-push\n    - pre-commit", True),
        ("\n  - id: archline-check\n  - id: x\n    stages: [manual]", True),
    ],
)
def test_a_hook_that_skips_commits_is_no_guard(repo, installed_with, hooks, is_checked):
    repo.commit({CONFIG: f"repos:\n- repo: x\n  rev: v1\n  hooks: {hooks}\n"})
    done = repo.archline("init", "--install", env=installed_with("pre-commit"))
    assert (done.returncode == 0, "`stages`" not in done.stderr) == (is_checked, is_checked)


def test_a_baseline_is_not_advised_for_what_it_cannot_excuse(repo):
    repo.commit(SHOP | {"architecture.matrix.json": '{"rules": 1}'})
    done = repo.archline("init")
    assert "mend MATRIX_INVALID" in done.stderr and "on record" not in done.stderr


def test_the_first_commit_is_silent_with_debt_on_record(repo):
    assert "UML022_CYCLE" in adopt(repo, SHOP | UPWARDS).stderr


def test_a_diagram_is_kept_and_its_faults_are_not_excused(repo, installed_with):
    repo.commit(SHOP | {"docs/shop.graph.json": graph("a>b", "b>a")})
    done = repo.archline("init", "--install", env=installed_with("pre-commit"))
    assert "Kept docs/shop.graph.json" in done.stderr and "still finds 1 error" in done.stderr
    assert repo.git("status", "--porcelain") == f"?? .gitattributes\n?? {CONFIG}\n"


def test_the_hook_is_installed_where_there_is_no_code(repo, installed_with):
    done = repo.archline("init", "--install", env=installed_with("pre-commit"))
    assert done.returncode == 0 and "Drafted no diagram" in done.stderr
    assert b"archline-check" in repo.read(CONFIG)


def test_a_config_that_cannot_be_edited_is_left_alone(repo, installed_with):
    repo.commit(SHOP | {CONFIG: '{"repos": []}'})
    done = repo.archline("init", "--install", env=installed_with("pre-commit"))
    assert done.returncode == 1 and f"Left {CONFIG} as it is: line 1" in done.stderr
    assert "id: archline-check" in done.stdout and repo.read(CONFIG) == b'{"repos": []}'


def test_a_baseline_that_git_ignores_is_pointed_out(repo):
    repo.write({".gitignore": ".*\n", "a/x.py": "import b.y\n", "b/y.py": "import a.x\n"})
    assert "`git add -f .archline/baseline.json`" in repo.archline("init").stderr


def test_another_tools_hook_is_left_alone(repo, installed_with):
    repo.commit(SHOP | {".husky/pre-commit": "npm test\n"})
    repo.git("config", "core.hooksPath", ".husky/_")
    done = repo.archline("init", "--install", env=installed_with("pre-commit"))
    assert done.returncode == 1 and "add `archline check --staged` to it" in done.stderr
    assert repo.read(".husky/pre-commit") == b"npm test\n"


def test_entries_that_get_in_the_hooks_way_are_named(repo, installed_with):
    hooks = "[{id: archline-check}, {id: pretty-format-json}]  # not biome"
    repo.commit({"src/a.ts": "", CONFIG: f"repos:\n- repo: x\n  rev: v1\n  hooks: {hooks}\n"})
    done = repo.archline("init", "--install", env=installed_with("pre-commit"))
    assert 'the hook needs `additional_dependencies: [".[typescript]"]`' in done.stderr
    assert "keep pretty-format-json off" in done.stderr and "biome" not in done.stderr

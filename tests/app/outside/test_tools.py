"""Running the config's linters, and reading SARIF files."""

import json
import os
import sys

import pytest
from outside import places, records, result, sarif, shop

from support import ON_PATH, codes

A = "src/web/a.py"
RUFF = """
[[linter]]
name = "ruff"
command = ["ruff", "check", "--no-cache", "--select=F", "--output-format=sarif"]
fix = ["ruff", "check", "--no-cache", "--select=F", "--fix"]
"""


def linter(program, more=""):
    command = json.dumps([sys.executable, "-c", program])
    return {"archline.toml": f'[[linter]]\nname = "own"\ncommand = {command}\n{more}'}


def test_real_ruff_from_a_baseline_to_a_paid_debt(repo):
    shop(repo, {"archline.toml": RUFF, "src/web/é a#1.py": "import os\nprint(nothing)\n"})
    repo.write({"src/web/__init__.py": "import orders\nprint(orders)\n"})
    repo.archline("baseline", "--linters", env=ON_PATH, cwd="src")
    assert [each["code"] for each in records(repo)] == ["ruff/F401", "ruff/F821"]
    assert codes(repo.report("check", "--linters", env=ON_PATH)) == []
    assert codes(repo.report("check", "--linters", "--fix", env=ON_PATH)) == ["BASELINE_STALE"]
    repo.archline("baseline", "--prune", "--linters", env=ON_PATH)
    assert [each["code"] for each in records(repo)] == ["ruff/F821"]


def test_only_the_flag_runs_a_linter_or_a_fixer(repo):
    touch = "open('../ran', 'w')"
    shop(repo).stage(linter(touch, f"fix = {json.dumps([sys.executable, '-c', touch])}"))
    for command in ("hook --fix", "check --fix", "baseline", "status", "next", "review --prepare"):
        assert repo.archline(*command.split()).returncode == 0
    assert not (repo.root.parent / "ran").exists()
    repo.archline("hook", "--linters")
    assert (repo.root.parent / "ran").exists()


def test_no_shell_reads_the_command(repo):
    shop(repo, {"archline.toml": '[[linter]]\nname = "own"\ncommand = ["echo", "$(touch ran)"]'})
    assert "at '$(touch ran)'" in repo.archline("check", "--linters").stdout
    assert not (repo.root / "ran").exists()


def test_a_linter_runs_in_its_folder_and_gives_its_name(repo):
    files = {A: "x\n", "src/web/out.json": sarif(result(uri="a.py")), "a.py": ""}
    shop(repo, files | linter("print(open('out.json').read()); exit(1)", 'folder = "src/web"'))
    assert ("own/F401", A, 1) in places(repo.report("check", "--linters")["findings"])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (linter("exit('no such rule')"), "is empty, so what was to write it may have failed; it "
         "exited with 1, saying: no such rule"),
        (linter(f"print({sarif()!r}); exit(2)"), "it reports nothing, and yet exited with 2"),
        (linter("import os; os.kill(os.getpid(), 9)"), "was ended by signal 9"),
        (linter("import os; os.system('sleep 500')", "timeout = 1"), "`timeout` of 1 s"),
        (linter("", 'folder = "nowhere"'), "nowhere: No such file"),
        ({"archline.toml": '[[linter]]\nname = "own"\ncommand = ["no-such"]'}, "no-such: No such"),
    ],
)  # fmt: skip
def test_a_linter_that_fails_is_a_finding(repo, files, cause):
    [finding] = shop(repo, files).report("check", "--linters")["findings"]
    assert (finding["code"], finding["severity"]) == ("TOOL_FAILED", "error")
    assert cause in finding["message"]


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ("", "--linters needs a [[linter]] block"),
        (
            '[[linter]]\nname = "a"\ncommand = "ruff check"',
            "archline.toml:3: linter[0].command must",
        ),
        ('[[linter]]\nname = "A b"\ncommand = ["a"]', "archline.toml:2: linter[0].name must"),
        ('[[linter]]\nname = "review"\ncommand = ["a"]', 'cannot be "review"'),
        ('[severity]\n"ESLint/semi" = "off"', "archline.toml:2: severity.ESLint/semi must be"),
    ],
)
def test_a_wrong_config_is_refused(repo, config, words):
    done = shop(repo, {"archline.toml": config}).archline("check", "--linters")
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr


def test_taking_a_linter_away_or_lowering_its_code_loosens_the_rules(repo):
    shop(repo, {"archline.toml": RUFF}).stage({"archline.toml": 'severity."ruff/*" = "off"'})
    assert [each["message"] for each in repo.report("hook")["findings"]] == [
        "this change lowers ruff/* to off",
        "this change takes away the linter ruff",
    ]


def test_a_log_may_come_through_a_pipe(repo):
    shop(repo, {A: "x\n"})
    assert codes(repo.report("check", "--with", "/dev/stdin", input=sarif(result()))) == [
        "ruff/F401"
    ]


def test_a_missing_or_huge_log_is_refused_and_nothing_is_written(repo):
    shop(repo).write({"../huge.sarif": ""})
    os.truncate(repo.root.parent / "huge.sarif", 2**30)
    for name, words in [("../huge.sarif", "larger than the limit"), ("none", "No such file")]:
        done = repo.archline("baseline", "--with", name)
        assert (done.returncode, name in done.stderr, words in done.stderr) == (2, True, True)
    assert not (repo.root / ".archline").exists()


def test_editing_a_linters_command_loosens_the_rules(repo):
    shop(repo, {"archline.toml": RUFF}).stage({"archline.toml": RUFF + "timeout = 5\n"})
    assert codes(repo.report("hook")) == []
    repo.stage({"archline.toml": RUFF.replace("=F", "=E9")})
    assert codes(repo.report("hook")) == ["RULES_LOOSENED"]

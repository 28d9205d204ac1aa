import os
import sys
import tomllib

from archline.checker.project.project import Project
from archline.checker.rules.catalog import CODES
from archline.checker.tooling.suggestions import suggest_linters
from support import memory_tree

CODE = {"src/a/one.py": "import os\n", "src/b/two.py": "", "web/app.ts": ""}


def suggested(files):
    return suggest_linters(Project(memory_tree(CODE | files), CODES))


def blocks(files):
    return tomllib.loads("\n".join(suggested(files).lines)).get("linter", [])


def test_only_a_linter_that_is_there_and_has_no_block_is_suggested():
    assert blocks({"pyproject.toml": "# [tool.ruff]\n[tool.mypy]\n"}) == []
    assert [block["name"] for block in blocks({"ruff.toml": ""})] == ["ruff"]
    assert [block["name"] for block in blocks({".husky/pre-commit": "ruff check"})] == ["ruff"]
    config = '[[linter]]\nname = "ruff"\ncommand = ["ruff"]\n'
    assert blocks({"ruff.toml": "", "archline.toml": config}) == []


def test_a_block_for_pyproject_has_its_prefix():
    lines = suggested({"pyproject.toml": "[tool.archline]\n[tool.ruff]\n"}).lines
    assert lines[0] == "[[tool.archline.linter]]"


def test_eslint_runs_in_its_folder_from_the_installed_package():
    files = {"web/eslint.config.js": "", "web/package.json": "{}"}
    [block] = blocks(files)
    assert (block["folder"], block["command"][0]) == ("web", "node_modules/.bin/eslint")
    assert "needs the package @microsoft/eslint-formatter-sarif" in suggested(files).lines[0]
    [block] = blocks(files | {"package-lock.json": "{}"})
    assert block["fix"][0] == "../node_modules/.bin/eslint"


def test_bandit_is_given_the_code_and_its_config():
    [block] = blocks({"pyproject.toml": "[tool.bandit]\n"})
    assert block["command"][-3:] == ["src", "--configfile", "pyproject.toml"]


def test_semgrep_is_suggested_only_with_rules_of_the_repository():
    assert blocks({".husky/pre-commit": "semgrep --config auto"}) == []
    [block] = blocks({".semgrep.yml": ""})
    assert (block["name"], block["command"][-1]) == ("semgrep-oss", ".semgrep.yml")


def test_a_workflow_that_is_named_after_a_tool_is_no_config():
    assert blocks({".github/workflows/semgrep.yml": "on: push"}) == []
    [block] = blocks({".github/zizmor.yml": ""})
    assert "folder" not in block


def test_many_folders_are_named_and_not_spelt_out():
    files = {}
    for name in "pqr":
        files |= {f"{name}/ruff.toml": "", f"{name}/main.py": ""}
    assert [block["folder"] for block in blocks(files)] == ["p", "q"]
    assert suggested(files).left_out == ["ruff in r"]


def test_what_init_prints_works_when_it_is_pasted(repo):
    repo.commit({"ruff.toml": "", "src/a/one.py": "import os\n", "src/b/two.py": ""})
    told = repo.archline("init").stderr.splitlines()
    assert not (repo.root / "archline.toml").exists()
    repo.commit({"archline.toml": "\n".join(line for line in told if line.startswith("  "))})
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    assert "ruff/F401" in repo.archline("check", "--linters", env={"PATH": path}).stdout

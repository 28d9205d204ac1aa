"""Following files that loop, repeat themselves, or were saved in another way."""

import json

import pytest

from archline.checker.project.project import Project
from archline.checker.rules.catalog import CODES
from archline.checker.tooling.findings import tooling_findings
from archline.checker.tooling.survey import tooling_of
from support import memory_tree

HOOK = ".husky/pre-commit"
CI = ".github/workflows/ci.yml"


def project(files):
    return Project(memory_tree({f"src/{name}.py": "" for name in "abc"} | files), CODES)


def wiring(files):
    return tooling_of(project(files)).wiring


def tools(files):
    """Less the C compiler, which any `make` is taken to run."""
    return {run.tool.name for run in wiring(files).runs} - {"the compiler"}


@pytest.mark.parametrize(
    "files",
    [
        {HOOK: "./a.sh", "a.sh": "uv run --directory a ./a.sh; uv run --directory b ./a.sh; mypy"},
        {
            HOOK: "yarn a",
            "package.json": {"scripts": {"a": "mypy; yarn b x; yarn b y", "b": "yarn a"}},
        },
    ],
)
def test_a_script_that_calls_itself_is_followed_once(files):
    assert tools(files) == {"mypy"}
    assert len(wiring(files).reached) < 20


def doubling(levels):
    """Each script calls the next twice, each time from a folder of its own."""
    files = {HOOK: "./0.sh", f"{levels}.sh": "mypy"}
    for level in range(levels):
        calls = [f"uv run --directory {folder} ./{level + 1}.sh" for folder in "ab"]
        files[f"{level}.sh"] = "\n".join(calls)
    return files


def test_a_gate_beyond_the_limit_is_not_said_to_be_gone(monkeypatch):
    monkeypatch.setattr("archline.checker.tooling.wiring._MOST_WORK", 20_000)
    assert tools(doubling(4)) == {"mypy"}
    finding, _gap_for_shell = tooling_findings(project(doubling(25)), project(doubling(4)))
    assert (finding.severity, "too much to follow" in finding.message) == ("warning", True)


def scripts_in_a_chain(length):
    files = {f"{number}.sh": f"./{number + 1}.sh" for number in range(1, length)}
    return files | {HOOK: "./1.sh", f"{length}.sh": "mypy"}


def actions_in_a_chain(length):
    files = {CI: "on: push\njobs: {a: {steps: [uses: ./1]}}"}
    steps = [f"uses: ./{number + 1}" for number in range(1, length)]
    for number, step in enumerate([*steps, "run: mypy"], start=1):
        files[f"{number}/action.yml"] = f"runs: {{using: composite, steps: [{step}]}}"
    return files


def long_script(length):
    return {HOOK: "mypy\n".ljust(length, "#")}


def nested_workflow(levels):
    return {CI: "on: push\njobs: {a: {steps: [run: mypy]}}\nx: " + "[" * levels + "]" * levels}


@pytest.mark.parametrize(
    ("files", "within", "past", "words"),
    [
        (scripts_in_a_chain, 30, 31, "31.sh (over 30 calls deep)"),
        (actions_in_a_chain, 20, 21, "20/action.yml (over 20 calls deep)"),
        (long_script, 2**20, 2**20 + 1, "pre-commit (over 1 MiB)"),
        (nested_workflow, 200, 600, "ci.yml (nested too deeply)"),
    ],
)
def test_a_limit_that_hides_a_gate_is_named(files, within, past, words):
    assert tools(files(within)) == {"mypy"}
    finding, *_gaps = tooling_findings(project(files(past)), project({HOOK: "mypy"}))
    assert finding.severity == "warning"
    assert words in finding.message


def test_variables_and_aliases_that_repeat_each_other_stay_small():
    makefile = f"A = {'x' * 1000}\nB = {'$(C)' * 500}\ndefine C\n{'$(A)' * 500}\nendef\n"
    makefile += f"lint:\n\tmypy\n\techo {'$(C)' * 2000}\n"
    gitlab = f".a: &a {'x' * 100_000}\nb:\n  script: [ruff check{', *a' * 2000}]"
    files = {HOOK: "make lint", "Makefile": makefile, ".gitlab-ci.yml": gitlab}
    assert sum(len(script.text) for script in wiring(files).reached) < 2_000_000
    assert tools(files) == {"mypy", "ruff"}


def test_an_include_names_no_folder():
    files = {HOOK: "make a", "Makefile": "include . docs\na:\n", "docs/notes": "a:\n\tmypy\n"}
    assert tools(files) == set()


@pytest.mark.parametrize(("always_run", "expected"), [("true", {"mypy"}), ("false", set())])
def test_a_hook_with_no_files_runs_only_if_it_always_does(always_run, expected):
    config = f"repos: [hooks: [{{id: mypy, files: ^$, always_run: {always_run}}}]]"
    assert tools({".pre-commit-config.yaml": config}) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n"])
def test_files_that_were_saved_in_another_way(encoding, line_end):
    steps = "".join(f"    - run: {command}\n" for command in ("make", "npm test", "tox", "nox"))
    files = {
        ".github/workflows/ci.yml": f"on: push\njobs:\n  a:\n    steps:\n{steps}",
        HOOK: "#!/bin/sh\ncat <<E\npyre\nE\npoe a\nrake a",
        "Makefile": "R = ruff\na:\n\t$(R) check\n",
        "package.json": json.dumps({"scripts": {"test": "eslint ."}}, indent="\t"),
        ".eslintrc": "",
        "tox.ini": "[testenv]\ncommands =\n  mypy\n",
        "noxfile.py": "@nox.session\ndef a(session):\n\tsession.run('pylint', '.')",
        "pyproject.toml": "[tool.poe.tasks]\na = 'flake8'\n",
        "Rakefile": "task :a do\n  sh 'rubocop'\nend\n",
    }
    if line_end.startswith(" "):  # after which it would not end the here-document
        files[HOOK] = "poe a\nrake a"
    saved = {path: text.replace("\n", line_end).encode(encoding) for path, text in files.items()}
    assert tools(saved) == {"ruff", "ESLint", "mypy", "pylint", "flake8", "RuboCop"}

"""The files of CI, of hooks and of task runners, and the linters' configs, as one tree.

It reaches the readers in `checker/tooling/entries` and `runners`, and that of their shell commands.
"""

import tomllib
from collections.abc import Iterator

from archline.checker.config.model import ConfigError
from archline.checker.tooling.findings import tooling_findings
from archline.checker.tooling.suggestions import suggest_linters
from archline.checker.tooling.survey import tooling_of
from targets import Target
from targets._checking import project_of
from targets._seeds import packed, strings_in_tests, trees_in_tests, unpacked

CODE = {"src/a.py": b"", "src/b.py": b"", "src/c.py": b""}
# No other file can take this gate away.
GATE = {".github/workflows/0.yml": b"on: push\njobs: {a: {steps: [run: luacheck]}}"}
HOOK = ".husky/pre-commit"


def tooling(data: bytes) -> None:
    files = unpacked(packed(CODE | GATE) + b"\n\f\n" + data)
    try:
        project = project_of(files)
    except ConfigError:
        return
    found = tooling_of(project)
    for run in found.wiring.runs:
        assert all(script.file in files for script in run.way)
    if files.items() >= GATE.items() and not found.wiring.stopped_at:
        assert any(run.tool.name == "Luacheck" for run in found.wiring.runs)
    for finding in tooling_findings(project, project_of(files)):
        assert finding.code.name != "GATE_REMOVED", "though nothing has changed"
    for finding in tooling_findings(project_of(CODE), project):
        assert finding.place.file in ("", *files)
    tomllib.loads("\n".join(suggest_linters(project).lines))


_RUN_BY = {
    "make -C . lint": {
        "Makefile": "include a.mk\nR := ruff\nlint: b\n\t@$(R) check\n",
        "a.mk": "b:",
    },
    "just lint": {"justfile": "r := 'ruff'\nlint x: b\n  {{r}} check\n"},
    "npm run a -- x; turbo run b; lint-staged": {
        "package.json": '{"scripts":{"a":"run-p b*","b":"eslint ."},"lint-staged":{"*":["tsc"]}}',
        "turbo.json": '{"tasks":{"b":{"dependsOn":["^a"]}}}',
        "eslint.config.js": "",
    },
    "tox -e a-x": {"tox.ini": "[b]\nc=mypy\n[testenv:a-{x,y}]\ncommands=\n x: {[b]c} {posargs:.}"},
    "tox; poe a; hatch run a": {
        "pyproject.toml": "[tool.ruff]\n[tool.poe.tasks]\na={sequence=['b']}\nb='ty check'\n"
        "[tool.tox]\nenv_list=['a']\nenv.a.commands=[['mypy']]"
    },
    "nox -s a; inv a": {"noxfile.py": "@nox.session\ndef a(s): s.run('mypy', f'{s}')"},
    "rake a": {
        "Rakefile": "task :a => %i[b] do\n sh 'mypy'",
        "Dockerfile": "RUN ty",
    },
    "cd src; A=$(b) ./a.sh || true; ./a.sh": {"src/a.sh": "if mypy; then echo <<E\nE\nfi; ./a.sh"},
    "task a": {"Taskfile.yml": "tasks: {a: {deps: [b], cmds: [{task: b}]}, b: ruff check}"},
}
_ENTRIES = {
    ".github/workflows/a.yml": "on: [push]\njobs:\n a:\n  env: {A: b}\n"
    "  strategy: {matrix: {t: [mypy], include: [{t: ty}]}}\n"
    "  steps: [{run: '${{ matrix.t }} $A'}, {uses: ./a, with: {b: c}}, {uses: x/y@1}]",
    ".gitlab-ci.yml": "include: [a.yml]\n.t: &t {script: [mypy]}\n"
    "a: {<<: *t, extends: .t, before_script: [!reference [.t, script]], rules: [when: manual]}",
    ".circleci/config.yml": "orbs: {a: b}\njobs: {a: {steps: [run: mypy]}}\n"
    "workflows: {w: {jobs: [a]}}",
    "azure-pipelines.yml": 'steps: [{template: a.yml}, {script: "mypy \\0 \\ud800"}, {task: a@1}]',
    "Jenkinsfile": "@Library('a')\nsh label: 'b', script: '''mypy''' /* c */",
    "lefthook.yml": "pre-commit: {commands: {a: {run: mypy, root: src}}, scripts: {b.sh: {}}}",
    ".pre-commit-config.yaml": "repos: [hooks: [{id: ruff, args: [a], stages: [push]}]]",
}


def _trees() -> Iterator[bytes]:
    for command, files in _RUN_BY.items():
        yield packed({path: text.encode() for path, text in {HOOK: command, **files}.items()})
    for path, text in _ENTRIES.items():
        yield packed({path: text.encode()})
    yield from trees_in_tests("tests/checker/tooling/*.py")
    yield packed({HOOK: b"\n".join(_commands_in_tests())[:3000]})


def _commands_in_tests() -> Iterator[bytes]:
    for text in strings_in_tests("tests/checker/tooling/*.py"):
        if b"ruff " in text:
            yield text


TARGETS = {"tooling": Target(tooling, _trees)}

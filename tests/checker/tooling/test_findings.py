"""What a change does to the gates, judged in memory."""

import json
import textwrap

import pytest

from archline.checker.project.project import Project
from archline.checker.rules.catalog import CODES
from archline.checker.tooling.findings import tooling_findings
from support import memory_tree

PYTHON = {f"src/{name}.py": "" for name in "abc"}
TYPESCRIPT = {f"web/{name}.ts": "" for name in "abc"}
CI = ".github/workflows/ci.yml"
HOOKS = ".pre-commit-config.yaml"
GITLAB = ".gitlab-ci.yml"


def workflow(*steps, job="", on="push"):
    """A step is a command, or else the table of its keys."""
    tables = [{"run": step} if isinstance(step, str) else step for step in steps]
    return f"on: {on}\njobs:\n  check:\n    {job}\n    steps: {json.dumps(tables)}\n"


def ci(*steps, **options):
    return {CI: workflow(*steps, **options)}


def hooks(*entries):
    lines = [f"  - {{{entry}}}\n" for entry in entries]
    return {HOOKS: "repos:\n- repo: https://example.com/hooks\n  hooks:\n" + "".join(lines)}


def scripts(**commands):
    return {"package.json": {"scripts": commands}}


def findings(before, after, code=PYTHON):
    projects = [Project(memory_tree(code | files), CODES) for files in (after, before)]
    return tooling_findings(*projects)


def removed(before, after, code=PYTHON):
    found = [each for each in findings(before, after, code) if each.code.name == "GATE_REMOVED"]
    assert all(finding.status == "new" for finding in found)
    return [(each.severity, each.evidence["kind"], each.place.file) for each in found]


def is_wired(files, code=PYTHON):
    return not findings(files, files, code)


NOXFILE = textwrap.dedent("""
    import nox
    @nox.session(name="style")
    def lint(session):
        session.install("ruff")
        session.run("ruff", "check", *session.posargs)
    @nox.session
    def tests(session):
        session.install("mypy")
        session.run("pytest")
""")
TOX = "[tox]\nenvlist = py{2,3}\n[testenv]\ncommands = x\n[testenv:qa]\ncommands =\n  flake8\n"
MAKEFILE = {"Makefile": "all:\n\techo\nqa:\n\tmypy\n"}
USES_ITSELF = "runs: {using: composite, steps: [{uses: ./a, with: {x: '${{ inputs.x }}y'}}]}"
CIRCLE = "jobs:\n  qa:\n    steps:\n    - run: {command: mypy}\nworkflows:\n  all: {jobs: [%s]}\n"

WIRED = [
    ci("ruff check ."),
    ci("uv run --with ruff --python 3.12 ruff check"),
    ci("python3.12 -m mypy src"),
    ci("uvx ruff@0.5 check"),
    ci("ruff check apps config manage.py"),
    hooks("id: ruff, args: [--exclude, config]"),
    ci("ruff check --select I --extend-select E,F"),
    ci("ruff check --select I --select F"),
    ci("mypy -v"),
    ci("uv run -v mypy"),
    ci("make -j qa") | MAKEFILE,
    ci("make -j 4 qa") | MAKEFILE,
    ci("make -j$(nproc) qa") | MAKEFILE,
    ci("make -j `nproc` qa") | MAKEFILE,
    ci("make") | {"Makefile": "define QA\n\t@echo\n\t@mypy\nendef\nqa:\n\t$(QA)\n"},
    ci("tox -e py -e qa") | {"tox.ini": TOX},
    ci({"run": "tox", "env": {"TOXENV": "qa"}}) | {"tox.ini": TOX},
    ci("make", job="env: {TOXENV: qa}") | {"tox.ini": TOX, "Makefile": "a:\n\ttox"},
    ci({"run": "mypy", "id": "a", "continue-on-error": True}, {"if": "steps.a.outcome != 'x'"}),
    ci("mypy || echo failed=1 >> $GITHUB_ENV"),
    ci("(rm x || true; mypy)"),
    ci("{ mypy || exit 1; } || true"),
    ci("if ! mypy; then echo failed; exit 1; fi"),
    ci("if mypy; then exit 0; fi\nexit 1"),
    ci("if [ -f x ]; then\nexit 0\nfi\ntest -f y && exit 0\nmypy"),
    ci("function f {\nexit 0\n}\ncase $1 in\na) x\nexit 0;;\nesac\nmypy"),
    ci("mypy\nexit 0"),
    {".husky/pre-commit": "mypy\nexit 0"},
    {".githooks/pre-commit": "#!/bin/sh -e\nmypy\nexit 0"},
    {".githooks/pre-commit": "#!/bin/sh\nmypy || exit\nexit 0"},
    {"scripts/git/pre-commit": "#!/bin/sh\nmypy"},
    ci("git ls-files | xargs -n 1 pylint"),
    ci("nix develop -c mypy"),
    ci('bash -c "cd src && mypy ."'),
    ci("mypy || { echo failed; exit 1; }"),
    ci("mypy || status=1\nexit $status"),
    ci("rm x || true\nmypy"),
    ci("set +e\nmypy\nexit $?"),
    ci('out="$(mypy src)"'),
    ci("TOOL=mypy\n$TOOL src"),
    ci("${{ matrix.tool }}", job="strategy: {matrix: {tool: [pytest, mypy]}}"),
    ci({"uses": "astral-sh/ruff-action@v3"}),
    ci({"uses": "some/retry@v1", "with": {"command": "mypy"}}),
    ci({"run": "mypy", "if": "github.event_name == 'push' || false"}),
    ci({"uses": "./.github/qa", "with": {"tool": "mypy"}})
    | {".github/qa/action.yml": "runs:\n  using: composite\n  steps:\n  - run: ${{ inputs.tool }}"},
    ci(job="uses: ./.github/workflows/qa.yml")
    | {".github/workflows/qa.yml": workflow("mypy", on="workflow_call")},
    ci("make") | {"Makefile": "BIN := .venv/bin\nall: lint\nlint:\n\t@$(BIN)/ruff \\\n\t check\n"},
    ci("make -C src qa") | {"src/Makefile": "include ../qa.mk\n", "qa.mk": "qa:\n\t$(RUN) mypy\n"},
    ci("just qa") | {"justfile": 'py := "uv run"\nqa: types\ntypes *args:\n    {{py}} mypy\n'},
    ci("tox -e qa") | {"tox.ini": TOX},
    ci("tox") | {"pyproject.toml": '[tool.tox]\nenv_list=["a"]\nenv.a.commands=[["mypy"]]'},
    ci("nox -s style") | {"noxfile.py": NOXFILE},
    ci("inv qa") | {"tasks.py": 'def qa(c):\n    c.run("mypy src")\n'},
    ci("poe qa") | {"pyproject.toml": '[tool.poe.tasks]\nqa = ["types"]\ntypes = "mypy"'},
    ci("hatch run qa:all") | {"hatch.toml": '[envs.qa.scripts]\nall = ["mypy"]'},
    ci("task qa") | {"Taskfile.yml": "tasks:\n  qa:\n    cmds: [mypy]"},
    ci("sh scripts/qa.sh") | {"scripts/qa.sh": '"$(dirname "$0")/b.sh"', "scripts/b.sh": "mypy"},
    ci("./in-venv mypy") | {"in-venv": '#!/bin/sh\nexec "$@"'},
    ci("docker build .") | {"Dockerfile": "FROM python\nRUN mypy\n"},
    ci("pre-commit run --hook-stage manual") | hooks("id: mypy, stages: [manual]"),
    hooks("id: ruff-check"),
    hooks("id: types, entry: poetry run mypy"),
    {GITLAB: "include: [ci/a.yml]\nqa: {extends: .qa}", "ci/a.yml": ".qa: {script: [mypy]}"},
    {GITLAB: ".a: {script: [mypy]}\nqa:\n  script:\n  - !reference [.a, script]"},
    {GITLAB: ".a: &a {script: [mypy]}\nqa:\n  <<: *a"},
    {".circleci/config.yml": CIRCLE % "qa"},
    {"azure-pipelines.yml": "steps:\n- template: qa.yml", "qa.yml": "steps:\n- script: mypy"},
    {"Jenkinsfile": "stage('qa') { steps { sh 'mypy src' } }"},
    {"lefthook.yml": "pre-commit:\n  commands:\n    qa:\n      run: ruff check {staged_files}"},
    {".husky/pre-commit": "npx lint-staged", ".lintstagedrc": '{"*.py": ["ruff check"]}'},
    {"package.json": {"simple-git-hooks": {"pre-commit": "mypy"}}},
]
NOT_WIRED = [
    {"ruff.toml": ""},
    ci("ruff check --select I", "ruff --config a.toml format"),
    {".githooks/pre-commit": "#!/bin/sh\nmypy\nexit 0\n"},
    {".husky.disabled/pre-commit": "mypy"},
    ci("pip install ruff mypy", "uv tool install ruff", "python -m pip install mypy"),
    ci("# ruff check\necho ruff check", {"name": "mypy", "run": "pytest"}),
    ci("cat <<END\nmypy\nEND"),
    ci("ruff format --check", "ruff --version", "command -v mypy"),
    ci({"uses": "astral-sh/ruff-action@v3", "with": {"args": "format --check"}}),
    ci("mypy", on="workflow_dispatch"),
    ci("mypy", on="{push: {tags: ['v*']}}"),
    ci("make test") | {"Makefile": "lint:\n\truff check\ntest:\n\tpytest\n"},
    ci("tox") | {"tox.ini": TOX},
    ci("nox -s tests") | {"noxfile.py": NOXFILE},
    hooks("id: ruff-format", "id: bandit"),
    {GITLAB: ".qa: {script: [mypy]}"},
    {".circleci/config.yml": CIRCLE % "other"},
    {"Jenkinsfile": "// sh 'mypy'\nsh script: 'mypy', returnStatus: true"},
    {".lintstagedrc": '{"*.py": "ruff check"}'},
    {"tests/fixtures/.pre-commit-config.yaml": hooks("id: mypy")[HOOKS]},
]


@pytest.mark.parametrize("files", WIRED)
def test_wiring_is_followed_however_the_files_were_saved(files):
    assert is_wired(files)
    texts = {path: text for path, text in files.items() if isinstance(text, str)}
    from_windows = {path: "\ufeff" + text.replace("\n", "\r\n") for path, text in texts.items()}
    assert is_wired(files | from_windows)


@pytest.mark.parametrize("files", NOT_WIRED)
def test_naming_a_tool_is_not_wiring(files):
    assert not is_wired(files)


@pytest.mark.parametrize(
    "files",
    [
        ci("npm run check") | scripts(check="run-s 'lint:*'", **{"lint:js": "eslint ."}),
        ci("npm test") | scripts(pretest="eslint .", test="jest"),
        ci("yarn eslint ."),
        ci("node --run lint") | scripts(lint="eslint ."),
        ci("pnpm -r lint") | {"web/package.json": {"scripts": {"lint": "eslint ."}}},
        ci("npx turbo run lint") | {"web/package.json": {"scripts": {"lint": "eslint ."}}},
        ci({"run": "npm run lint", "working-directory": "web"})
        | {"web/package.json": {"scripts": {"lint": "eslint ."}}},
    ],
)
def test_the_scripts_of_packages_are_followed(files):
    assert is_wired(files | {"eslint.config.js": ""}, TYPESCRIPT)
    assert not is_wired(files, TYPESCRIPT)  # ESLint cannot run without a config


@pytest.mark.parametrize(
    "after",
    [
        {},
        ci("pytest"),
        ci("# ruff check"),
        ci("ruff check || true"),
        ci("ruff check && pytest || echo never mind"),
        ci("ruff check --exit-zero"),
        ci("set +e\nruff check\necho done"),
        ci("exit 0\nruff check"),
        ci("set -e; exit 0; ruff check"),
        ci("(ruff check .; pytest) || true"),
        ci("{\nruff check .\n} || true"),
        ci('if ! ruff check .; then echo "::warning::lint"; fi'),
        ci({"run": "ruff check", "id": "a", "continue-on-error": True}),
        ci("ruff format --check"),
        ci("pip install ruff", "uv sync --group lint", "yamllint ."),
        ci({"run": "ruff check", "continue-on-error": True}),
        ci({"run": "ruff check", "if": False}),
        ci("ruff check", job="if: ${{ false && github.ref }}"),
        ci("ruff check", job="continue-on-error: true"),
        ci("ruff check", on="workflow_dispatch"),
        {CI: "on: push\njobs:\n  a:\n    steps:\n    - run: >\n        ruff check\n        -e"},
    ],
)
def test_a_step_that_is_gone_or_cannot_fail_removes_the_gate(after):
    assert removed(ci("ruff check"), after) == [("error", "linter", CI)]


@pytest.mark.parametrize(
    ("same", "path", "before", "after"),
    [
        ({}, HOOKS, hooks("id: ruff")[HOOKS], hooks("id: ruff, stages: [manual]")[HOOKS]),
        ({}, HOOKS, hooks("id: ruff")[HOOKS], hooks("id: ruff, args: [--exit-zero]")[HOOKS]),
        ({}, HOOKS, hooks("id: ruff")[HOOKS], hooks("id: ruff-format")[HOOKS]),
        ({}, GITLAB, "a: {script: flake8}", "a: {script: flake8, allow_failure: true}"),
        ({}, GITLAB, "a: {script: flake8}", "a: {script: flake8, rules: [when: manual]}"),
        (ci("make lint"), "Makefile", "lint:\n\tflake8", "lint:\n\t-flake8"),
        (ci("make lint"), "Makefile", "lint:\n\tflake8", None),
        (ci("make all"), "Makefile", "all: lint\nlint:\n\tflake8", "all:\nlint:\n\tflake8"),
        (ci("scripts/lint.sh"), "scripts/lint.sh", "flake8", None),
        (ci("yarn lint"), "package.json", {"scripts": {"lint": "flake8"}}, None),
        (ci("make lint"), "Makefile", "lint:\n\tflake8", "test:"),
        (ci("npm run a"), "package.json", {"scripts": {"a": "flake8"}}, {"scripts": {}}),
        (ci("tox -e qa"), "tox.ini", TOX, TOX.replace("flake8", "- flake8")),
        (ci("nox"), "noxfile.py", NOXFILE, NOXFILE.replace('session.run("ruff"', "# ")),
        ({"noxfile.py": NOXFILE}, CI, workflow("nox -s style tests"), workflow("nox -s tests")),
    ],
)
def test_the_finding_stands_in_the_file_that_lost_the_gate(same, path, before, after):
    changed = {} if after is None else {path: after}
    assert removed(same | {path: before}, same | changed) == [("error", "linter", path)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (hooks("id: flake8"), ci("ruff check")),
        (ci("mypy"), {".github/workflows/types.yaml": workflow("pyright")}),
        (ci("mypy"), ci("make qa") | {"Makefile": "qa:\n\tmypy"}),
        (ci("mypy") | hooks("id: mypy"), hooks("id: mypy")),
        (ci("ruff check") | {"ruff.toml": ""}, ci("ruff check")),
        (ci("mypy || true"), {}),
        (ci("shellcheck *.sh", "cargo build"), {}),  # there is no such code
    ],
)
def test_moving_or_replacing_a_tool_removes_nothing(before, after):
    assert removed(before, after) == []


def test_a_linter_and_a_type_checker_are_different_gates():
    assert removed(ci("ruff check", "mypy"), ci("ruff check")) == [("error", "type checker", CI)]


def test_archline_is_a_gate_too():
    before = hooks("id: archline-check")
    assert removed(before, hooks("id: archline-fmt")) == [("error", "architecture check", HOOKS)]
    assert removed(before, ci("archline review || test $? = 1"))
    assert removed(before, ci("archline check --since main")) == []
    assert removed(before, {HOOKS: "default_stages: [commit-msg]\n" + before[HOOKS]}) == []


def test_a_gate_lapses_with_its_code_but_not_with_a_new_zone():
    assert removed(PYTHON | ci("mypy"), {"setup.py": ""}, code={}) == []
    assert removed(ci("mypy"), {"archline.toml": 'zones.vendor = ["src"]'})
    typed = TYPESCRIPT | ci("tsc") | {"tsconfig.json": "{}"}
    assert removed(typed, {"web/a.js": ""}, code={}) == []


def test_deleting_a_config_that_the_tool_needs_removes_the_gate():
    before = ci("npx eslint .") | {"eslint.config.js": ""}
    assert removed(before, ci("npx eslint ."), TYPESCRIPT) == [
        ("error", "linter", "eslint.config.js")
    ]


def test_a_build_is_a_type_checker_and_runs_its_plugins():
    java = {f"src/{name}.java": "" for name in "ABC"}
    before = ci("./gradlew check") | {"build.gradle": "plugins { id 'checkstyle' }"}
    after = before | {"build.gradle": "// plugins { id 'checkstyle' }"}
    assert removed(before, after, java) == [("error", "linter", "build.gradle")]
    assert removed(after, ci("./gradlew spotlessCheck"), java) == [("error", "type checker", CI)]


def test_rake_is_followed_to_its_default_task():
    ruby = {f"lib/{name}.rb": "" for name in "abc"}
    before = ci("bundle exec rake") | {"Rakefile": "task default: %i[spec rubocop]"}
    after = before | {"Rakefile": "task default: :spec"}
    assert removed(before, after, ruby) == [("error", "linter", "Rakefile")]


@pytest.mark.parametrize(
    ("after", "name"),
    [
        (ci(job="uses: org/ci/.github/workflows/python.yml@v1"), "org/ci/.github"),
        (ci({"uses": "org/lint-action@v1"}), "org/lint-action"),
        (ci("novel-linter src"), "novel-linter"),
        (ci("make") | {"Makefile": "CMD = $(shell command -v ruff)\na:\n\t$(CMD) ."}, "CMD"),
        (ci("make") | {"Makefile": "a:\n\t$(call qa,src)"}, "call_qa"),
        (ci("make -j$((1 + 1)) qa") | MAKEFILE, "make -j"),
        ({GITLAB: "a: {script: tox, variables: {TOXENV: qa}}", "tox.ini": TOX}, "TOXENV"),
        ({CI: 'name: "\\UFFFFFFFF"'}, "ci.yml (unreadable)"),
        (ci("python a.py") | {"a.py": f"run(0x{'f' * 5000})"}, "a.py (unreadable)"),
        (ci({"uses": "./a"}) | {"a/action.yml": USES_ITSELF}, "action.yml (in a loop of calls)"),
        (ci("node qa.mjs") | {"qa.mjs": "spawn(tools.ruff)"}, "qa.mjs"),
        ({GITLAB: "include: [{project: org/ci, file: python.yml}]"}, "org/ci"),
        ({CI: "on: [push"}, "ci.yml (unreadable)"),
    ],
)
def test_a_move_to_where_archline_cannot_see_is_a_warning(after, name):
    assert [each[0] for each in removed(ci("ruff check"), after)] == ["warning"]
    assert name in findings(ci("ruff check"), after)[0].message


def test_an_unrelated_remote_workflow_excuses_nothing():
    release = {".github/workflows/r.yml": workflow(job="uses: o/r/.github/workflows/pypi.yml@v1")}
    assert removed(release | ci("mypy"), release) == [("error", "type checker", CI)]


@pytest.mark.parametrize(("name", "severity"), [("release", "error"), ("python", "warning")])
def test_a_new_version_of_a_remote_workflow_may_hold_the_gate_unless_it_ships(name, severity):
    def remote(version):
        job = f"uses: o/r/.github/workflows/{name}.yml@{version}"
        return {".github/workflows/r.yml": workflow(job=job)}

    assert removed(remote("v1") | ci("mypy"), remote("v2")) == [(severity, "type checker", CI)]


def test_a_variable_narrows_tox_to_what_the_matrix_holds():
    tox = {"tox.ini": TOX.replace("py{2,3}", "py3, qa")}
    step = {"run": "tox run", "env": {"TOX_ENV": "${{ matrix.tox || format('py{0}', matrix.v) }}"}}
    matrix = "strategy: {matrix: {include: [{v: 3}, {tox: %s}]}}"
    assert is_wired(tox | ci(step, job=matrix % "qa"))
    assert not is_wired(tox | ci(step, job=matrix % "oldest"))


def test_make_compiles_unless_all_its_goals_are_chores():
    c = {f"src/{name}.c": "" for name in "abc"}
    assert is_wired(ci("make all docs"), c)
    assert not is_wired(ci("make -C src clean docs", "gcc -v"), c)


def test_texts_that_are_long_to_read_end():
    assert is_wired(ci("./a.sh") | {"a.sh": 'mypy\necho "' + '\\"' * 50_000})
    steps = "".join(f"- run: echo {number}\n" for number in range(1500))
    jobs = "".join(f"  j{number}: {{steps: *s}}\n" for number in range(1500))
    [gap] = findings({}, {CI: f"on: push\nx: &s\n{steps}jobs:\n{jobs}"})
    assert "ci.yml (over 20,000 steps)" in gap.message


def test_the_config_from_before_the_change_sets_the_severity():
    off = {"archline.toml": 'severity.GATE_REMOVED = "off"'}
    lower = {"archline.toml": 'severity.GATE_REMOVED = "warning"'}
    assert removed(ci("mypy"), off) == [("error", "type checker", CI)]
    assert removed(ci("mypy") | lower, lower) == [("warning", "type checker", CI)]
    assert removed(ci("mypy") | off, {}) == []


def test_all_gaps_are_one_old_warning():
    [gap] = findings({}, {}, PYTHON | TYPESCRIPT | {"a.rb": "", "b.rb": ""})
    assert (gap.code.name, gap.severity, gap.status) == ("TOOLING_GAP", "warning", "old")
    assert gap.message.endswith("for Python, TypeScript and JavaScript")
    assert findings({}, {"archline.toml": 'severity.TOOLING_GAP = "off"'}) == []


def test_no_gap_is_claimed_for_a_language_with_no_known_tools():
    assert findings({}, {}, {f"src/{name}.jl": "" for name in "abc"}) == []


def test_tasks_that_call_each_other_and_repeated_aliases_end():
    assert not is_wired(ci("yarn a") | scripts(a="yarn b x", b="yarn a y"))
    lines = [".0: &a0 {script: &s0 [mypy]}"]
    for level in range(1, 60):
        last = level - 1
        lines.append(f".{level}: &a{level} {{<<: [*a{last}, *a{last}], ")
        lines.append(f"  script: &s{level} [*s{last}, *s{last}]}}")
    assert is_wired({GITLAB: "\n".join([*lines, "qa: *a59"])})


@pytest.mark.parametrize("text", ["[1]", "a: !!bool x", "jobs: 1\non: push", "- " * 2000, "\0\1"])
def test_a_file_of_any_shape_is_no_crash(text):
    assert not is_wired(dict.fromkeys([CI, HOOKS, GITLAB, ".circleci/config.yml"], text))

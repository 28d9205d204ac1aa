"""The docs are run against the product.

Each page gets a fresh repository that holds examples/shop, committed. That of the README is also
guarded, as the README says. In a `console` block a line after `$ ` is a shell command, and the
lines below it are what it prints, with `...` for anything.
Each command must exit 0, or 1 if it is among those that show a failure.
A `python` block is a program that must succeed.
"""

import json
import re
import sys

import pytest

from archline.checker.config.reader import read_config
from archline.checker.project.matrix_format import MATRIX_FORMAT
from archline.checker.rules.catalog import CODES
from archline.cli.commands import GROUPS
from archline.cli.group import COMMANDS
from support import ON_PATH, PROJECT

PAGES = [*sorted(PROJECT.glob("*.md")), *sorted(PROJECT.glob("docs/**/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
# The commands that show a failing check or a refusal, by page.
FAILING = {
    "README.md": ['git commit -am "Reserve from the storefront"'],
    "architecture.md": ["archline hook"],
    "ci.md": ["archline review"],
    "code.md": ["archline check --format concise"],
    "dependency-cruiser.md": ["archline check --format concise"],
    "hooks.md": ["archline check --staged --format concise"],
    "illustrations.md": ["archline check docs/model.mmd --format concise"],
    "import-linter.md": ["archline check --format concise"],
    "init.md": ["archline check --format concise"],
    "judgement.md": ["archline review --import answer.json"],
    "levels.md": ["archline check --format concise"],
    "linters.md": ["archline check --linters --format concise"],
    "pages.md": ["archline check --format concise"],
    "pictures.md": ["archline check"],
    "reports.md": ["archline verify"],
    "rules.md": ["archline check --staged"],
    "stale-saves.md": ["archline check --staged"],
    "tach.md": ["archline check --format concise"],
    "text-diagrams.md": ["archline check docs/flow.mmd --format concise"],
    "two-writers.md": ["archline node rm docs/shop.graph.json finder"],
}


def text_of(page):
    return (PROJECT / page).read_text(encoding="utf-8")


def blocks(page, *languages):
    found = re.findall(r"^(`{3,})(\w+)\n(.*?)^\1$", text_of(page), re.MULTILINE | re.DOTALL)
    return [(language, body) for _, language, body in found if language in languages]


def run_step(repo, command):
    """The finished shell command, with all that it printed in `.stdout`. It must not crash."""
    done = repo.run("sh", "-c", f"exec 2>&1; {command}", env=ON_PATH)
    assert "Traceback" not in done.stdout and "internal error" not in done.stdout, done.stdout
    return done


def guard(shop):
    """Hold the shop to its diagram as docs/code.md says, and check each commit."""
    graph = json.loads(shop.read("docs/shop.graph.json"))
    graph["archline"]["reconcile"] = True
    shop.write({"docs/shop.graph.json": json.dumps(graph)})
    for command in ("archline fmt", "archline install --git-hook", "git commit -am Guard"):
        done = run_step(shop, command)
        assert done.returncode == 0, done.stdout


def exit_code_of(page, command):
    if command.endswith(tuple(FAILING.get(page.name, []))):
        return 1
    return 0


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console", "python")], ids=lambda p: p.name
)
def test_commands_print_what_is_shown(page, example):
    if page.name == "README.md":
        guard(example)
    for language, body in blocks(page, "console", "python"):
        if language == "python":
            done = example.run(sys.executable, "-c", body)
            assert done.returncode == 0, done.output
            continue
        for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
            command, _, shown = step.partition("\n")
            done = run_step(example, command)
            transcript = f"$ {command}\n{done.stdout}"
            pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown)))
            assert re.fullmatch(pattern, done.stdout, re.DOTALL), transcript
            assert done.returncode == exit_code_of(page, command), transcript


def run_example(repo, script):
    """The last step of a shell example, which is the check. The steps before it must succeed."""
    *steps, check = [line.removeprefix("$ ") for line in script.splitlines()]
    for step in steps:
        done = run_step(repo, step)
        assert done.returncode == 0, f"$ {step}\n{done.stdout}"
    return run_step(repo, check)


each_shell_example = pytest.mark.parametrize(
    "name", [name for name, code in CODES.items() if code.bad.startswith("$")]
)


@each_shell_example
def test_the_bad_shell_example_of_explain_raises_its_code(name, example):
    severity = CODES[name].severity
    done = run_example(example, CODES[name].bad)
    assert re.search(rf"{severity}\W+{name}", done.stdout)  # the review has Markdown between
    assert done.returncode == {"warning": 0, "error": 1}[severity]


@each_shell_example
def test_the_good_shell_example_of_explain_passes(name, example):
    done = run_example(example, CODES[name].good)
    assert done.returncode == 0
    assert not re.search(r"(error|warning)\W+[A-Z]", done.stdout)


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(linked).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_settings_shown_are_valid():
    (_, config), (_, matrix) = (
        blocks("docs/configuration.md", "toml")[0],
        blocks("docs/matrix.md", "jsonc")[0],
    )
    assert read_config("archline.toml", config.encode(), CODES).exclude
    assert MATRIX_FORMAT.read("matrix", matrix.encode()).rules


def test_everything_is_documented():
    hooks = re.findall(r"- id: (\S+)", text_of(".pre-commit-hooks.yaml"))
    assert [code for code in CODES if f"`{code}`" not in text_of("docs/checks.md")] == []
    assert [
        name for name in COMMANDS if f"archline {name}" not in text_of("docs/commands.md")
    ] == []
    assert [hook for hook in hooks if f"`{hook}`" not in text_of("docs/hooks.md")] == []
    linking = text_of("README.md") + text_of("docs/code.md")
    assert [page.name for page in PAGES if page.name not in f"README.md {linking}"] == []


def test_the_page_of_commands_has_the_groups_of_help():
    sections = re.findall(
        r"^## (.*)\n((?:(?!## ).*\n)*)", text_of("docs/commands.md"), re.MULTILINE
    )
    listed = {}
    for heading, body in sections:
        names = re.findall(r"^\| `archline (\w+)", body, re.MULTILINE)
        if names:
            listed[heading] = tuple(names)
    assert list(listed.items()) == list(GROUPS.items())


def run_ci_recipes(repo):
    """Each `archline` line of docs/ci.md, finished: GitHub's three, and then GitLab's two."""
    repo.git("update-ref", "refs/remotes/origin/main", "main")
    env = ON_PATH | {
        "GITHUB_BASE_REF": "main",
        "GITHUB_STEP_SUMMARY": "summary.md",
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": repo.git("rev-parse", "main").strip(),
    }
    lines = re.findall(r"(?:run:|-) (archline .*)", text_of("docs/ci.md"))
    return [repo.run("sh", "-c", line, env=env) for line in lines]


def sarif_codes(repo):
    [run] = json.loads(repo.read("archline.sarif"))["runs"]
    return [result["ruleId"] for result in run["results"]]


def test_the_ci_recipes_pass_a_clean_tree(example):
    assert [done.returncode for done in run_ci_recipes(example)] == [0, 0, 0, 0, 0]
    assert b"review: PASS" in example.read("summary.md")
    assert b"review: PASS" in example.read("review.md")
    assert sarif_codes(example) == []


def test_the_ci_recipes_fail_a_forbidden_edge_and_still_write_their_reports(example):
    example.git("checkout", "-b", "topic")
    example.archline("edge", "add", "docs/shop.graph.json", "web", "stock")
    example.archline("render")
    example.commit(None, "Reserve from the web", "--all")
    steps = run_ci_recipes(example)
    assert [done.returncode for done in steps] == [1, 0, 0, 0, 1]
    assert steps[0].stdout.startswith("::error file=docs/shop.graph.json,line=21,")
    assert "UML023_DISALLOWED_EDGE" in steps[-1].stdout
    assert b"review: BLOCKED" in example.read("summary.md")
    assert b"review: BLOCKED" in example.read("review.md")
    assert sarif_codes(example) == ["UML023_DISALLOWED_EDGE"]


def test_no_step_of_the_ci_recipes_passes_when_archline_cannot_run(example):
    example.write({"archline.toml": "not TOML"})
    assert [done.returncode for done in run_ci_recipes(example)] == [2, 1, 1, 1, 2]


@each_page
def test_the_source_files_that_are_named_exist(page):
    named = re.findall(r"`((?:archline|canonical|checker|hooks|tests)/[a-z_/.]*)`", text_of(page))
    assert [path for path in named if not (PROJECT / path).exists()] == []

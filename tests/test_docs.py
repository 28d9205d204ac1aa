"""The docs are run against the product.

Each page gets a fresh repository that holds examples/shop, committed. In a `console` block a line
after `$ ` is a shell command, and the lines below it are what it prints, with `...` for anything.
A `python` block is a program that must succeed.
"""

import re
import sys

import pytest

from archline.checker.config.reader import read_config
from archline.checker.matrix.reader import read_matrix
from archline.checker.rules.catalog import CODES
from archline.cli.group import COMMANDS
from support import ON_PATH, PROJECT, Folder

PAGES = [*sorted(PROJECT.glob("*.md")), *sorted(PROJECT.glob("docs/**/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return (PROJECT / page).read_text(encoding="utf-8")


def blocks(page, *languages):
    found = re.findall(r"^(`{3,})(\w+)\n(.*?)^\1$", text_of(page), re.MULTILINE | re.DOTALL)
    return [(language, body) for _, language, body in found if language in languages]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console", "python")], ids=lambda p: p.name
)
def test_commands_print_what_is_shown(page, example):
    repo, env = example, ON_PATH
    for language, body in blocks(page, "console", "python"):
        if language == "python":
            done = repo.run(sys.executable, "-c", body)
            assert done.returncode == 0, done.output
            continue
        for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
            command, _, shown = step.partition("\n")
            printed = repo.run("sh", "-c", f"exec 2>&1; {command}", env=env).stdout
            pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown)))
            assert re.fullmatch(pattern, printed, re.DOTALL), f"$ {command}\n{printed}"


@pytest.mark.parametrize("name", [name for name, code in CODES.items() if code.bad[0] == "$"])
@pytest.mark.parametrize("side", ["bad", "good"])
def test_the_shell_examples_of_explain(name, side, example):
    script = getattr(CODES[name], side).replace("$ ", "")
    assert (name in example.run("sh", "-c", script, env=ON_PATH).stdout) == (side == "bad")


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
    assert read_config("archline.toml", config.encode()).exclude
    assert read_matrix("matrix", matrix.encode()).rules


def test_everything_is_documented():
    hooks = re.findall(r"- id: (\S+)", text_of(".pre-commit-hooks.yaml"))
    assert [code for code in CODES if f"`{code}`" not in text_of("docs/checks.md")] == []
    assert [
        name for name in COMMANDS if f"archline {name}" not in text_of("docs/commands.md")
    ] == []
    assert [hook for hook in hooks if f"`{hook}`" not in text_of("docs/hooks.md")] == []
    linking = text_of("README.md") + text_of("docs/code.md")
    assert [page.name for page in PAGES if page.name not in f"README.md {linking}"] == []


def test_the_architecture_picture_is_the_generated_one():
    done = Folder(PROJECT).archline("convert", "architecture.graph.json", "--to", "mermaid")
    picture = re.sub(r"%% archline:.*\n", "", done.stdout)
    assert blocks("docs/architecture.md", "mermaid") == [("mermaid", picture)]


def test_the_ci_recipes_run(example):
    repo = example
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    env = {"GITHUB_BASE_REF": "main", "GITHUB_STEP_SUMMARY": "summary.md"}
    env |= {"CI_MERGE_REQUEST_DIFF_BASE_SHA": "HEAD"}
    env |= ON_PATH
    lines = re.findall(r"(?:run:|-) (archline .*)", (PROJECT / "docs/ci.md").read_text())
    assert [repo.run("sh", "-c", line, env=env).returncode for line in lines] == [0] * 5
    assert b"PASS" in repo.read("summary.md")

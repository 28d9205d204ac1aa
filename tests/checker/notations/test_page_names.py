"""A diagram that opts in keeps its name, whatever else its page holds."""

import pytest

from support import check_files, codes, findings

FENCE = "```mermaid\nflowchart LR\n%% archline:\n{} --> z\n```\n"
ELEMENT = '<div class="mermaid">\nflowchart LR\n%% archline:\nelement --> z\n</div>\n\n'
ILLUSTRATIONS = "```mermaid\nflowchart LR\nother --> z\n```\n```d2\na -> b\n```\n"
CHILD = "flowchart LR\n%% archline: parent={}\nz --> y\n"


def names(page):
    rows = check_files({"a.md": page})["diagrams"]
    return sorted((row["name"], "skipped" in row) for row in rows)


def test_fences_that_opt_in_come_first_and_illustrations_last():
    page = ILLUSTRATIONS + ELEMENT + FENCE.format("one") + FENCE.format("two")
    skipped = [False, False, False, True, True]
    assert names(page) == [(f"a.md#{number}", each) for number, each in enumerate(skipped, 1)]


def test_a_lone_fence_that_opts_in_has_no_number():
    page = ELEMENT + FENCE.format("one") + "```d2\na -> b\n```\n"
    assert names(page) == [("a.md", False), ("a.md#2", False), ("a.md#3", True)]


@pytest.mark.parametrize("named", [[], ["a.md", "child.mmd"]])
@pytest.mark.parametrize(
    ("fences", "parent"),
    [
        (FENCE.format("y"), "a.md"),
        (FENCE.format("y"), "a.md#1"),
        (FENCE.format("x") + FENCE.format("y"), "a.md#2"),
        (f"<!--\n{FENCE.format('x')}-->\n{FENCE.format('y')}", "a.md#2"),
    ],
)
def test_a_parent_is_the_same_diagram(folder, fences, parent, named):
    folder.write({"a.md": ILLUSTRATIONS + ELEMENT + fences, "child.mmd": CHILD.format(parent)})
    [pair] = folder.report("check", *named)["pairs"]
    assert [edge["from"] for edge in pair["missingEdges"]] == ["y"]


@pytest.mark.parametrize("named", [[], ["a.md", "child.mmd"]])
@pytest.mark.parametrize(
    ("page", "parent"), [(ILLUSTRATIONS, "a.md"), (FENCE.format("x") + ILLUSTRATIONS, "a.md#2")]
)
def test_an_illustration_is_no_parent(folder, page, parent, named):
    folder.write({"a.md": page, "child.mmd": CHILD.format(parent)})
    [finding] = findings(folder.report("check", *named), "UML028")
    assert "`archline:` comment" in finding["message"]


def test_convert_takes_the_diagram_that_opts_in_or_else_any(folder):
    folder.write({"a.md": ILLUSTRATIONS + FENCE.format("one"), "b.md": ILLUSTRATIONS})
    assert "one --> z" in folder.archline("convert", "a.md", "--to", "mermaid").stdout
    assert "other --> z" in folder.archline("convert", "b.md", "--to", "mermaid").stdout


def test_taking_illustrations_away_loosens_nothing(repo):
    files = {"a.md": ILLUSTRATIONS + FENCE.format("x"), "b.md": ILLUSTRATIONS, "c.d2": "a -> b"}
    repo.commit(files | {"site/a.html": "<p>", "architecture.matrix.json": {}})
    repo.git("rm", "-q", "b.md", "c.d2")
    repo.stage({"a.md": FENCE.format("x"), "archline.toml": 'include = ["a.md"]'})
    assert codes(repo.report("check", "--staged")) == []


@pytest.mark.parametrize("config", [{}, {"archline.toml": 'typeOnly = "ignore"'}])
def test_taking_the_comment_away_is_a_loosening(repo, config):
    repo.commit({"a.html": ELEMENT})
    repo.stage({"a.html": ELEMENT.replace("archline:", "")} | config)
    assert codes(repo.report("check", "--staged")) == ["RULES_LOOSENED"]

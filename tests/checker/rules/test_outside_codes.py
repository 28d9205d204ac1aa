"""A code that archline does not have, such as another tool's, needs no change to archline."""

import json

import click
import pytest

from archline.checker.config.model import ConfigError
from archline.checker.debt.identity import Identity, identity_of
from archline.checker.model.codes import Code
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import Place
from archline.checker.project.project import Project
from archline.checker.reporters import FORMATS, render
from archline.checker.rules.catalog import CODES, Catalog
from archline.checker.views.review import review
from support import graph, memory_tree

OUTSIDE = Code(
    "FROM_ANOTHER_TOOL",
    "warning",
    category="code",
    lies_in="code",
    meaning="Another tool objects.",
    why="It knows the language.",
    fix="Ask that tool.",
)
NAMES = {"tool": "lint", "check": "unused", "symbol": "total"}


def finding(*, line=1, edges=3, **names):
    return Finding(
        OUTSIDE,
        Place("cart.py", line),
        "total is unused",
        subject=Subject(file="cart.py", **(NAMES | names)),
        fix=Fix("remove it"),
        evidence={"edges": edges},
    )


@pytest.mark.parametrize("name", NAMES)
def test_each_free_name_tells_findings_apart(name):
    assert identity_of(finding(**{name: "other"})) != identity_of(finding())


def test_evidence_and_lines_play_no_part_in_identity():
    about = NAMES | {"file": "cart.py", "diagram": ""}
    expected = Identity("FROM_ANOTHER_TOOL", tuple(sorted(about.items())))
    assert identity_of(finding(edges=3)) == expected
    assert identity_of(finding(edges=[{"from": "a", "to": "b"}], line=9)) == expected


def test_the_config_may_name_a_code_once_it_is_added():
    tree = memory_tree({"archline.toml": 'severity.FROM_ANOTHER_TOOL = "error"'})
    catalog = Catalog()
    with pytest.raises(ConfigError, match="FROM_ANOTHER_TOOL"):
        Project(tree, catalog)
    catalog.add(OUTSIDE)
    assert Project(tree, catalog).config.severity_of("FROM_ANOTHER_TOOL", "cart.py") == "error"
    assert list(catalog) == [*CODES, "FROM_ANOTHER_TOOL"]


@pytest.mark.parametrize("name", ["UML022_CYCLE", "FROM_ANOTHER_TOOL"])
def test_another_code_of_the_same_name_is_refused(name):
    catalog = Catalog()
    catalog.add(OUTSIDE)
    catalog.add(OUTSIDE)  # the same one again is no clash
    first = catalog[name]
    with pytest.raises(ValueError, match=f"there is another code named {name}"):
        catalog.add(OUTSIDE._replace(name=name, meaning="Something else."))
    assert catalog[name] is first


@pytest.fixture
def report(judge_change):
    """A report under the gate, whose one finding has a code that is in no catalogue."""
    files = {"a.graph.json": graph("a>b"), "cart.py": "total = 0\n"}
    gated = judge_change(files, files, gate_base="0123456789")
    return gated._replace(findings=(finding().with_status("new"),))


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_shows_it(report, format):
    output = render(report, format)
    assert "FROM_ANOTHER_TOOL" in output
    assert "total is unused" in output


def test_text_quotes_its_line(report):
    assert click.unstyle(render(report, "text")).splitlines()[:3] == [
        "cart.py:1: warning FROM_ANOTHER_TOOL: total is unused",
        "    1 | total = 0",
        "   help: remove it",
    ]


def test_json_passes_its_evidence_on(report):
    data = json.loads(render(report, "json"))
    assert [found["evidence"] for found in data["findings"]] == [{"edges": 3}]
    assert data["gate"]["added"] == data["findings"]


def test_sarif_describes_it(report):
    [run] = json.loads(render(report, "sarif"))["runs"]
    [rule] = run["tool"]["driver"]["rules"]
    assert rule["id"] == "FROM_ANOTHER_TOOL"
    assert rule["fullDescription"] == {"text": "Another tool objects. It knows the language."}


def test_the_review_counts_it_in_its_category(report):
    lines = review(report, ["cart.py"]).splitlines()
    assert "| code | 1 warning | the code |" in lines
    assert "- **warning** `FROM_ANOTHER_TOOL` in the code, at cart.py:1" in lines

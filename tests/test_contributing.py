"""The examples in CONTRIBUTING.md work as it says: each is one new file, and nothing else."""

import re
from typing import NamedTuple

import pytest

from support import PROJECT, findings, graph

GRAPH = "a.graph.json"
MATRIX = "a.matrix.json"
RULE = {"id": "R1", "source": "stock"}
BLANK_EDGE = {"from": "stock", "to": "orders", "label": " "}
LEAF = {"rules": [RULE | {"leaf": True}]}


class Example(NamedTuple):
    code: str
    module: str  # where it goes in the package
    files: dict  # a project that raises the code once
    finding: str  # as the concise format has it
    meaning: str
    other_severity: str


CONSTRAINT = Example(
    code="NOT_A_LEAF",
    module="checker/constraints/leaf.py",
    files={GRAPH: graph("stock>orders"), MATRIX: LEAF},
    finding="a.graph.json:7: error NOT_A_LEAF: "
    "stock is a leaf, and may not depend on orders (rule R1)",
    meaning="A node that a rule calls a leaf depends on another.",
    other_severity="warning",
)
BUILT_IN_RULE = Example(
    code="BLANK_LABEL",
    module="checker/rules/drawing/blank_label.py",
    files={GRAPH: graph("stock", "orders", edges=[BLANK_EDGE])},
    finding="a.graph.json:7: warning BLANK_LABEL: the label is blank",
    meaning="An edge's label is only spaces.",
    other_severity="error",
)


def source_of(example):
    page = (PROJECT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    [source] = [block for block in blocks if f"{example.code} = Code(" in block]
    return source


@pytest.fixture
def extended(repo, installed, monkeypatch, added):
    """A repository with the example's files, where `archline` has the example's module."""
    (installed / added.module).write_text(source_of(added), encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(installed.parent))
    repo.commit(added.files)
    return repo


each_example = pytest.mark.parametrize(
    "added", [CONSTRAINT, BUILT_IN_RULE], ids=["constraint", "built-in rule"]
)
the_constraint = pytest.mark.parametrize("added", [CONSTRAINT], ids=["constraint"])


@each_example
def test_it_is_reported_explained_and_configured(extended, added):
    assert added.finding in extended.archline("check", "--format", "concise").stdout.splitlines()
    assert added.meaning in extended.archline("explain", added.code).stdout
    extended.write({"archline.toml": f'severity.{added.code} = "{added.other_severity}"'})
    [finding] = findings(extended.report("check"), added.code)
    assert finding["severity"] == added.other_severity


@each_example
def test_a_baseline_excuses_that_edge_and_no_other(extended, added):
    assert extended.archline("baseline").returncode == 0
    edges = [BLANK_EDGE | {"to": "mail"}, BLANK_EDGE]
    extended.write({GRAPH: graph("stock", "orders", "mail", edges=edges)})
    report = extended.report("check")
    [new] = findings(report, added.code)
    [recorded] = [found for found in report["baseline"] if found["code"] == added.code]
    assert new["evidence"]["edge"]["to"] == "mail"
    assert recorded["evidence"]["edge"]["to"] == "orders"


@the_constraint
def test_the_constraint_judges_imports(extended):
    nodes = [{"id": name, "refs": [f"{name}.py"]} for name in ("orders", "stock")]
    diagram = graph(*nodes, "orders>stock", archline={"reconcile": True})
    extended.write({GRAPH: diagram, "orders.py": "import stock\n", "stock.py": "\nimport orders\n"})
    report = extended.report("check")
    [finding] = findings(report, "NOT_A_LEAF")
    assert (finding["file"], finding["line"]) == ("stock.py", 2)
    assert finding["evidence"]["rule"] == "R1"
    assert findings(report, "SRC_UNDRAWN_IMPORT") == []  # nobody is asked to draw it


@the_constraint
def test_dropping_the_constraint_is_loosening(extended):
    extended.stage({MATRIX: {"rules": [RULE]}})
    messages = [each["message"] for each in findings(extended.report("hook"), "RULES_LOOSENED")]
    assert f"this change lets stock depend on orders, which {MATRIX} forbade" in messages
    assert any(message.startswith("this change hides NOT_A_LEAF") for message in messages)


@the_constraint
def test_the_constraint_s_key_is_validated(extended):
    extended.write({MATRIX: {"rules": [RULE | {"leaf": "yes"}]}})
    [finding] = findings(extended.report("check"), "MATRIX_INVALID")
    assert finding["message"].startswith("rules[0].leaf must be true or false")

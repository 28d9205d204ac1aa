"""A node's refs against the tree."""

import pytest


@pytest.mark.parametrize(
    "ref",
    [
        *("src", "src/", "./src/a.py", "src/a.py:12", "src/a.py#main", "src/a.py:3-9"),
        *("src/C#", "src/C#/b.cs#Main", "src/*.py", "**/main.go", "https://example.com/x"),
    ],
)
def test_refs_that_resolve(check, binding, ref):
    assert binding(check({"id": "n", "refs": [ref]})) == []


@pytest.mark.parametrize(
    "ref", ["sr", "SRC", "src/*.cs", "src\\a.py", "../src", "/src", "", "#x", 7, {"path": "src"}]
)
def test_refs_that_do_not(check, binding, ref):
    report = check({"id": "n", "refs": ["src", ref]})
    assert binding(report) == [("REF_UNRESOLVED", 3, {"node": "n", "ref": ref})]


def test_refs_start_at_the_root_setting(check, binding):
    node = {"id": "n", "refs": ["a.py", "svc"]}
    report = check(node, at="docs/a.graph.json", archline={"root": "../src"})
    assert binding(report) == [("REF_UNRESOLVED", 6, {"node": "n", "ref": "svc"})]


def test_ownership(check, binding):
    outer, inner = {"id": "a", "refs": ["src"]}, {"id": "b", "refs": ["src"]}
    nodes = [{"id": "a", "line": 3}, {"id": "b", "line": 4}]
    expected = ("OWNERSHIP_CONFLICT", 4, {"ref": "src", "nodes": nodes})
    assert binding(check(outer, inner)) == [expected]
    assert binding(check(outer, inner | {"parent": "m"}, {"id": "m", "parent": "a"})) == []
    assert binding(check(outer, inner | {"refs": ["src/a.py"]})) == []

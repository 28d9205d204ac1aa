"""Refs against the tree."""

import pytest

from archline import serialize_graph
from support import check_files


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


def with_refs_on(section, refs):
    document = {"nodes": [{"id": "a"}, {"id": "b"}], "edges": [{"from": "a", "to": "b"}]}
    document.setdefault(section, [{"id": "p", "members": ["a", "b"]}])[0]["refs"] = refs
    return {"a.graph.json": serialize_graph(document), "src/a.py": "pass\n"}


@pytest.mark.parametrize(
    ("section", "name", "line"),
    [("edges", "a -> b", 7), *((each, f"{each}.p", 3) for each in ("regions", "panels", "labels"))],
)
def test_refs_of_edges_and_tables(section, name, line):
    sound = with_refs_on(section, ["src/a.py:3", "https://a.example", 7])
    assert check_files(sound)["findings"] == []
    [finding] = check_files(with_refs_on(section, ["src", "no/such"]))["findings"]
    assert (finding["code"], finding["line"]) == ("REF_UNRESOLVED", line)
    assert finding["message"] == f'the ref "no/such" of {name} matches nothing'


@pytest.mark.parametrize("section", ["edges", "panels"])
def test_moving_the_file_of_such_a_ref_is_refused_until_it_is_synced(repo, section):
    repo.commit(with_refs_on(section, "src/a.py"))
    repo.git("mv", "src", "lib")
    assert "moved it to lib/a.py" in repo.archline("hook").stdout
    repo.archline("sync")
    assert b'"refs":"lib/a.py"' in repo.read("a.graph.json")
    repo.git("add", ".")
    assert repo.archline("hook").output == ""

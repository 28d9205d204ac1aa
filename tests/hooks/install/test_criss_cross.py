"""Merges with more than one base, and git's settings for conflict markers."""

import json

import pytest

from support import HUNK, graph

FILE = "a.graph.json"
BASELINE = ".archline/baseline.json"


def a(label, **fields):
    return {"id": "a", "label": label, **fields}


def cross(repo, file, start, bases, left, right):
    """Merge `left` and `right`, which each descend from all of `bases`."""
    repo.archline("install")
    repo.git("add", ".gitattributes")
    repo.commit({file: start})
    names = [f"base{number}" for number in range(len(bases))]
    for name, content in zip(names, bases, strict=True):
        repo.git("switch", "-c", name, "main")
        repo.commit({file: content}, name)
    for branch, content in (("right", right), ("left", left)):
        repo.git("switch", "-c", branch, names[0])
        repo.git("merge", "--strategy=ours", "-m", branch, *names[1:])
        repo.commit({file: content}, branch, "--allow-empty")
    assert len(repo.git("merge-base", "--all", "left", "right").split()) == len(bases)
    return repo.run("git", "merge", "right")


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize("labels", ["LR", "LMR"])
def test_an_edge_to_a_deleted_node_conflicts(repo, labels, style):
    repo.git("config", "merge.conflictStyle", style)
    start, *bases = (graph(a(label), "e", "b>c", "c>d") for label in ("start", *labels))
    left = graph(a("L"), "b>c", "c>d")
    right = graph(a("L"), "e", "b>c", "c>d", "d>e")
    done = cross(repo, FILE, start, bases, left, right)
    assert done.returncode == 1 and "needs node e, which one side deleted" in done.output
    assert repo.read(FILE).count(b"<<<<<<< ours") == 2


def test_other_edits_merge_by_record(repo):
    bases = [graph(a("L")), graph(a("R"))]
    done = cross(repo, FILE, graph("a"), bases, graph(a("L", x=1), "b"), graph(a("L", y=2), "c"))
    assert done.returncode == 0, done.output
    assert repo.read(FILE) == graph(a("L", x=1, y=2), "b", "c")


def test_what_one_base_added_and_a_side_deleted_stays_deleted(repo):
    bases = [graph(a("L"), "new"), graph(a("R"))]
    done = cross(repo, FILE, graph("a"), bases, graph(a("L")), graph(a("L"), "new", "b"))
    assert done.returncode == 0, done.output
    assert repo.read(FILE) == graph(a("L"), "b")


@pytest.mark.parametrize(
    ("left", "right"),
    [(graph("k", a("L")), graph("k", a("R"))), (graph("k", a("L")), graph("k"))],
    ids=["a field", "a deletion"],
)
def test_sides_that_settled_a_conflict_in_two_ways_conflict(repo, left, right):
    assert cross(repo, FILE, graph("k", "a"), [left, right], left, right).returncode == 1
    assert len(HUNK.findall(repo.read(FILE))) == 1


def baseline(**reasons):
    rows = []
    for name, reason in sorted(reasons.items()):
        row = {"id": name, "code": "UML022_CYCLE", "about": {"diagram": name}}
        rows.append("    " + json.dumps(row | {"status": "open", "reason": reason}))
    return '{\n  "findings": [\n' + ",\n".join(rows) + '\n  ],\n  "format": 1\n}\n'


def test_the_baseline_merges_by_record(repo):
    start, *bases = (baseline(a=reason, b="", c="") for reason in ("", "L", "R"))
    done = cross(repo, BASELINE, start, bases, baseline(a="L", c=""), baseline(a="L", b="", d=""))
    assert done.returncode == 0, done.output
    rows = json.loads(repo.read(BASELINE))["findings"]
    assert [(row["id"], row["reason"]) for row in rows] == [("a", "L"), ("d", "")]


@pytest.mark.parametrize("start", ["\ufeff{", '{"format": 1,'], ids=["a BOM", "format first"])
def test_a_baseline_in_another_layout_merges_by_record(folder, start):
    theirs = baseline(a="").replace("{", start, 1)
    if "format" in start:
        theirs = theirs.replace(',\n  "format": 1', "")
    folder.write({"O": baseline(a="", b=""), "A": baseline(b=""), "B": theirs})
    assert folder.archline("merge", "O", "A", "B").returncode == 0
    assert json.loads(folder.read("A"))["findings"] == []


def test_two_decisions_on_one_record_conflict(repo):
    start, left, right = (baseline(a=reason) for reason in ("", "L", "R"))
    assert cross(repo, BASELINE, start, [left, right], left, right).returncode == 1
    [(ours, theirs)] = HUNK.findall(repo.read(BASELINE))
    assert b'"L"' in ours and b'"R"' in theirs


def test_a_text_merge_leaves_no_dangling_edge(folder):
    base = graph(a("oops"), "k", "e", "b>c", "c>d").replace(b'"oops"', b"oops")
    ours = graph(a("L"), "k", "b>c", "c>d")
    folder.write({"O": base, "A": ours, "B": graph(a("L"), "k", "e", "b>c", "c>d", "d>e")})
    done = folder.archline("merge", "O", "A", "B")
    assert done.returncode == 1 and "a text merge breaks the graph" in done.stderr
    assert len(HUNK.findall(folder.read("A"))) == 2


@pytest.mark.parametrize("style", ["diff3", "zdiff3"])
def test_the_conflict_style_and_the_marker_size(repo, style):
    repo.archline("install")
    repo.write({".git/info/attributes": "*.json conflict-marker-size=9\n"})
    repo.commit({FILE: graph(a("old"))})
    for branch in ("right", "left"):
        repo.git("switch", "-c", branch, "main")
        repo.commit({FILE: graph(a(branch))})
    assert repo.run("git", "-c", f"merge.conflictStyle={style}", "merge", "right").returncode == 1
    assert repo.read(FILE).decode().splitlines()[2:9] == [
        "<<<<<<<<< ours",
        '    {"id":"a","label":"left"}',
        "||||||||| base",
        '    {"id":"a","label":"old"}',
        "=========",
        '    {"id":"a","label":"right"}',
        ">>>>>>>>> theirs",
    ]

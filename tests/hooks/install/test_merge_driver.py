import json
import shlex
import sys

import pytest

from support import HUNK, graph

FILE = "my docs/it's.graph.json"
OPERATIONS = pytest.mark.parametrize("operation", ["merge", "rebase", "cherry-pick"])


def diverge(repo, base, ours, theirs):
    assert repo.archline("install").returncode == 0
    repo.git("add", ".gitattributes")
    repo.commit({FILE: base} if base else None)
    repo.git("switch", "-c", "topic")
    repo.commit({FILE: theirs}, "Theirs")
    repo.git("switch", "main")
    repo.commit({FILE: ours}, "Ours")


def a(**fields):
    return {"id": "a", **fields}


def placed(names, *links):
    return graph(nodes=[{"name": n} for n in names], edges=[{"from": s, "to": t} for s, t in links])


@OPERATIONS
def test_appended_nodes_and_two_fields_merge(repo, operation):
    diverge(repo, graph(a()), graph(a(x=1), "b"), graph(a(y=2), "c"))
    repo.git(operation, "topic")
    assert repo.read(FILE) == graph(a(x=1, y=2), *("cb" if operation == "rebase" else "bc"))


@OPERATIONS
@pytest.mark.parametrize(
    ("base", "ours", "theirs", "hunks"),
    [
        (graph("k", a()), graph("k", a(x=1)), graph("k", a(x=2)), 1),
        (graph("k", a()), graph("k"), graph("k", a(x=2)), 1),
        (graph("k"), graph("k", a(x=1)), graph("k", a(y=1)), 1),
        (graph("k", "b", "a"), graph("k", "b"), graph("k", "b>a"), 2),
        (placed("kab"), placed("kb"), placed("kab", (0, 1)), 3),
    ],
    ids=["field", "edited and deleted", "added twice", "edge to a deleted node", "positions"],
)
def test_a_conflict_marks_its_own_records(repo, operation, base, ours, theirs, hunks):
    diverge(repo, base, ours, theirs)
    done = repo.run("git", operation, "topic")
    assert done.returncode == 1 and f"{FILE}: conflict at node" in done.output
    text = repo.read(FILE)
    assert len(HUNK.findall(text)) == hunks and b'"k"' in HUNK.sub(b"", text)
    repo.write({f"{n}.graph.json": HUNK.sub(rb"\%d" % n, text) for n in (1, 2)})
    repo.archline("fmt", "1.graph.json", "2.graph.json")
    assert {repo.read(f"{n}.graph.json") for n in (1, 2)} == {ours, theirs}


@OPERATIONS
def test_both_sides_add_the_file(repo, operation):
    header = {"archline": {"order": "sorted"}}
    diverge(repo, None, graph("a>b", **header), graph("a>c", **header))
    repo.git(operation, "topic")
    assert repo.read(FILE) == graph("a>b", "a>c", **header)


def test_any_layout_merges_to_canonical(repo):
    reflowed = b"\xef\xbb\xbf" + json.dumps(json.loads(graph("a", "b")), indent=4).encode()
    diverge(repo, graph("a"), reflowed, graph("a", "c"))
    repo.git("merge", "topic")
    assert repo.read(FILE) == graph(*"abc")


@pytest.mark.parametrize("autocrlf", ["true", "false"])
def test_crlf_is_kept(repo, autocrlf):
    repo.git("config", "core.autocrlf", autocrlf)
    *versions, merged = (graph(*ids).replace(b"\n", b"\r\n") for ids in ("a", "ab", "ac", "abc"))
    diverge(repo, *versions)
    repo.git("merge", "topic")
    assert repo.read(FILE) == merged


def test_unreadable_input_gets_a_text_merge(repo):
    diverge(repo, graph("a"), graph("a", "b").replace(b'"b"', b"oops"), graph("a", "c"))
    done = repo.run("git", "merge", "topic")
    assert done.returncode == 1 and "merged as text, not by record: in ours, line 4" in done.output
    [(ours, theirs)] = HUNK.findall(repo.read(FILE))
    assert b"oops" in ours and b'"c"' in theirs


@pytest.mark.parametrize(
    ("old", "new"),
    [(shlex.quote(sys.executable), "./gone/python"), ("-m archline", "-m uninstalled")],
    ids=["no python", "no package"],
)
def test_a_missing_archline_gets_a_text_merge(repo, old, new):
    diverge(repo, graph("a"), graph("a", "b"), graph("a", "c"))
    command = repo.git("config", "merge.archline.driver").strip()
    repo.git("config", "merge.archline.driver", command.replace(old, new))
    done = repo.run("git", "merge", "topic")
    assert done.returncode == 1 and "archline could not run" in done.output
    [(ours, theirs)] = HUNK.findall(repo.read(FILE))
    assert b'"b"' in ours and b'"c"' in theirs


def test_outside_a_repository_with_longer_markers(folder):
    folder.write({name: graph(a(x=name)) for name in "OAB"})
    assert folder.archline("merge", "--marker-size=9", "O", "A", "B").returncode == 1
    assert b"\n<<<<<<<<< ours\n" in folder.read("A")

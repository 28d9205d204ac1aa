import json
import pickle

import pytest

from archline import InvalidInput, StaleRev, Store, parse_graph, rev_of
from archline.canonical.base import lock
from archline.canonical.base.errors import ArchlineError
from archline.canonical.graph.edits import Editor, EditRefused
from archline.canonical.store import history
from support import graph

NAME = "a.graph.json"


@pytest.fixture
def store(repo):
    repo.commit({NAME: graph("a>b")})
    return Store(repo.root / NAME)


def test_get_and_put(repo, store):
    got = json.loads(repo.archline("get", NAME).stdout)
    assert got["rev"] == repo.archline("rev", NAME).stdout.strip() == rev_of(graph("a>b"))
    got["graph"]["nodes"].append({"id": "c"})
    done = repo.archline("put", NAME, "--rev", got["rev"], input=got["graph"])
    assert repo.read(NAME) == graph("a>b", "c")
    assert done.stdout.strip() == rev_of(repo.read(NAME))
    assert repo.git("status", "--porcelain") == f" M {NAME}\n"


def test_a_stale_put_names_the_rev_and_the_records(repo, store):
    old = store.rev()
    new = repo.archline("node", "set", NAME, "b", "label=B").stdout.strip()
    for arguments in (("put", NAME), ("node", "add", NAME, "c"), ("edge", "rm", NAME, "a", "b")):
        done = repo.archline(*arguments, "--rev", old, input=graph("a>b", "c"))
        assert (done.returncode, new in done.stderr, "node b" in done.stderr) == (3, True, True)
    assert store.rev() == new


def test_merge_succeeds_unless_it_conflicts(store):
    rev, mine = store.get()
    store.edit(lambda theirs: theirs["nodes"][0].update(label="theirs"))
    mine["nodes"][0]["x"] = 1
    store.put(mine, rev, merge=True)
    assert store.get().graph["nodes"][0] == {"id": "a", "label": "theirs", "x": 1}
    mine["nodes"][0]["label"] = "mine"
    with pytest.raises(StaleRev) as raised:
        store.put(mine, rev, merge=True)
    assert pickle.loads(pickle.dumps(raised.value)).conflicts[0].startswith("node a")


@pytest.mark.parametrize("rev", ["0" * 16, "../journal", "new"])
def test_merge_needs_a_known_base(store, rev):
    with pytest.raises(StaleRev):
        store.put(parse_graph(graph("c")), rev, merge=True)


def test_new_creates_outside_a_repository_too(folder):
    assert folder.archline("put", NAME, "--rev", "new", input=graph("a")).returncode == 0
    assert folder.archline("put", NAME, "--rev", "new", input=graph("b")).returncode == 3
    assert [(p.name, p.read_bytes()) for p in folder.root.iterdir()] == [(NAME, graph("a"))]


@pytest.mark.parametrize("text", ["", '{"nodes":[{"id":1},{"id":1}]}', '{"nodes":[],"edges":[{}]}'])
def test_an_invalid_graph_is_not_written(repo, store, text):
    assert repo.archline("put", NAME, "--rev", store.rev(), input=text).returncode == 1
    assert repo.read(NAME) == graph("a>b")


def test_a_faulty_writer_is_stopped(repo, store, monkeypatch):
    monkeypatch.setattr("archline.canonical.store.file_store.serialize_graph", lambda _: graph("a"))
    with pytest.raises(ArchlineError, match="would change the data"):
        store.put(parse_graph(graph("a>b", "c")), store.rev())
    assert repo.read(NAME) == graph("a>b")


def test_a_broken_file_can_be_replaced_by_whoever_saw_it(repo, store):
    repo.write({NAME: "{"})
    with pytest.raises(InvalidInput):
        store.get()
    store.put({"nodes": []}, store.rev())
    assert store.get().graph == {"nodes": []}


def test_put_keeps_the_spelling_of_numbers_that_were_only_rounded(repo, store):
    long = "12345678901234567891"
    text = f'{{"zoom":1.0,"nodes":[{{"id":{long},"p":[2.50,-0,{{"q":1E3}}],"x":1.0}}],"edges":[]}}'
    repo.write({NAME: text})
    rounded = json.loads(text, parse_int=float)
    rounded["nodes"][0] |= {"x": 2, "p": [7, 2.5, {"q": 1000}]}
    store.put(rounded, store.rev())
    assert b'"zoom": 1.0' in repo.read(NAME)
    assert b'{"id":%b,"p":[7,2.50,{"q":1E3}],"x":2}' % long.encode() in repo.read(NAME)
    repo.archline("node", "set", NAME, long, "x:=2.00", "y=2")
    assert b'"x":2.00,"y":"2"' in repo.read(NAME)


def test_a_crlf_checkout_keeps_crlf(repo, store):
    repo.git("config", "core.autocrlf", "true")
    (repo.root / NAME).unlink()
    repo.git("checkout", NAME)
    repo.archline("node", "add", NAME, "c")
    assert repo.read(NAME) == graph("a>b", "c").replace(b"\n", b"\r\n")


def test_an_editors_save_during_an_edit_is_not_overwritten(repo, store):
    def change(loaded):
        loaded["title"] = "Mine"
        repo.write({NAME: graph("theirs")})

    with pytest.raises(StaleRev):
        store.edit(change)
    assert repo.read(NAME) == graph("theirs")


def test_history_is_bounded_and_damage_is_a_miss(store, monkeypatch):
    monkeypatch.setattr(history, "MOST_REVISIONS", 3)
    revs = [store.edit(lambda loaded, n=n: loaded.update(version=n)) for n in range(6)]
    assert sum(store.history.recall(rev) is not None for rev in revs) == 3
    assert [write.after for write in store.history.writes()] == revs[-3:]
    for name in (revs[-1], "journal"):
        with open(f"{store.history.folder}/{name}", "wb") as file:
            file.write(b"[1")
    assert (store.history.recall(revs[-1]), store.history.writes()) == (None, [])


def test_the_lock_file_serves_where_a_folder_cannot_be_locked(store, monkeypatch):
    from concurrent.futures import ThreadPoolExecutor

    monkeypatch.setattr(lock, "_lock_folder", lambda folder, held: False)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: store.edit(lambda g: g["nodes"].append({"id": n})), range(12)))
    assert len(store.get().graph["nodes"]) == 14


def test_put_takes_what_get_prints_and_says_what_the_writer_must_know(repo, store):
    got = json.loads(repo.archline("get", NAME).stdout)
    repo.archline("node", "add", NAME, "c")
    got["graph"]["nodes"][0]["label"] = "A"
    merged = repo.archline("put", NAME, "--rev", got["rev"], "--merge", input=got)
    assert (merged.returncode, "Get the file again" in merged.stderr) == (0, True)
    got["graph"]["nodes"].pop()
    assert (
        "nothing declares b" in repo.archline("put", NAME, "--rev", store.rev(), input=got).stderr
    )


def test_put_leaves_a_file_that_is_no_graph_alone(repo):
    repo.write({"README.md": "Notes"})
    assert (
        repo.archline("put", "README.md", "--rev", rev_of(b"Notes"), input=graph("a")).returncode
        == 2
    )
    assert repo.read("README.md") == b"Notes"


def nested():
    return {
        "regions": [{"id": "r", "members": [2, 3]}],
        "nodes": [{"id": 1}, {"id": 2, "parent": 1}, {"id": 3, "parent": "2", "label": "2"}],
        "links": [{"source": 3, "target": 2, "label": "x"}, {"source": 3, "target": 2}],
    }


def test_rename_carries_what_names_the_node():
    document = nested()
    Editor(document).rename_node("2", "9")
    assert document == {
        "regions": [{"id": "r", "members": [9, 3]}],
        "nodes": [{"id": 1}, {"id": 9, "parent": 1}, {"id": 3, "parent": 9, "label": "2"}],
        "links": [{"source": 3, "target": 9, "label": "x"}, {"source": 3, "target": 9}],
    }


def test_cascade_takes_edges_and_lifts_members():
    document = nested()
    Editor(document).remove_node("2", cascade=True)
    assert document["nodes"] == [{"id": 1}, {"id": 3, "parent": 1, "label": "2"}]
    assert (document["links"], document["regions"][0]["members"]) == ([], [3])


def test_edges_follow_the_documents_spelling():
    document = nested()
    editor = Editor(document)
    editor.add_edge("1", "3", {"label": "new"})
    editor.set_edge("3", "2", {"label": "x"}, {"target": "1"}, ["label"])
    editor.remove_edge("3", "2", {})
    assert document["links"] == [
        {"source": 3, "target": 1},
        {"source": 1, "target": 3, "label": "new"},
    ]


@pytest.mark.parametrize(
    ("method", "arguments", "words"),
    [
        ("add_node", ("1", {}), "already"),
        ("add_node", ("4", {"parent": "7"}), "no node"),
        ("set_node", ("1", {"parent": "3"}), "loop"),
        ("set_node", ("1", {"id": "5"}), "rename"),
        ("remove_node", ("2",), "2 edges and 1 member"),
        ("rename_node", ("1", "2"), "already"),
        ("set_node", ("1", {"parentId": "7"}), "no node"),
        ("set_node", ("3", {}, ["lable"]), "did you mean"),
        ("add_node", ("", {}), "empty"),
        ("add_edge", ("1", "7", {}), "no node"),
        ("set_edge", ("3", "2", {"label": "x"}, {"target": 7}), "no node"),
        ("set_edge", ("3", "2", {"label": "x"}, {}, ["target"]), "ends"),
        ("remove_edge", ("3", "2", {}), "--where"),
        ("remove_edge", ("2", "3", {}), "no edge"),
    ],
)
def test_refused_edits(method, arguments, words):
    with pytest.raises(EditRefused, match=words):
        getattr(Editor(nested()), method)(*arguments)


def test_where_ids_are_positions(repo):
    repo.write({NAME: {"nodes": [{"name": "a"}]}})
    assert repo.archline("node", "rm", NAME, "0").returncode == 1
    repo.archline("node", "add", NAME, "1", "name=b")
    repo.archline("edge", "add", NAME, "1", "0")
    assert parse_graph(repo.read(NAME)) == {
        "nodes": [{"name": "a"}, {"name": "b"}],
        "edges": [{"from": 1, "to": 0}],
    }


@pytest.mark.parametrize("field", ["label", "x:={", "=1"])
def test_a_malformed_field_is_wrong_usage(repo, store, field):
    assert repo.archline("node", "set", NAME, "a", field).returncode == 2

import json

import pytest
from layouts import leaf_records, positions, random_document

from archline.app.pictures import tidy as tidying
from archline.app.pictures.tidy import TidyRequest, tidy
from archline.app.store import edit_graph
from support import graph

GRAPH = "docs/shop.graph.json"
UNPLACED = graph("web>orders", "orders>stock")


def stored(repo, path=GRAPH):
    return positions(json.loads(repo.read(path)))


@pytest.fixture
def without_graphviz(tmp_path):
    (tmp_path / "pygraphviz.py").write_text("raise ImportError")
    return {"PYTHONPATH": str(tmp_path)}


def test_check_then_tidy_then_nothing(repo):
    repo.write({GRAPH: UNPLACED})
    done = repo.archline("tidy", "--check", cwd="docs")
    assert (done.returncode, repo.read(GRAPH)) == (1, UNPLACED)
    assert "3 nodes (orders, stock, web); run `archline tidy shop.graph.json`" in done.stderr
    done = repo.archline("tidy")
    assert (done.returncode, done.output) == (0, f"{GRAPH}: placed 3 nodes (orders, stock, web)\n")
    for arguments in ["tidy", "--check"], ["tidy", "--all", "--check"], ["fmt", "--check"]:
        done = repo.archline(*arguments)
        assert (done.returncode, done.output) == (0, "")


def test_a_new_node_changes_one_line_and_needs_no_extra(repo, without_graphviz):
    repo.write({GRAPH: UNPLACED})
    repo.archline("tidy")
    repo.archline("node", "add", GRAPH, "cache")
    repo.archline("edge", "add", GRAPH, "orders", "cache")
    repo.commit({GRAPH: repo.read(GRAPH)})
    assert repo.archline("tidy", env=without_graphviz).returncode == 0
    assert repo.git("diff", "--numstat").split() == ["1", "1", GRAPH]


def test_every_process_finds_the_same_positions(repo):
    document = random_document(5)
    for number, node in enumerate(leaf_records(document)):
        node |= {"lane": f"lane{number % 2}", "region": f"region{number % 3}"}
        if number % 5 == 0:
            node |= {"pinned": True, "x": 90 * number, "y": 50 * number}
    results = set()
    for seed in "123":
        repo.write({GRAPH: document})
        assert repo.archline("tidy", env={"PYTHONHASHSEED": seed}).returncode == 0
        results.add(repo.read(GRAPH))
    assert len(results) == 1


def test_without_the_extra(repo, without_graphviz):
    repo.write({GRAPH: UNPLACED})
    assert repo.archline("tidy", "--check", env=without_graphviz).returncode == 1
    done = repo.archline("tidy", env=without_graphviz)
    assert (done.returncode, repo.read(GRAPH)) == (2, UNPLACED)
    assert f"{GRAPH}: laying out a graph needs the `draw` extra; install it" in done.stderr


def test_all_follows_the_matrix_and_check_writes_nothing(repo):
    by_hand = graph({"id": "a", "x": 0, "y": 0}, {"id": "z", "x": 0, "y": 500})
    layers = [{"name": name, "members": [name]} for name in "za"]
    repo.write({GRAPH: by_hand, "docs/shop.matrix.json": {"layers": layers}})
    done = repo.archline("tidy", "--all", "--check")
    assert (done.returncode, repo.read(GRAPH)) == (1, by_hand)
    assert "2 nodes (a, z) would move; run `archline tidy --all" in done.stderr
    repo.archline("tidy", "--all")
    assert stored(repo)["z"][1] < stored(repo)["a"][1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (graph("a", {"id": "b", "x": "left"}), ':4: "x" of "b" is "left", which is not a number'),
        (b'{"nodes":[\n{"id":"a","parent":"a"}]}', ":2: a loop of parents"),
        (b'{"nodes":[{"id":"a"},\n{"id":"a"}]}', ":2: "),
        (b'{\n"nodes":', ":2:"),
    ],
)
def test_a_bad_file_is_left_alone_and_the_rest_go_on(repo, content, words):
    repo.write({"a.graph.json": content, GRAPH: UNPLACED})
    done = repo.archline("tidy")
    assert done.returncode == 1 and f"a.graph.json{words}" in done.stderr
    assert repo.read("a.graph.json") == content and len(stored(repo)) == 3


@pytest.mark.parametrize("name", ["a.puml", "a.mmd", "README.md"])
def test_a_text_diagram_is_refused(repo, name):
    repo.write({name: "@startuml\na --> b\n@enduml\n", GRAPH: UNPLACED})
    done = repo.archline("tidy", GRAPH, name)
    assert (done.returncode, repo.read(GRAPH)) == (2, UNPLACED)
    assert f"{name}: only a *.graph.json file can hold positions" in done.stderr


def test_a_file_with_nothing_to_place_is_not_even_formatted(repo):
    content = b'{ "nodes": [ {"id": "a", "x": 1, "y": 2} ] }'
    repo.write({GRAPH: content})
    assert (repo.archline("tidy").returncode, repo.read(GRAPH)) == (0, content)


def test_outside_a_repository(folder):
    folder.write({"-a.graph.json": UNPLACED})
    assert folder.archline("tidy", "-a.graph.json").returncode == 0
    assert len(stored(folder, "-a.graph.json")) == 3


def test_a_link_out_of_the_repository_is_not_written_through(repo, folder):
    folder.write({"a.graph.json": UNPLACED})
    (repo.root / "a.graph.json").symlink_to(folder.root / "a.graph.json")
    done = repo.archline("tidy", "a.graph.json")
    assert (done.returncode, folder.read("a.graph.json")) == (2, UNPLACED)
    assert "outside the repository" in done.stderr


@pytest.mark.parametrize(("races", "placed"), [(1, 4), (3, 5)])
def test_a_writer_that_comes_between_loses_nothing(repo, monkeypatch, races, placed):
    """It takes the lock while the layout is being made, so that cannot be held then."""
    repo.write({GRAPH: UNPLACED})
    names = [f"new{number}" for number in range(races)]
    pending = names[::-1]
    tidy_document = tidying.tidy_document

    def with_a_race(*arguments, **options):
        if pending:
            edit_graph(repo.session(), GRAPH, lambda editor: editor.add_node(pending.pop(), {}))
        return tidy_document(*arguments, **options)

    monkeypatch.setattr(tidying, "tidy_document", with_a_race)
    tidy(repo.session(), TidyRequest(GRAPH))
    ids = [node["id"] for node in json.loads(repo.read(GRAPH))["nodes"]]
    assert ids == ["web", "orders", "stock", *names] and len(stored(repo)) == placed

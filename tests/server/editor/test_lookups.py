"""Listing and starting diagrams, verdicts on new edges, and completion."""

import json
import time

import pytest

from support import graph

MATRIX = {
    "layers": [{"name": "top", "members": ["web"]}, {"name": "bottom", "members": ["db"]}],
    "rules": [{"id": "R1", "source": "web", "deny": ["stock"], "reason": "Go through an order."}],
}


def listing(client):
    return client.request("GET", "/editor/diagrams").data


def start(client, **body):
    return client.request("POST", "/editor/diagrams", body)


def test_the_listing_has_every_diagram_that_can_be_shown(repo, client):
    repo.write(
        {
            "a.graph.json": graph("a>b", title="Top"),
            "b.graph.json": graph("a>c", archline={"parent": "a.graph.json"}),
            "broken.graph.json": "{\noops",
            "c.puml": "@startuml\n[x] --> [y]\n@enduml\n@startuml\n!include part.iuml\n@enduml\n",
            "part.iuml": "[p] --> [q]\n",
            "flow.mmd": "flowchart LR\na --> b\n",
            "talk.puml": "@startuml\nAlice -> Bob : hello\nactivate Bob\n@enduml\n",
            "../outside.graph.json": graph("a>b"),
        }
    )
    (repo.root / "out.graph.json").symlink_to("../outside.graph.json")
    found = listing(client)
    rows = {row["name"]: row for row in found.pop("diagrams")}
    assert found.pop("repositoryId")
    assert found == {"repository": "repo", "branch": "main", "base": "main", "canDraft": False}
    graphs = ["a.graph.json", "b.graph.json", "broken.graph.json"]
    assert list(rows) == [*graphs, "c.puml#1", "c.puml#2", "flow.mmd"]
    assert rows["a.graph.json"] == {
        "name": "a.graph.json",
        "path": "a.graph.json",
        "notation": "graph",
        "title": "Top",
        "editable": True,
        "nodes": 2,
        "edges": 1,
        "parent": None,
        "error": None,
    }
    assert rows["b.graph.json"]["parent"] == "a.graph.json"
    assert rows.pop("broken.graph.json")["error"].startswith("broken.graph.json:2")
    for name in rows:
        assert client.request("POST", "/editor/picture", {"name": name}).status == 200, name


def test_the_list_stamp_changes_with_the_diagrams(repo, client):
    def list_stamp():
        return client.request("GET", "/editor/stamp").data["listStamp"]

    start(client, path="first.graph.json")
    before = list_stamp()
    repo.write({"second.graph.json": graph("a>b")})
    deadline = time.monotonic() + 60
    while list_stamp() == before:
        assert time.monotonic() < deadline


def test_an_empty_diagram_is_started_once(repo, client):
    started = start(client, path="new/folder/a.graph.json", title="Shop")
    assert started.data == {"name": "new/folder/a.graph.json", "notes": []}
    assert repo.read("new/folder/a.graph.json") == graph(title="Shop")
    assert client.request("POST", "/editor/picture", {"name": started.data["name"]}).status == 200
    again = start(client, path="new/folder/a.graph.json")
    assert again.status == 409 and "exists already" in again.data["error"]
    assert repo.read("new/folder/a.graph.json") == graph(title="Shop")


def test_a_diagram_is_drafted_from_the_code_as_init_does(repo, client):
    assert start(client, fromCode=True).status == 422
    repo.write({"web/__init__.py": "import db\n", "db/__init__.py": "import web\n"})
    assert listing(client)["canDraft"]
    started = start(client, fromCode=True).data
    assert len(json.loads(repo.read(started["name"]))["edges"]) == 2
    assert "what is wrong already" in started["notes"][-1]
    assert repo.archline("check").returncode == 0 and not listing(client)["canDraft"]


@pytest.mark.parametrize("source", ["web", "db"])
def test_verdicts_are_those_that_the_check_would_give(repo, open_file, source):
    parts = ("web>orders", "orders>stock", "stock>db", "mail")
    repo.write({"docs/architecture.matrix.json": MATRIX})
    page = open_file(graph(*parts))
    objections = page.post("verdicts", **{"from": source}).data["objections"]
    for target in ("web", "orders", "stock", "db", "mail"):
        page.write(graph(*parts, f"{source}>{target}"))
        errors = [each for each in page.picture()["findings"] if each["severity"] == "error"]
        assert bool(errors) == (target in objections), target
        if errors:
            assert objections[target]["code"] in [each["code"] for each in errors]
    if source == "web":
        assert objections["stock"]["reason"] == "Go through an order."
    else:
        assert objections["orders"]["message"] == "cycle: db -> orders -> stock -> db"


@pytest.mark.parametrize(
    "prefix, paths",
    [
        ("", ["web", "worker.py"]),
        ("wo", ["worker.py"]),
        ("web", ["web", "web/app.py", "web/views"]),
        ("web/v", ["web/views"]),
        ("build", []),
    ],
)
def test_paths_are_completed_from_the_root_of_the_refs(repo, open_file, prefix, paths):
    files = ["src/web/app.py", "src/web/views/home.py", "src/worker.py", "src/build/out.py"]
    repo.write(dict.fromkeys(files, "") | {".gitignore": "build/\n"})
    page = open_file(graph("a", archline={"root": "../src"}))
    assert page.get("paths", prefix=prefix).data == {"paths": paths}

"""What a run that is given names has to read."""

from archline.checker.project.selection import select_named
from support import _project, graph


def test_naming_one_graph_reads_no_other(monkeypatch):
    rules = {"rules": [{"id": "R", "source": "a", "deny": ["b"]}]}
    files = {"a.graph.json": graph("a>b"), "b.puml": "@startuml\n[a] --> [b]\n@enduml\n"}
    project = _project(files | {"architecture.matrix.json": rules})
    paths = []
    read = project.tree.read
    monkeypatch.setattr(project.tree, "read", lambda path: paths.append(path) or read(path))
    assert select_named(project, ["a.graph.json"]).files == ["a.graph.json"]
    assert "b.puml" not in paths

"""`archline impact`."""

from archline.checker.views.dependents import Dependents
from support import graph, judged


def test_impact(shop):
    for step in range(3):
        shop.commit({"db/__init__.py": f"N = {step}\n", "mail/text.py": f"N = {step}\n"})
    assert shop.report("impact") == {"diagrams": []}
    shop.write({"db/new.py": ""})
    (impact,) = shop.report("impact")["diagrams"]
    assert impact["dependents"][-1] == {"id": "mail", "chain": ["mail", "web", "core", "db"]}
    assert impact["changesWith"] == [
        {"id": "mail", "with": "db", "sharedCommits": 4, "coupling": 1}
    ]
    assert (
        shop.report("impact", "--node", "db")
        == shop.report("impact", "db")
        == {"diagrams": [impact]}
    )
    assert shop.archline("impact", "--node", "bd").returncode == 2


def test_a_long_chain_is_shortened_for_people_and_whole_in_json(repo):
    repo.write({"a.graph.json": graph(*(f"n{i}>n{(i + 1) % 40}" for i in range(40)))})
    last_line = repo.archline("impact", "--node", "n39").stdout.splitlines()[-1]
    assert last_line.endswith("n8 -> n9 -> (29 more) -> n39")
    (impact,) = repo.report("impact", "--node", "n39")["diagrams"]
    assert impact["dependents"][-1]["chain"] == [f"n{i}" for i in range(40)]


def test_an_edge_to_a_container_depends_on_each_member():
    members = [{"id": name, "parent": "core"} for name in ("a", "b")]
    [checked] = judged({"a.graph.json": graph("core", *members, "b>a", "web>core")}).diagrams
    found = Dependents(checked).of([checked.graph.index["a"]])
    assert [each.in_words() for each in found] == ["b -> a", "web -> a"]

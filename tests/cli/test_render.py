import json

import pytest

from pictures import Drawing
from support import graph

GRAPH = "docs/a.graph.json"
NODES = [{"id": "web", "x": 0, "y": 0}, {"id": "db", "x": 0, "y": 100}]
PLANTUML = "@startuml\ncomponent a\ncomponent b\na --> b\n@enduml\n"
WITHOUT_GRAPHVIZ = {"no-extra/pygraphviz.py": "raise ImportError('not installed')"}


def test_with_no_output_it_prints_the_only_diagram(folder):
    folder.write({"a.graph.json": graph("web>db")})
    done = folder.archline("render")
    assert set(Drawing(done.stdout).arrows) == {"web>db"}
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.puml", PLANTUML),
        ("a.mmd", "flowchart LR\na --> b\n"),
        ("a.md", "# Page\n\n```mermaid\nflowchart LR\na --> b\n```\n"),
        ("a.puml#2", PLANTUML.replace("b\n", "c\n") + PLANTUML),
    ],
)
def test_any_notation_is_drawn(folder, name, text):
    folder.write({name.removesuffix("#2"): text})
    assert folder.archline("render", name, "-o", "out.svg").returncode == 0
    drawing = Drawing(folder.read("out.svg"))
    assert set(drawing.arrows) == {"a>b"}
    assert drawing.marked("data-finding") == {}


def test_html_is_one_file_and_the_same_each_time(folder):
    folder.write({"a.puml": PLANTUML})
    folder.archline("render", "a.puml", "-o", "one.html")
    folder.archline("render", "a.puml", "-o", "two.HTM")
    assert b"<html" in folder.read("one.html")
    assert folder.read("one.html") == folder.read("two.HTM")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "broken.graph.json:2:"),
        (["."], ". is a folder"),
        (["a.graph.json#2"], "a.graph.json#2 is not there"),
        (["gone.puml"], "gone.puml: no such file"),
        (["broken.graph.json"], "broken.graph.json:2:"),
        (["story.puml"], "story.puml is no component, class or C4 diagram"),
        (["a.graph.json", "-o", "a.graph.json"], "must end in .svg or .html"),
        (["a.graph.json", "-o", "no/a.svg"], "there is no folder no"),
        (["a.graph.json", "--focus", "wbe"], 'did you mean "web"'),
        (["a.graph.json", "--since", "nowhere"], "nowhere"),
    ],
)
def test_a_mistake_is_told_and_nothing_is_written(repo, arguments, words):
    files = {"a.graph.json": graph("web>db"), "broken.graph.json": '{\n"nodes": [}'}
    repo.commit(files | {"story.puml": "@startuml\nparticipant a\na -> b : hi\n@enduml"})
    done = repo.archline("render", *arguments)
    assert done.returncode == 2 and words in done.stderr and not done.stdout
    assert repo.git("status", "--porcelain") == ""


def test_findings_are_drawn_and_recorded_ones_are_calm(repo):
    repo.commit({"a.graph.json": graph("a>b", "b>a")})
    assert "error" in Drawing(repo.archline("render").stdout).arrows["a>b"].get("class")
    repo.archline("baseline")
    drawing = Drawing(repo.archline("render").stdout)
    assert drawing.arrows["a>b"].get("class") == "arrow recorded"
    assert "The baseline records 1 finding" in drawing.footer


def test_a_rule_by_path_is_marked_on_the_edge_of_its_import(repo):
    nodes = [{"id": name, "refs": [name]} for name in ("web", "db")]
    rule = {"id": "R", "source": {"path": "web"}, "deny": [{"path": "db"}]}
    repo.commit(
        {
            "architecture.graph.json": graph(*nodes, "web>db", archline={"reconcile": "rules"}),
            "architecture.matrix.json": json.dumps({"rules": [rule]}),
            "web/__init__.py": "import db",
            "db/__init__.py": "",
        }
    )
    marked = Drawing(repo.archline("render").stdout).marked("data-finding")
    assert "SRC_DISALLOWED_IMPORT" in marked["web>db"]


def test_a_broken_config_costs_only_the_findings(repo):
    repo.commit({"a.graph.json": graph(*NODES, "web>db"), "archline.toml": "nonsense = "})
    done = repo.archline("render", "a.graph.json")
    assert "the check could not run: archline.toml" in done.stderr
    assert set(Drawing(done.stdout).arrows) == {"web>db"}


def test_since_compares_with_where_the_branch_began_even_under_another_name(repo):
    repo.commit({"a.graph.json": graph("a>b", "b>c", "c>d", "d>e")})
    repo.git("checkout", "-qb", "work")
    repo.git("mv", "a.graph.json", "b.graph.json")
    repo.commit({"b.graph.json": graph("a>b", "b>c", "c>d", "d>e", "a>c")})
    repo.git("checkout", "-q", "main")
    repo.commit({"a.graph.json": graph("a>b", "b>c", "c>d", "d>e", "x>a")})
    repo.git("checkout", "-q", "work")
    drawing = Drawing(repo.archline("render", "--since", "main").stdout)
    assert drawing.marked("data-change") == {"a>c": "added"}


def test_stored_positions_need_no_extra_and_other_graphs_say_how_to_get_it(folder):
    files = {"a.graph.json": graph(*NODES, "web>db"), "b.graph.json": graph("a>b", "b>c", "c>d")}
    folder.write(files | WITHOUT_GRAPHVIZ)
    without = {"PYTHONPATH": "no-extra", "PYTHONHASHSEED": "1"}
    usual = folder.archline("render", "a.graph.json", env={"PYTHONHASHSEED": "2"})
    assert folder.archline("render", "a.graph.json", env=without).stdout == usual.stdout != ""
    refused = folder.archline("render", "b.graph.json", env=without)
    assert refused.returncode == 2 and "pip install '.[draw]'" in refused.stderr


def test_an_edge_that_was_removed_while_its_import_stays_is_marked_as_both(repo):
    nodes = [node | {"refs": [f"{node['id']}.py"]} for node in NODES]
    repo.commit(
        {
            GRAPH: graph(*nodes, "web>db", archline={"reconcile": True}),
            "web.py": "import db",
            "db.py": "",
        }
    )
    repo.archline("edge", "rm", GRAPH, "web", "db")
    arrow = Drawing(repo.archline("render", "--since", "HEAD").stdout).arrows["web>db"]
    assert arrow.get("class") == "arrow undrawn error removed"

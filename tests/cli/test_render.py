import json

import pytest

from pictures import Drawing, words_in
from support import graph

GRAPH = "docs/a.graph.json"
PICTURE = "docs/a.svg"
NODES = [{"id": "web", "x": 0, "y": 0}, {"id": "db", "x": 0, "y": 100}]
PLANTUML = "@startuml\ncomponent a\ncomponent b\na --> b\n@enduml\n"
WITHOUT_GRAPHVIZ = {"no-extra/pygraphviz.py": "raise ImportError('not installed')"}


@pytest.fixture
def pictured(repo):
    """A repository with a committed picture that is true."""
    repo.write({GRAPH: graph(*NODES, "web>db", archline={"picture": "a.svg"}), "notes.txt": ""})
    assert repo.archline("render").stderr == f"Wrote {PICTURE}.\n"
    repo.git("add", ".")
    repo.commit()
    return repo


def relabel(repo, label="Shop"):
    assert repo.archline("node", "set", GRAPH, "web", f"label={label}").returncode == 0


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


def test_a_true_picture_passes_and_is_left_alone(pictured):
    assert pictured.archline("check").returncode == 0
    assert pictured.archline("render", GRAPH).stderr == f"{PICTURE} is up to date.\n"
    pictured.archline("node", "set", GRAPH, "web", "owner=sales")  # which no picture shows
    pictured.write({PICTURE: pictured.read(PICTURE).replace(b"\n", b"\r\n")})
    assert pictured.archline("check").returncode == 0


@pytest.mark.parametrize("change", ["graph", "edit", "delete"])
def test_a_commit_that_leaves_the_picture_stale_is_refused_and_fix_redraws_it(pictured, change):
    if change == "graph":
        relabel(pictured)
    elif change == "edit":
        pictured.write({PICTURE: pictured.read(PICTURE).replace(b">web<", b">shop<")})
    else:
        pictured.git("rm", "-q", PICTURE)
    pictured.git("add", "--all")
    refused = pictured.archline("hook")
    assert refused.returncode == 1 and f"{GRAPH}:3: error PICTURE_STALE" in refused.stdout
    fixed = pictured.archline("hook", "--fix")
    assert fixed.returncode == 1 and f"git add {PICTURE}" in fixed.stderr
    pictured.git("add", PICTURE)
    assert pictured.archline("hook").output == ""
    assert pictured.archline("check").returncode == 0


def test_the_staged_picture_is_what_is_judged_and_is_drawn_from_the_staged_graph(pictured):
    relabel(pictured, "Staged")
    pictured.git("add", GRAPH)
    relabel(pictured, "Unstaged")
    pictured.archline("render")
    assert "PICTURE_STALE" in pictured.archline("check", "--staged", "--fix").stdout
    assert words_in(Drawing(pictured.read(PICTURE)).nodes["web"]) == "Staged"


def test_check_with_fix_passes_once_it_has_redrawn(pictured):
    relabel(pictured)
    done = pictured.archline("check", "--fix", cwd="docs")
    assert (done.returncode, done.stderr) == (0, "Redrew a.svg.\n")


def test_a_picture_that_was_stale_already_blocks_no_other_commit(pictured):
    pictured.archline("node", "set", GRAPH, "web", "label=Shop", "refs=src")
    pictured.git("add", GRAPH)
    pictured.commit({"src/a.txt": "a"})
    pictured.stage({"src/b.txt": "b"})
    assert pictured.archline("hook").output == ""


def test_the_committed_picture_has_no_findings_and_takes_no_view(pictured):
    pictured.archline("edge", "add", GRAPH, "db", "web")
    pictured.archline("render", "-o", PICTURE)
    assert Drawing(pictured.read(PICTURE)).marked("data-finding") == {}
    assert pictured.archline("render", "-o", PICTURE, "--focus", "db").returncode == 2
    assert "UML022_CYCLE" in pictured.archline("render", "-o", "-").stdout


@pytest.mark.parametrize("picture", ["../notes.txt", "../../out.svg", "link.svg", "../.git/a.svg"])
def test_a_picture_setting_cannot_lead_to_writing_another_file(pictured, picture):
    (pictured.root / "docs/link.svg").symlink_to("../notes.txt")
    pictured.write({GRAPH: pictured.read(GRAPH).replace(b"a.svg", picture.encode())})
    assert pictured.archline("check", "--fix").returncode == 1
    assert pictured.archline("render").returncode == 2
    assert pictured.read("notes.txt") == b""
    assert not (pictured.root.parent / "out.svg").exists()

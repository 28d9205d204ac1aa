import json

import pytest

from pictures import Drawing, words_in
from support import graph

GRAPH = "docs/a.graph.json"
PICTURE = "docs/a.svg"
NODES = [{"id": "web", "x": 0, "y": 0}, {"id": "db", "x": 0, "y": 100}]
PLANTUML = "@startuml\ncomponent a\ncomponent b\na --> b\n@enduml\n"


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


@pytest.mark.parametrize("through_link", [False, True])
def test_an_svg_that_archline_did_not_draw_is_never_replaced(pictured, through_link):
    (pictured.root / PICTURE).unlink()
    if through_link:
        (pictured.root / PICTURE).symlink_to("logo.svg")
    pictured.write({PICTURE: "<svg>Mine</svg>"})
    assert "was not drawn by archline" in pictured.archline("check", "--fix").stdout
    assert pictured.archline("render").returncode == 2
    assert pictured.read(PICTURE) == b"<svg>Mine</svg>"


def test_another_diagram_cannot_take_a_graphs_picture(pictured):
    pictured.write(
        {"b.puml": PLANTUML, "docs/b.graph.json": pictured.read(GRAPH).replace(b"db", b"disk")}
    )
    assert pictured.archline("render", "b.puml", "-o", PICTURE).returncode == 2
    assert f"is that of {GRAPH} too" in pictured.archline("check", "--fix").stdout
    assert "give each graph its own" in pictured.archline("render").stderr
    assert pictured.git("diff") == ""


def test_a_picture_that_is_fixed_with_its_graph_is_true_afterwards(pictured):
    settings = {"picture": "new.svg", "order": "sorted"}
    nodes = [NODES[0] | {"kind": "z"}, NODES[1] | {"kind": "a"}]
    document = json.loads(graph(*nodes, "web>db", archline=settings)) | {
        "kinds": {"z": {}, "a": {}}
    }
    pictured.write({GRAPH: json.dumps(document)})
    assert pictured.report("check", "--since", "HEAD", "--fix")["verdict"] == "pass"
    assert pictured.archline("check").returncode == 0


@pytest.mark.parametrize("command", ["render", "tidy"])
def test_positions_that_mislead_are_told_of(pictured, command):
    nodes = [{"id": name, "x": 0, "y": y, "parent": "box"} for name, y in (("a", 0), ("c", 200))]
    others = [
        {"id": "b", "x": 0, "y": 100},
        {"id": "d", "x": 500, "y": 0},
        {"id": "e", "x": 520, "y": 0},
    ]
    pictured.write({GRAPH: graph(*nodes, *others, "box", archline={"picture": "a.svg"})})
    done = pictured.archline(command)
    assert done.returncode == 0
    assert "b lies in the frame of box, and d overlaps e." in done.stderr


def test_a_pin_that_is_no_boolean_stops_tidy(pictured):
    pictured.archline("node", "set", GRAPH, "web", "pinned=true")
    before = pictured.read(GRAPH)
    assert "pinned:=true" in pictured.archline("tidy", "--all").output
    assert pictured.read(GRAPH) == before

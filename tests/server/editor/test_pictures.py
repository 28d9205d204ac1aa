"""Pictures that follow the disk."""

import re
import sys

import pytest
from clients.editing import EditorClient, move, rename_node
from clients.served import serving

from archline import rev_of
from archline.checker.pictures.geometry import Box
from pictures import points_along
from support import codes, graph

MATRIX = "docs/architecture.matrix.json"
RULES = {"rules": [{"id": "R1", "source": "a", "deny": ["b"], "reason": "Keep them apart."}]}


def places(picture):
    return {node["id"]: node["box"][:2] for node in picture["nodes"] if not node["container"]}


def test_the_stamp_holds_until_the_file_changes(open_file):
    page = open_file(graph("a>b"))
    picture = page.picture()
    assert (picture["rev"], picture["checked"]) == (rev_of(graph("a>b")), True)
    picture = page.follow(picture, lambda picture: picture["stamp"] == page.stamp())
    page.write(graph("a>c"))
    assert page.stamp() != picture["stamp"]
    assert set(places(page.picture())) == {"a", "c"}


def test_a_broken_file_and_a_missing_one_are_told_with_their_stamps(repo, open_file):
    page = open_file(b'{\n"nodes": oops}')
    broken = page.post("picture")
    assert broken.status == 422 and f"{page.name}:2" in broken.data["error"]
    (repo.root / page.name).unlink()
    gone = page.post("picture")
    assert gone.status == 404 and gone.data["stamp"] != broken.data["stamp"]
    page.write(graph("a>b"))
    assert page.stamp() != gone.data["stamp"] and page.picture()["nodes"]


def test_nodes_with_no_stored_position_stay_put(open_file):
    page = open_file(graph("a>b", "a>c", "c>d"))
    before = places(page.picture())
    page.write(graph("z>a", "z>d", "a>b", "a>c", "c>d"))
    assert places(page.picture()).items() >= before.items()
    saved = page.save(page.rev(), move("c", 900, 900))
    assert places(page.picture()).items() >= (before | {"c": [900, 900]}).items()
    page.save(saved["rev"], saved["undo"])
    page.save(page.rev(), rename_node("d", "e"))
    before["e"] = before.pop("d")
    assert places(page.picture()).items() >= before.items()


def test_a_node_that_changes_its_container_is_placed_anew(open_file):
    far = {"id": "far", "parent": "box", "x": 5000, "y": 5000}
    near = {"id": "near", "x": 0, "y": 0}
    page = open_file(graph("box", far, near, "a>near"))
    assert places(page.picture())["a"][0] < 2500
    page.write(graph("box", far, near, {"id": "a", "parent": "box"}, "a>near"))
    assert places(page.picture())["a"][0] > 2500


def test_a_large_diagram_comes_at_once_and_its_findings_follow(open_file):
    crowd = [{"id": f"n{n}", "x": n % 20 * 200, "y": n // 20 * 100} for n in range(410)]
    page = open_file(graph(*crowd, "n0>n1", "n1>n0"))
    first = page.picture()
    assert (first["checked"], first["findings"]) == (False, [])
    checked = page.follow(first, lambda picture: picture["checked"])
    assert "UML022_CYCLE" in codes(checked)
    page.write(graph(*crowd, "n0>n1"))
    later = page.picture()
    assert (later["checked"], len(later["edges"])) == (False, 1)
    assert "UML022_CYCLE" not in codes(page.follow(later, lambda picture: picture["checked"]))


def test_very_many_arrows_are_sketched_at_first_and_then_routed_in_each_view(open_file):
    crowd = [{"id": f"n{n}", "x": n % 30 * 200, "y": n // 30 * 100} for n in range(600)]
    page = open_file(graph(*crowd, *(f"n{n}>n{n + 60}" for n in range(540))))

    def goes_round(picture):
        line = re.search(r'data-from="n0" data-to="n60".*? d="(.*?)"', picture["svg"])[1]
        return not any(map(Box(0, 100, 80, 40).holds, points_along(line)))

    first = page.picture()
    assert not goes_round(first)
    page.follow(first, goes_round)
    assert goes_round(page.picture(edges="all"))
    assert goes_round(page.picture())


def test_findings_follow_the_code_the_matrix_the_baseline_and_the_config(repo, open_file):
    nodes = [{"id": name, "refs": [f"{name}.py"]} for name in "ab"]
    page = open_file(graph(*nodes, archline={"reconcile": True}))
    repo.commit({"a.py": "", "b.py": "", page.name: page.read()})
    picture = page.picture()

    def until(condition):
        return page.follow(picture, lambda picture: condition(picture["findings"]))

    repo.write({"a.py": "import b\n"})
    picture = until(lambda findings: any(each["draw"] for each in findings))
    repo.write({MATRIX: RULES})
    picture = until(lambda findings: "Keep them apart." in [each["reason"] for each in findings])
    assert repo.archline("baseline").returncode == 0
    picture = until(lambda findings: all(each["recorded"] for each in findings))
    assert picture["findings"] and picture["checkFailure"] is None
    repo.write({"archline.toml": "exclued = []"})
    picture = page.follow(picture, lambda picture: picture["checkFailure"])
    assert "exclued" in picture["checkFailure"] and len(picture["nodes"]) == 2
    assert [row["name"] for row in page.get("diagrams").data["diagrams"]] == [page.name]


def test_outside_a_repository_the_findings_follow_too(folder, serve):
    folder.write({"docs/a.graph.json": graph("a>b")})
    page = EditorClient(serve(folder).client, "docs/a.graph.json")
    picture = page.picture()
    folder.write({MATRIX: RULES})
    page.follow(picture, lambda picture: "UML023_DISALLOWED_EDGE" in codes(picture))
    listing = page.get("diagrams").data
    assert (listing["branch"], listing["base"]) == (None, None)
    assert page.post("picture", view={"since": "main"}).status == 400


def test_a_text_diagram_follows_what_it_includes_and_cannot_be_edited(repo, open_file):
    repo.write({"docs/part.iuml": "[a] --> [b]\n"})
    text = "@startuml\n[x] --> [y]\n@enduml\n@startuml\n!include part.iuml\n@enduml\n"
    page = open_file(text, suffix=".puml")
    page.name += "#2"
    picture = page.picture()
    assert (picture["editable"], picture["rev"], set(places(picture))) == (False, None, {"a", "b"})
    repo.write({"docs/part.iuml": "[a] --> [c]\n"})
    page.follow(picture, lambda picture: "c" in places(picture))
    assert page.send("0", move("a", 0, 0)).status == 404


def test_since_shows_what_the_branch_has_changed(repo, open_file):
    page = open_file(graph("a>b"))
    repo.commit({page.name: page.read()})
    page.write(graph("a>b", "b>c"))
    picture = page.picture(since="main")
    assert picture["since"] == "main"
    assert [node["id"] for node in picture["nodes"] if node["change"] == "added"] == ["c"]


@pytest.mark.parametrize("ref", ["nowhere", "--output=written", "-h", "a\0b", "main\n", "HEAD:"])
def test_a_bad_since_is_refused(repo, open_file, ref):
    reply = open_file(graph("a>b")).post("picture", view={"since": ref})
    assert reply.status == 400 and reply.data["error"]
    assert not list(repo.root.glob("written*"))


def test_more_arrows_are_routed_on_request(open_file):
    page = open_file(graph("a>b", "b>c"))
    svg = page.post("arrows", view={}, pairs=[["a", "c"], ["a", "gone"]]).data["svg"]
    assert svg.count("data-from") == 1 and 'data-to="c"' in svg


@pytest.mark.parametrize("format, start", [("svg", "<svg"), ("html", "<!doctype html>")])
def test_an_export_has_the_findings(repo, open_file, format, start):
    repo.write({MATRIX: RULES})
    page = open_file(graph("a>b"))
    exported = page.post("export", view={}, format=format, theme="dark").data
    assert f"docs/{exported['fileName']}" == page.name.replace("graph.json", format)
    assert start in exported["text"][:100] and "UML023_DISALLOWED_EDGE" in exported["text"]


def test_without_the_draw_extra_it_draws_roughly_and_says_how_to_get_it(repo):
    repo.write({"a.graph.json": graph("a>b", "b>c")})
    program = 'import sys; sys.modules["pygraphviz"] = None; from archline.cli import main; main()'
    with serving(repo.root, (sys.executable, "-c", program, "serve", "--port", "0")) as client:
        page = EditorClient(client, "a.graph.json")
        for picture in (page.picture(), page.picture()):
            assert len(places(picture)) == 3 and "pip install '.[draw]'" in picture["notices"][0]
        refusal = page.send(picture["rev"], {"op": "tidy", "all": True})
        assert refusal.status == 422 and "pip install '.[draw]'" in refusal.data["error"]
        page.save(picture["rev"], {"op": "tidy", "all": False})
        assert page.picture()["notices"] == []

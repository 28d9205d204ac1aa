"""Editing a diagram on the page."""

import re

from archline import serialize_graph
from support import graph


def test_starting_from_nothing_with_the_keyboard_alone(repo, open_editor):
    editor = open_editor(repo)
    editor.path = "architecture.graph.json"
    editor.shows("#empty", "This repository has no diagram yet")
    editor.press("Shift+N")
    editor.enter("Our system")
    editor.shows("#empty", "This diagram is empty")
    for label in ("Web shop", "db"):
        editor.press("n")
        editor.enter(label)
    editor.find("web")
    editor.press("e")
    editor.enter("db")
    editor.press("Enter")
    editor.enter("reads")
    nodes = editor.saved()
    assert nodes["web-shop"]["label"] == "Web shop"
    assert set(nodes["db"]) == {"id", "x", "y"}
    assert editor.saved_edges()["web-shop>db"]["label"] == "reads"
    assert editor.document()["title"] == "Our system"

    editor.press("Escape", "?")
    editor.shows("dialog", "Draw an edge")


def test_starting_from_the_code(repo, open_editor):
    repo.commit({"web/__init__.py": "import db\n", "db/__init__.py": "x = 1\n"})
    editor = open_editor(repo)
    editor.button("Draft one from the code").click()
    editor.expect(editor.arrow("web", "db")).to_be_attached()
    assert (repo.root / "architecture.graph.json").exists()


def test_a_drag_changes_one_line_and_escape_gives_one_up(nested):
    nested.press("1")
    nested.hold(nested.grip("web"), (400, 600))
    nested.press("Escape")
    nested.page.mouse.up()
    nested.drag("mail", 52, 99)
    assert nested.changed_lines() == [
        '-    {"id":"mail","x":240,"y":140}',
        '+    {"id":"mail","x":290,"y":240}',
    ]


def test_dragging_a_container_and_several_nodes(nested):
    nested.press("1")
    nested.drag("back", -50, 0)
    nodes = nested.saved()
    assert (nodes["api"]["x"], nodes["db"]["x"]) == (-50, -50)
    assert "x" not in nodes["back"]

    web, mail = nested.place("web"), nested.place("mail")
    nested.press("Escape")
    nested.page.keyboard.down("Shift")
    nested.hold((web["left"] - 10, web["top"] - 10), (mail["right"] + 10, mail["bottom"] + 10))
    nested.page.mouse.up()
    nested.click("db")
    nested.page.keyboard.up("Shift")
    nested.shows("#panel h2", "3 nodes")
    nested.drag("web", 0, 30)
    nested.press("Shift+ArrowDown", "Shift+ArrowDown")
    nodes = nested.saved()
    assert [nodes[name]["y"] for name in ("web", "mail", "db", "api")] == [50, 190, 310, 140]


def test_tidy_stores_what_is_shown_and_tidy_all_keeps_pins(repo, open_editor):
    repo.commit({"a.graph.json": graph("web>orders", "orders>stock", "orders>payments")})
    editor = open_editor(repo, "a.graph.json")
    editor.shows("#panel", "No position is stored for 4 nodes")
    before = editor.place("stock")
    editor.button("Tidy").click()
    editor.expect(editor.panel).not_to_contain_text("No position is stored")
    assert editor.place("stock") == before

    editor.drag("web", 200, 0)
    editor.button("Pin").click()
    editor.drag("stock", 100, 100)
    moved = editor.saved()
    editor.button("Tidy all").click()
    tidied = editor.saved()
    assert tidied["web"] == moved["web"] and tidied["web"]["pinned"]
    assert tidied["stock"] != moved["stock"]


def test_regrouping_by_drop_by_field_and_by_grouping(nested):
    x, y = nested.grip("api")
    nested.hold(nested.grip("mail"), (x, y + 80))
    nested.shows("#drop-hint", "Move to back")
    nested.page.mouse.up()
    assert nested.saved()["mail"]["parent"] == "back"

    nested.page.keyboard.down("Alt")
    nested.drag("mail", 300, 0)
    nested.page.keyboard.up("Alt")
    assert "parent" not in nested.saved()["mail"]

    nested.button("Group").click()
    nested.enter("Outside")
    assert nested.saved()["mail"]["parent"] == "outside"
    nested.set_field("Parent", "mail")
    nested.shows("#panel-form", "A node cannot be inside itself.")
    nested.set_field("Parent", "back")
    assert nested.saved()["outside"]["parent"] == "back"


def test_adding_relabelling_and_deleting(nested):
    x, y = nested.grip("mail")
    nested.page.mouse.dblclick(x, y + 150)
    nested.enter("Mail")
    assert nested.saved()["mail-2"]["label"] == "Mail"
    nested.page.mouse.dblclick(*nested.grip("web"))
    nested.enter("Storefront")
    assert nested.saved()["web"]["label"] == "Storefront"

    nested.click_arrow("web", "mail")
    nested.press("Delete")
    nested.click("api")
    nested.button("Delete").click()
    assert nested.saved_edges() == {}
    assert "api" not in nested.saved()


def test_a_new_id_is_followed_by_the_matrix(shop):
    shop.click("stock")
    shop.set_field("Id", "web")
    shop.shows("#panel-form", "Another node has the id web.")
    shop.set_field("Id", "depot")
    assert "orders>depot" in shop.saved_edges()
    assert b'"depot"' in shop.repo.read("docs/architecture.matrix.json")
    shop.expect(shop.field("Label")).to_have_value("Stock")
    shop.button("Undo").click()
    assert shop.changed_lines() == []


def test_the_verdict_on_an_edge_comes_before_the_drop(shop):
    shop.click_arrow("web", "orders")
    shop.press("Delete")
    shop.saved()
    shop.click("web")
    handle = shop.page.locator("#handle").bounding_box()
    shop.hold((handle["x"] + 9, handle["y"] + 9), shop.grip("stock"))
    shop.shows("#drop-hint", "Not allowed: web may not depend on stock")
    shop.shows("#drop-hint", "Stock changes only through an order.")
    shop.page.mouse.move(*shop.grip("orders"))
    shop.expect(shop.page.locator("#drop-hint")).to_have_text("Allowed")
    shop.page.mouse.up()
    assert set(shop.saved_edges()) == {"web>orders", "orders>stock", "orders>payments"}


def test_an_undrawn_import_is_drawn_with_one_click(shop):
    shop.agent("edge", "rm", "web", "orders")
    shop.button("Draw this edge").click()
    assert "web>orders" in shop.saved_edges()
    shop.expect(shop.button("Draw this edge")).to_have_count(0)
    shop.expect(shop.panel).not_to_contain_text("SRC_")


def test_any_field_can_be_edited_with_completion(shop):
    shop.click("web")
    shop.field("Kind").focus()
    shop.expect(shop.panel.locator('option[value="package"]')).to_be_attached()
    shop.field("Ref 2").fill("src/pay")
    shop.expect(shop.panel.locator('option[value^="src/payments"]')).to_be_attached()
    shop.set_field("Ref 2", "README.md")
    shop.set_field("New field", "replicas=3")
    shop.set_field("Replicas", "4")
    shop.set_field("Label", "")
    shop.field("Kind").fill("never saved")
    shop.press("Escape")
    web = shop.saved()["web"]
    assert (web["refs"], web["replicas"], web["kind"]) == (["src/web", "README.md"], 4, "package")
    assert "label" not in web


def test_line_breaks_in_a_label_survive_an_edit(nested):
    nested.agent("node", "set", "web", "label=Web\nshop")
    nested.expect(nested.box("web")).to_contain_text("shop")
    nested.page.mouse.dblclick(*nested.grip("web"))
    nested.press("End", "ArrowLeft")
    nested.enter("s")
    assert nested.saved()["web"]["label"] == "Web\nshops"


def test_a_click_that_ends_the_typing_is_not_lost(nested):
    nested.click("web")
    nested.field("Label").fill("Front")
    nested.button("Pin").click()
    nested.field("Kind").fill("app")
    nested.click("mail")
    nodes = nested.saved()
    assert nodes["web"].items() >= {"label": "Front", "pinned": True, "kind": "app"}.items()
    assert set(nodes["mail"]) == {"id", "x", "y"}


def test_undo_and_redo_take_back_only_ones_own_edits(nested):
    nested.click("api")
    nested.press("Shift+ArrowLeft", "Delete")
    nested.saved()
    nested.agent("node", "set", "web", "label=Theirs")
    nested.press("Control+z", "Control+z", "Control+z")
    assert [re.sub(r',"x".*', "", line) for line in nested.changed_lines()] == [
        '-    {"id":"web"',
        '+    {"id":"web","label":"Theirs"',
    ]
    nested.expect(nested.button("Undo")).to_be_disabled()
    nested.press("Control+Shift+z")
    assert nested.saved()["api"]["x"] == -10


def test_parallel_edges_numbers_as_ids_and_a_dangling_end(repo, open_editor):
    links = [{"source": 1, "target": 2, "label": label} for label in ("reads", "writes")]
    links.append({"source": 2, "target": "ghost"})
    repo.commit(
        {"a.graph.json": serialize_graph({"nodes": [{"id": 1}, {"id": 2}], "links": links})}
    )
    editor = open_editor(repo, "a.graph.json")
    editor.click_arrow("1", "2")
    editor.section("Edges").get_by_role("button", name="writes").click()
    editor.set_field("Label", "updates")
    editor.click("ghost")
    editor.button("Declare this node").click()
    assert list(editor.saved()) == [1, 2, "ghost"]
    assert [link.get("label") for link in editor.document()["links"]] == ["reads", "updates", None]


def test_a_stale_picture_is_redrawn_with_one_click(shop):
    shop.drag("web", 150, 0)
    shop.button("Findings 1").click()
    shop.button("Redraw the picture").click()
    shop.shows("#panel", "No findings")
    assert shop.repo.archline("check").returncode == 0

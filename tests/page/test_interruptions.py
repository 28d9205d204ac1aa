"""Work that is half done, or not yet saved, when something else happens."""

from support import Repo, graph


def test_typing_on_after_a_new_id_runs_no_command(nested):
    nested.click("mail")
    nested.field("Id").fill("post")
    nested.press("Tab")
    nested.expect(nested.box("post")).to_be_attached()
    nested.press("Backspace")
    nested.enter("package")
    assert nested.saved()["post"] == {"id": "post", "kind": "package", "x": 240, "y": 140}


def test_a_field_keeps_the_focus_when_another_writer_renames_its_node(nested):
    nested.click("mail")
    nested.field("Kind").focus()
    nested.agent("node", "rename", "mail", "post")
    nested.expect(nested.box("post")).to_be_attached()
    nested.enter("gateway")
    assert nested.saved()["post"]["kind"] == "gateway"


def test_the_focus_follows_a_ref_that_moves_up(nested):
    nested.agent("node", "set", "mail", 'refs:=["p","q","r"]')
    nested.click("mail")
    nested.expect(nested.field("Refs")).to_have_value("p")
    nested.field("Refs").fill("")
    nested.press("Tab")
    nested.expect(nested.field("Refs")).to_have_value("q")
    nested.enter("Q")
    assert nested.saved()["mail"]["refs"] == ["Q", "r"]


def test_a_number_that_would_change_is_not_saved(nested):
    nested.click("mail")
    nested.set_field("New field", "version=1.10")
    nested.shows("#panel", "1.10 would not stay as typed")
    nested.set_field("New field", 'version="1.10"')
    assert nested.saved()["mail"]["version"] == "1.10"


def test_a_new_node_follows_its_container_to_a_new_id(nested):
    nested.click("back")
    nested.press("n")
    nested.agent("node", "rename", "back", "rear")
    nested.expect(nested.box("rear")).to_be_attached()
    nested.enter("cache")
    assert nested.saved()["cache"]["parent"] == "rear"


def test_a_node_can_be_added_where_ids_are_positions(repo, open_editor):
    repo.commit({"a.graph.json": {"nodes": [{"label": "One", "x": 0, "y": 0}]}})
    editor = open_editor(repo, "a.graph.json")
    editor.press("n")
    editor.enter("Two")
    editor.shows("#save-status", "Saved")
    assert [node["label"] for node in editor.document()["nodes"]] == ["One", "Two"]


def test_one_question_settles_a_run_of_nudges_and_leaves_a_half_typed_field(nested):
    whole = nested.repo.read(nested.path)
    nested.repo.write({nested.path: "{"})
    nested.shows("#trouble", "broken")
    nested.click("web")
    nested.press(*["Shift+ArrowLeft"] * 3)
    nested.click("mail")
    nested.field("Id").fill("notif")
    nested.repo.write({nested.path: whole.replace(b'"x":100', b'"x":110')})
    nested.button("Keep theirs").click()
    nested.expect(nested.field("Id")).to_be_focused()
    nested.press("End")
    nested.enter("ier")
    nodes = nested.saved()
    assert nodes["web"]["x"] == 110
    assert set(nodes) == {"back", "web", "api", "db", "notifier"}


def test_undoing_a_rename_asks_if_the_id_may_be_another_nodes(nested):
    nested.click("mail")
    nested.set_field("Id", "post")
    nested.saved()
    nested.repo.write({nested.path: graph({"id": "post", "label": "Blog"})})
    nested.expect(nested.box("post")).to_contain_text("Blog")
    nested.button("Undo").click()
    nested.button("Keep theirs").click()
    assert set(nested.saved()) == {"post"}


def test_an_offer_to_undo_does_not_follow_to_another_diagram(nested_repo, open_editor):
    nested_repo.commit({"b.graph.json": graph("x>y")})
    editor = open_editor(nested_repo, "a.graph.json")
    editor.click("mail")
    editor.press("Delete")
    editor.shows("#toasts", "Undo")
    editor.page.get_by_text("b.graph.json").click()
    assert editor.page.locator("#toasts .toast").count() == 0


def test_unsaved_edits_never_go_to_another_repository(nested, tmp_path):
    other = Repo(tmp_path / "elsewhere" / nested.repo.root.name)
    other.commit({nested.path: graph("x>y")})
    nested.server.stop()
    nested.shows("#trouble", f"archline serve --port {nested.server.port}")
    nested.press("n")
    nested.enter("billing")
    nested.server.start(other.root)
    nested.shows("#trouble", "now serves another repository")
    nested.server.stop()
    nested.server.start()
    assert "billing" in nested.saved()
    assert other.git("status", "--porcelain") == ""


def test_a_key_right_after_a_search_is_not_lost(nested):
    nested.press("/")
    nested.page.keyboard.type("mail")
    nested.page.evaluate(
        """() => ["Enter", "Delete"].forEach((key) => document.activeElement.dispatchEvent(
            new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true })))"""
    )
    assert "mail" not in nested.saved()

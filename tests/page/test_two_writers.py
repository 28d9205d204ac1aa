"""The page beside another writer, a broken file and a server that goes away."""

import pytest


def test_an_agents_edit_moves_no_view_and_breaks_no_drag(nested):
    nested.press("1")
    web = nested.place("web")
    x, y = nested.grip("mail")
    nested.hold((x, y), (x + 40, y))
    nested.agent("node", "add", "far", "x:=3000", "y:=3000")
    nested.agent("node", "set", "mail", "label=Post")
    nested.expect(nested.box("mail")).to_contain_text("Post")
    assert nested.place("web") == web
    nested.page.mouse.move(x + 60, y)
    nested.page.mouse.up()
    nodes = nested.saved()
    assert nodes["mail"] == {"id": "mail", "label": "Post", "x": 300, "y": 140}
    assert "far" in nodes


def test_an_agents_edit_wipes_no_typing(nested):
    nested.click("web")
    nested.field("Label").press_sequentially("Sto")
    nested.agent("node", "set", "web", "kind=app")
    nested.expect(nested.field("Kind")).to_have_value("app")
    nested.shows("#save-status", "Enter saves")
    nested.enter("re")
    assert nested.saved()["web"].items() >= {"label": "Store", "kind": "app"}.items()


def test_two_pages_edit_at_once(nested, open_editor):
    other = open_editor(nested.repo, nested.path, nested.server)
    nested.click("web")
    other.click("mail")
    for _ in range(6):
        nested.press("Shift+ArrowLeft")
        other.press("Shift+ArrowRight")
    other.set_field("Label", "Post")
    other.saved()
    nodes = nested.saved()
    assert (nodes["web"]["x"], nodes["mail"]["x"]) == (40, 300)
    nested.expect(nested.box("mail")).to_contain_text("Post")


@pytest.mark.parametrize(("choice", "label"), [("Keep mine", "Mine"), ("Keep theirs", "Yours")])
def test_a_conflict_shows_both_versions_and_asks(nested, choice, label):
    nested.click("web")
    nested.field("Label").fill("Mine")
    nested.agent("node", "set", "web", "label=Yours", "kind=app")
    nested.expect(nested.box("web")).to_contain_text("Yours")
    nested.press("Enter")
    nested.shows('dialog [aria-label="Mine"]', '"label":"Mine"')
    nested.shows('dialog [aria-label="Theirs"]', '"label":"Yours"')
    nested.shows("#save-status", "1 unsaved edit")
    nested.press("Escape", "Escape")
    nested.button(choice).click()
    assert nested.saved()["web"].items() >= {"label": label, "kind": "app"}.items()
    nested.expect(nested.box("web")).to_contain_text(label)
    nested.expect(nested.field("Label")).to_have_value(label)


def test_typing_outlives_the_removal_of_its_node(nested):
    nested.click("mail")
    nested.field("Label").fill("Post")
    nested.agent("node", "rm", "mail", "--cascade")
    nested.expect(nested.box("mail")).to_have_count(0)
    nested.press("Enter")
    nested.shows('dialog [aria-label="Theirs"]', "Not there")
    nested.button("Keep mine").click()
    assert nested.saved()["mail"]["label"] == "Post"


def test_a_broken_file_is_said_and_edits_wait_for_it_across_a_reload(nested):
    whole = nested.repo.read(nested.path)
    broken = whole.replace(b'"id":"db"', b'"id":db')
    nested.repo.write({nested.path: broken})
    nested.shows("#trouble", "The file is broken on disk.")
    nested.shows("#trouble", "a.graph.json:6")
    nested.find("mail")
    nested.set_field("Label", "Post")
    nested.shows("#save-status", "1 unsaved edit")
    nested.expect(nested.box("mail")).to_contain_text("Post")

    nested.page.reload()
    nested.shows("#trouble", "Kept until it can be saved: Set label of mail")
    assert nested.repo.read(nested.path) == broken
    nested.repo.write({nested.path: whole.replace(b'"id":"db"', b'"id":"db","label":"Data"')})
    nodes = nested.saved()
    assert (nodes["mail"]["label"], nodes["db"]["label"]) == ("Post", "Data")
    nested.expect(nested.page.locator("#trouble")).to_be_hidden()


def test_edits_for_a_file_that_is_gone_can_be_discarded(nested):
    (nested.repo.root / nested.path).unlink()
    nested.shows("#trouble", "The diagram is not there.")
    nested.find("mail")
    nested.press("Delete")
    nested.shows("#save-status", "1 unsaved edit")
    nested.button("Discard").click()
    nested.expect(nested.box("mail")).to_be_attached()
    assert not (nested.repo.root / nested.path).exists()


def test_edits_wait_for_a_server_that_has_gone(nested):
    nested.find("web")
    nested.press("Shift+ArrowUp")
    nested.saved()
    nested.server.stop()
    nested.shows("#trouble", "The server has gone.")
    nested.press("n")
    nested.enter("cache")
    nested.press("e")
    nested.enter("db")
    nested.find("mail")
    nested.press("Delete", "Control+z")
    nested.shows("#save-status", "2 unsaved edits")
    nested.expect(nested.arrow("cache", "db")).to_be_attached()

    nested.agent("node", "set", "db", "label=Data")
    nested.server.start()
    assert set(nested.saved_edges()) == {"web>api", "web>mail", "api>db", "cache>db"}
    nested.press("Control+z", "Control+z", "Control+z")
    assert len(nested.changed_lines()) == 2
    assert nested.saved()["db"]["label"] == "Data"

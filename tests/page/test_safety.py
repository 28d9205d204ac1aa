"""Users' text stays text, and the page keeps to its own server."""

import re

import pytest

from archline.page.files import page_file
from support import PROJECT, graph

HOSTILE = '</script><img src=x onerror="document.title=1"><!-- & 窯'
ODD_IDS = ["__proto__", 'a"b] #&=%']


def hostile_graph():
    nodes = [{"id": name, "label": HOSTILE, "kind": HOSTILE, HOSTILE: HOSTILE} for name in ODD_IDS]
    edge = {"from": ODD_IDS[0], "to": ODD_IDS[1], "label": HOSTILE}
    return graph(*nodes, title=HOSTILE, edges=[edge])


def look_everywhere(editor):
    editor.expect(editor.page.locator("#heading h1")).to_have_text(HOSTILE)
    for keys in (["ArrowDown"], ["u"], ["m"], ["m", "/"], ["Escape", "?"], ["Escape"]):
        editor.press(*keys)
        assert editor.page.locator("img").count() == 0
    editor.expect(editor.panel.locator("h2")).to_have_text(HOSTILE)
    assert editor.page.title() == f"{HOSTILE} · archline"


def test_labels_are_text_and_nothing_is_logged_or_fetched_from_elsewhere(repo, open_editor):
    repo.commit({"a.graph.json": hostile_graph()})
    editor = open_editor(repo, "a.graph.json")
    logged, requested = [], []
    editor.page.on("console", lambda message: logged.append(message.text))
    editor.page.on("request", lambda request: requested.append(request.url))
    editor.page.reload()
    look_everywhere(editor)
    for name in ODD_IDS:
        editor.drag(name, 40, 0)
        assert "x" in editor.saved()[name]
    editor.page.reload()
    editor.expect(editor.field("Id")).to_have_value(ODD_IDS[1])
    assert logged == []
    assert requested and all(url.startswith(editor.server.url) for url in requested)


def test_labels_are_text_in_the_one_file_form(repo, open_file):
    repo.commit({"a.graph.json": hostile_graph()})
    repo.archline("render", "a.graph.json", "-o", "a.html")
    look_everywhere(open_file(repo.root / "a.html"))


def test_no_module_turns_text_into_markup():
    for module in (PROJECT / "archline" / "page").rglob("*.js"):
        text = module.read_text(encoding="utf-8")
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", text), (
            module
        )
        # Either would end, or derail, the script element of the one-file form.
        assert not re.search(r"</script|<!--", text, re.IGNORECASE), module


@pytest.mark.parametrize(
    "name", ["files.py", "../page/editor.js", "/index.html", "base\\dom.js", "base", "no.js", ""]
)
def test_only_the_pages_own_files_are_given_out(name):
    assert page_file(name) is None


def test_every_file_of_the_page_is_given_out():
    folder = PROJECT / "archline" / "page"
    for path in folder.rglob("*"):
        if path.suffix in (".js", ".css", ".html", ".svg"):
            assert page_file(path.relative_to(folder).as_posix()) == path.read_bytes()

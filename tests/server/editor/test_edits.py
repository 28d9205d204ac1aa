"""Each of the page's edits by itself, and its undo."""

import difflib
import json

import pytest
from clients.editing import (
    add_edge,
    add_node,
    as_javascript_reads,
    move,
    remove_edge,
    remove_node,
    rename_node,
    set_edge,
    set_node,
)

from archline import parse_graph, rev_of, serialize_graph
from archline.app.editor.edits import edited
from archline.canonical.graph import edits as graph_edits
from support import graph


def canonical(text):
    return serialize_graph(parse_graph(text))


SHOP = canonical("""{
  "regions":[{"id":"eu","nodes":["web","db"]}],
  "nodes":[
    {"id":"web","x":10.0,"y":0,"scale":1.0,"serial":12345678901234567890},
    {"id":"core"},
    {"id":"api","parent":"core","x":10,"y":200},
    {"id":"db","parent":"core","x":10,"y":400,"ratio":1e2}],
  "edges":[
    {"from":"web","to":"api","weight":1.0},
    {"from":"api","to":"db"},
    {"from":"api","to":"db","label":"reads","serial":98765432109876543210},
    {"from":"web","to":"db"}]}""")
PLAIN = {"from": "api", "to": "db"}
READS = as_javascript_reads(json.dumps(PLAIN | {"label": "reads", "serial": 98765432109876543210}))
NUMBERED = canonical('{"nodes":[{"id":1},{"id":2},{"id":3}],"links":[{"source":1,"target":2}]}')
POSITIONAL = canonical('{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":0,"target":1}]}')


def new_lines(before, after):
    """The lines that are added or changed, apart from a comma at their end."""
    old, new = ([row.strip(" ,") for row in each.decode().splitlines()] for each in (before, after))
    return [row[2:] for row in difflib.ndiff(old, new) if row.startswith("+ ")]


@pytest.mark.parametrize("has_history", [True, False])
@pytest.mark.parametrize(
    "before, edit, lines",
    [
        (
            SHOP,
            move("web", 10, 50),
            ['{"id":"web","scale":1.0,"serial":12345678901234567890,"x":10.0,"y":50}'],
        ),
        (SHOP, add_node("mail", label="<b>é"), ['{"id":"mail","label":"<b>é"}']),
        (
            SHOP,
            {"op": "setNode", "id": "db", "set": {"ratio": 100}, "unset": ["parent", "label"]},
            ['{"id":"db","ratio":1e2,"x":10,"y":400}'],
        ),
        (SHOP, remove_node("web"), ['{"id":"eu","nodes":["db"]}']),
        (SHOP, remove_node("api"), []),
        (
            SHOP,
            remove_node("core"),
            ['{"id":"api","x":10,"y":200}', '{"id":"db","ratio":1e2,"x":10,"y":400}'],
        ),
        (SHOP, add_edge("db", "web"), ['{"from":"db","to":"web"}']),
        (SHOP, set_edge("api", "db", PLAIN, label="w"), ['{"from":"api","to":"db","label":"w"}']),
        (
            SHOP,
            set_edge("api", "db", READS, label="r"),
            ['{"from":"api","to":"db","label":"r","serial":98765432109876543210}'],
        ),
        (SHOP, remove_edge("api", "db", PLAIN), []),
        (SHOP, remove_edge("api", "db", READS), []),
        (NUMBERED, add_node("4", parent="3"), ['{"id":4,"parent":3}']),
        (NUMBERED, add_edge("2", "3"), ['{"source":2,"target":3}']),
        (NUMBERED, remove_node("1"), ['"links": []']),
        (POSITIONAL, move("1", 20, 30), ['{"name":"b","x":20,"y":30}']),
        (POSITIONAL, add_node("2", name="c"), ['{"name":"c"}']),
        (POSITIONAL, add_edge("1", "0"), ['{"source":1,"target":0}']),
        (canonical('{"nodes":[]}'), add_node("a"), ['"nodes": [', '{"id":"a"}', "]"]),
        (
            canonical('{"nodes":[{"id":"a"},{"id":"b"}]}'),
            add_edge("a", "b"),
            ['"edges": [', '{"from":"a","to":"b"}', "]"],
        ),
    ],
    ids=lambda value: value["op"] if isinstance(value, dict) else "",
)
def test_an_edit_changes_its_own_lines_and_can_be_undone_and_redone(
    open_file, before, edit, lines, has_history
):
    page = open_file(before)
    saved = page.save(page.rev(), edit)
    after = page.read()
    assert after != before and sorted(new_lines(before, after)) == sorted(lines)
    assert (saved["rev"], saved["ownRev"], saved["merged"]) == (rev_of(after), rev_of(after), False)
    assert saved["notes"] == []
    for wanted in (before, after):
        if not has_history:
            page.forget_history()
        saved = page.save(saved["rev"], saved["undo"])
        assert page.read() == wanted


@pytest.mark.parametrize(
    "before, edit, cause",
    [
        (SHOP, add_node("web"), "already"),
        (SHOP, add_node(""), "empty"),
        (SHOP, set_node("core", parent="api"), "loop"),
        (SHOP, set_node("core", id="x"), "rename"),
        (SHOP, set_node("wbe", label="x"), "no node"),
        (SHOP, move("core", 0, 0), "members"),
        (SHOP, move("web", "0", 0), "[x, y]"),
        (SHOP, move("web", 1e300, 0), "[x, y]"),
        (SHOP, add_edge("web", "gone"), "no node"),
        (SHOP, remove_edge("db", "web"), "no such edge"),
        (SHOP, remove_edge("api", "db", PLAIN | {"label": "other"}), "no such edge"),
        (SHOP, rename_node("web", "shop"), "only edit"),
        (SHOP, {"op": "mvoe"}, 'did you mean "move"'),
        (SHOP, {"op": "addNode"}, "edits[1].id is missing"),
        (SHOP, 7, "object"),
        (POSITIONAL, remove_node("0"), "positions"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_edit_is_refused_with_the_rest_of_its_request(open_file, before, edit, cause):
    page = open_file(before)
    first = page.picture()["nodes"][0]["id"]
    reply = page.send(page.rev(), set_node(first, label="Fine"), edit)
    assert reply.status == 422 and cause in reply.data["error"], reply.body
    assert page.read() == before


def test_an_edit_that_changes_nothing_writes_nothing(open_file):
    indented = json.dumps(json.loads(graph({"id": "a", "label": "A"})), indent=4).encode()
    page = open_file(indented)
    saved = page.save(page.rev(), set_node("a", label="A"))
    assert (page.read(), saved["undo"]) == (indented, None)


def test_it_says_when_a_file_had_to_be_laid_out_anew(open_file):
    page = open_file({"nodes": [{"id": "a"}]})
    [note] = page.save(page.rev(), set_node("a", label="A"))["notes"]
    assert "canonical form" in note


def test_a_checkout_with_crlf_keeps_it(repo, open_file):
    crlf = SHOP.replace(b"\n", b"\r\n")
    page = open_file(crlf)
    repo.commit({".gitattributes": "*.json text eol=crlf\n", page.name: crlf})
    rev = page.rev()
    page.replace(b'"y":400', b'"y":410')
    saved = page.save(rev, move("api", 10, 220))
    theirs = crlf.replace(b'"y":400', b'"y":410')
    assert (page.read(), saved["notes"]) == (theirs.replace(b'"y":200', b'"y":220'), [])
    page.save(saved["ownRev"], saved["undo"])
    assert page.read() == theirs


@pytest.mark.parametrize("state", [b'{\n"nodes": oops}', b'{"nodes":[{"id":1},{"id":1}]}', None])
def test_an_edit_waits_while_the_file_is_broken_or_gone(repo, open_file, state):
    page = open_file(SHOP)
    rev = page.rev()
    (repo.root / page.name).unlink()
    if state:
        page.write(state)
    for edit in (add_node("mail"), rename_node("web", "shop")):
        reply = page.send(rev, edit)
        assert reply.status == 423 and reply.data["error"].startswith(f"{page.name}: ")
    assert not (repo.root / page.name).exists() or page.read() == state
    page.write(SHOP)
    page.save(rev, add_node("mail"))
    assert new_lines(SHOP, page.read()) == ['{"id":"mail"}']


def test_a_rename_takes_the_matrix_along_and_can_be_undone(repo, open_file):
    page = open_file(SHOP)
    matrix = '{"rules":[{"id":"R1","source":"web","deny":["core"]}]}'
    repo.write({"docs/architecture.matrix.json": matrix})
    saved = page.save(page.rev(), rename_node("web", "shop"))
    assert page.read() == SHOP.replace(b'"web"', b'"shop"')
    assert repo.read("docs/architecture.matrix.json").decode() == matrix.replace("web", "shop")
    assert saved["notes"] == ["Renamed it in docs/architecture.matrix.json too."]
    page.save(saved["rev"], saved["undo"])
    assert (page.read(), repo.read("docs/architecture.matrix.json").decode()) == (SHOP, matrix)
    assert page.send(page.rev(), rename_node("web", "api")).status == 422


def test_plain_tidy_stores_what_is_on_show_and_tidy_all_starts_afresh(open_file):
    page = open_file(graph("a>b", "a>c", {"id": "d", "x": 905, "y": 905}))
    page.picture()
    page.agent("node", "add", "e")
    shown = page.picture()
    saved = page.save(shown["rev"], {"op": "tidy", "all": False})
    tidied = page.read()
    stored = {node["id"]: [node["x"], node["y"]] for node in json.loads(tidied)["nodes"]}
    assert stored == {node["id"]: node["box"][:2] for node in shown["nodes"]}
    saved = page.save(saved["rev"], {"op": "tidy", "all": True})
    assert b"905" not in page.read()
    page.save(saved["rev"], saved["undo"])
    assert page.read() == tidied


@pytest.mark.parametrize("new", ["outer", "ghost"])
def test_a_rename_does_not_take_a_name_that_is_only_used(open_file, new):
    text = '{"nodes":[{"id":"a","parent":"outer"}],"edges":[{"from":"a","to":"ghost"}]}'
    page = open_file(canonical(text))
    refusal = page.send(page.rev(), rename_node("a", new))
    assert refusal.status == 422
    assert f'"{new}"' in refusal.data["error"]
    assert page.read() == canonical(text)


def test_a_later_edit_of_one_request_sees_the_earlier_ones(open_file):
    page = open_file(graph("a>b"))
    assert page.send(page.rev(), remove_node("a"), set_node("a", label="A")).status == 422
    emptying = {"op": "setNode", "id": "a", "unset": ["kind", "absent"]}
    page.save(page.rev(), remove_node("a"), add_node("a", kind="k"), emptying, add_edge("b", "a"))
    saved = parse_graph(page.read())
    assert saved["nodes"] == [{"id": "b"}, {"id": "a"}]
    assert saved["edges"] == [{"from": "b", "to": "a"}]


def test_deleting_many_nodes_looks_at_each_edge_once(monkeypatch):
    looked_at = []
    end_texts = graph_edits.end_texts

    def noting(edge):
        looked_at.append(edge)
        return end_texts(edge)

    monkeypatch.setattr(graph_edits, "end_texts", noting)
    nodes = [{"id": f"n{number}"} for number in range(200)]
    edges = [{"from": "n0", "to": node["id"]} for node in nodes[1:]]
    edits = [remove_node(node["id"]) for node in nodes[2:]]
    result = edited({"nodes": nodes, "edges": edges}, edits, tidy=None)
    assert result == {"nodes": nodes[:2], "edges": edges[:1]}
    assert len(looked_at) == len(edges)

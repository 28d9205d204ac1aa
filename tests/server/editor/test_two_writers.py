"""The page's edits beside those of an agent, who uses the store or a text editor."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from clients.editing import (
    EditorClient,
    add_edge,
    add_node,
    move,
    remove_edge,
    remove_node,
    rename_node,
    set_edge,
    set_node,
)

from archline import Store, serialize_graph
from support import codes, graph

SHOP = graph(
    {"id": "web", "label": "Web", "x": 0, "y": 0},
    {"id": "api", "label": "API", "x": 0, "y": 200},
    {"id": "db", "label": "Data", "x": 0, "y": 400},
    "web>api",
    "api>db",
)


@pytest.fixture
def page(open_file):
    return open_file(SHOP)


def nodes(page):
    return {node["id"]: node for node in json.loads(page.read())["nodes"]}


def edges(page):
    return [f"{edge['from']}>{edge['to']}" for edge in json.loads(page.read())["edges"]]


def test_a_stale_edit_merges_field_by_field(page):
    rev = page.rev()
    page.replace(b'"Web"', b'"Shop"')
    assert page.save(rev, move("web", 50, 0))["merged"] is True
    assert page.read() == SHOP.replace(b'"Web","x":0', b'"Shop","x":50')


def test_a_conflict_shows_both_and_keeping_mine_keeps_their_other_changes(page):
    rev = page.rev()
    page.replace(b'"Web","x":0', b'"Theirs","x":70')
    page.replace(b'"Data"', b'"Store"')
    theirs = page.read()
    refusal = page.send(rev, set_node("web", label="Mine"))
    assert (refusal.status, page.read()) == (409, theirs)
    assert refusal.data["conflicts"] == [
        {
            "what": "node web",
            "cause": '"label" changed in two ways',
            "mine": '{"id":"web","label":"Mine","x":70,"y":0}',
            "theirs": '{"id":"web","label":"Theirs","x":70,"y":0}',
        }
    ]
    saved = page.keep_mine(rev, set_node("web", label="Mine"))
    assert page.read() == theirs.replace(b"Theirs", b"Mine")
    page.save(saved["rev"], saved["undo"])
    assert page.read() == theirs


def test_keeping_mine_overrules_only_what_was_seen(page):
    rev = page.rev()
    page.replace(b'"Web"', b'"First"')
    seen = page.send(rev, set_node("web", label="Mine")).data["rev"]
    page.replace(b'"First"', b'"Second"')
    for fields in ({"seen": seen}, {}):
        assert page.send(rev, set_node("web", label="Mine"), keep="mine", **fields).status == 409
    assert nodes(page)["web"]["label"] == "Second"


@pytest.mark.parametrize(
    "edit, wanted_edges",
    [(set_node("db", label="Mine"), ["web>api"]), (add_edge("web", "db"), ["web>api", "web>db"])],
)
def test_keeping_mine_brings_back_a_node_that_it_needs(page, edit, wanted_edges):
    rev = page.rev()
    page.write(graph(*list(nodes(page).values())[:2], "web>api"))
    page.keep_mine(rev, edit)
    assert (nodes(page)["db"]["y"], edges(page)) == (400, wanted_edges)


def test_keeping_my_removal_leaves_nothing_dangling_and_spares_their_new_nodes(page):
    rev = page.rev()
    theirs = json.loads(SHOP)
    theirs["nodes"].append({"id": "table", "parent": "db"})
    theirs["edges"] += [{"from": "web", "to": "db"}, {"from": "web", "to": "table"}]
    page.write(serialize_graph(theirs))
    page.keep_mine(rev, remove_node("db"))
    assert (list(nodes(page)), edges(page)) == (["web", "api", "table"], ["web>api", "web>table"])
    assert nodes(page)["table"] == {"id": "table"}


def test_parents_that_together_make_a_loop_are_never_saved(page):
    rev = page.rev()
    page.replace(b'"label":"API"', b'"label":"API","parent":"db"')
    theirs = page.read()
    seen = page.send(rev, set_node("db", parent="api")).data["rev"]
    reply = page.send(rev, set_node("db", parent="api"), keep="mine", seen=seen)
    assert reply.status == 422 and "loop" in reply.data["error"] and page.read() == theirs


def test_edits_and_undos_follow_a_node_that_the_agent_has_renamed(page):
    labelled = page.save(page.rev(), set_node("web", kind="ui"))
    page.agent("node", "rename", "web", "shop")
    page.save(labelled["rev"], move("web", 50, 0), add_edge("web", "db"))
    page.save(page.rev(), labelled["undo"])
    assert nodes(page)["shop"] == {"id": "shop", "label": "Web", "x": 50, "y": 0}
    assert (len(nodes(page)), edges(page)) == (3, ["shop>api", "api>db", "shop>db"])


def test_keeping_mine_spares_a_node_that_may_be_a_rename(open_file):
    page = open_file(graph({"id": "a", "label": "A"}, "a>b"))
    rev = page.rev()
    page.write(graph({"id": "c", "label": "C"}, "c>b"))
    page.keep_mine(rev, set_node("a", kind="ui"))
    assert (set(nodes(page)), edges(page)) == ({"a", "b", "c"}, ["c>b"])


def test_a_stale_rename_keeps_their_edits_and_asks_about_their_rename(page):
    rev = page.rev()
    page.replace(b'"x":0,"y":0', b'"x":90,"y":0')
    saved = page.save(rev, rename_node("web", "shop"))
    page.save(saved["ownRev"], set_node("shop", label="Shop"))
    assert nodes(page)["shop"] == {"id": "shop", "label": "Shop", "x": 90, "y": 0}
    rev = page.rev()
    page.replace(b'"db"', b'"theirs"')
    page.keep_mine(rev, rename_node("db", "mine"))
    assert list(nodes(page)) == ["shop", "api", "mine"]


def test_own_rev_neither_conflicts_with_my_edit_nor_overwrites_theirs(page):
    rev = page.rev()
    page.replace(b'"API"', b'"Theirs"')
    own_rev = page.save(rev, move("web", 10, 0))["ownRev"]
    own_rev = page.save(own_rev, move("web", 0, 0))["ownRev"]
    assert page.read() == SHOP.replace(b'"API"', b'"Theirs"')
    assert page.send(own_rev, set_node("api", label="Mine")).status == 409


@pytest.mark.parametrize(
    "edit",
    [
        add_node("mail"),
        add_edge("web", "api"),
        remove_edge("web", "api"),
        set_edge("web", "api", label="calls"),
        remove_node("api"),
        rename_node("api", "core"),
    ],
    ids=lambda edit: edit["op"],
)
def test_an_edit_whose_answer_was_lost_can_be_sent_again_and_undone(page, edit):
    rev = page.rev()
    first = page.save(rev, edit)
    once = page.read()
    again = page.save(rev, edit)
    assert (page.read(), again["undo"]) == (once, first["undo"])
    for _ in range(2):
        page.save(again["rev"], again["undo"])
        assert page.read() == SHOP


def test_from_a_forgotten_rev_it_adds_freely_and_asks_before_replacing(page):
    rev = page.rev()
    page.replace(b'"Web"', b'"Theirs"')
    page.forget_history()
    own_rev = page.save(rev, add_node("mail"), set_node("web", kind="ui"))["ownRev"]
    for edit in (set_node("web", label="Mine"), remove_node("web"), add_edge("web", "api")):
        assert page.send(own_rev, edit).status == 409
    page.keep_mine(own_rev, set_node("web", label="Mine"))
    assert nodes(page)["web"] == {"id": "web", "kind": "ui", "label": "Mine", "x": 0, "y": 0}


@pytest.mark.parametrize("has_history", [True, False])
class TestUndo:
    def undo_after(self, page, edit, old, new, has_history):
        undo = page.save(page.rev(), edit)["undo"]
        page.replace(old, new)
        if not has_history:
            page.forget_history()
        return undo

    def test_takes_back_only_its_own_edit(self, page, has_history):
        undo = self.undo_after(page, move("web", 50, 0), b'"Web"', b'"Shop"', has_history)
        page.save(page.rev(), undo)
        assert page.read() == SHOP.replace(b'"Web"', b'"Shop"')

    def test_puts_removed_records_back_in_their_places(self, page, has_history):
        last = b'"y":400}'
        added = last + b',\n    {"id":"mail"}'
        undo = self.undo_after(page, remove_node("api"), last, added, has_history)
        page.save(page.rev(), undo)
        assert page.read() == SHOP.replace(last, added)

    def test_asks_about_a_field_that_they_have_changed_since(self, page, has_history):
        undo = self.undo_after(page, set_node("db", label="Mine"), b"Mine", b"Theirs", has_history)
        page.keep_mine(page.rev(), undo)
        assert page.read() == SHOP

    def test_asks_about_a_node_that_they_have_built_on(self, page, has_history):
        undo = self.undo_after(page, add_node("mail"), b'"to":"db"', b'"to":"mail"', has_history)
        assert page.send(page.rev(), undo).status == 409
        assert "mail" in nodes(page)


def test_an_undo_survives_a_restart(repo, serve):
    repo.write({"a.graph.json": SHOP})
    server = serve(repo)
    page = EditorClient(server.client, "a.graph.json")
    saved = page.save(page.rev(), remove_node("api"))
    server.stop()
    server.start()
    page.save(saved["rev"], saved["undo"])
    assert repo.read("a.graph.json") == SHOP


def test_where_ids_are_positions_no_edit_lands_on_another_node(open_file):
    def positional(*names, links=()):
        return serialize_graph({"nodes": [{"name": name} for name in names], "links": list(links)})

    page = open_file(positional("a", "b"))
    rev = page.rev()
    page.write(positional("a", "b", links=[{"source": 0, "target": 1}]))
    page.keep_mine(rev, set_node("1", name="mine"))
    assert page.read() == positional("a", "mine", links=[{"source": 0, "target": 1}])
    page.write(positional("new", "a", "b"))
    seen = page.send(rev, set_node("1", name="mine")).data["rev"]
    assert page.send(rev, set_node("1", name="mine"), keep="mine", seen=seen).status == 422
    assert page.read() == positional("new", "a", "b")


def test_racing_pages_and_agents_lose_nothing(repo, page):
    rounds = range(12)

    def as_a_page(name):
        rev = page.rev()
        for number in rounds:
            rev = page.save(rev, add_node(f"{name}{number}", label=f"{name} {number}"))["rev"]

    def as_an_agent(name):
        store = Store(repo.root / page.name)
        for number in rounds:
            store.edit(lambda document, n=number: document["nodes"].append({"id": f"{name}{n}"}))

    writers = {"p": as_a_page, "q": as_a_page, "r": as_an_agent, "s": as_an_agent}
    with ThreadPoolExecutor(len(writers)) as pool:
        for done in [pool.submit(writer, name) for name, writer in writers.items()]:
            done.result()
    added = {f"{name}{number}" for name in writers for number in rounds}
    assert set(nodes(page)) == {"web", "api", "db"} | added


def random_edit(rng, page, number):
    name = rng.choice(list(nodes(page)))
    choices = [move(name, number * 10 + 10, 0), add_node(f"n{number}"), add_edge(name, "web")]
    if name != "web":
        choices.append(remove_node(name))
    return rng.choice(choices)


@pytest.mark.parametrize("seed", range(3))
def test_a_long_run_of_edits_is_undone_to_the_byte(page, seed):
    rng = random.Random(seed)
    rev = page.rev()
    steps = []
    for number in range(25):
        before = page.read()
        saved = page.save(rev, random_edit(rng, page, number))
        rev = saved["rev"]
        steps.append((before, saved["undo"]))
    for before, undo in reversed(steps):
        page.forget_history()
        rev = page.save(rev, undo)["rev"]
        assert page.read() == before


@pytest.mark.parametrize("drags", [1, 70])  # the store's journal holds 64 writes
def test_a_commit_after_edits_and_undos_is_no_stale_save(repo, page, drags):
    def commit():
        repo.git("add", ".")
        assert "STALE_REV" not in codes(repo.report("check", "--staged"))
        repo.commit()

    commit()
    first = page.save(page.rev(), set_node("db", label="Store"), add_node("mail"))
    commit()
    second = page.save(first["rev"], remove_node("api"))
    commit()
    rev = page.rev()
    page.replace(b'"Web"', b'"Shop"')
    for number in range(drags):
        rev = page.save(rev, move("web", number * 10 + 10, 0))["ownRev"]
    page.agent("node", "set", "web", "kind=ui")
    for undo in (second["undo"], first["undo"]):
        page.save(page.rev(), undo)
    commit()
    assert list(nodes(page)) == ["web", "api", "db"]

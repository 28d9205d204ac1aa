"""Seeded mixes of stale edits, undos and an agent's saves, with "keep mine" at each conflict."""

import json
import random

import pytest
from clients.editing import add_edge, add_node, move, remove_edge, remove_node, set_node

from archline import serialize_graph
from archline.app.store import undeclared_ids
from archline.canonical.graph.edits import Editor, EditRefused
from support import graph

START = graph(*({"id": f"n{n}", "label": f"N{n}"} for n in range(6)), "n0>n1", "n1>n2", "n3>n4")


def page_edit(rng, document, step):
    one, other = rng.choices([node["id"] for node in document["nodes"]], k=2)
    choices = [
        move(one, step * 10, 0),
        set_node(one, label=f"page {step}"),
        set_node(one, parent=other),
        add_node(f"page{step}", label=f"page {step}", parent=one),
        add_edge(one, other),
    ]
    if len(document["nodes"]) > 4:
        choices.append(remove_node(one))
    for edge in document["edges"][:1]:
        choices.append(remove_edge(edge["from"], edge["to"], edge))
    return rng.choice(choices)


def agent_edit(rng, document, step):
    """Each `owner` that it writes is unique, and the page never touches that field."""
    one, other = rng.choices([node["id"] for node in document["nodes"]], k=2)
    editor = Editor(document)
    choices = [
        lambda: editor.set_node(one, {"label": f"agent {step}", "owner": step}),
        lambda: editor.set_node(one, {"parent": other}),
        lambda: editor.add_node(f"agent{step}", {"label": f"agent {step}", "owner": step}),
        lambda: editor.add_edge(one, other, {"label": f"agent {step}"}),
        lambda: editor.rename_node(one, f"renamed{step}"),
    ]
    if len(document["nodes"]) > 4:
        choices.append(lambda: editor.remove_node(one, cascade=True))
    rng.choice(choices)()


def owners(document):
    return {node["id"]: node["owner"] for node in document["nodes"] if "owner" in node}


@pytest.mark.parametrize("seed", range(6))
def test_the_graph_stays_sound_and_the_agent_loses_only_what_the_user_removes(open_file, seed):
    rng = random.Random(seed)
    page = open_file(START)
    undos = []
    for step in range(25):
        seen = json.loads(page.read())
        rev = page.client.get(page.name).data["rev"]
        try:
            theirs = json.loads(page.read())
            agent_edit(rng, theirs, step)
            page.write(serialize_graph(theirs))
        except EditRefused:
            theirs = seen
        if rng.random() < 0.2:
            page.forget_history()
        edit = page_edit(rng, seen, step)
        if undos and rng.random() < 0.3:
            edit = undos.pop()

        reply = page.send(rev, edit)
        if reply.status == 409:
            reply = page.send(rev, edit, keep="mine", seen=reply.data["rev"])
        now = json.loads(page.read())
        assert reply.status in (200, 422), reply.body
        assert undeclared_ids(now) == [], (edit, theirs)
        if reply.status == 422:
            assert now == theirs
        elif reply.data["undo"]:
            undos.append(reply.data["undo"])
        lost = owners(theirs).items() - owners(now).items()
        assert not lost or edit["op"] in ("removeNode", "undo"), (edit, theirs)
        assert {name for name, _ in lost}.isdisjoint(node["id"] for node in now["nodes"])

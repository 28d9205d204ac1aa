"""A client that speaks to the editor's routes as the page does."""

import json
import time
from urllib.parse import urlencode

_PATIENCE_SECONDS = 60
_POLL_SECONDS = 0.05


def as_javascript_reads(body):
    """JSON whose numbers have been through a double, as in a browser."""

    def number(text):
        value = float(text)
        return int(value) if value.is_integer() else value

    return json.loads(body, parse_int=number, parse_float=number)


class EditorClient:
    def __init__(self, client, name, prefix=""):
        self.client = client
        self.name = name
        self._prefix = prefix

    def post(self, route, **fields):
        body = {"name": self.name, **fields}
        return self.client.request("POST", f"{self._prefix}/editor/{route}", body)

    def get(self, route, **fields):
        query = urlencode({"name": self.name, **fields})
        return self.client.request("GET", f"{self._prefix}/editor/{route}?{query}")

    def picture(self, **view):
        return _data_of(self.post("picture", view=view))

    def rev(self):
        return self.picture()["rev"]

    def stamp(self):
        return _data_of(self.get("stamp"))["stamp"]

    def send(self, rev, *edits, **fields):
        return self.post("edits", rev=rev, edits=edits, **fields)

    def save(self, rev, *edits, **fields):
        """The answer to edits that must be saved."""
        return _data_of(self.send(rev, *edits, **fields))

    def keep_mine(self, rev, *edits):
        """The answer to edits that must conflict first."""
        refusal = self.send(rev, *edits)
        assert refusal.status == 409, refusal.body
        return self.save(rev, *edits, keep="mine", seen=refusal.data["rev"])

    def follow(self, picture, until):
        """Polls as the page does, and asks for a picture only when the stamp says so."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not until(picture):
            assert time.monotonic() < deadline, (picture["findings"], picture["notices"])
            if self.stamp() == picture["stamp"]:
                time.sleep(_POLL_SECONDS)
            else:
                picture = self.picture()
        return picture


def _data_of(reply):
    assert reply.status == 200, reply.body
    return as_javascript_reads(reply.body)


def set_node(name, /, **fields):
    return {"op": "setNode", "id": name, "set": fields, "unset": []}


def add_node(name, /, **fields):
    return {"op": "addNode", "id": name, "fields": fields}


def remove_node(name):
    return {"op": "removeNode", "id": name}


def rename_node(name, to):
    return {"op": "renameNode", "id": name, "to": to}


def move(name, x, y):
    return {"op": "move", "positions": {name: [x, y]}}


def add_edge(source, target, **fields):
    return {"op": "addEdge", "from": source, "to": target, "fields": fields}


def set_edge(source, target, where=None, **fields):
    return {"op": "setEdge", "from": source, "to": target, "where": where or {}, "set": fields}


def remove_edge(source, target, where=None):
    return {"op": "removeEdge", "from": source, "to": target, "where": where or {}}

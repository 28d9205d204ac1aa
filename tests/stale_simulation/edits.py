"""Random edits to a graph, as each kind of tool makes them."""

import copy
import random

from stale_simulation.teams import draw

NEARBY_SHARE = 0.5  # of changes that go to a recent node, as work clusters
RECENT_NODES = 5
GRID = 10  # nodes are dragged on a grid, so that old values recur
LABEL_FOLLOWS_A_RENAME = 0.5

# Each table gives the weights of a random choice.
CHANGES_IN_AN_EDIT = {1: 50, 2: 25, 3: 15, 6: 10}
CHANGES = {
    #                agent, text editor, canvas
    "drag":        (0,  3,  70),
    "relabel":     (14, 24, 6),
    "add_node":    (28, 20, 8),
    "add_edge":    (22, 18, 8),
    "add_ref":     (14, 10, 0),
    "change_ref":  (3,  3,  0),
    "move_an_end": (3,  4,  3),
    "remove_edge": (7,  8,  3),
    "remove_node": (4,  5,  2),
    "rename":      (5,  5,  0),
}  # fmt: skip
_COLUMNS = ("agent", "text editor", "canvas")


class Editor:
    """Its public methods leave the graph that they are given as it is."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.touched_ids: list[str] = []
        self.words_used = 0

    def first_graph(self) -> dict:
        graph = {"nodes": [], "edges": []}
        for _ in range(self.rng.randint(6, 40)):
            self._add_node(graph)
            self._drag(graph)
        return graph

    def steps(self, graph: dict, tool: str) -> list[dict]:
        """The graph after each of the changes of one edit."""
        column = _COLUMNS.index(tool)
        weights = {name: row[column] for name, row in CHANGES.items()}
        graphs = []
        for _ in range(draw(self.rng, CHANGES_IN_AN_EDIT)):
            graph = copy.deepcopy(graph)
            getattr(self, f"_{draw(self.rng, weights)}")(graph)
            graphs.append(graph)
        return graphs

    def with_edge_corrected(self, graph: dict, edge: dict) -> dict:
        graph = copy.deepcopy(graph)
        self._give_a_new_end(graph, graph["edges"][graph["edges"].index(edge)])
        return graph

    def without(self, graph: dict, record: dict) -> dict:
        """The graph less an edge, or less a node and its edges."""
        graph = copy.deepcopy(graph)
        if "id" in record:
            _delete_node(graph, record)
        else:
            graph["edges"].remove(record)
        return graph

    def _new_word(self) -> str:
        self.words_used += 1
        return f"n{self.words_used}"

    def _pick_node(self, graph: dict) -> dict:
        recent_ids = self.touched_ids[-RECENT_NODES:]
        recent = [node for node in graph["nodes"] if node["id"] in recent_ids]
        if recent and self.rng.random() < NEARBY_SHARE:
            node = self.rng.choice(recent)
        else:
            node = self.rng.choice(graph["nodes"])
        self.touched_ids.append(node["id"])
        return node

    def _pick_edge(self, graph: dict) -> dict | None:
        name = self._pick_node(graph)["id"]
        edges = [edge for edge in graph["edges"] if name in edge.values()]
        if not edges:
            return None
        return self.rng.choice(edges)

    def _drag(self, graph: dict) -> None:
        node = self._pick_node(graph)
        for axis in ("x", "y"):
            node[axis] += GRID * self.rng.randint(-8, 8)

    def _relabel(self, graph: dict) -> None:
        self._pick_node(graph)["label"] = self._new_word()

    def _add_node(self, graph: dict) -> None:
        name = self._new_word()
        if graph["nodes"]:
            for _ in range(self.rng.randint(0, 2)):
                _connect(graph, self._pick_node(graph)["id"], name)
        graph["nodes"].append({"id": name, "label": name, "x": 0, "y": 0})
        self.touched_ids.append(name)

    def _add_edge(self, graph: dict) -> None:
        _connect(graph, self._pick_node(graph)["id"], self._pick_node(graph)["id"])

    def _add_ref(self, graph: dict) -> None:
        self._pick_node(graph).setdefault("refs", []).append(f"src/{self._new_word()}")

    def _change_ref(self, graph: dict) -> None:
        refs = self._pick_node(graph).get("refs")
        if refs:
            refs[-1] = f"src/{self._new_word()}"

    def _move_an_end(self, graph: dict) -> None:
        edge = self._pick_edge(graph)
        if edge:
            self._give_a_new_end(graph, edge)

    def _give_a_new_end(self, graph: dict, edge: dict) -> None:
        moved = edge | {self.rng.choice(("from", "to")): self._pick_node(graph)["id"]}
        if moved["from"] == moved["to"]:  # it pointed the wrong way
            moved = {"from": edge["to"], "to": edge["from"]}
        if moved not in graph["edges"]:
            edge.update(moved)

    def _remove_edge(self, graph: dict) -> None:
        edge = self._pick_edge(graph)
        if edge:
            graph["edges"].remove(edge)

    def _remove_node(self, graph: dict) -> None:
        if len(graph["nodes"]) > 2:
            _delete_node(graph, self._pick_node(graph))

    def _rename(self, graph: dict) -> None:
        node = self._pick_node(graph)
        name = self._new_word()
        for edge in graph["edges"]:
            for end in ("from", "to"):
                if edge[end] == node["id"]:
                    edge[end] = name
        node["id"] = name
        if self.rng.random() < LABEL_FOLLOWS_A_RENAME:
            node["label"] = name
        self.touched_ids.append(name)


def _connect(graph: dict, start: str, end: str) -> None:
    edge = {"from": start, "to": end}
    if start != end and edge not in graph["edges"]:
        graph["edges"].append(edge)


def _delete_node(graph: dict, node: dict) -> None:
    graph["nodes"].remove(node)
    graph["edges"] = [edge for edge in graph["edges"] if node["id"] not in edge.values()]

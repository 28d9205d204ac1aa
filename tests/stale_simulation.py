"""Seeded histories of one graph, played in memory, with each commit given to the stale-save rule.

The tests play a few, and benchmarks/stale_saves.py plays the thousand of docs/stale-saves.md.
"""

import copy
import json
import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable

from archline import serialize_graph
from archline.canonical.stale.detect import stale_saves
from archline.canonical.stale.revisions import SAVE, Origin, Revision
from archline.hooks.stale.commits import MOST_COMMITS

COMMITS_IN_A_HISTORY = 30
STALE_SHARE = 0.1  # of commits that a stale save comes before
NEW_AUTHOR_SHARE = 0.4  # of edits and changes of layout, for which the author is drawn anew
NEARBY_SHARE = 0.5  # of changes that go to a recent node, as work clusters
RECENT_NODES = 5
GRID = 10  # nodes are dragged on a grid, so that old values recur

# Each of these gives the weights of a random choice.
COMMIT_KINDS = {"edit": 77, "amend": 10, "undo": 4, "undo and edit": 2, "format only": 7}
AGES_OF_A_STALE_COPY = {1: 50, 2: 20, 3: 12, 5: 10, 10: 5, 25: 3}  # in commits
CHANGES_IN_AN_EDIT = {1: 50, 2: 25, 3: 15, 6: 10}

STALE_KINDS = (
    "stale, edits elsewhere",
    "stale, overwrites every newer change",
    "stale, overwrites some newer changes",
    "stale, repeats a newer change",
)
VERDICTS = ("error", "warning", "pass")


def simulate(histories: int, first_seed: int = 0) -> Counter:
    """How many commits there were of each kind and verdict."""
    tally = Counter()
    for seed in range(first_seed, first_seed + histories):
        tally += History(seed).play()
    return tally


def total(tally: Counter, kinds: Iterable[str], verdicts: Collection[str] = VERDICTS) -> int:
    """How many commits of one of `kinds` got one of `verdicts`."""
    count = 0
    for kind in kinds:
        for verdict in verdicts:
            count += tally[kind, verdict]
    return count


class History:
    """One graph's commits, by one to four authors."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.editor = Editor(self.rng)
        self.tally = Counter()
        graph = {"nodes": [], "edges": []}
        for _ in range(self.rng.randint(6, 40)):
            self.editor.add_node(graph)
        self.authors = [f"author{number}" for number in range(self.rng.randint(1, 4))]
        self.author = self.authors[0]
        self.graphs: list[dict] = []
        self.revisions: list[Revision] = []
        self.commit(0, graph, serialize_graph(graph))

    def play(self) -> Counter:
        for number in range(1, COMMITS_IN_A_HISTORY + 1):
            kind = draw(self.rng, COMMIT_KINDS)
            if len(self.graphs) == 1:  # there is nothing yet to undo, or to be stale against
                kind = "edit"
            elif self.rng.random() < STALE_SHARE:
                self.try_stale_save()
            self.make_ordinary_commit(number, kind)
        return self.tally

    def try_stale_save(self) -> None:
        """Judge an old copy with edits. It is then dropped, and the history goes on."""
        age = min(draw(self.rng, AGES_OF_A_STALE_COPY), len(self.graphs) - 1)
        author = self.rng.choice(self.authors)
        base = self.graphs[-1 - age]
        saved = self.editor.edited(base)
        kind = kind_of_stale_save(base, self.graphs[-1], saved)
        self.tally[kind, self.verdict(serialize_graph(saved), author)] += 1

    def make_ordinary_commit(self, number: int, kind: str) -> None:
        if kind in ("edit", "format only") and self.rng.random() < NEW_AUTHOR_SHARE:
            self.author = self.rng.choice(self.authors)
        graph = self.graphs[-1]
        if kind in ("undo", "undo and edit"):
            graph = self.graphs[-2]
        if kind in ("edit", "amend", "undo and edit"):
            graph = self.editor.edited(graph)

        last_data = self.revisions[-1].read()
        data = serialize_graph(graph)
        if kind == "format only" and data == last_data:
            data = json.dumps(graph, indent=2).encode()
        if data == last_data:
            return

        self.tally[kind, self.verdict(data, self.author)] += 1
        if kind == "amend":
            self.graphs.pop()
            self.revisions.pop()
        self.commit(number, graph, data)

    def commit(self, number: int, graph: dict, data: bytes) -> None:
        self.graphs.append(graph)
        self.revisions.append(Revision(Origin("commit", str(number), self.author), lambda: data))

    def verdict(self, data: bytes, author: str) -> str:
        # The hook sees the file's last commits, and what the earliest of them found.
        seen = self.revisions[-(MOST_COMMITS + 1) :]
        saves = list(stale_saves([*seen, Revision(SAVE, lambda: data)]))
        if any(save.is_error(author) for save in saves):
            return "error"
        if saves:
            return "warning"
        return "pass"


class Editor:
    """Makes random edits to a graph."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.touched_ids: list[str] = []
        self.words_used = 0
        self.changes: dict[Callable[[dict], None], int] = {
            self.drag: 25,
            self.relabel: 18,
            self.add_node: 18,
            self.add_edge: 14,
            self.add_ref: 7,
            self.remove_edge: 7,
            self.remove_node: 5,
            self.rename: 6,
        }

    def edited(self, graph: dict) -> dict:
        graph = copy.deepcopy(graph)
        count = draw(self.rng, CHANGES_IN_AN_EDIT)
        for change in self.rng.choices(list(self.changes), list(self.changes.values()), k=count):
            change(graph)
        return graph

    def new_word(self) -> str:
        self.words_used += 1
        return f"n{self.words_used}"

    def pick_node(self, graph: dict) -> dict:
        recent_ids = self.touched_ids[-RECENT_NODES:]
        recent = [node for node in graph["nodes"] if node["id"] in recent_ids]
        if recent and self.rng.random() < NEARBY_SHARE:
            node = self.rng.choice(recent)
        else:
            node = self.rng.choice(graph["nodes"])
        self.touched_ids.append(node["id"])
        return node

    def drag(self, graph: dict) -> None:
        node = self.pick_node(graph)
        for axis in ("x", "y"):
            node[axis] += GRID * self.rng.randint(-8, 8)

    def relabel(self, graph: dict) -> None:
        self.pick_node(graph)["label"] = self.new_word()

    def add_node(self, graph: dict) -> None:
        name = self.new_word()
        if graph["nodes"]:
            for _ in range(self.rng.randint(0, 2)):
                connect(graph, self.pick_node(graph)["id"], name)
        graph["nodes"].append({"id": name, "label": name, "x": 0, "y": 0})
        self.touched_ids.append(name)

    def add_edge(self, graph: dict) -> None:
        connect(graph, self.pick_node(graph)["id"], self.pick_node(graph)["id"])

    def add_ref(self, graph: dict) -> None:
        refs = self.pick_node(graph).setdefault("refs", [])
        refs.append(f"src/{self.new_word()}")

    def remove_edge(self, graph: dict) -> None:
        name = self.pick_node(graph)["id"]
        edges = [edge for edge in graph["edges"] if name in edge.values()]
        if edges:
            graph["edges"].remove(self.rng.choice(edges))

    def remove_node(self, graph: dict) -> None:
        if len(graph["nodes"]) > 2:
            node = self.pick_node(graph)
            graph["nodes"].remove(node)
            graph["edges"] = [edge for edge in graph["edges"] if node["id"] not in edge.values()]

    def rename(self, graph: dict) -> None:
        node = self.pick_node(graph)
        name = self.new_word()
        for edge in graph["edges"]:
            for end in ("from", "to"):
                if edge[end] == node["id"]:
                    edge[end] = name
        node["id"] = name
        self.touched_ids.append(name)


def connect(graph: dict, start: str, end: str) -> None:
    edge = {"from": start, "to": end}
    if start != end and edge not in graph["edges"]:
        graph["edges"].append(edge)


def draw(rng: random.Random, weights: dict):
    """One of the keys of `weights`."""
    return rng.choices(list(weights), list(weights.values()))[0]


def kind_of_stale_save(base: dict, latest: dict, saved: dict) -> str:
    """How the edits in `saved`, an old copy of `base`, bear on the newer changes in `latest`."""
    old = facts_of(base)
    new = facts_of(latest)
    own = facts_of(saved)
    newer = {fact for fact in old | new if old.get(fact) != new.get(fact)}
    if not newer:
        return "nothing to lose"
    overwritten = {fact for fact in newer if own.get(fact) != old.get(fact)}
    if any(own.get(fact) == new.get(fact) for fact in overwritten):
        return "stale, repeats a newer change"
    deleted_ids = node_ids(base) - node_ids(saved)
    if all(owner in deleted_ids for owner, _ in newer - overwritten):
        return "stale, overwrites every newer change"
    if overwritten:
        return "stale, overwrites some newer changes"
    return "stale, edits elsewhere"


def facts_of(graph: dict) -> dict:
    """Each value in the graph, by its owner (a node's id, or "edge") and its name.

    This is the simulation's own view of the data, so that the rule does not mark its own work.
    """
    facts = {}
    for edge in graph["edges"]:
        facts["edge", f"{edge['from']} -> {edge['to']}"] = True
    for node in graph["nodes"]:
        for name, value in node.items():
            if name != "refs":
                facts[node["id"], name] = value
        for ref in node.get("refs", ()):
            facts[node["id"], f"ref {ref}"] = True
    return facts


def node_ids(graph: dict) -> set[str]:
    return {node["id"] for node in graph["nodes"]}

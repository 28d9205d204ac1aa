"""How many stale saves the rule reports, and how many ordinary commits it blocks.

Plays seeded histories of one graph in memory, and gives each commit to the hook's own rule.
"""

import argparse
import copy
import json
import random
from collections import Counter
from collections.abc import Callable
from functools import partial
from multiprocessing import Pool

from archline import serialize_graph
from archline.canonical.stale.detect import stale_saves
from archline.canonical.stale.revisions import SAVE, Revision, Step
from archline.hooks.stale.commits import MOST_COMMITS

COMMITS = 30
STALE_SHARE = 0.1
COMMIT_KINDS = {"edit": 77, "amend": 10, "undo": 4, "undo and edit": 2, "format only": 7}
AGES = {1: 50, 2: 20, 3: 12, 5: 10, 10: 5, 25: 3}  # of a stale copy, in commits


class Editor:
    """Random edits. Half go to one of the last five nodes touched, as work clusters."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.recent: list[str] = []
        self.serial = 0
        self.mix: dict[Callable[[dict], None], int] = {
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
        count = self.rng.choices((1, 2, 3, 6), (50, 25, 15, 10))[0]
        for edit in self.rng.choices(list(self.mix), list(self.mix.values()), k=count):
            edit(graph)
        return graph

    def word(self) -> str:
        self.serial += 1
        return f"n{self.serial}"

    def pick(self, graph: dict) -> dict:
        near = [node for node in graph["nodes"] if node["id"] in self.recent[-5:]]
        node = self.rng.choice(near if near and self.rng.random() < 0.5 else graph["nodes"])
        self.recent.append(node["id"])
        return node

    def drag(self, graph: dict) -> None:
        node = self.pick(graph)
        for axis in "xy":
            node[axis] += 10 * self.rng.randint(-8, 8)  # on a grid, so old values recur

    def relabel(self, graph: dict) -> None:
        self.pick(graph)["label"] = self.word()

    def add_node(self, graph: dict) -> None:
        name = self.word()
        for _ in range(self.rng.randint(0, 2) if graph["nodes"] else 0):
            self.connect(graph, self.pick(graph)["id"], name)
        graph["nodes"].append({"id": name, "label": name, "x": 0, "y": 0})
        self.recent.append(name)

    def add_edge(self, graph: dict) -> None:
        self.connect(graph, self.pick(graph)["id"], self.pick(graph)["id"])

    def connect(self, graph: dict, start: str, end: str) -> None:
        if start != end and {"from": start, "to": end} not in graph["edges"]:
            graph["edges"].append({"from": start, "to": end})

    def add_ref(self, graph: dict) -> None:
        self.pick(graph).setdefault("refs", []).append(f"src/{self.word()}")

    def remove_edge(self, graph: dict) -> None:
        name = self.pick(graph)["id"]
        if edges := [edge for edge in graph["edges"] if name in edge.values()]:
            graph["edges"].remove(self.rng.choice(edges))

    def remove_node(self, graph: dict) -> None:
        if len(graph["nodes"]) > 2:
            node = self.pick(graph)
            graph["nodes"].remove(node)
            graph["edges"] = [edge for edge in graph["edges"] if node["id"] not in edge.values()]

    def rename(self, graph: dict) -> None:
        node, name = self.pick(graph), self.word()
        for edge in graph["edges"]:
            edge.update({end: name for end in edge if edge[end] == node["id"]})
        node["id"] = name
        self.recent.append(name)


def facts(graph: dict) -> dict:
    """The simulation's own view of the data, so that the rule does not mark its own work."""
    found = {("edge", edge["from"], edge["to"]): True for edge in graph["edges"]}
    for node in graph["nodes"]:
        found |= {(node["id"], name): value for name, value in node.items() if name != "refs"}
        found |= {(node["id"], "refs", ref): True for ref in node.get("refs", ())}
    return found


def kind_of_stale_save(base: dict, latest: dict, saved: dict) -> str:
    old, new, own = facts(base), facts(latest), facts(saved)
    changed = [fact for fact in old | new if old.get(fact) != new.get(fact)]
    if not changed:
        return "nothing to lose"
    overlap = [fact for fact in changed if own.get(fact) != old.get(fact)]
    if any(own.get(fact) == new.get(fact) for fact in overlap):
        return "stale, repeats a newer change"
    deleted = {fact[0] for fact in old if fact[1] == "id" and fact not in own}
    if all(fact in overlap or fact[0] in deleted for fact in changed):
        return "stale, overwrites every newer change"
    return "stale, overwrites some newer changes" if overlap else "stale, edits elsewhere"


def play(seed: int, tally: Counter) -> None:
    rng = random.Random(seed)
    editor, graph = Editor(rng), {"nodes": [], "edges": []}
    for _ in range(rng.randint(6, 40)):
        editor.add_node(graph)
    authors = [f"author{n}" for n in range(rng.randint(1, 4))]
    author = authors[0]
    graphs, revisions = [graph], [revision(Step("commit", "0", author), serialize_graph(graph))]

    def verdict(data: bytes) -> str:
        saves = list(stale_saves([*revisions[-MOST_COMMITS - 1 :], revision(SAVE, data)]))
        return "error" if any(s.is_error(author) for s in saves) else "warning" if saves else "pass"

    for number in range(1, COMMITS + 1):
        kind = rng.choices(list(COMMIT_KINDS), list(COMMIT_KINDS.values()))[0]
        kind = kind if len(graphs) > 1 else "edit"
        if len(graphs) > 1 and rng.random() < STALE_SHARE:
            age = min(rng.choices(list(AGES), list(AGES.values()))[0], len(graphs) - 1)
            last, author = author, rng.choice(authors)
            saved = editor.edited(graphs[-1 - age])
            name = kind_of_stale_save(graphs[-1 - age], graphs[-1], saved)
            tally[name, verdict(serialize_graph(saved))] += 1
            author = last  # the stale save is dropped, and the history goes on
        if kind in ("edit", "format only") and rng.random() < 0.4:
            author = rng.choice(authors)
        graph = graphs[-2 if kind.startswith("undo") else -1]
        if kind not in ("undo", "format only"):
            graph = editor.edited(graph)
        reflow = kind == "format only" and revisions[-1].read() == serialize_graph(graph)
        data = json.dumps(graph, indent=2).encode() if reflow else serialize_graph(graph)
        if data == revisions[-1].read():
            continue
        tally[kind, verdict(data)] += 1
        if kind == "amend":
            del graphs[-1], revisions[-1]
        graphs.append(graph)
        revisions.append(revision(Step("commit", str(number), author), data))


def revision(step: Step, data: bytes) -> Revision:
    return Revision(step, lambda: data)


def simulate(histories: int, first_seed: int = 0) -> Counter:
    """Counts by kind of commit and verdict."""
    tally = Counter()
    for seed in range(first_seed, first_seed + histories):
        play(seed, tally)
    return tally


def total(tally: Counter, kinds: tuple[str, ...], *verdicts: str) -> int:
    return sum(
        count
        for (kind, verdict), count in tally.items()
        if kind.startswith(kinds) and (not verdicts or verdict in verdicts)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--histories", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="of the first history")
    options = parser.parse_args()
    with Pool() as pool:
        seeds = range(options.seed, options.seed + options.histories)
        tally = sum(pool.map(partial(simulate, 1), seeds), Counter())
    print("| Commit | Count | Error | Warning | Passed |\n| --- | --- | --- | --- | --- |")
    stale = sorted({kind for kind, _ in tally if kind.startswith("stale")})
    for kind in (*COMMIT_KINDS, *stale):
        counts = [tally[kind, verdict] for verdict in ("error", "warning", "pass")]
        print("|", " | ".join((kind, *(f"{n:,}" for n in (sum(counts), *counts)))), "|")
    for what, kinds, verdicts in (
        ("ordinary commits blocked", tuple(COMMIT_KINDS), ("error",)),
        ("stale saves reported", ("stale",), ("error", "warning")),
        ("stale saves blocked", ("stale",), ("error",)),
    ):
        part, whole = total(tally, kinds, *verdicts), total(tally, kinds)
        print(f"{what}: {part:,} of {whole:,} ({part / whole:.2%})")


if __name__ == "__main__":
    main()

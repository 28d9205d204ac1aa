"""Today's edges and code, among the nodes as they were before a change."""

import posixpath
from collections.abc import Iterable, Mapping
from itertools import chain

from archline.canonical.base.errors import JsonPath
from archline.canonical.graph.document import Record
from archline.checker.files.globs import any_covers, fixed_part
from archline.checker.files.paths import joined
from archline.checker.files.renames import Renames
from archline.checker.files.tree import Tree
from archline.checker.matrix.changes.redrawing import Redrawing
from archline.checker.model.diagram import Diagram
from archline.checker.model.graph import Graph
from archline.checker.model.place import Ends, Place
from archline.checker.model.refs import Ref, RefMoves, refs_of


class FormerDiagram:
    """The nodes keep their old ids, so that the old matrix applies as it is.

    A new node is left out: it must not take a file away from the node that had it.
    """

    def __init__(self, redrawing: Redrawing) -> None:
        self._old = redrawing.before
        self._new = redrawing.after
        self._numbers_now = redrawing.numbers_now
        self._old_numbers = {now: old for old, now in redrawing.numbers_now.items()}
        self._old_patterns = list(chain(*_patterns_by_node(refs_of(self._old)).values()))
        self._edges: list[int] = []  # today's, between nodes that were there before
        for edge, pair in enumerate(self._new.graph.pairs()):
            if redrawing.old_nodes.issuperset(pair):
                self._edges.append(edge)

    def drawing(self) -> Diagram:
        """With today's edges."""
        return self._diagram(_plain_nodes(self._old.graph), self._todays_edges())

    def for_code(self, tree: Tree, renames: Renames, more_files: Mapping[str, int]) -> Diagram:
        """With the edges of both times, and refs that follow their files into `tree`.

        `more_files` are given to old nodes as well.
        """
        nodes = _plain_nodes(self._old.graph)
        moves = RefMoves(renames)
        for field in ("refs", "public"):
            patterns_now = _patterns_by_node(refs_of(self._new, field))
            for node, _ in self._old.graph.field(field):
                nodes[node][field] = []
            for ref in refs_of(self._old, field):
                now = patterns_now.get(self._numbers_now.get(ref.node, -1), [])
                nodes[ref.node][field] += self._followed(ref, now, moves, tree)
        for path, node in more_files.items():
            nodes[node].setdefault("refs", []).append(self._from_root(path))
        for node, packages in self._old.graph.field("packages"):
            nodes[node]["packages"] = packages
        edges = self._todays_edges()
        old = self._old.graph
        for edge in range(len(old.edges)):
            edges.append({**_record(old.ends(edge)), "directed": edge not in old.plain_links})
        return self._diagram(nodes, edges)

    def _followed(self, ref: Ref, now: list[str], moves: RefMoves, tree: Tree) -> list[object]:
        """What a ref has become. It moves only where its node's refs, `now`, have gone along."""
        if any(reading.pattern in now for reading in ref.readings):
            return [ref.written]
        moved = moves.follow(ref, self._old.root)
        if moved and any_covers(map(fixed_part, now), joined(self._old.root, moved)):
            return [moved]
        if ref.resolve(tree):
            return [ref.written]
        if moved and not any_covers(self._old_patterns, joined(self._old.root, moved)):
            return [moved]  # not into another node's folder, which would be a plain move
        return list(map(self._from_root, now))  # git has not seen its files move

    def _from_root(self, path: str) -> str:
        return posixpath.relpath(f"/{path}", f"/{self._old.root}")

    def _todays_edges(self) -> list[Record]:
        graph = self._new.graph
        records = []
        for edge in self._edges:
            source = self._old_numbers[graph.sources[edge]]
            target = self._old_numbers[graph.targets[edge]]
            record = _record(self._old.graph.ends_of(source, target))
            kind = self._new.edge_kind(edge)
            directed = edge not in graph.plain_links
            records.append({**record, "kind": kind, "label": kind, "directed": directed})
        return records

    def _diagram(self, nodes: list[Record], edges: list[Record]) -> Diagram:
        document = {"archline": self._old.settings, "nodes": nodes, "edges": edges}
        old = self._old
        return Diagram(old.file, old.notation, document, self._place_now, self._new.name)

    def _place_now(self, path: JsonPath) -> Place:
        match path:
            case ("edges", int(edge), *_) if edge < len(self._edges):
                return self._new.edge_place(self._edges[edge])
            case ("nodes", int(node), *_) if node in self._numbers_now:
                return self._new.node_place(self._numbers_now[node])
        return Place(self._new.file, 1)


def facts_of_nodes(diagram: Diagram) -> list[object]:
    """All that a diagram says about its nodes which a rule can depend on."""
    graph = diagram.graph
    facts: list[object] = [diagram.root, set(graph.ids)]
    facts.append({graph.ids[node]: graph.ids[parent] for node, parent in graph.parents.items()})
    for field in ("refs", "public", "packages", "tags"):
        facts.append({graph.ids[node]: value for node, value in graph.field(field)})
    return facts


def _plain_nodes(graph: Graph) -> list[Record]:
    nodes: list[Record] = [{"id": name} for name in graph.ids]
    for node, parent in graph.parents.items():
        nodes[node]["parent"] = graph.ids[parent]
    for node in graph.containers:
        nodes[node]["container"] = True
    for node, tags in graph.field("tags"):
        nodes[node]["tags"] = tags
    return nodes


def _patterns_by_node(refs: Iterable[Ref]) -> dict[int, list[str]]:
    patterns: dict[int, list[str]] = {}
    for ref in refs:
        patterns.setdefault(ref.node, []).extend(reading.pattern for reading in ref.readings)
    return patterns


def _record(ends: Ends) -> Record:
    return {"from": ends.source, "to": ends.target}

"""Bringing known identities up to date with the nodes that have been renamed.

Only an id that its diagram no longer has is followed, and only to one that came as it went. So no
finding is excused twice, and two nodes that swap their ids gain nothing by it.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from archline.canonical.graph.document import Document, edge_records
from archline.canonical.graph.renames import node_renames
from archline.checker.debt.identity import Identity
from archline.checker.debt.moves import Moves
from archline.checker.debt.node_names import node_names, with_new_ids
from archline.checker.files.tree import Tree
from archline.checker.project.past import Past


def with_renamed_nodes(
    known: Sequence[Identity], new: Sequence[Identity], moves: Moves
) -> list[Identity]:
    """`known`, with today's ids wherever that might explain one of the `new` findings."""
    new_codes = {identity.code for identity in new}
    paths_with_new = {identity.diagram for identity in new if node_names(identity)}
    if not paths_with_new:
        return list(known)

    @cache
    def file_at(path: str) -> _DiagramFile | None:
        path_now = moves.pair_up([path], paths_with_new).get(path, path)
        if path_now not in paths_with_new:
            return None
        return _DiagramFile(moves.past, path_now, path)

    current = []
    for identity in known:
        file = None
        if identity.code in new_codes:
            file = file_at(identity.diagram)
        if file is not None:
            identity = _renamed(identity, file)
        current.append(identity)
    return current


def _renamed(identity: Identity, file: "_DiagramFile") -> Identity:
    new_ids = {name: file.id_now(name) for name in node_names(identity)}
    return with_new_ids(identity, {old: new for old, new in new_ids.items() if old != new})


class _Revision(NamedTuple):
    """The diagrams of one file as one graph, since an identity does not say which it is in."""

    document: Document
    ids: set[str]


class _DiagramFile:
    """The history of the ids in the diagram file at `path`, which once was at `old_path`."""

    def __init__(self, past: Past, path: str, old_path: str) -> None:
        self._past = past
        self._paths = list(dict.fromkeys([path, old_path]))
        self._revisions: dict[Tree, _Revision] = {}
        self._renames: dict[tuple[Tree, Tree], dict[str, str]] = {}
        self._ids_now: dict[str, str] = {}

    def id_now(self, name: str) -> str:
        """Today's id of the node that was called so. The name itself if there is no other."""
        if name not in self._ids_now:
            self._ids_now[name] = name  # which ends a loop of renames
            today = self._revision(self._past.project.tree).ids
            if today and name not in today:
                successor = self.id_now(self._successor_of(name))
                if successor in today:
                    self._ids_now[name] = successor
        return self._ids_now[name]

    def _successor_of(self, name: str) -> str:
        """The id that it was last renamed to. The name itself if it was deleted."""
        today = self._past.project.tree
        change = self._past.change
        # A change of many commits may hide a rename that one of them shows, so it settles nothing.
        if change is not None and name in self._renames_between(change.before, today):
            return self._renames_between(change.before, today)[name]
        for before, after in self._steps_that_may_remove(name):
            if name in self._revision(before).ids and name not in self._revision(after).ids:
                return self._renames_between(before, after).get(name, name)
        return name

    def _steps_that_may_remove(self, name: str) -> Iterator[tuple[Tree, Tree]]:
        history = self._past.history
        last_commit = history.last_commit()
        if last_commit is not None:
            yield last_commit, self._past.project.tree
        for step in history.edits_of_word(name, self._paths):
            yield step.before, step.after

    def _renames_between(self, before: Tree, after: Tree) -> dict[str, str]:
        if (before, after) not in self._renames:
            renames = node_renames(self._revision(before).document, self._revision(after).document)
            self._renames[before, after] = renames.likely
        return self._renames[before, after]

    def _revision(self, tree: Tree) -> _Revision:
        if tree not in self._revisions:
            self._revisions[tree] = self._read(tree)
        return self._revisions[tree]

    def _read(self, tree: Tree) -> _Revision:
        project = self._past.project
        path = next(filter(tree.has, self._paths), None)
        if path is None or not project.diagrams.is_diagram_path(self._paths[0]):
            return _Revision({"nodes": []}, set())
        if tree is not project.tree:
            project = project.at(tree, project.config)
        diagrams = project.diagrams.read(path).diagrams
        ids = set().union(*(diagram.graph.ids for diagram in diagrams))
        if len(diagrams) == 1:
            return _Revision(diagrams[0].document, ids)
        nodes = {}
        edges = []
        for diagram in diagrams:
            nodes.update({node["id"]: node for node in diagram.document["nodes"]})
            edges += edge_records(diagram.document)
        return _Revision({"nodes": list(nodes.values()), "edges": edges}, ids)

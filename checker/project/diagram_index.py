"""A project's diagram files. Each is read at most once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Set
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.config.model import Config
from archline.checker.files.cache import Cache
from archline.checker.files.tree import Tree
from archline.checker.notations.registry import (
    NOTATIONS,
    SUFFIXES,
    Interest,
    is_diagram_name,
    is_page_name,
    is_unread_name,
    matrix_beside,
    notation_of,
)
from archline.checker.project.discovery import Discovery
from archline.checker.project.outline import EMPTY_OUTLINE, Outline, outline_of

# Most commits find every outline in the cache, and so import nothing that reads a diagram.
if TYPE_CHECKING:
    from archline.checker.model.diagram import Diagram
    from archline.checker.model.diagram_file import DiagramFile


class DiagramIndex:
    """`named` are the files that the user asked for. Each diagram in those is judged."""

    def __init__(
        self, tree: Tree, config: Config, cache: Cache, discovery: Discovery, named: Set[str]
    ) -> None:
        self._tree = tree
        self._config = config
        self._cache = cache
        self._discovery = discovery
        self.named = named
        self._files: dict[str, DiagramFile] = {}
        self._outlines: dict[str, Outline] = {}
        self._positions_by_id: dict[str, dict[str, list[int]]] = {}  # by path

    @cached_property
    def paths(self) -> list[str]:
        """Every file that may hold a diagram in a notation that archline reads."""
        return sorted(self._discovery.ending_in(SUFFIXES) + self._discovery.pages())

    @cached_property
    def listed_paths(self) -> list[str]:
        """Those, and the files that may be in a notation which it does not read."""
        return sorted(self.paths + self._discovery.unread_files())

    @cached_property
    def watched_paths(self) -> list[str]:
        """The files that may hold a diagram to judge. Most pages hold none."""
        paths = set(self._discovery.ending_in(SUFFIXES) + self._discovery.marked_pages())
        named = filter(self._tree.has, filter(self.is_diagram_path, self.named))
        return sorted(paths.union(named))

    @cached_property
    def drawn_paths(self) -> list[str]:
        """The files that do hold a diagram to judge."""
        return [path for path in self.watched_paths if not self.outline(path).is_empty]

    @cached_property
    def includers(self) -> dict[str, list[str]]:
        """The diagram files that include each file, directly or not."""
        includers: dict[str, list[str]] = {}
        for path in filter(self.can_include, self.watched_paths):
            for included in self.outline(path).includes:
                includers.setdefault(included, []).append(path)
        return includers

    def is_diagram_path(self, path: str) -> bool:
        """Whether a file of that name would be among `paths`. It need not exist."""
        return is_diagram_name(path) and self._config.selects(path)

    def is_unread_path(self, path: str) -> bool:
        """Whether a file of that name would be among `listed_paths` alone."""
        return is_unread_name(path) and self._config.selects(path)

    def is_watched(self, path: str) -> bool:
        """Whether a file of the tree is among `watched_paths`, which it is quicker not to list."""
        return self.is_diagram_path(path) and not self._is_unmarked_page(path)

    def can_include(self, path: str) -> bool:
        notation = notation_of(path)
        if notation is None or not NOTATIONS[notation].can_include:
            return False
        return self._config.selects(path)

    def read(self, path: str) -> DiagramFile:
        if path not in self._files:
            interest = Interest.FOUND
            if path in self.named:
                interest = Interest.NAMED
            self._files[path] = _read_file(self._tree, path, interest)
        return self._files[path]

    def judged(self, path: str) -> DiagramFile:
        """What is judged of the file. A fragment is judged only as part of its includer."""
        file = self.read(path)
        includer = self.includer_of(path)
        if includer is None:
            return file
        from archline.checker.model.diagram_file import DiagramFile, Skipped
        from archline.checker.model.place import Place

        advice = "to have it judged by itself too, give it a matrix or a setting of its own"
        skipped = Skipped(
            path, file.notation, Place(path, 1), f"it is a part of {includer}", advice
        )
        return DiagramFile(path, file.notation, skipped=[skipped])

    def shared_ids(self, path: str, other: Diagram) -> Counter[int]:
        """How many ids each judged diagram of the file shares with `other`, by its position."""
        if path not in self._positions_by_id:
            positions: dict[str, list[int]] = {}
            for position, diagram in enumerate(self.judged(path).diagrams):
                for name in diagram.graph.index:
                    positions.setdefault(name, []).append(position)
            self._positions_by_id[path] = positions
        shared: Counter[int] = Counter()
        for name in other.graph.index:
            shared.update(self._positions_by_id[path].get(name, ()))
        return shared

    def pick(self, name: str) -> Diagram:
        """The diagram of that name. Raises `NoSuchDiagram`, which says why there is none."""
        from archline.checker.model.diagram_file import pick_diagram

        return pick_diagram(name, self._read_if_present)

    def find(self, name: str) -> Diagram | None:
        from archline.checker.model.diagram_file import NoSuchDiagram

        try:
            return self.pick(name)
        except NoSuchDiagram:
            return None

    def outline(self, path: str) -> Outline:
        if path not in self._outlines:
            self._outlines[path] = self._cached_outline(path)
        return self._outlines[path]

    def includer_of(self, path: str) -> str | None:
        """The diagram file that this one is only a fragment of, if any."""
        notation = notation_of(path)
        if notation is None or not NOTATIONS[notation].has_fragments:
            return None
        outline = self.outline(path)
        if outline.standalone or self._has_own_matrix(path):
            return None
        for includer in self.includers.get(path, ()):
            # Files that include one another are both judged, or the loop would never be reported.
            if includer != path and includer not in outline.includes:
                return includer
        return None

    def other_with_picture(self, picture: str, own_path: str) -> str | None:
        """A graph file besides `own_path` that names the same picture, if any."""
        for path in self._paths_by_picture.get(picture, ()):
            if path != own_path:
                return path
        return None

    @cached_property
    def _paths_by_picture(self) -> dict[str | None, list[str]]:
        paths: dict[str | None, list[str]] = {}
        for path in self.drawn_paths:
            paths.setdefault(self.outline(path).picture, []).append(path)
        return paths

    @cached_property
    def reconciled_refs(self) -> list[str]:
        """The refs of every file that has a diagram which is held to the code."""
        refs: list[str] = []
        for outline in map(self.outline, self.drawn_paths):
            if outline.reconciled_roots:
                refs += outline.refs
        return refs

    def _read_if_present(self, path: str) -> DiagramFile | None:
        if self._tree.has(path):
            return self.read(path)
        return None

    def _has_own_matrix(self, path: str) -> bool:
        return matrix_beside(self._tree, path) is not None

    def _is_unmarked_page(self, path: str) -> bool:
        if not is_page_name(path) or path in self.named:
            return False
        return not self._discovery.is_marked(path)

    def _cached_outline(self, path: str) -> Outline:
        if self._is_unmarked_page(path):
            return EMPTY_OUTLINE
        view = self._tree.view_for_outline(path)
        content_id = view.content_id(path)
        if content_id is None or path in self.named:
            return outline_of(self.read(path), self._tree)

        # A matrix beside the file decides whether a flowchart in it is judged.
        has_matrix = matrix_beside(view, path) is not None
        key = f"{content_id} {has_matrix} {path!a}"
        stored = self._cache.get("outlines", key)
        if stored:
            fields, included_ids = stored
            outline = Outline(*fields)
            if included_ids == list(map(view.content_id, outline.includes)):
                return outline

        if view is self._tree:
            file = self.read(path)
        else:
            file = _read_file(view, path, Interest.FOUND)
        if file.is_unreadable:  # the next attempt may succeed, and git may hold it encrypted
            return outline_of(self.read(path), self._tree)
        outline = outline_of(file, view)
        included_ids = list(map(view.content_id, file.includes))
        if all(included_ids):
            self._cache.put("outlines", key, [list(outline), included_ids])
        return outline


def _read_file(tree: Tree, path: str, interest: Interest) -> DiagramFile:
    from archline.checker.notations.reading import read_diagram_file

    return read_diagram_file(tree, path, notation_of(path), interest)

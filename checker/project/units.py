"""The units of a kind: the things in the tree that each deserve a node."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.base.line_ends import text_to_lf
from archline.canonical.base.wording import quote
from archline.checker.files.globs import covered, is_glob, path_matcher
from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree
from archline.checker.model.diagram import Diagram
from archline.checker.model.graph import Graph, as_list, strings_in

if TYPE_CHECKING:
    from archline.checker.project.ownership import Claim


class Kind:
    """A kind that says where its units live: under `roots`, or listed in an `index`."""

    def __init__(self, name: str, path: JsonPath, entry: dict[str, Any], root: str) -> None:
        self.name = name
        self.path = path  # in the diagram's document
        self.entry = entry
        self.is_by_path = _names_roots(entry)
        self._root = root

    def watched(self) -> list[str]:
        """Patterns of the paths that decide what the units are."""
        if self.is_by_path:
            written = self.entry.get("roots")
        else:
            written = self.entry["index"]
        return [joined(self._root, glob) for glob in strings_in(written)]


def kinds_with_units(diagram: Diagram) -> Iterator[Kind]:
    kinds = diagram.table("kinds") or {}
    for name, entry in kinds.items():
        if not isinstance(entry.value, dict):
            continue
        if _names_roots(entry.value) or _names_an_index(entry.value):
            yield Kind(name, entry.path, entry.value, diagram.root)


class Units:
    """A kind's units, and which nodes stand for them. If none is found, `error` says why."""

    def __init__(self, kind: Kind, graph: Graph, claims: Sequence[Claim], tree: Tree) -> None:
        self.kind = kind
        self.error: InvalidInput | None = None
        self.all: list[str] = []  # paths or ids, sorted
        self.mapped: set[str] = set()  # the units that a node stands for
        self.nodes: set[int] = set()  # the nodes that stand for a unit
        try:
            if kind.is_by_path:
                self.all = sorted(_units_under_roots(kind, tree))
                self._map_by_ref(claims, tree)
            else:
                self.all = sorted(_units_in_index(kind, tree))
                self._map_by_id(graph)
        except InvalidInput as error:
            self.error = error

    def _map_by_ref(self, claims: Sequence[Claim], tree: Tree) -> None:
        """A ref stands for the innermost unit that it names or points into."""
        units = set(self.all)
        for ref, reading in claims:
            paths = [reading.pattern]
            if is_glob(reading.pattern):
                paths = list(covered(reading.pattern, tree.paths))
            for path in paths:
                around = [each for each in (path, *folders_above(path)) if each in units]
                if around:
                    self.mapped.add(around[0])
                    self.nodes.add(ref.node)

    def _map_by_id(self, graph: Graph) -> None:
        for unit in self.all:
            node = graph.index.get(unit)
            if node is not None and node not in graph.undeclared:
                self.mapped.add(unit)
                self.nodes.add(node)


def _names_roots(entry: dict[str, Any]) -> bool:
    """A lone `marker` may be the user's word for a shape, but not beside a misspelt `roots`."""
    return "roots" in entry or ("root" in entry and "marker" in entry)


def _names_an_index(entry: dict[str, Any]) -> bool:
    """An `index` that is no path and has no `pattern` is the user's data, such as a sort order."""
    return isinstance(entry.get("index"), str) or ("index" in entry and "pattern" in entry)


def _units_under_roots(kind: Kind, tree: Tree) -> set[str]:
    written = kind.entry.get("roots")
    marker = kind.entry.get("marker", "")
    roots = kind.watched()
    if len(roots) != len(as_list(written)) or not isinstance(marker, str):
        raise InvalidInput('"roots" must be a list of path globs, and "marker" a file name')
    units: set[str] = set()
    for root in roots:
        if marker:
            units.update(_folders_with_marker(root, marker, tree))
        else:
            units.update(_paths_matching(root, tree))
    if units:
        return units
    if marker:
        raise InvalidInput(f"nothing matches {quote(written)} and holds {marker}")
    raise InvalidInput(f"nothing matches {quote(written)}")


def _folders_with_marker(root: str, marker: str, tree: Tree) -> Iterator[str]:
    pattern = joined(root, marker)
    levels_in_marker = joined("", marker).count("/")
    for file in filter(path_matcher(pattern, or_inside=False), covered(pattern, tree.paths)):
        folders = folders_above(file)
        yield folders[min(levels_in_marker, len(folders) - 1)]


def _paths_matching(root: str, tree: Tree) -> Iterator[str]:
    """The files and folders that the glob matches exactly."""
    candidates: set[str] = set()
    for file in covered(root, tree.paths):
        candidates.add(file)
        candidates.update(folders_above(file))
    candidates.discard("")
    return filter(path_matcher(root, or_inside=False), candidates)


def _units_in_index(kind: Kind, tree: Tree) -> set[str]:
    from archline.checker.files import user_patterns  # few kinds have an index

    if not isinstance(kind.entry["index"], str):
        raise InvalidInput('"index" must be the path of one file')
    [index] = kind.watched()
    pattern = kind.entry.get("pattern")
    if not isinstance(pattern, str) or user_patterns.count_groups(pattern) != 1:
        raise InvalidInput('"pattern" must be a regular expression with one group, the unit\'s id')
    if not tree.has(index):
        raise InvalidInput(f"its index {index} is missing")
    try:
        text = text_to_lf(decode(tree.read(index)))
    except (OSError, InvalidInput) as error:
        raise InvalidInput(f"its index {index} cannot be read: {error}") from None
    units = set(user_patterns.find_all(pattern, text))
    units.discard("")
    if not units:
        raise InvalidInput(f"its pattern matches nothing in {index}")
    return units

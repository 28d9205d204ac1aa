"""Which node a file or an outside package belongs to."""

from collections.abc import Iterable, Sequence

from archline.checker.files.globs import covered, id_matcher, is_glob, literal_prefix
from archline.checker.model.graph import Graph, strings_in
from archline.checker.model.refs import Reading, Ref

Claim = tuple[Ref, Reading]  # a ref, and what it is taken to point at


def file_owners(graph: Graph, claims: Iterable[Claim], paths: Sequence[str]) -> dict[str, int]:
    """The owner of each of the sorted `paths` that has one.

    The ref with the longest literal prefix wins. On a tie, a whole file wins over a fragment of it,
    then a member over its container, and then the first node.
    """

    def strength(claim: Claim) -> tuple[int, bool, int, int]:
        ref, reading = claim
        is_whole_file = reading.anchor == ""
        depth = len(graph.lineage(ref.node))
        return len(literal_prefix(reading.pattern)), is_whole_file, depth, -ref.node

    owners: dict[str, int] = {}
    for ref, reading in sorted(claims, key=strength):
        owners.update(dict.fromkeys(covered(reading.pattern, paths), ref.node))
    return owners


class PackageOwners:
    """The nodes that stand for outside packages. The longest literal prefix wins here too."""

    def __init__(self, graph: Graph) -> None:
        self._nodes_by_package: dict[str, int] = {}
        self.nodes: set[int] = set()
        for node, packages in graph.field("packages"):
            for package in strings_in(packages):
                self._nodes_by_package.setdefault(package, node)
                self.nodes.add(node)
        self._packages = sorted(self._nodes_by_package, key=_literal_length, reverse=True)
        self._found: dict[str, int | None] = {}

    def of(self, name: str) -> int | None:
        """The node that an imported name belongs to, if any."""
        if name not in self._found:
            self._found[name] = self._find(name)
        return self._found[name]

    def _find(self, name: str) -> int | None:
        for package in self._packages:
            if _is_part_of(name, package):
                return self._nodes_by_package[package]
        return None


def _literal_length(package: str) -> int:
    return len(literal_prefix(package))


def _is_part_of(name: str, package: str) -> bool:
    """`sqlalchemy.orm`, `rxjs/operators` and `serde::de` are each part of a package."""
    if is_glob(package):
        return bool(id_matcher(package)(name))
    return name == package or name.startswith((f"{package}.", f"{package}/", f"{package}:"))

"""Which node a file or an outside package belongs to."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, TypeVar

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import covered, literal_prefix
from archline.checker.files.tree import Tree
from archline.checker.model.diagram import Diagram
from archline.checker.model.graph import Graph, strings_in
from archline.checker.model.refs import Reading, Ref, refs_of

if TYPE_CHECKING:
    from archline.checker.languages.resolution import Import
    from archline.checker.project.package_finder import PackageFinder

Claim = tuple[Ref, Reading]  # a ref, and what it is taken to point at
Owner = TypeVar("Owner")  # a node or a layer


def claims_of(diagram: Diagram, tree: Tree) -> list[Claim]:
    """The diagram's refs that lead somewhere. No source file is read."""
    claims = []
    for ref in refs_of(diagram):
        reading = ref.resolve(tree)
        if reading is not None:
            claims.append((ref, reading))
    return claims


def file_owners(graph: Graph, claims: Iterable[Claim], paths: Sequence[str]) -> dict[str, int]:
    """The owner of each of the sorted `paths` that has one.

    The ref with the longest literal prefix wins. On a tie, a whole file wins over a fragment of it,
    then a member over its container, and then the first node.
    """
    depths: dict[int, int] = {}
    for node in graph.with_members(graph.containers):  # each after its container
        depths[node] = depths.get(graph.parents.get(node, node), -1) + 1

    def strength(claim: Claim) -> tuple[int, bool, int, int]:
        ref, reading = claim
        is_whole_file = reading.anchor == ""
        depth = depths.get(ref.node, 0)
        return len(literal_prefix(reading.pattern)), is_whole_file, depth, -ref.node

    owners: dict[str, int] = {}
    for ref, reading in sorted(claims, key=strength):
        owners.update(zip(covered(reading.pattern, paths), repeat(ref.node)))
    return owners


def submodule_owners(claims: Sequence[Claim], submodules: Iterable[str]) -> dict[str, int]:
    """The submodules into which the refs of just one node point, each with that node."""
    owners = {}
    for submodule in submodules:
        nodes = {ref.node for ref, reading in claims if reading.pattern.startswith(f"{submodule}/")}
        if len(nodes) == 1:
            owners[submodule] = nodes.pop()
    return owners


def with_files_behind(links: Mapping[str, str], owners: dict[str, Owner]) -> dict[str, Owner]:
    """The owners, and for a real file that has none, the owner of a link to it."""
    if not links:
        return owners
    inherited = {real_file: owners[link] for link, real_file in links.items() if link in owners}
    return inherited | owners


def places_expected_by(found: "Import") -> list[str]:
    """Where the file that an unresolved import names would be, with and without a suffix."""
    if not found.expected_at:
        return []
    _, suffix = posixpath.splitext(found.source)
    return [found.expected_at + suffix, found.expected_at]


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
        self._found: dict[str, str | None] = {}

    def of(self, name: str) -> int | None:
        """The node that an imported name belongs to, if any."""
        package = self.package_of(name)
        if package is None:
            return None
        return self._nodes_by_package[package]

    def package_of(self, name: str) -> str | None:
        """The entry of a node's `packages` that an imported name is a part of, if any."""
        if not self._packages:
            return None
        if name not in self._found:
            self._found[name] = self._finder.first_holding(name)
        return self._found[name]

    @cached_property
    def _finder(self) -> "PackageFinder":
        from archline.checker.project.package_finder import PackageFinder  # few nodes have any

        return PackageFinder(self._packages)


def _literal_length(package: str) -> int:
    return len(literal_prefix(package))

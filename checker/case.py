"""Everything that a rule may look at."""

from collections.abc import Mapping
from functools import cached_property

from archline.checker.diagram import Diagram
from archline.checker.matrix import Matrix
from archline.checker.refs import Ref, ResolvedRef, refs_of, resolve
from archline.checker.ruling import Ruling
from archline.checker.tree import Tree


class Case:
    """One diagram, with its matrix and the tree around it."""

    def __init__(
        self, diagram: Diagram, matrix: Matrix | None, tree: Tree, renames: Mapping[str, str]
    ) -> None:
        self.diagram = diagram
        self.graph = diagram.graph
        self.matrix = matrix
        self.tree = tree
        self.renames = renames  # old path to new, for the change being judged
        self.coverage: dict[str, dict[str, int]] = {}  # by kind, filled in by the kinds rule

    @cached_property
    def ruling(self) -> Ruling | None:
        return Ruling(self.matrix, self.graph) if self.matrix else None

    @cached_property
    def refs(self) -> list[tuple[Ref, ResolvedRef | None]]:
        return [(ref, resolve(ref, self.tree)) for ref in refs_of(self.diagram)]

    @property
    def resolved_refs(self) -> list[ResolvedRef]:
        return [resolved for _, resolved in self.refs if resolved]

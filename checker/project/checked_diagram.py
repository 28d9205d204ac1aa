"""A diagram with all that the rules look at beside it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.model.diagram import Diagram
from archline.checker.model.refs import Ref, refs_of
from archline.checker.project.project import Project
from archline.checker.project.units import Units, kinds_with_units

if TYPE_CHECKING:
    from archline.checker.matrix.applied import AppliedMatrix
    from archline.checker.matrix.dependencies import DrawnEdges
    from archline.checker.matrix.model import Matrix
    from archline.checker.matrix.on_files.files import FileFinder
    from archline.checker.project.held_code import HeldCode
    from archline.checker.project.illustration import Illustration
    from archline.checker.project.imports import ImportedDependencies
    from archline.checker.project.ownership import Claim


class CheckedDiagram:
    """One diagram of a run. `matrix` is None if it has none, or one that cannot be used.

    With `has_tree`, it is tied to the tree: its refs are resolved, its kinds' units are found, and
    the code is scanned if it asks for that. Text that a program hands over has no tree.
    """

    def __init__(
        self,
        diagram: Diagram,
        project: Project,
        matrix_path: str | None,
        matrix: Matrix | None,
        *,
        has_tree: bool,
    ) -> None:
        self.diagram = diagram
        self.graph = diagram.graph
        self.project = project
        self.matrix_path = matrix_path
        self.matrix = matrix
        self.claims: list[Claim] = []  # the refs that lead somewhere
        self.unresolved_refs: list[Ref] = []
        self.units: list[Units] = []  # of each kind that says where its units live
        self.imports: ImportedDependencies | None = None  # if it is held to the code
        self._has_tree = has_tree
        if has_tree:
            self._bind()

    @property
    def has_unusable_matrix(self) -> bool:
        return self.matrix_path is not None and self.matrix is None

    @cached_property
    def applied_matrix(self) -> AppliedMatrix | None:
        """The matrix as it judges drawn edges."""
        return self._apply_matrix(with_members=False)

    @cached_property
    def code(self) -> HeldCode:
        """What the matrix says of its imports. Only for one that is held to the code."""
        from archline.checker.project.held_code import HeldCode

        assert self.imports is not None
        return HeldCode(self.imports, self.project)

    @cached_property
    def drawn_edges(self) -> DrawnEdges:
        from archline.checker.matrix.dependencies import DrawnEdges  # many have no matrix

        if self.imports is None:
            return DrawnEdges(self.diagram)
        return DrawnEdges(self.diagram, lambda: self.code)

    @cached_property
    def files(self) -> FileFinder:
        """What its nodes own. Only for one that has a matrix and a tree."""
        from archline.checker.project.file_graph.node_files import files_of_nodes

        assert self.matrix is not None
        return files_of_nodes(self.graph, self.claims, self.matrix, self.project)

    @cached_property
    def illustration(self) -> Illustration | None:
        """If it never opted in, what is sure enough in it to be judged."""
        conventions = self.diagram.conventions
        if conventions is None or not self.project.matrices.is_illustration(self.diagram):
            return None
        from archline.checker.project.illustration import Illustration  # a graph document is none

        return Illustration(self.graph, conventions)

    def _bind(self) -> None:
        tree = self.project.tree
        for ref in refs_of(self.diagram):
            reading = ref.resolve(tree)
            if reading is None:
                self.unresolved_refs.append(ref)
            else:
                self.claims.append((ref, reading))
        for kind in kinds_with_units(self.diagram):
            self.units.append(Units(kind, self.graph, self.claims, tree))
        if self.diagram.reconciles:
            # Most diagrams are not held to the code.
            from archline.checker.project.imports import ImportedDependencies
            from archline.checker.project.reconciliation import Reconciliation

            matrix = self._apply_matrix(with_members=True)
            reconciliation = Reconciliation(self.diagram, self.claims, matrix, self.project)
            self.imports = ImportedDependencies(reconciliation)

    def _apply_matrix(self, *, with_members: bool) -> AppliedMatrix | None:
        if self.matrix is None:
            return None
        # Many have no matrix.
        from archline.checker.matrix.nodes import NodeFinder
        from archline.checker.project.matrix_format import MATRIX_FORMAT

        files = (lambda: self.files) if self._has_tree else None
        nodes = NodeFinder(self.graph, with_members=with_members, files=files)
        return MATRIX_FORMAT.apply(self.matrix, nodes)

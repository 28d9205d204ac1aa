"""Everything that a rule may look at."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from archline.checker.matrix.nodes import Ruling
from archline.checker.matrix.reader import Matrix
from archline.checker.model.diagram import Diagram
from archline.checker.model.refs import Ref, ResolvedRef, refs_of, resolve
from archline.checker.project.project import Project

if TYPE_CHECKING:
    from archline.checker.project.reconciliation import Reconciliation


class Case:
    """One diagram, with its matrix and the project around it."""

    def __init__(
        self,
        diagram: Diagram,
        matrix: Matrix | None,
        project: Project,
        renames: Mapping[str, str] | None = None,
    ) -> None:
        self.diagram = diagram
        self.graph = diagram.graph
        self.matrix = matrix
        self.project = project
        self.tree = project.tree
        self.renames = renames or {}  # old path to new, for the change being judged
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

    @cached_property
    def code(self) -> Reconciliation | None:
        """What the code imports, if the diagram asks to be held to that."""
        if not self.diagram.reconciles:
            return None
        from archline.checker.project.reconciliation import Reconciliation

        return Reconciliation(self.graph, self.resolved_refs, self.matrix, self.project)

"""A tree with its config. It reads its diagrams, matrices and source files on demand."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.canonical.base.encoding import ascii_of
from archline.checker.config.loading import load_config
from archline.checker.config.model import Config
from archline.checker.files.cache import Cache
from archline.checker.files.globs import covered
from archline.checker.files.paths import joined
from archline.checker.files.tree import Tree
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.project.diagram_index import DiagramIndex
from archline.checker.project.discovery import Discovery
from archline.checker.project.matrices import GivenMatrix, Matrices

if TYPE_CHECKING:
    from archline.checker.languages.scanner import Scanner
    from archline.checker.languages.zones.zoning import Zones
    from archline.checker.matrix.boundaries import Boundaries
    from archline.checker.matrix.model import Matrix
    from archline.checker.model.codes import Code
    from archline.checker.project.file_graph.excuses import Excuses
    from archline.checker.project.file_graph.layered_code import LayeredCode
    from archline.checker.project.file_graph.tree_names import TreeNames
    from archline.checker.project.line_counts import LineCounts


class Project:
    """Raises `ConfigError` if the tree's config cannot be used, unless another `config` is given.

    `codes` are the finding codes that the config and the baseline may name. `named` are the files
    that the user asked for by name. `zones` stand in for the project's own.
    """

    def __init__(
        self,
        tree: Tree,
        codes: Mapping[str, Code],
        *,
        config: Config | None = None,
        cache: Cache | None = None,
        named: Collection[str] = (),
        matrix: GivenMatrix | None = None,
        zones: Zones | None = None,
    ) -> None:
        if config is None:
            config = load_config(tree, codes)
        self.tree = tree
        self.codes = codes
        self.config = config
        self._zones = zones
        self._cache = cache or Cache()
        discovery = Discovery(tree, config, self._cache)
        self.diagrams = DiagramIndex(tree, config, self._cache, discovery, frozenset(named))
        self.matrices = Matrices(tree, config, discovery, self.diagrams, matrix)
        self.code_graphs: dict[Matrix, object] = {}  # kept here by `code_graph.graph_by_path`

    @cached_property
    def scanner(self) -> Scanner:
        # Most diagrams are not held to the code.
        from archline.checker.languages.scanner import Scanner
        from archline.checker.languages.zones.zoning import Zones

        zones = self._zones
        if zones is None:
            zones = Zones(self.tree, self.config.zones, self.config.exclude, self.pointers)
        config = self.config
        return Scanner(self.tree, zones, config.include_dirs, self._cache, config.python_path)

    @cached_property
    def line_counts(self) -> LineCounts:
        from archline.checker.project.line_counts import LineCounts  # few matrices limit them

        return LineCounts(self.tree, self._cache)

    @property
    def tree_names(self) -> TreeNames:
        return self.matrices.tree_names

    @cached_property
    def excuses(self) -> Excuses:
        # Few files have an ignore comment.
        from archline.checker.project.file_graph.excuses import Excuses

        return Excuses(self.scanner)

    def pointers(self) -> list[str]:
        """The refs and the layers' paths that ask for code to be judged."""
        patterns = list(self.diagrams.reconciled_refs)
        if self.boundaries is not None:
            for layer in self.boundaries.layers:
                patterns += [joined("", glob) for glob in layer.globs]
        return patterns

    @cached_property
    def held_files(self) -> set[str]:
        """The possible source files that a node of some reconciled diagram owns."""
        paths: set[str] = set()
        for pattern in set(self.diagrams.reconciled_refs):
            paths.update(covered(pattern, self.scanner.sources.candidates))
        return paths

    @cached_property
    def unheld_files(self) -> list[str]:
        """The other possible source files, sorted."""
        return sorted(self.scanner.sources.candidate_set - self.held_files)

    @cached_property
    def boundaries(self) -> Boundaries | None:
        """The `architectureRules`, unless there are none or they have errors."""
        if not self.has_boundaries:
            return None
        from archline.checker.matrix.boundaries import Boundaries
        from archline.checker.matrix.model import InvalidMatrix

        try:
            return Boundaries(self.read(BOUNDARIES_FILE))
        except InvalidMatrix:
            return None

    @cached_property
    def layered_code(self) -> LayeredCode | None:
        """The code that `boundaries` hold, if they can be used."""
        if self.boundaries is None:
            return None
        from archline.checker.project.file_graph.layered_code import LayeredCode

        return LayeredCode(self.boundaries, self.scanner)

    @cached_property
    def has_boundaries(self) -> bool:
        """Whether there are `architectureRules`. Either key counts, so one slip is reported."""
        if not self.tree.has(BOUNDARIES_FILE):
            return False
        data = ascii_of(self.read(BOUNDARIES_FILE))
        return b"layerBound" in data or b"cannotImport" in data

    def read(self, path: str) -> bytes:
        """A file of the tree, or the matrix that the user gave, which may lie outside it."""
        return self.matrices.read(path)

    def at(self, tree: Tree, config: Config | None = None, zones: Zones | None = None) -> Project:
        """The same project at another commit, with that commit's version of a given matrix."""
        matrix = self.matrices.given
        if matrix and tree.has(matrix.path):
            matrix = GivenMatrix(matrix.path)
        return Project(
            tree,
            self.codes,
            config=config,
            cache=self._cache,
            named=self.diagrams.named,
            matrix=matrix,
            zones=zones,
        )

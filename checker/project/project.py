"""A tree with its config. It reads its diagrams, matrices and source files on demand."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from archline.checker.config.loading import load_config
from archline.checker.config.model import Config
from archline.checker.files.cache import Cache
from archline.checker.files.tree import Tree
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.project.diagram_index import DiagramIndex
from archline.checker.project.discovery import Discovery
from archline.checker.project.matrices import GivenMatrix, Matrices

if TYPE_CHECKING:
    from archline.checker.languages.scanner import Scanner
    from archline.checker.model.codes import Code


class Project:
    """Raises `ConfigError` if the tree's config cannot be used, unless another `config` is given.

    `codes` are the finding codes that the config and the baseline may name. `named` are the files
    that the user asked for by name.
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
    ) -> None:
        if config is None:
            config = load_config(tree, codes)
        self.tree = tree
        self.codes = codes
        self.config = config
        self._cache = cache or Cache()
        discovery = Discovery(tree, config)
        self.diagrams = DiagramIndex(tree, config, self._cache, discovery, frozenset(named))
        self.matrices = Matrices(tree, config, discovery, self.diagrams, matrix)

    @cached_property
    def scanner(self) -> Scanner:
        # Most diagrams are not held to the code.
        from archline.checker.languages.scanner import Scanner
        from archline.checker.languages.zones import Zones

        zones = Zones(self.tree, self.config.zones, self.config.exclude)
        return Scanner(self.tree, zones, self.config.include_dirs, self._cache)

    @cached_property
    def has_boundaries(self) -> bool:
        """Whether there are `architectureRules`. Either key counts, so one slip is reported."""
        if not self.tree.has(BOUNDARIES_FILE):
            return False
        data = self.read(BOUNDARIES_FILE)
        return b"layerBound" in data or b"cannotImport" in data

    def read(self, path: str) -> bytes:
        """A file of the tree, or the matrix that the user gave, which may lie outside it."""
        return self.matrices.read(path)

    def at(self, tree: Tree, config: Config | None = None) -> Project:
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
        )

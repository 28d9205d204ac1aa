"""A tree and its config: which files are diagrams, and which matrix governs each."""

import re
from collections.abc import Mapping
from functools import cached_property

from archline.canonical.errors import InvalidInput, LimitExceeded
from archline.checker import matrix as matrices
from archline.checker import notations
from archline.checker.config import Config
from archline.checker.diagram import Diagram, Source
from archline.checker.matrix import InvalidMatrix, Matrix, read_matrix
from archline.checker.tree import Tree, folders_above, joined

_MATRIX_KEY = rb'"(?:rules?|layers?)"\s*:|"default"\s*:\s*"(?:allow|deny)"'


class Project:
    """Reads each file at most once.

    `matrix` is the name and content (None if it is missing) of a matrix to use for every diagram.
    """

    def __init__(
        self, tree: Tree, config: Config, matrix: tuple[str, bytes | None] | None = None
    ) -> None:
        self.tree = tree
        self.config = config
        self._given: Mapping[str, bytes | None] = dict([matrix] if matrix else [])
        self._sources: dict[str, Source] = {}
        self._matrices: dict[str, Matrix | InvalidMatrix] = {}

    @cached_property
    def diagram_files(self) -> list[str]:
        return self._selected(notations.SUFFIXES)

    @cached_property
    def matrix_files(self) -> list[str]:
        """The matrices that are in use, and files that are plainly meant as one."""
        if self._given:
            return list(self._given)
        found = filter(self.is_meant_as_matrix, self._selected((matrices.SUFFIX,)))
        return sorted({*found, *filter(self.has_matrix, self.governed)})

    @cached_property
    def governed(self) -> dict[str, list[str]]:
        """The diagram files that each matrix governs."""
        result: dict[str, list[str]] = {}
        for file in self.diagram_files:
            for matrix in self.matrices_of(file):
                result.setdefault(matrix, []).append(file)
        return result

    def is_diagram_file(self, path: str) -> bool:
        return path.endswith(notations.SUFFIXES) and self.config.selects(path)

    def source(self, file: str) -> Source:
        if file not in self._sources:
            notation = notations.notation_of(file) or "graph"
            self._sources[file] = notations.read_source(self.tree, file, notation)
        return self._sources[file]

    def matrices_of(self, file: str) -> set[str]:
        source = self.source(file)
        paths = [self._matrix_path(file, None)] if source.unreadable else []
        return {path for path in (*paths, *map(self.matrix_path, source.diagrams)) if path}

    def matrix_path(self, diagram: Diagram) -> str | None:
        return self._matrix_path(diagram.file, diagram.path_setting("matrix"))

    def has_matrix(self, path: str) -> bool:
        return path in self._given or self.tree.has(path)

    def matrix(self, path: str) -> Matrix | InvalidMatrix:
        if path not in self._matrices:
            try:
                self._matrices[path] = read_matrix(path, self.read(path))
            except InvalidMatrix as invalid:
                self._matrices[path] = invalid
            except LimitExceeded as error:
                self._matrices[path] = InvalidMatrix([error])
            except OSError as error:
                fault = InvalidInput(f"the file cannot be read: {error.strerror}", 1)
                self._matrices[path] = InvalidMatrix([fault])
        return self._matrices[path]

    def read(self, path: str) -> bytes:
        given = self._given.get(path)
        return self.tree.read(path) if given is None else given

    def is_meant_as_matrix(self, path: str) -> bool:
        """Other tools have `*.matrix.json` files too, such as a CI job matrix."""
        if not path.endswith(matrices.SUFFIX):
            return False
        try:
            data = self.read(path)
        except (OSError, LimitExceeded):
            data = b""
        shared = path.rpartition("/")[2] == matrices.SHARED_NAME
        return shared or bool(re.search(_MATRIX_KEY, data))

    def _matrix_path(self, file: str, own_setting: str | None) -> str | None:
        for named in (*self._given, own_setting, self.config.matrix_for(file)):
            if named is not None:
                return named or "."
        nearest = (joined(folder, matrices.SHARED_NAME) for folder in folders_above(file))
        candidates = (notations.stem_of(file) + matrices.SUFFIX, *nearest)
        return next(filter(self.tree.has, candidates), None)

    def _selected(self, suffixes: tuple[str, ...]) -> list[str]:
        named = [path for path in self.tree.paths if path.endswith(suffixes)]
        return list(filter(self.config.selects, named))

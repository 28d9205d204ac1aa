"""A project's matrices, and which one governs each diagram. Each is read at most once."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.canonical.base.encoding import ascii_of
from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.config.model import Config
from archline.checker.files.paths import folders_above
from archline.checker.files.tree import Tree
from archline.checker.matrix import MATRIX_SUFFIX, SHARED_MATRIX, is_shared_matrix_name
from archline.checker.notations.registry import matrix_beside
from archline.checker.project.diagram_index import DiagramIndex
from archline.checker.project.discovery import Discovery

if TYPE_CHECKING:
    from archline.checker.matrix.model import Matrix
    from archline.checker.model.diagram import Diagram
    from archline.checker.project.file_graph.tree_names import TreeNames

_KEY_OF_A_MATRIX = rb'"(?:rules?|layers?)"\s*:|"default"\s*:\s*"(?:allow|deny)"'
# These two spare most commits from reading a matrix. An escape could spell any key.
_KEYS_OF_FILES = ('"path"', '"module"', '"regex"', '"package"', '"standard"', '"unresolved"', "\\u")
_KEYS_PAST_REFS = (
    '"transitive"',
    '"acyclic"',
    '"reachableFrom"',
    '"orphans"',
    '"zones"',
    *_KEYS_OF_FILES,
)


class GivenMatrix:
    """A matrix that the user wants every diagram judged by. Without `data`, the tree's is read."""

    def __init__(self, path: str, data: bytes | None = None) -> None:
        self.path = path
        self.data = data


class Matrices:
    def __init__(
        self,
        tree: Tree,
        config: Config,
        discovery: Discovery,
        diagrams: DiagramIndex,
        given: GivenMatrix | None,
    ) -> None:
        self._tree = tree
        self._config = config
        self._discovery = discovery
        self._diagrams = diagrams
        self.given = given
        self._shared: dict[str, str | None] = {}  # by folder
        self._texts: dict[str, str] = {}
        self._sound: dict[str, Matrix] = {}
        self._errors: dict[str, Sequence[InvalidInput]] = {}

    @cached_property
    def paths(self) -> list[str]:
        """The matrices that are in use, and files that are plainly meant as one."""
        if self.given:
            return [self.given.path]
        configured = filter(None, (override.matrix for override in self._config.overrides))
        in_use = set(filter(self.exists, self.governed))
        in_use.update(filter(self.may_name_files, configured))
        others = set(self._discovery.ending_in((MATRIX_SUFFIX,))) - in_use
        return sorted([*in_use, *filter(self._is_meant_as_matrix, others)])

    @cached_property
    def of_code(self) -> list[str]:
        """The matrices with rules that need no diagram, and broken ones that may have had some."""
        paths = []
        for path in self.paths:
            if self.may_name_files(path):
                matrix = self.get(path)
                if matrix is None or matrix.needs_no_diagram:
                    paths.append(path)
        return paths

    def may_name_files(self, path: str) -> bool:
        """Whether, by its text alone, the matrix may have a selector of files or packages."""
        return self._has_text(path, _KEYS_OF_FILES)

    def look_past_refs(self, diagram_file: str) -> bool:
        """Whether a diagram's rules may be about source files that none of its nodes judges."""
        for path in self.paths_for_file(diagram_file):
            if self._has_text(path, _KEYS_PAST_REFS):
                matrix = self.get(path)
                if matrix is None or any(rule.names_nodes for rule in matrix.entries):
                    return True
        return False

    @cached_property
    def tree_names(self) -> TreeNames:
        # Most matrices name no file.
        from archline.checker.project.file_graph.tree_names import TreeNames

        return TreeNames(self._tree)

    @cached_property
    def governed(self) -> dict[str, list[str]]:
        """The diagram files that each matrix may govern. `path_for` is exact, and reads them."""
        governed: dict[str, list[str]] = {}
        for path in self._diagrams.drawn_paths:
            for matrix_path in self.paths_for_file(path):
                governed.setdefault(matrix_path, []).append(path)
        return governed

    def governed_diagrams(self, matrix_path: str) -> list[Diagram]:
        diagrams = []
        for path in self.governed.get(matrix_path, ()):
            for diagram in self._diagrams.judged(path).diagrams:
                if self.path_for(diagram) == matrix_path:
                    diagrams.append(diagram)
        return diagrams

    def paths_for_file(self, path: str) -> set[str]:
        """The matrices that may govern the diagrams in that file. They may be missing."""
        if self._diagrams.includer_of(path):
            return set()
        settings = set(self._diagrams.outline(path).matrices)
        found = [self._path_for(path, setting) for setting in settings]
        return set(filter(None, found))

    def path_for(self, diagram: Diagram) -> str | None:
        """The diagram's matrix, if it has one. It may be missing."""
        path = self._path_for(diagram.file, diagram.path_setting("matrix"))
        if self.is_illustration(diagram) and self._is_about_other_nodes(path, diagram):
            return None
        return path

    def is_illustration(self, diagram: Diagram) -> bool:
        """Whether it is a text diagram that neither a comment nor a matrix has opted in."""
        return diagram.conventions is not None and not self.is_assigned(diagram.file)

    def is_assigned(self, file: str) -> bool:
        """Whether the file has a matrix of its own, or one from the config or the user."""
        if self.given or self._config.matrix_for(file) is not None:
            return True
        return matrix_beside(self._tree, file) is not None

    def exists(self, path: str) -> bool:
        return self._is_given(path) or self._tree.has(path)

    def get(self, path: str | None) -> Matrix | None:
        """The matrix, unless it is missing or has errors."""
        if path is None or not self.exists(path):
            return None
        self._load(path)
        return self._sound.get(path)

    def errors(self, path: str) -> Sequence[InvalidInput]:
        """Why a matrix that exists cannot be used."""
        self._load(path)
        return self._errors.get(path, ())

    def read(self, path: str) -> bytes:
        """The bytes of the given matrix, or else of any file in the tree."""
        if self.given and self.given.path == path and self.given.data is not None:
            return self.given.data
        return self._tree.read(path)

    def cites_any(self, path: str, files: Set[str]) -> bool:
        """Whether one of the files is the decision record behind one of the matrix's rules."""
        if not self._may_cite(path):
            return False
        matrix = self.get(path)
        if matrix is None:
            return False
        return any(not files.isdisjoint(rule.adr_paths()) for rule in matrix.rules)

    def _is_about_other_nodes(self, path: str | None, diagram: Diagram) -> bool:
        """Whether the matrix can be read, and names none of the diagram's nodes."""
        matrix = self.get(path)
        if matrix is None:
            return False
        from archline.checker.project.matrix_format import MATRIX_FORMAT  # see `_load`

        return not MATRIX_FORMAT.names_a_node(matrix, diagram.graph)

    def _may_cite(self, path: str) -> bool:
        """This spares the row "hook, an unrelated file staged" from importing the constraints."""
        text = self._text_of(path)
        return '"adr"' in text or "\\u" in text

    def _has_text(self, path: str, keys: Sequence[str]) -> bool:
        text = self._text_of(path)
        return any(key in text for key in keys)

    def _text_of(self, path: str) -> str:
        if path not in self._texts:
            try:
                self._texts[path] = ascii_of(self.read(path)).decode(errors="replace")
            except (OSError, InvalidInput):
                self._texts[path] = ""
        return self._texts[path]

    def _load(self, path: str) -> None:
        if path in self._sound or path in self._errors:
            return
        # Most commits affect no diagram, and read no matrix.
        from archline.checker.matrix.model import InvalidMatrix
        from archline.checker.project.matrix_format import MATRIX_FORMAT

        try:
            matrix = MATRIX_FORMAT.read(path, self.read(path))
            if not matrix.is_simple and any(each.regex for each in matrix.all_selectors):
                self.tree_names.require_quick(matrix)
            self._sound[path] = matrix
        except InvalidMatrix as invalid:
            self._errors[path] = invalid.errors
        except LimitExceeded as error:
            self._errors[path] = [error]
        except OSError as error:
            self._errors[path] = [InvalidInput(f"the file cannot be read: {error.strerror}", 1)]

    def _is_given(self, path: str) -> bool:
        return self.given is not None and self.given.path == path

    def _is_meant_as_matrix(self, path: str) -> bool:
        """Other tools have `*.matrix.json` files too, such as a CI job matrix."""
        if is_shared_matrix_name(path):
            return True
        try:
            return re.search(_KEY_OF_A_MATRIX, ascii_of(self.read(path))) is not None
        except (OSError, LimitExceeded):
            return False

    def _path_for(self, file: str, own_setting: str | None) -> str | None:
        """The matrix that something names for the file, or else the nearest one."""
        named = own_setting
        if self.given:
            named = self.given.path
        if named is None:
            named = self._config.matrix_for(file)
        if named is not None:
            return named or "."  # a setting that leads to the root must not look like none
        return matrix_beside(self._tree, file) or self._nearest_shared(file)

    def _nearest_shared(self, file: str) -> str | None:
        for folder in folders_above(file):
            if folder not in self._shared:
                start = f"{folder}/".lstrip("/")
                self._shared[folder] = self._tree.in_any_case(start, SHARED_MATRIX)
            if self._shared[folder] is not None:
                return self._shared[folder]
        return None

"""A tree and its config: which files are diagrams, and which matrix governs each."""

import re
from collections.abc import Mapping
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.config.model import Config
from archline.checker.files.cache import Cache
from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree
from archline.checker.matrix import MATRIX_SUFFIX, SHARED_MATRIX
from archline.checker.matrix.reader import InvalidMatrix, Matrix, read_matrix
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import DiagramFile, NoSuchDiagram, Skipped, pick_diagram
from archline.checker.notations.registry import (
    SUFFIXES,
    Interest,
    notation_of,
    read_source,
    stem_of,
)
from archline.checker.project.outline import Outline, outline_of

if TYPE_CHECKING:
    from archline.checker.languages.scanner import Scanner

BOUNDARIES_FILE = "docs/project-config.json"

_MATRIX_KEY = rb'"(?:rules?|layers?)"\s*:|"default"\s*:\s*"(?:allow|deny)"'


class Project:
    """Reads each file at most once.

    `matrix` is the name and content (None if it is missing) of a matrix to use for every diagram.
    """

    def __init__(
        self,
        tree: Tree,
        config: Config,
        matrix: tuple[str, bytes | None] | None = None,
        *,
        cache: Cache | None = None,
    ) -> None:
        self.tree = tree
        self.config = config
        self.cache = cache or Cache()
        self._given: Mapping[str, bytes | None] = dict([matrix] if matrix else [])
        self.named = set[str]()  # files that the user asked for; set before any is read
        self._outlines: dict[str, Outline] = {}
        self._sources: dict[str, DiagramFile] = {}
        self._matrices: dict[str, Matrix | InvalidMatrix] = {}

    @cached_property
    def diagram_files(self) -> list[str]:
        return self._selected(SUFFIXES)

    @cached_property
    def drawn_files(self) -> list[str]:
        """Less those that depend on nothing, as nearly all Markdown does."""
        return [file for file in self.diagram_files if any(self.outline(file))]

    @cached_property
    def matrix_files(self) -> list[str]:
        """The matrices that are in use, and files that are plainly meant as one."""
        if self._given:
            return list(self._given)
        found = filter(self.is_meant_as_matrix, self._selected((MATRIX_SUFFIX,)))
        return sorted({*found, *filter(self.has_matrix, self.governed)})

    @cached_property
    def governed(self) -> dict[str, list[str]]:
        """The diagram files that each matrix governs."""
        result: dict[str, list[str]] = {}
        for file in self.drawn_files:
            for matrix in self.matrices_of(file):
                result.setdefault(matrix, []).append(file)
        return result

    @cached_property
    def includers(self) -> dict[str, list[str]]:
        """The diagram files that include each file, directly or not."""
        result: dict[str, list[str]] = {}
        for file in filter(self.can_include, self.diagram_files):
            for included in self.outline(file).includes:
                result.setdefault(included, []).append(file)
        return result

    @cached_property
    def scanner(self) -> "Scanner":
        from archline.checker.languages.scanner import Scanner
        from archline.checker.languages.zones import Zones

        zones = Zones(self.tree, self.config.zones, self.config.exclude)
        return Scanner(self.tree, zones, self.config.include_dirs, self.cache)

    @cached_property
    def has_boundaries(self) -> bool:
        text = self.read(BOUNDARIES_FILE) if self.tree.has(BOUNDARIES_FILE) else b""
        return b"layerBound" in text or b"cannotImport" in text  # so that one slip is reported

    def reconciled_patterns(self) -> list[str]:
        outlines = (o for o in map(self.outline, self.drawn_files) if o.reconciled_roots)
        return [pattern for outline in outlines for pattern in outline.refs]

    def at(self, tree: Tree, config: Config) -> "Project":
        """The same project at another commit."""
        given = next((item for item in self._given.items() if not tree.has(item[0])), None)
        for path in (path for path in self._given if tree.has(path)):
            given = (path, None)
        other = Project(tree, config, given, cache=self.cache)
        other.named = self.named
        return other

    def is_diagram_file(self, path: str) -> bool:
        return path.lower().endswith(SUFFIXES) and self.config.selects(path)

    def source(self, file: str) -> DiagramFile:
        if file not in self._sources:
            interest = Interest.NAMED if file in self.named else Interest.FOUND
            self._sources[file] = read_source(self.tree, file, notation_of(file), interest)
        return self._sources[file]

    def judged_source(self, file: str) -> DiagramFile:
        """A fragment that another diagram includes is judged only through that one."""
        source = self.source(file)
        if includer := self._includer_of(file):
            skipped = Skipped(file, source.notation, f"it is a part of {includer}", None)
            return DiagramFile(file, source.notation, skipped=[skipped])
        return source

    def outline(self, file: str) -> Outline:
        if file not in self._outlines:
            self._outlines[file] = self._cached_outline(file)
        return self._outlines[file]

    def find_diagram(self, name: str) -> Diagram | str:
        try:
            return pick_diagram(
                name, lambda file: self.source(file) if self.tree.has(file) else None
            )
        except NoSuchDiagram as why:
            return str(why)

    def can_include(self, path: str) -> bool:
        return self.is_diagram_file(path) and notation_of(path) in ("plantuml", "markdown")

    def matrices_of(self, file: str) -> set[str]:
        settings = () if self._includer_of(file) else self.outline(file).matrices
        return {path for own in set(settings) if (path := self._matrix_path(file, own))}

    def matrix_path(self, diagram: Diagram) -> str | None:
        return self._matrix_path(diagram.file, diagram.path_setting("matrix"))

    def usable_matrix(self, diagram: Diagram) -> Matrix | None:
        path = self.matrix_path(diagram)
        matrix = self.matrix(path) if path and self.has_matrix(path) else None
        return matrix if isinstance(matrix, Matrix) else None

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
        if not path.lower().endswith(MATRIX_SUFFIX):
            return False
        try:
            data = self.read(path)
        except (OSError, LimitExceeded):
            data = b""
        shared = path.rpartition("/")[2] == SHARED_MATRIX
        return shared or bool(re.search(_MATRIX_KEY, data))

    def _cached_outline(self, file: str) -> Outline:
        """So that a commit does not pay for reading the diagrams that it leaves alone."""
        tree = self.tree.view_for_outline(file)
        content = tree.content_id(file)
        if content is None or file in self.named:
            return outline_of(self.source(file))
        key = f"{content} {tree.has(stem_of(file) + MATRIX_SUFFIX)} {file!a}"
        if stored := self.cache.get("outlines", key):
            outline, included = Outline._make(stored[0]), stored[1]
            if included == list(map(tree.content_id, outline.includes)):
                return outline
        if tree is self.tree:
            source = self.source(file)
        else:
            source = read_source(tree, file, notation_of(file), Interest.FOUND)
        if source.is_unreadable:  # the next attempt may succeed, and git may hold it encrypted
            return outline_of(self.source(file))
        outline, included = outline_of(source), list(map(tree.content_id, source.includes))
        if all(included):
            self.cache.put("outlines", key, [list(outline), included])
        return outline

    def _includer_of(self, file: str) -> str | None:
        if notation_of(file) != "plantuml" or self.outline(file).standalone:
            return None
        if self.tree.has(stem_of(file) + MATRIX_SUFFIX):
            return None
        # Files that include one another are both judged, or the loop would never be reported.
        own = (file, *self.outline(file).includes)
        return next((other for other in self.includers.get(file, ()) if other not in own), None)

    def _matrix_path(self, file: str, own_setting: str | None) -> str | None:
        for named in (*self._given, own_setting, self.config.matrix_for(file)):
            if named is not None:
                return named or "."
        nearest = (joined(folder, SHARED_MATRIX) for folder in folders_above(file))
        candidates = (stem_of(file) + MATRIX_SUFFIX, *nearest)
        return next(filter(self.tree.has, candidates), None)

    def _selected(self, suffixes: tuple[str, ...]) -> list[str]:
        named = [path for path in self._candidates if path.lower().endswith(suffixes)]
        everything = self.config.include == ("",) and not self.config.exclude
        return named if everything else list(filter(self.config.selects, named))

    @cached_property
    def _candidates(self) -> list[str]:
        """One pass over what may be 100,000 paths, by a lookup that is quicker than `endswith`."""
        endings = {suffix[-3:] for suffix in (*SUFFIXES, MATRIX_SUFFIX)}
        endings |= {
            "".join(cased)
            for end in endings
            for cased in product(*zip(end, end.upper(), strict=True))
        }
        return [path for path in self.tree.paths if path[-3:] in endings]

"""Two versions of a matrix, compared by what their rules by path say of today's files."""

import re
from collections.abc import Iterator

from archline.checker.languages.sources import kind_by_name
from archline.checker.languages.standard import is_standard_name
from archline.checker.matrix.applied import AppliedMatrix
from archline.checker.matrix.changes.redrawing import FormerNodeFinder, Redrawing
from archline.checker.matrix.constraint import MatrixChange
from archline.checker.matrix.judging.scope import Qualifier
from archline.checker.matrix.model import Entry, Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.on_files.files import Beyond, FileFinder, Owners
from archline.checker.model.graph import strings_in
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.inputs import in_its_project
from archline.checker.project.matrix_format import MATRIX_FORMAT
from archline.checker.project.project import Project

# These stand for whatever else the code may come to import.
_ANY_OTHER = (
    Beyond("(any package)"),
    Beyond("(any standard module)", is_standard=True),
    Beyond("(any missing file)", is_unresolved=True),
)


class FileComparison(MatrixChange):
    """The old selectors know each file by the path that it had."""

    def __init__(self, old: Matrix, new: Matrix, project: Project, change: ChangeContext) -> None:
        self.config_counts_types = not project.config.ignore_type_only
        self._old = old
        self._new = new
        self._project = project
        self._change = change
        self._paths = project.tree.paths

    def weakened_entries(self) -> list[Entry]:
        """Those of the old rules by files that are no longer upheld, or new ones that allow more.

        A rule that names nodes is weaker if it is so in any diagram, and any other if in all.
        """
        held = [self._weakened(*owners) for owners in self._owners()]
        found = held or [self._weakened(None, None)]
        weakened = {entry for entry in set.union(*found) if entry.names_nodes}
        if self._names_nodes and not held:
            # With no diagram held to the code, a rule that names a node judges no import.
            found = [self._weakened(None, None, serves_all=False)]
        weakened |= set.intersection(*found)
        entries = [*self._old.entries, *self._new.entries]
        by_name = {
            str(entry): entry for entry in entries if entry in weakened and entry.names_files
        }
        return list(by_name.values())

    def was_there(self, item: int) -> bool:
        if item >= len(self._paths):
            return True
        return self._change.before.tree.has(self._change.renames.old_path(self._paths[item]))

    def can_depend(self, item: int) -> bool:
        return item < len(self._paths) and kind_by_name(self._paths[item]) is not None

    @property
    def _names_nodes(self) -> bool:
        return any(entry.names_nodes for entry in (*self._old.entries, *self._new.entries))

    def _weakened(
        self, old_owners: Owners | None, owners: Owners | None, *, serves_all: bool = True
    ) -> set[Entry]:
        names = self._project.tree_names
        old_names = [names.spelt_by(self._change.renames.old_path)] if self._change.renames else []
        beyond = self._packages(owners)
        kinds = [k for k in MATRIX_FORMAT.kinds if k.judges_files or issubclass(k, Qualifier)]
        applied = []
        for matrix, spelling, nodes in (
            (self._old, old_names, old_owners),
            (self._new, [], owners),
        ):
            file_names = names.for_matrix(matrix, spelling)
            finder = FileFinder(self._paths, file_names, beyond, nodes, serves_all=serves_all)
            finder.prepare(matrix)
            applied.append(AppliedMatrix(matrix, finder, kinds))
        weakened: set[Entry] = set()
        for old, new in zip(applied[0].constraints, applied[1].constraints, strict=True):
            weakened.update(new.weaker_than(old, self))
        return weakened

    def _owners(self) -> Iterator[tuple[Owners | None, Owners | None]]:
        """The files of the nodes of each diagram that is held to the code, for either matrix."""
        if not self._names_nodes:
            return
        for diagram in self._project.matrices.governed_diagrams(self._new.file):
            if diagram.reconciles:
                of_item = in_its_project(diagram, self._project).files.owner_of
                of_item = {item: of_item[item] for item in of_item if item < len(self._paths)}
                redrawing = Redrawing(self._change.diagram_before(diagram) or diagram, diagram)
                yield (
                    Owners(FormerNodeFinder(redrawing, with_members=True), of_item),
                    Owners(NodeFinder(diagram.graph, with_members=True), of_item),
                )

    def _packages(self, owners: Owners | None) -> list[Beyond]:
        """One for each package that either matrix or a node names, and some for all the rest."""
        names: dict[str, int | None] = {}
        for selector in (*self._old.all_selectors, *self._new.all_selectors):
            if selector.kind == "package" and selector.text != "*":
                names[selector.text] = None
            if selector.kind in ("package", "standard"):
                words = re.findall(r"[\w@/.-]+", selector.regex.replace("\\.", "."))
                names.update(dict.fromkeys(words))
        if owners is not None:
            for node, packages in owners.nodes.graph.field("packages"):
                names.update(dict.fromkeys(strings_in(packages), node))
        languages = self._project.scanner.languages
        named = []
        for name, owner in names.items():
            named.append(Beyond(name, is_standard=is_standard_name(name, languages), owner=owner))
        return [*named, *_ANY_OTHER]

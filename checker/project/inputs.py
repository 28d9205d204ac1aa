"""Reading what a selection names, to give everything that the rules look at."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import DiagramFile
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection

if TYPE_CHECKING:
    from archline.checker.matrix.model import Matrix
    from archline.checker.project.accounting import Account
    from archline.checker.project.file_graph.code_graph import CodeGraph
    from archline.checker.project.refinement import Levels

Progress = Callable[[str], None]  # is told each file's path before it is read


class Inputs:
    """Everything that a rule may look at."""

    def __init__(
        self,
        project: Project,
        selection: Selection,
        change: ChangeContext | None,
        *,
        files: Sequence[DiagramFile],
        diagrams: Sequence[CheckedDiagram],
        drawings: Sequence[CheckedDiagram],
        matrix_paths: Sequence[str],
        levels: Levels | None,
    ) -> None:
        self.project = project
        self.selection = selection
        self.change = change
        self.files = files  # those that hold any diagram
        self.diagrams = diagrams  # all of them
        self.drawings = drawings  # those that get every check, and not only those of binding
        self.matrix_paths = matrix_paths  # those that are selected, or govern one of `drawings`
        self.levels = levels  # if one of `drawings` names a parent

    @property
    def has_text_diagrams(self) -> bool:
        return any(file.notation != "graph" for file in self.files)

    @property
    def has_code(self) -> bool:
        """Whether any source file is to be judged."""
        selection = self.selection
        if selection.boundaries or selection.code_matrices:
            return True
        return any(each.imports for each in self.diagrams)

    @cached_property
    def code_graphs(self) -> list[CodeGraph]:
        """One for each selected matrix that has rules which need no diagram."""
        if not self.selection.code_matrices:
            return []
        from archline.checker.project.file_graph.code_graph import graph_by_path

        matrices = filter(None, map(self.project.matrices.get, self.selection.code_matrices))
        return [graph_by_path(matrix, self.project) for matrix in matrices]

    @cached_property
    def matrices_in_use(self) -> list[Matrix]:
        """Those that judge a drawing or the code, or are selected themselves."""
        paths = {*self.matrix_paths, *self.selection.code_matrices}
        paths.update(
            each.matrix_path for each in self.diagrams if each.imports and each.matrix_path
        )
        return list(filter(None, map(self.project.matrices.get, sorted(paths))))

    @cached_property
    def accounts(self) -> list[Account]:
        """Of each diagram that is held to the code, each graph of files, and the boundaries."""
        accounts = []
        for checked in self.diagrams:
            if checked.imports is not None:
                accounts.append(checked.imports.reconciliation.account)
                if checked.matrix and checked.code.file_graph:
                    accounts.append(checked.code.file_graph.account)
        accounts += [graph.account for graph in self.code_graphs]
        if self.selection.boundaries and self.project.layered_code:
            accounts.append(self.project.layered_code.account)
        return accounts

    @cached_property
    def files_with_ignores(self) -> list[str]:
        """The judged source files that have an ignore comment."""
        paths: set[str] = set()
        for account in self.accounts:
            paths.update(self.project.scanner.files_with_ignores(account.scanned))
        return sorted(paths)

    def earlier_version(self, diagram: Diagram) -> Diagram | None:
        """What the diagram was before the change. One that is added to a file has none."""
        if self.change is None:
            return None
        old = self.change.diagram_before(diagram)
        if old is None or old is diagram:
            return None
        if len(self.project.diagrams.judged(diagram.file).diagrams) < 2:
            return old
        shared = self.project.diagrams.shared_ids(diagram.file, old)
        if len(old.graph.index.keys() & diagram.graph.ids) < max(shared.values(), default=0):
            return None
        return old


def read_inputs(
    project: Project, selection: Selection, change: ChangeContext | None, progress: Progress
) -> Inputs:
    """Reads the diagrams and their matrices, and scans the code that is held to them."""
    files = []
    diagrams = []
    drawings = []
    matrix_paths = set(selection.matrices)
    # Code must not pass because the rules that it is held to cannot be read.
    matrix_paths.update(path for path in selection.code_matrices if project.matrices.errors(path))
    in_full = set(selection.files)
    for path in sorted(in_full.union(selection.bound)):
        progress(path)
        file = project.diagrams.judged(path)
        if file.is_empty:
            continue
        checked = [in_its_project(diagram, project) for diagram in file.diagrams]
        files.append(file)
        diagrams += checked
        if path in in_full or any(each.imports and each.has_unusable_matrix for each in checked):
            drawings += checked
            matrix_paths.update(project.matrices.paths_for_file(path))
    return Inputs(
        project,
        selection,
        change,
        files=files,
        diagrams=diagrams,
        drawings=drawings,
        matrix_paths=sorted(filter(project.matrices.exists, matrix_paths)),
        levels=_read_levels(project, drawings),
    )


def in_its_project(diagram: Diagram, project: Project) -> CheckedDiagram:
    """The diagram with its own matrix, tied to the project's tree."""
    matrix_path = project.matrices.path_for(diagram)
    matrix = project.matrices.get(matrix_path)
    return CheckedDiagram(diagram, project, matrix_path, matrix, has_tree=True)


def _read_levels(project: Project, drawings: Sequence[CheckedDiagram]) -> Levels | None:
    children = [each.diagram for each in drawings if _parent_name(each.diagram) is not None]
    if not children:
        return None
    from archline.checker.project.refinement import Levels  # most repositories have one level

    return Levels(children, _parent_name, project.diagrams.pick)


def _parent_name(diagram: Diagram) -> str | None:
    return diagram.path_setting("parent")

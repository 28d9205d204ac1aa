"""Reading what a selection names, to give everything that the rules look at."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import DiagramFile
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection

if TYPE_CHECKING:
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

    def earlier_version(self, diagram: Diagram) -> Diagram | None:
        """What the diagram was before the change. One that is added to a file has none."""
        if self.change is None:
            return None
        old = self.change.diagram_before(diagram)
        if old is None or old is diagram:
            return None

        def shared_ids(other: Diagram) -> int:
            return len(old.graph.index.keys() & other.graph.ids)

        neighbours = self.project.diagrams.judged(diagram.file).diagrams
        if shared_ids(diagram) < max(map(shared_ids, neighbours), default=0):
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
    in_full = set(selection.files)
    for path in sorted(in_full.union(selection.bound)):
        progress(path)
        file = project.diagrams.judged(path)
        if file.is_empty:
            continue
        checked = [in_its_project(diagram, project) for diagram in file.diagrams]
        files.append(file)
        diagrams += checked
        # Code must not pass because the rules that it is held to cannot be read.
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

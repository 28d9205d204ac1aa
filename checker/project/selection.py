"""What one run is to judge."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.checker.files.globs import any_covers, covered, covers, covers_any
from archline.checker.matrix import BOUNDARIES_FILE, is_matrix_name
from archline.checker.notations.registry import is_page_name, notation_of
from archline.checker.project.project import Project


class Selection(NamedTuple):
    files: Sequence[str] = ()  # diagram files that get every check
    bound: Sequence[str] = ()  # diagram files that are only held to the tree and the code
    matrices: Sequence[str] = ()  # matrices whose patterns must each match something
    code_matrices: Sequence[str] = ()  # matrices whose rules by path the code is held to
    boundaries: bool = False  # whether to hold the code to `architectureRules`
    needs_diagram: bool = False  # whether finding nothing to check is a failure
    is_whole: bool = False  # whether nothing in the tree is left out

    @property
    def is_empty(self) -> bool:
        return not (
            self.files
            or self.bound
            or self.matrices
            or self.code_matrices
            or self.boundaries
            or self.needs_diagram
            or self.is_whole
        )

    @property
    def is_only_code(self) -> bool:
        """Whether no diagram or matrix is to be judged by itself."""
        return not (self.files or self.matrices or self.needs_diagram or self.is_whole)


def select_everything(project: Project, *, may_be_empty: bool = False) -> Selection:
    """With `may_be_empty`, the run is about a change, and what is only to be listed is left out."""
    if may_be_empty:
        files = project.diagrams.watched_paths
    else:
        files = project.diagrams.listed_paths
    return Selection(
        files=files,
        matrices=project.matrices.paths,
        code_matrices=project.matrices.of_code,
        boundaries=project.has_boundaries,
        needs_diagram=not (may_be_empty or project.has_boundaries or project.matrices.of_code),
        is_whole=True,
    )


def select_named(project: Project, files: Sequence[str], folders: Sequence[str] = ()) -> Selection:
    """What the user pointed at.

    A matrix or a fragment stands for the diagrams that use it, a source file for those that it is
    held to, and a page also for the diagram files that it shows.
    """
    if "" in folders:
        whole = select_everything(project)
        also_named = select_named(project, files).files  # which the config may leave out
        return whole._replace(files=sorted({*whole.files, *also_named}))

    diagrams: set[str] = set()
    matrices: set[str] = set()
    source_files: list[str] = []
    names_boundaries = BOUNDARIES_FILE in files and project.has_boundaries
    for path in files:
        if names_boundaries and path == BOUNDARIES_FILE:
            continue
        if _is_source(path):
            source_files.append(path)
        elif is_matrix(project, path):
            matrices.add(path)
            diagrams.update(project.matrices.governed.get(path, ()))
        else:
            diagrams.update(_diagram_files_for(project, path))
            if is_page_name(path):
                diagrams.update(project.diagrams.read(path).shown_files)
    for folder in folders:
        diagrams.update(path for path in project.diagrams.listed_paths if covers(folder, path))
        matrices.update(path for path in project.matrices.paths if covers(folder, path))
        source_files += filter(_is_source, covered(folder, project.tree.paths))

    if source_files:
        diagrams.update(_perhaps_holding(project))
    boundaries = names_boundaries or (bool(source_files) and project.has_boundaries)
    code_matrices = []
    if source_files or matrices:  # finding them reads every diagram, as the row "200 rules" shows
        of_code = project.matrices.of_code
        code_matrices = [path for path in of_code if source_files or path in matrices]
    return Selection(
        files=sorted(diagrams),
        bound=_holding_any(project, sorted(source_files)),
        matrices=sorted(matrices),
        code_matrices=code_matrices,
        boundaries=boundaries,
        needs_diagram=not (boundaries or code_matrices),
    )


def narrowed(selection: Selection, paths: Sequence[str]) -> Selection:
    """The part of a selection that lies in one of the files or folders."""

    def within(group: Sequence[str]) -> list[str]:
        return [path for path in group if any_covers(paths, path)]

    bound = within(selection.bound)
    if any(map(_is_source, paths)):  # a source file is judged through its diagrams
        bound = [*selection.files, *selection.bound]
    return selection._replace(
        files=within(selection.files), bound=bound, matrices=within(selection.matrices)
    )


def _is_source(path: str) -> bool:
    from archline.checker.languages.sources import kind_by_name  # the hook is given no names

    return kind_by_name(path) is not None


def is_matrix(project: Project, path: str) -> bool:
    if notation_of(path) == "graph" or not path.lower().endswith((".json", ".jsonc")):
        return False
    return is_matrix_name(path) or path in project.matrices.governed


def _diagram_files_for(project: Project, path: str) -> list[str]:
    """The files that include this one, and itself unless it is only ever included."""
    if notation_of(path) == "graph":  # nothing includes one, which spares reading every other file
        return [path]
    includers = project.diagrams.includers.get(path, [])
    if includers and notation_of(path) is None:
        return includers
    return [*includers, path]


def _perhaps_holding(project: Project) -> list[str]:
    """The diagram files that cannot be read, and to which any source file may be held."""
    diagrams = project.diagrams
    return [path for path in diagrams.watched_paths if diagrams.outline(path).may_hide_rules]


def _holding_any(project: Project, source_files: list[str]) -> list[str]:
    """The diagram files that one of the sorted source files is held to."""
    if not source_files:
        return []
    paths = []
    for path in project.diagrams.watched_paths:
        outline = project.diagrams.outline(path)
        if not outline.reconciled_roots:
            continue
        patterns = [*outline.reconciled_roots, *outline.refs]
        if project.matrices.look_past_refs(path) or covers_any(patterns, source_files):
            paths.append(path)
    return paths

"""What one run is to judge."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from archline.checker.files.globs import any_covers, covered, covers
from archline.checker.languages.registry import language_of
from archline.checker.notations.registry import notation_of
from archline.checker.project.outline import Outline
from archline.checker.project.project import BOUNDARIES_FILE, Project


class Scope(NamedTuple):
    files: Sequence[str] = ()  # diagram files that get every check
    bound: Sequence[str] = ()  # diagram files that are only held to the tree
    matrices: Sequence[str] = ()  # matrices whose patterns must each match something
    boundaries: bool = False  # whether to hold the code to `architectureRules`
    needs_diagram: bool = False  # whether finding nothing to check is a failure
    before: Project | None = None  # the project without the change, if a change is judged
    renames: Mapping[str, str] = MappingProxyType({})
    whole: bool = False  # whether nothing in the tree is left out
    baseline: bool = False  # whether the change may have touched the baseline
    dropped: Sequence[str] = ()  # diagram files that the change deletes, or moves out of sight
    policy: str | None = None  # in place of the config's

    @property
    def is_empty(self) -> bool:
        things = (self.files, self.bound, self.matrices, self.dropped)
        return not any((*things, self.boundaries, self.needs_diagram, self.whole))


def everything(project: Project) -> Scope:
    boundaries = project.has_boundaries
    return Scope(
        project.diagram_files, (), project.matrix_files, boundaries, not boundaries, whole=True
    )


def named(project: Project, files: Sequence[str], folders: Sequence[str]) -> Scope:
    """What the user pointed at. A matrix or a fragment stands for the diagrams that use it."""
    project.named.update(files)
    if "" in folders:
        whole = everything(project)
        rest = named(project, files, ())
        return whole._replace(files=sorted({*whole.files, *rest.files}))
    diagrams, matrices = set[str](), set[str]()
    code = list[str]()
    boundaries = BOUNDARIES_FILE in files and project.has_boundaries
    for file in files:
        if boundaries and file == BOUNDARIES_FILE:
            continue
        if language_of(file):
            code.append(file)
        elif _is_matrix(project, file):
            matrices.add(file)
            diagrams.update(project.governed.get(file, ()))
        else:
            is_own_kind = file.endswith(".graph.json")  # which spares reading every other file
            includers = () if is_own_kind else project.includers.get(file, ())
            diagrams.update(includers, [file] if notation_of(file) or not includers else [])
    for folder in folders:
        diagrams.update(file for file in project.diagram_files if covers(folder, file))
        matrices.update(file for file in project.matrix_files if covers(folder, file))
        code += filter(language_of, covered(folder, project.tree.paths))
    # Source files stand for the diagrams that they are held to.
    bound = {
        file for file in project.diagram_files if code and _reconciles(project.outline(file), code)
    }
    boundaries |= bool(code) and project.has_boundaries
    return Scope(sorted(diagrams), sorted(bound), sorted(matrices), boundaries, not boundaries)


def _reconciles(outline: Outline, files: list[str]) -> bool:
    places = (*outline.reconciled_roots, *outline.refs) if outline.reconciled_roots else ()
    return any(any_covers(places, file) for file in files)


def _is_matrix(project: Project, file: str) -> bool:
    if file.endswith(".graph.json") or not file.endswith((".json", ".jsonc")):
        return False
    return file.endswith(".matrix.json") or file in project.governed

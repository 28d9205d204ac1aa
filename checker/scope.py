"""What one run is to judge."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from archline.checker.globs import covers
from archline.checker.notations import notation_of
from archline.checker.project import Project


class Scope(NamedTuple):
    files: Sequence[str] = ()  # diagram files that get every check
    bound: Sequence[str] = ()  # diagram files that are only held to the tree
    matrices: Sequence[str] = ()  # matrices whose patterns must each match something
    needs_diagram: bool = False  # whether finding nothing to check is a failure
    before: Project | None = None  # the project without the change, if a change is judged
    renames: Mapping[str, str] = MappingProxyType({})


def everything(project: Project) -> Scope:
    return Scope(project.diagram_files, matrices=project.matrix_files, needs_diagram=True)


def named(project: Project, files: Sequence[str], folders: Sequence[str]) -> Scope:
    """What the user pointed at. A matrix or a fragment stands for the diagrams that use it."""
    project.named.update(files)
    if "" in folders:
        whole = everything(project)
        rest = named(project, files, ())
        return whole._replace(files=sorted({*whole.files, *rest.files}))
    diagrams, matrices = set[str](), set[str]()
    for file in files:
        if _is_matrix(project, file):
            matrices.add(file)
            diagrams.update(project.governed.get(file, ()))
        else:
            is_own_kind = file.endswith(".graph.json")  # which spares reading every other file
            includers = () if is_own_kind else project.includers.get(file, ())
            diagrams.update(includers, [file] if notation_of(file) or not includers else [])
    for folder in folders:
        diagrams.update(file for file in project.diagram_files if covers(folder, file))
        matrices.update(file for file in project.matrix_files if covers(folder, file))
    return Scope(sorted(diagrams), matrices=sorted(matrices), needs_diagram=True)


def _is_matrix(project: Project, file: str) -> bool:
    if file.endswith(".graph.json") or not file.endswith((".json", ".jsonc")):
        return False
    return file.endswith(".matrix.json") or file in project.governed

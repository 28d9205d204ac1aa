"""The diagrams that the page offers."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from archline.app.session import Session
from archline.checker.languages.registry import language_of
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import DiagramFile
from archline.checker.model.faults import Unreadable
from archline.checker.project.project import Project
from archline.checker.refactor.drafting.document import GRAPH_FILE
from archline.hooks.git.process import Git

_USUAL_BASES = ("main", "master", "HEAD")


class ListedDiagram(NamedTuple):
    name: str
    path: str
    notation: str
    title: str = ""
    nodes: int = 0
    edges: int = 0
    parent: str | None = None  # the name of the level above
    error: str | None = None  # why it cannot be read


class Listing(NamedTuple):
    repository: str
    branch: str | None
    base: str | None  # the ref to compare with, unless the user names another
    can_draft: bool
    diagrams: list[ListedDiagram]


def list_diagrams(session: Session) -> Listing:
    workspace = session.workspace
    diagrams: list[ListedDiagram] = []
    with session.working_project() as project:
        for path in project.diagrams.watched_paths:
            if project.diagrams.includer_of(path) is None:
                diagrams += _diagrams_in(project, project.diagrams.read(path))
        has_code = any(map(language_of, project.tree.paths))
    branch = None
    base = None
    if workspace.git is not None:
        branch = workspace.git.answer("symbolic-ref", "-q", "--short", "HEAD")
        base = _usual_base(workspace.git)
    can_draft = has_code and not workspace.exists(GRAPH_FILE)
    return Listing(os.path.basename(workspace.root), branch, base, can_draft, diagrams)


def _diagrams_in(project: Project, file: DiagramFile) -> Iterator[ListedDiagram]:
    """Those that are judged, and those that are only skipped, as a plain flowchart is."""
    skipped = [each.diagram for each in file.skipped if each.diagram is not None]
    diagrams = [each for each in (*file.diagrams, *skipped) if each.name not in file.bystanders]
    for diagram in diagrams:
        yield _listed(project, diagram)
    if file.is_unreadable and not diagrams:
        yield ListedDiagram(file.path, file.path, file.notation, error=_first_fault(file))


def _listed(project: Project, diagram: Diagram) -> ListedDiagram:
    parent = diagram.path_setting("parent")
    if parent is not None:
        found = project.diagrams.find(parent)
        parent = found.name if found else None
    title = diagram.document.get("title")
    return ListedDiagram(
        diagram.name,
        diagram.file,
        diagram.notation,
        title=title if isinstance(title, str) else "",
        nodes=len(diagram.graph.ids),
        edges=len(diagram.graph.edges),
        parent=parent,
    )


def _first_fault(file: DiagramFile) -> str:
    for fault in file.faults:
        if isinstance(fault, Unreadable):
            return f"{fault.place}: {fault.cause}"
    return f"{file.path} cannot be read"


def _usual_base(git: Git) -> str | None:
    default = git.answer("symbolic-ref", "-q", "--short", "refs/remotes/origin/HEAD")
    for ref in (default, *_USUAL_BASES):
        if ref and git.commit_id(ref):
            return ref
    return None

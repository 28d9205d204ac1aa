"""The node under which a file's findings stand."""

from collections.abc import Iterable
from typing import NamedTuple

from archline.checker.model.diagram import Diagram
from archline.checker.project.ownership import claims_of, file_owners
from archline.checker.project.project import Project


class Owner(NamedTuple):
    diagram: str = ""
    node: str = ""


def owners_of_files(project: Project, paths: Iterable[str]) -> dict[str, Owner]:
    """The owner of each path that has one. A diagram that is held to the code has the first say."""
    diagrams: list[Diagram] = []
    for path in project.diagrams.watched_paths:
        diagrams += project.diagrams.judged(path).diagrams
    in_order = sorted(set(paths))
    owners: dict[str, Owner] = {}
    for diagram in sorted(diagrams, key=lambda each: not each.reconciles):
        claims = claims_of(diagram, project.tree)
        for path, node in file_owners(diagram.graph, claims, in_order).items():
            owners.setdefault(path, Owner(diagram.name, diagram.graph.ids[node]))
    return owners

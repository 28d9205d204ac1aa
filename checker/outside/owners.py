"""The node under which a file's findings stand."""

from collections.abc import Iterable
from typing import NamedTuple

from archline.checker.model.diagram import Diagram
from archline.checker.model.refs import refs_of
from archline.checker.project.ownership import file_owners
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
        claims = []
        for ref in refs_of(diagram):
            reading = ref.resolve(project.tree)
            if reading is not None:
                claims.append((ref, reading))
        for path, node in file_owners(diagram.graph, claims, in_order).items():
            owners.setdefault(path, Owner(diagram.name, diagram.graph.ids[node]))
    return owners

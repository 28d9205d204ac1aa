"""The layers that a diagram's matrix puts its nodes in."""

from functools import cache

from archline.checker.constraints import stacks
from archline.checker.matrix.finder import NodeFiles
from archline.checker.matrix.model import Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.selectors import Selector
from archline.checker.model.diagram import Diagram
from archline.checker.model.refs import refs_of
from archline.checker.project.file_graph.node_files import files_of_nodes
from archline.checker.project.project import Project


def layers_of(diagram: Diagram, project: Project) -> list[frozenset[str]]:
    """The ids in each layer, top first. No source file is read, even for a selector by path.

    They are the matrix's own `layers`, or else those of the rule that has the most nodes in its
    own. A matrix that cannot be used gives none.
    """
    matrix = project.matrices.get(project.matrices.path_for(diagram))
    if matrix is None:
        return []

    @cache
    def files() -> NodeFiles:
        return _files_of_nodes(diagram, matrix, project)

    finder = NodeFinder(diagram.graph, with_members=True, files=files)
    own = _ids([layer.selectors("members") for layer in matrix.layers], finder)
    if own:
        return own
    of_rules = []
    for rule in matrix.rules:
        if "layers" in rule.values:
            of_rules.append(_ids([layer.selectors for layer in stacks.layers_of(rule)], finder))
    return max(of_rules, key=lambda layers: sum(map(len, layers)), default=[])


def _ids(stack: list[list[Selector]], finder: NodeFinder) -> list[frozenset[str]]:
    """A node is in the first layer that matches it. Layers that are left empty are dropped."""
    layers = []
    higher: set[int] = set()
    for selectors in stack:
        nodes = finder.all_matches(selectors) - higher
        if nodes:
            layers.append(frozenset(finder.graph.names(nodes)))
            higher |= nodes
    return layers


def _files_of_nodes(diagram: Diagram, matrix: Matrix, project: Project) -> NodeFiles:
    claims = []
    for ref in refs_of(diagram):
        reading = ref.resolve(project.tree)
        if reading is not None:
            claims.append((ref, reading))
    return files_of_nodes(diagram.graph, claims, matrix, project)

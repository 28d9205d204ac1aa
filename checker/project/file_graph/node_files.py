"""What the nodes of a drawing own, so that a rule by path or package can judge its edges."""

from collections.abc import Sequence

from archline.checker.languages.standard import is_standard_name
from archline.checker.matrix.model import Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.on_files.files import Beyond, FileFinder, Owners
from archline.checker.model.graph import Graph, strings_in
from archline.checker.project.ownership import Claim, file_owners
from archline.checker.project.project import Project


def files_of_nodes(
    graph: Graph, claims: Sequence[Claim], matrix: Matrix, project: Project
) -> FileFinder:
    """A node stands for its production code, or if it has none, for whatever files it has."""
    scanner = project.scanner
    owners = file_owners(graph, claims, project.tree.paths)
    code = filter(owners.__contains__, scanner.paths)
    kept = {path: owners[path] for path in code if scanner.zones.is_judged(path)}
    with_code = set(kept.values())
    kept.update((path, node) for path, node in owners.items() if node not in with_code)

    packages = []
    for node, names in graph.field("packages"):
        for name in strings_in(names):
            is_standard = is_standard_name(name, scanner.languages)
            packages.append(Beyond(name, is_standard=is_standard, owner=node))
    names = project.tree_names
    of_item = {names.numbers[path]: node for path, node in kept.items()}
    nodes = NodeFinder(graph, with_members=True)
    return FileFinder(
        project.tree.paths, names.for_matrix(matrix), packages, Owners(nodes, of_item)
    )

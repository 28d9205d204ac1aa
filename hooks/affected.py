"""Which diagrams a change affects. A commit is never blocked by one that it does not."""

from collections.abc import Collection

from archline.checker.config import OWN_FILE, SHARED_FILE, Config, ConfigError, load_config
from archline.checker.globs import covered
from archline.checker.project import Project
from archline.checker.refs import refs_of
from archline.checker.scope import Scope
from archline.checker.tree import Tree, folders_above
from archline.checker.units import kinds_with_units
from archline.hooks.change import Change
from archline.hooks.git_trees import ListedTree


def affected(project: Project, change: Change, base: Tree, passed: Collection[str] = ()) -> Scope:
    """`base` is the tree before the change. The `passed` files count as edited."""
    before = Project(base, _config_before(project, change, base))
    scope = Scope(before=before, renames=change.renames)
    if before.config[1:] != project.config[1:] or OWN_FILE in passed:
        return scope._replace(files=project.diagram_files, matrices=project.matrix_files)

    touched = change.paths.union(passed)
    files = set(filter(project.is_diagram_file, touched - change.deleted))
    matrices = touched.intersection(project.matrix_files)
    files.update(file for matrix in touched for file in project.governed.get(matrix, ()))
    # Deleting a matrix hands its diagrams to another one, or to none.
    if lost := [path for path in change.deleted if path.endswith(".matrix.json")]:
        orphans = {file for matrix in lost for file in before.governed.get(matrix, ())}
        files.update(orphans.intersection(project.diagram_files))
    for file in filter(project.is_diagram_file, change.edited | change.deleted):
        matrices |= _matrices_losing_nodes(file, before, project, change)
    # A new matrix takes its diagrams away from another one.
    for file in (file for matrix in change.added for file in project.governed.get(matrix, ())):
        if before.tree.has(file):
            matrices |= _matrices_losing_nodes(file, before, project, change)

    moved, edited = sorted(change.added | change.deleted), sorted(change.edited)
    others = (file for file in project.diagram_files if file not in files)
    bound = [file for file in others if _is_bound_to(project, file, moved, edited)]
    return scope._replace(files=sorted(files), bound=bound, matrices=sorted(matrices))


def through_links(change: Change, project: Project, listing: ListedTree) -> Change:
    """Git reports a change to a link's target under the target's name alone."""

    def is_read(path: str) -> bool:
        return project.is_diagram_file(path) or path.endswith((".json", ".jsonc", ".toml"))

    links = listing.links_through(change.paths, is_read)
    return change._replace(edited=change.edited | (links - change.added))


def _config_before(project: Project, change: Change, base: Tree) -> Config:
    if change.paths.isdisjoint((OWN_FILE, SHARED_FILE)):
        return project.config
    try:
        return load_config(base)
    except ConfigError:
        return Config(include=())  # it checked nothing, so everything is new


def _matrices_losing_nodes(file: str, before: Project, now: Project, change: Change) -> set[str]:
    """The matrices that may have a pattern left with nothing to match."""
    if not now.matrix_files:
        return set()
    lost = _governed_nodes(before, file)
    if file not in change.deleted:
        lost -= _governed_nodes(now, file)
    return {change.renames.get(matrix, matrix) for matrix, _, _ in lost}


def _governed_nodes(project: Project, file: str) -> set[tuple[str, str, str | None]]:
    """Matrix, id and container of each node: all that a pattern can depend on."""
    return {
        (matrix, name, graph.ids[graph.parents[node]] if node in graph.parents else None)
        for diagram in project.source(file).diagrams
        if (matrix := project.matrix_path(diagram)) and (graph := diagram.graph)
        for node, name in enumerate(graph.ids)
    }


def _is_bound_to(project: Project, file: str, moved: list[str], edited: list[str]) -> bool:
    for diagram in project.source(file).diagrams:
        kinds = list(kinds_with_units(diagram))
        indexes = {index for kind in kinds if not kind.by_path for index in kind.watched()}
        if not indexes.isdisjoint(edited):
            return True
        if not moved:
            continue
        patterns = [pattern for ref in refs_of(diagram) for pattern, _ in ref.readings]
        patterns += (pattern for kind in kinds for pattern in kind.watched())
        # A submodule is one path, and the refs that it affects lie below it.
        above = {folder for pattern in patterns for folder in folders_above(pattern)}
        if any(any(covered(p, moved)) for p in patterns) or not above.isdisjoint(moved):
            return True
    return False

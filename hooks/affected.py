"""Which diagrams a change affects. A commit is never blocked by one that it does not."""

from collections.abc import Collection, Set
from functools import cache
from typing import TYPE_CHECKING

from archline.checker.config.model import OWN_FILE, SHARED_FILE, Config, ConfigError
from archline.checker.debt import BASELINE_FILE
from archline.checker.files.globs import covers_any
from archline.checker.files.paths import folders_above
from archline.checker.files.tree import Tree
from archline.checker.matrix import BOUNDARIES_FILE, is_matrix_name
from archline.checker.notations.registry import is_diagram_name, is_page_name, notation_of
from archline.checker.project.outline import Outline
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection, select_everything
from archline.hooks.git.change import Change
from archline.hooks.git.process import Git
from archline.hooks.trees.listed import GitTree

if TYPE_CHECKING:
    from archline.hooks.code_change import CodeChange

# A node's matrix, id, container and tags: all that a selector's match can depend on.
_GovernedNode = tuple[str, str, str | None, str]


def project_before(project: Project, change: Change, base: Tree) -> Project:
    """The project as it is in `base`, the tree before the change."""
    if change.paths.isdisjoint((OWN_FILE, SHARED_FILE)):
        return project.at(base, project.config)
    try:
        return project.at(base)
    except ConfigError:
        return project.at(base, Config(include=()))  # it checked nothing, so everything is new


def through_links(change: Change, project: Project, listing: GitTree) -> Change:
    """The change, with the links to its files counted as edited. Git names only their targets."""
    diagrams = project.diagrams

    def is_read(path: str) -> bool:
        if is_diagram_name(path) or path.lower().endswith((".json", ".jsonc", ".toml")):
            return True
        if path in diagrams.includers:
            return True
        return any(path in diagrams.outline(each).indexes for each in diagrams.drawn_paths)

    links = listing.links_through(change.paths, is_read)
    return change._replace(edited=change.edited | (links - change.added))


def dropped_diagram_files(project: Project, before: Project, change: Change) -> list[str]:
    """The diagram files that the change deletes, or moves to where they are not checked."""
    dropped = []
    for path in filter(before.diagrams.is_diagram_path, sorted(change.deleted)):
        new_path = change.renames.get(path)
        is_gone = new_path is None or not project.diagrams.is_diagram_path(new_path)
        if is_gone and before.diagrams.is_watched(path):
            dropped.append(path)
    return dropped


def touches_rules_by_path(before: Project, change: Change) -> bool:
    """Whether it edits or deletes rules by path, which may leave nothing else to judge."""
    if BOUNDARIES_FILE in change.paths and before.has_boundaries:
        return True
    configured = {override.matrix for override in before.config.overrides}
    for path in change.edited | change.deleted:
        if (is_matrix_name(path) or path in configured) and before.matrices.may_name_files(path):
            return True
    return False


def select_affected(
    git: Git, project: Project, before: Project, change: Change, passed: Collection[str] = ()
) -> Selection:
    """What has to be judged after the change. The `passed` files count as edited."""
    touched = change.paths.union(passed)
    redrawn = _redrawn(project, before, change, touched)
    if (
        not project.config.says_the_same_as(before.config)
        or OWN_FILE in passed
        or BASELINE_FILE in change.paths
    ):
        whole = select_everything(project, may_be_empty=True)
        return whole._replace(files=sorted(redrawn.union(whole.files)))

    files = redrawn | _other_levels(project, redrawn | touched)
    files |= _under_touched_matrix(project, before, touched)

    code = cache(lambda: _code_change(project, before, change, touched))
    moved = sorted(change.added | change.deleted)
    bound = []
    for path in project.diagrams.drawn_paths:
        if path in files:
            continue
        outline = project.diagrams.outline(path)
        if outline.is_unreadable and code().has_source_files() and _held_code(git, path, outline):
            files.add(path)  # or a broken diagram would switch the hook off
            continue
        reaches_code = bool(outline.reconciled_roots) and (
            code().reaches(outline)
            or (project.matrices.look_past_refs(path) and code().may_alter_imports())
        )
        reaches_binding = _reaches_binding(outline, moved, change.edited)
        if reaches_binding and _has_edges_judged_by_refs(project, path, outline):
            files.add(path)
        elif reaches_code or reaches_binding or outline.picture in touched:
            bound.append(path)

    matrices = _touched_matrices(project, touched) | _matrices_losing_nodes(project, before, change)
    boundaries = project.has_boundaries and (BOUNDARIES_FILE in touched or code().reaches_layers())
    by_path = list(filter(project.matrices.may_name_files, project.matrices.paths))
    if change.deleted:  # which may leave a selector with nothing to match
        matrices.update(by_path)
    code_matrices = []
    if by_path and (matrices or code().may_alter_imports()):
        code_matrices = [
            path
            for path in project.matrices.of_code
            if path in matrices or code().reaches_rules_by_path(path)
        ]
    return Selection(sorted(files), bound, sorted(matrices), code_matrices, boundaries)


def files_to_list(project: Project, paths: Set[str]) -> set[str]:
    """Those of the pages and the files in unread notations that have a diagram to list.

    If any is to be judged as well, `select_affected` has it.
    """
    diagrams = project.diagrams
    listed = set()
    for path in paths:
        is_page = is_page_name(path) and diagrams.is_diagram_path(path)
        if (is_page or diagrams.is_unread_path(path)) and not diagrams.read(path).is_empty:
            listed.add(path)
    return listed


def _held_code(git: Git, path: str, outline: Outline) -> bool:
    """Whether a file that cannot be read is one that the code is held to, or ever was."""
    if outline.may_hide_rules:
        return True
    from archline.hooks.git.commit_log import has_ever_held

    # Broken illustrations are common, and asking about each would slow every commit.
    return notation_of(path) == "graph" and has_ever_held(git, path, '"reconcile"')


def _code_change(
    project: Project, before: Project, change: Change, touched: Set[str]
) -> "CodeChange":
    from archline.hooks.code_change import CodeChange  # most diagrams are not held to the code

    return CodeChange(project, before, change, touched)


def _redrawn(project: Project, before: Project, change: Change, touched: Set[str]) -> set[str]:
    """The diagram files whose own text, or included text, is touched."""
    diagrams = project.diagrams
    paths = set()
    for path in filter(diagrams.is_diagram_path, touched - change.deleted):
        if diagrams.is_watched(path) or _was_watched(before, change.renames.old_path(path)):
            paths.add(path)
    for path in touched:
        paths.update(diagrams.includers.get(path, ()))
    # A fragment that loses its includer becomes a diagram of its own.
    for path in filter(diagrams.can_include, change.edited | change.deleted):
        no_longer_included = set(before.diagrams.outline(path).includes)
        if path not in change.deleted:
            no_longer_included.difference_update(diagrams.outline(path).includes)
        included_files = filter(diagrams.is_diagram_path, no_longer_included)
        paths.update(filter(project.tree.has, included_files))
    return paths


def _was_watched(before: Project, path: str) -> bool:
    return before.tree.has(path) and before.diagrams.is_watched(path)


def _other_levels(project: Project, paths: Set[str]) -> set[str]:
    """The parents and the children of those files."""
    diagrams = project.diagrams
    related: set[str] = set()
    for child in diagrams.drawn_paths:
        for parent in diagrams.outline(child).parent_files:
            if parent in paths:
                related.add(child)
            if child in paths and diagrams.is_diagram_path(parent) and project.tree.has(parent):
                related.add(parent)
    return related


def _under_touched_matrix(project: Project, before: Project, touched: Set[str]) -> set[str]:
    """The diagram files whose matrix is touched."""
    paths: set[str] = set()
    for matrix in touched:
        paths.update(project.matrices.governed.get(matrix, ()))
        # Deleting a matrix hands its diagrams to another one, or to none.
        if is_matrix_name(matrix) and not project.tree.has(matrix):
            once_governed = set(before.matrices.governed.get(matrix, ()))
            paths.update(once_governed.intersection(project.diagrams.paths))
    return paths


def _touched_matrices(project: Project, touched: Set[str]) -> set[str]:
    """The matrices that are touched, or that cite a decision record which is."""
    matrices = project.matrices
    return {path for path in matrices.paths if path in touched or matrices.cites_any(path, touched)}


def _matrices_losing_nodes(project: Project, before: Project, change: Change) -> set[str]:
    """The matrices that may have a pattern left with nothing to match."""
    if not project.matrices.paths:
        return set()
    paths = _redrawn(project, before, change, change.paths)
    paths.update(filter(before.diagrams.is_watched, change.deleted))
    for matrix in change.added:  # a new matrix takes its diagrams away from another one
        paths.update(project.matrices.governed.get(matrix, ()))
    matrices: set[str] = set()
    for path in paths - change.added:
        lost = _governed_nodes(before, path)
        if path not in change.deleted:
            lost -= _governed_nodes(project, path)
        matrices.update(change.renames.new_path(matrix) for matrix, *_ in lost)
    return matrices


def _governed_nodes(project: Project, path: str) -> set[_GovernedNode]:
    nodes: set[_GovernedNode] = set()
    for diagram in project.diagrams.judged(path).diagrams:
        matrix = project.matrices.path_for(diagram)
        if matrix is None:
            continue
        graph = diagram.graph
        containers = {node: graph.ids[parent] for node, parent in graph.parents.items()}
        tags = {node: repr(value) for node, value in graph.field("tags")}
        for node, name in enumerate(graph.ids):
            nodes.add((matrix, name, containers.get(node), tags.get(node, "")))
    return nodes


def _has_edges_judged_by_refs(project: Project, path: str, outline: Outline) -> bool:
    """Whether rules by path judge its edges by the files that its nodes have, and not by code."""
    matrices = project.matrices
    if outline.reconciled_roots:
        return False
    return any(map(matrices.may_name_files, matrices.paths_for_file(path)))


def _reaches_binding(outline: Outline, moved: list[str], edited: Set[str]) -> bool:
    """Whether the change can alter what the file's refs or kinds find. `moved` is sorted."""
    if not edited.isdisjoint(outline.indexes):
        return True
    if not moved:
        return False
    patterns = [*outline.refs, *outline.units]
    # A submodule is one path, and the refs that it affects lie below it.
    folders: set[str] = set()
    for pattern in patterns:
        folders.update(folders_above(pattern))
    return not folders.isdisjoint(moved) or covers_any(patterns, moved)

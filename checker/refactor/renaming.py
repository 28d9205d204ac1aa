"""Planning a rename: all that must change in a project when one node gets a new id."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.encoding import ascii_of
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import line_end_of, with_line_end
from archline.canonical.base.wording import quote
from archline.canonical.graph.edits import EditRefused, with_new_ids
from archline.canonical.graph.renames import Rename
from archline.checker.debt import BASELINE_FILE, node_names
from archline.checker.debt.baseline import load_baseline
from archline.checker.matrix.changes.renaming import Versions
from archline.checker.model.diagram import Diagram
from archline.checker.model.place import Place
from archline.checker.project.project import Project
from archline.checker.refactor.matrix_renaming import renamed_matrix


class RenamePlan(NamedTuple):
    graphs: list[str]  # the paths of the graph documents that share the node
    new_data: dict[str, bytes]  # of the matrices and the baseline, by path
    to_edit: list[Place]  # where the text diagrams that share the node have it
    namesakes: list[Place]  # where other diagrams have a node with the old id
    notes: list[str]  # for the user


def plan_rename(project: Project, paths: list[str], rename: Rename) -> RenamePlan:
    """The rename in the graph document at `paths`, which are several if it has links.

    Raises `EditRefused`, and `BaselineError`.
    """
    named: list[Diagram] = []
    for path in paths:
        file = project.diagrams.read(path)
        if file.is_unreadable and project.matrices.paths_for_file(path):
            raise EditRefused("its matrix cannot follow until `archline check` can read the graph")
        named += file.diagrams
    sharing = _sharing_the_node(project, named, rename.old)
    for diagram in sharing:
        if diagram not in named and rename.new in diagram.graph.index:
            place = _place_of(rename.new, diagram)
            raise EditRefused(f"{place} shares {rename.old}, and has a {quote(rename.new)} already")
    graphs = [diagram.file for diagram in sharing if diagram.is_graph_document]
    texts = [diagram for diagram in sharing if not diagram.is_graph_document]
    to_edit = [_place_of(rename.old, diagram) for diagram in texts]
    plan = RenamePlan(graphs, {}, to_edit, list(_namesakes(project, sharing, rename.old)), [])

    for path in sorted(set(filter(None, map(project.matrices.path_for, sharing)))):
        if project.matrices.exists(path):
            _follow_in_matrix(plan, project, path, sharing, rename)
    _follow_in_baseline(plan, project, rename)
    return plan


def _sharing_the_node(project: Project, named: list[Diagram], name: str) -> list[Diagram]:
    """Those diagrams, and each parent or child that has the node, and theirs in turn."""
    children = _children_by_parent(project)
    sharing = list(named)
    for diagram in sharing:  # which grows on the way
        _require_readable_relatives(project, diagram, name)
        for relative in (_parent_of(project, diagram), *children.get(diagram.name, ())):
            if relative is not None and name in relative.graph.index and relative not in sharing:
                sharing.append(relative)
    return sharing


def _namesakes(project: Project, sharing: list[Diagram], name: str) -> Iterator[Place]:
    for path in project.diagrams.drawn_paths:
        for diagram in project.diagrams.judged(path).diagrams:
            if name in diagram.graph.index and diagram not in sharing:
                yield _place_of(name, diagram)


def _place_of(name: str, diagram: Diagram) -> Place:
    return diagram.node_place(diagram.graph.index[name])


def _children_by_parent(project: Project) -> dict[str, list[Diagram]]:
    children: dict[str, list[Diagram]] = {}
    for path in project.diagrams.drawn_paths:
        if project.diagrams.outline(path).parent_files:
            for child in project.diagrams.judged(path).diagrams:
                parent = _parent_of(project, child)
                if parent is not None:
                    children.setdefault(parent.name, []).append(child)
    return children


def _parent_of(project: Project, child: Diagram) -> Diagram | None:
    name = child.path_setting("parent")
    if name is None:
        return None
    return project.diagrams.find(name)


def _require_readable_relatives(project: Project, diagram: Diagram, name: str) -> None:
    """Refuses the rename if a broken file may be a parent or a child that has the node."""
    for path in project.diagrams.drawn_paths:
        if not project.diagrams.outline(path).is_unreadable:
            continue
        try:
            text = ascii_of(project.read(path)).decode(errors="replace")
        except (OSError, InvalidInput):
            continue  # nothing shows that it is related
        is_parent = path == diagram.path_setting("parent")
        if name in text and (is_parent or posixpath.basename(diagram.file) in text):
            raise EditRefused(f"{path} may share {name}, and cannot be read; mend it first")


def _follow_in_matrix(
    plan: RenamePlan, project: Project, path: str, sharing: list[Diagram], rename: Rename
) -> None:
    matrix = project.matrices.get(path)
    if matrix is None:
        error = project.matrices.errors(path)[0]
        raise EditRefused(f"its matrix must follow, but {Place(path, error.line)}: {error.cause}")
    diagrams = []
    for diagram in project.matrices.governed_diagrams(path):
        after = diagram
        if diagram in sharing:
            document = with_new_ids(diagram.document, {rename.old: rename.new})
            after = Diagram(
                diagram.file, diagram.notation, document, diagram.place_of, diagram.name
            )
        diagrams.append(Versions(diagram, after))
    data = project.read(path)
    counts_types = not project.config.ignore_type_only
    renamed = renamed_matrix(matrix, data, rename, diagrams, counts_types=counts_types)
    if renamed.data != data:
        plan.new_data[path] = renamed.data
    plan.notes.extend(renamed.notes)


def _follow_in_baseline(plan: RenamePlan, project: Project, rename: Rename) -> None:
    """The records of a text diagram follow by themselves, once it has been edited."""
    baseline = load_baseline(project.tree)
    records = []
    for record in baseline.records:
        identity = record.identity
        if identity.diagram in plan.graphs:
            identity = node_names.with_new_ids(identity, {rename.old: rename.new})
        records.append(record.with_identity(identity))
    if records != list(baseline.records):
        line_end = line_end_of(project.read(BASELINE_FILE))
        plan.new_data[BASELINE_FILE] = with_line_end(baseline.serialize(records), line_end)

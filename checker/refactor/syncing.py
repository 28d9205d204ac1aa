"""The edits that would bring a diagram up to date with the tree and the code."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from archline.canonical.graph.document import edge_records
from archline.canonical.graph.edits import Editor
from archline.checker.model.fixes import DrawEdge
from archline.checker.model.place import Ends
from archline.checker.model.refs import PathRef, RefMoves, entry_refs_of, refs_of
from archline.checker.project.inputs import in_its_project
from archline.checker.project.project import Project
from archline.checker.rules.code.coverage import unbacked_edges
from archline.checker.rules.code.imports import undrawn_imports


class PlannedEdit(NamedTuple):
    words: str
    apply: Callable[[Editor], None]


def ref_edits(project: Project, path: str, moves: Mapping[str, str]) -> Iterator[PlannedEdit]:
    """The edits that make refs follow their files. `moves` has each new path by the old one."""
    ref_moves = RefMoves(moves)
    for diagram in project.diagrams.judged(path).diagrams:
        for field in ("refs", "public"):
            for ref in refs_of(diagram, field):
                if ref.resolve(project.tree) is not None:
                    continue
                moved_to = ref_moves.follow(ref, diagram.root)
                if moved_to:
                    node = diagram.graph.ids[ref.node]
                    words = f"move {ref.written} to {moved_to} in {field} of {node}"
                    edit = partial(_set_ref, "nodes", ref.node, field, ref, moved_to)
                    yield PlannedEdit(words, edit)
        for other in entry_refs_of(diagram):
            moved_to = ref_moves.follow(other, diagram.root)
            if moved_to and other.resolve(project.tree) is None:
                name = diagram.entry_name(other.section, other.entry)
                words = f"move {other.written} to {moved_to} in refs of {name}"
                edit = partial(_set_ref, other.section, other.entry, "refs", other, moved_to)
                yield PlannedEdit(words, edit)


def edge_edits(project: Project, path: str, prune: bool) -> Iterator[PlannedEdit]:
    """The edits that draw each permitted import. With `prune`, unbacked edges are removed first."""
    for diagram in project.diagrams.judged(path).diagrams:
        checked = in_its_project(diagram, project)
        # Without its rules, nothing says which imports are permitted.
        if checked.imports is None or checked.has_unusable_matrix:
            continue
        if prune:
            # From the last, so that the positions of the others stay as they are.
            for edge in reversed(unbacked_edges(checked.imports.reconciliation)):
                words = f"remove the edge {checked.graph.ends(edge)}"
                yield PlannedEdit(words, partial(_remove_edge, edge))
        undrawn = set()
        for finding in undrawn_imports(checked, checked.imports):
            if isinstance(finding.fix.edit, DrawEdge):
                undrawn.add(finding.fix.edit.ends)
        for ends in sorted(undrawn):
            yield PlannedEdit(f"draw the edge {ends}", partial(_add_edge, ends))


def _set_ref(
    section: str, entry: int | str, field: str, ref: PathRef, value: str, editor: Editor
) -> None:
    record = editor.document[section][entry]
    if isinstance(record[field], list):
        record[field][ref.position] = value
    else:
        record[field] = value


def _remove_edge(edge: int, editor: Editor) -> None:
    del edge_records(editor.document)[edge]


def _add_edge(ends: Ends, editor: Editor) -> None:
    editor.add_edge(ends.source, ends.target, {})

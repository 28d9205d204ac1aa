"""The ways in which a change can weaken the baseline, the config, a diagram or a matrix."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from archline.canonical.base.wording import quote, some
from archline.checker.files.globs import any_covers, covered
from archline.checker.files.paths import joined
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.model.codes import Severity, tool_of
from archline.checker.model.diagram import Diagram
from archline.checker.model.place import Ends, Place
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.inputs import Inputs
from archline.checker.project.project import Project

if TYPE_CHECKING:
    from archline.checker.matrix.finder import NodeFiles
    from archline.checker.matrix.model import Entry, Matrix

_STRICTNESS = {"off": 0, "warning": 1, "error": 2}


class Weakening:
    """`words` follow "this change", and `setting` names what was weakened.

    For a matrix, there may be the `entry` that is weaker, or the `ends` of a dependency that it
    now permits. For the baseline, there are the ids of the `records` that were added.
    """

    def __init__(
        self,
        place: Place,
        words: str,
        setting: str,
        diagram: str = "",
        *,
        entry: Entry | None = None,
        ends: Ends | None = None,
        records: Sequence[str] = (),
    ) -> None:
        self.place = place
        self.words = words
        self.setting = setting
        self.diagram = diagram
        self.entry = entry
        self.ends = ends
        self.records = records


def find_weakenings(inputs: Inputs, change: ChangeContext) -> Iterator[Weakening]:
    project = inputs.project
    before = change.before
    if change.touches_baseline:
        yield from _in_baseline(project, change)
    # A config that could not be read includes nothing, and nothing can be weaker.
    if before.config.include and not project.config.says_the_same_as(before.config):
        place = Place(project.config.file or before.config.file, 1)
        for setting, words in _in_config(project, change):
            yield Weakening(place, words, setting)
    if inputs.selection.boundaries or before.has_boundaries != project.has_boundaries:
        for words in _in_boundaries(project, change):
            yield Weakening(Place(BOUNDARIES_FILE, 1), words, setting=words)
    if change.touches_rules_by_path or inputs.selection.matrices:
        yield from _in_rules_by_path(project, change)
    if inputs.has_code and inputs.files_with_ignores:
        yield from _in_comments(project, change)
    for path in change.dropped:
        if _has_matrix(before, path) or before.diagrams.outline(path).reconciled_roots:
            yield Weakening(Place(path, 1), f"takes away {path}, and its rules", "diagram")
    for path in inputs.selection.files:
        old_path = change.renames.old_path(path)
        if before.tree.has(old_path) and not project.diagrams.read(path).is_unreadable:
            yield from _in_settings_of_file(project, path, before, old_path)
            yield from _in_matrices_of_file(project, path, change)


def _in_baseline(project: Project, change: ChangeContext) -> Iterator[Weakening]:
    from archline.checker.debt.loosening import loosening_of_baseline

    loosening = loosening_of_baseline(project, change)
    if loosening is not None:
        yield Weakening(loosening.place, loosening.words, "baseline", records=loosening.record_ids)


def _in_config(project: Project, change: ChangeContext) -> Iterator[tuple[str, str]]:
    """Each setting that is weaker, with the words for how."""
    from archline.checker.project.former_zones import FormerZones  # few commits edit the config

    before = change.before
    former = FormerZones(project.tree, before, change.renames)
    new = project.config
    old = before.config
    newly_excluded = []
    for glob in new.exclude:
        paths = list(covered(glob, project.tree.paths))
        has_only_moved = bool(paths) and all(map(former.is_excluded, paths))
        if not has_only_moved and not any_covers(old.exclude, glob):
            newly_excluded.append(quote(glob))
    if newly_excluded:
        yield "exclude", f"widens exclude with {some(newly_excluded)}"
    still_there = filter(
        project.tree.has, [*before.diagrams.watched_paths, *before.matrices.of_code]
    )
    left_out = [path for path in still_there if not any_covers(new.include, path)]
    if left_out:
        yield "include", f"narrows include, which leaves out {some(left_out)}"
    yield from _lowered_severities(project, before)
    held_code = bool(before.pointers() or before.matrices.of_code)
    if new.zones != old.zones and held_code:
        were_judged = filter(former.is_judged, project.scanner.paths)
        moved = [path for path in were_judged if not project.scanner.zones.is_judged(path)]
        if moved:
            yield "zones", f"moves {some(moved)} to a zone that is not judged"
    if new.ignore_type_only and not old.ignore_type_only and held_code:
        yield "typeOnly", "stops type-only imports from counting"
    if new.policy.admits_more_than(old.policy):
        yield "gate", "relaxes the gate"
    if old.linters != new.linters or old.review != new.review:
        from archline.checker.config.fewer_checks import dropped_checks

        yield from dropped_checks(old, new)


def _lowered_severities(project: Project, before: Project) -> Iterator[tuple[str, str]]:
    globs: set[str] = set()
    codes: set[str] = set()
    for override in (*project.config.overrides, *before.config.overrides):
        globs.update(filter(None, override.paths))
        codes.update(override.severity)
    # One file for each glob stands for the rest, and "" for those that no override has.
    samples = [""]
    for glob in sorted(globs):
        samples.append(next(covered(glob, project.tree.paths), glob))
    for code in sorted(codes):
        usual: Severity = "error"  # as another tool may have it
        if not tool_of(code):
            usual = project.codes[code].severity
        for path in samples:
            was = before.config.severity_of(code, path) or usual
            now = project.config.severity_of(code, path) or usual
            if _STRICTNESS[now] < _STRICTNESS[was]:
                words = f"lowers {code} to {now}"
                if path:
                    words += f" for {path}"
                yield f"severity.{code}", words
                break


def _in_boundaries(project: Project, change: ChangeContext) -> Iterator[str]:
    old = change.before.boundaries
    new = project.boundaries
    if old is None or (new is None and project.has_boundaries):
        return  # one of them has errors
    newly_allowed = old.forbidden()
    if new is not None:
        newly_allowed -= new.forbidden(named_as_in=old)
    for layer, other in sorted(newly_allowed):
        yield f"lets layer {layer} import from layer {other}"
    if new is None:
        return
    old_globs = [joined("", glob) for glob in old.excluded]
    for pattern in sorted(set(new.excluded).difference(old.excluded)):
        paths = list(map(change.renames.old_path, covered(joined("", pattern), project.tree.paths)))
        has_only_moved = bool(paths) and all(any_covers(old_globs, path) for path in paths)
        if not has_only_moved:
            yield f"widens excludePatterns with {quote(pattern)}"


def _in_rules_by_path(project: Project, change: ChangeContext) -> Iterator[Weakening]:
    before = change.before.matrices
    for old_path in filter(before.may_name_files, set(before.paths).intersection(change.touched)):
        old = before.get(old_path)
        path = change.renames.new_path(old_path)
        if old is None or not any(entry.names_files for entry in old.entries):
            continue
        if path not in project.matrices.paths:
            yield Weakening(Place(old_path, 1), f"takes away {old_path}, and its rules", "matrix")
            continue
        new = project.matrices.get(path)
        if new is not None and new.values != old.values:
            from archline.checker.project.file_graph.file_comparison import FileComparison

            for entry in FileComparison(old, new, project, change).weakened_entries():
                yield Weakening(new.place_of(()), f"weakens {entry}", "matrix", entry=entry)


def _in_comments(project: Project, change: ChangeContext) -> Iterator[Weakening]:
    """The ignore comments that excuse an import which was not there, or was not excused."""
    before = change.before
    added = set()
    for found, line, rule in project.excuses.used:
        if found.source not in change.touched:
            continue
        old_path = change.renames.old_path(found.source)
        old_imports = before.scanner.imports_of(old_path) if before.tree.has(old_path) else ()
        same = [old for old in old_imports if change.renames.new_path(old.target) == found.target]
        if not any(before.excuses.covers(old, rule) for old in same):
            added.add((Place(found.source, line), rule))
    for place, rule in sorted(added):
        yield Weakening(place, f"excuses an import with an ignore comment ({rule})", "ignore")


def _in_settings_of_file(
    project: Project, path: str, before: Project, old_path: str
) -> Iterator[Weakening]:
    outline = project.diagrams.outline(path)
    old_outline = before.diagrams.outline(old_path)
    place = Place(path, 1)
    if old_outline.matrices and not project.diagrams.read(path).diagrams:
        if not before.diagrams.read(old_path).is_unreadable:
            yield Weakening(place, f"stops {path} from being checked", "skip", path)
    elif not project.matrices.paths_for_file(path) and _has_matrix(before, old_path):
        yield Weakening(place, f"leaves {path} without its matrix", "matrix", path)
    elif len(outline.reconciled_roots) < len(old_outline.reconciled_roots):
        yield Weakening(place, f"stops holding the code to {path}", "reconcile", path)
    elif _drawing_all_imports(project, path) < _drawing_all_imports(before, old_path):
        yield Weakening(place, f"lets imports go undrawn in {path}", "reconcile", path)
    elif _opts_out(project, path, before, old_path):
        words = f"turns a diagram of {path} into an illustration, which gets fewer checks"
        yield Weakening(place, words, "illustration", path)


def _drawing_all_imports(project: Project, path: str) -> int:
    """How many of the file's diagrams need an edge for each import."""
    if not project.diagrams.outline(path).reconciled_roots:
        return 0  # which spares reading it
    return sum(diagram.must_draw_imports for diagram in project.diagrams.read(path).diagrams)


def _has_matrix(project: Project, path: str) -> bool:
    matrices = project.matrices
    if not any(map(matrices.exists, matrices.paths_for_file(path))):
        return False
    file = project.diagrams.read(path)
    return file.is_unreadable or any(map(matrices.path_for, file.diagrams))


def _opts_out(project: Project, path: str, before: Project, old_path: str) -> bool:
    """Whether the file has more illustrations than before, and fewer other diagrams."""
    now = Counter(map(project.matrices.is_illustration, project.diagrams.read(path).diagrams))
    if not now[True]:
        return False
    were = Counter(map(before.matrices.is_illustration, before.diagrams.read(old_path).diagrams))
    return now[True] > were[True] and now[False] < were[False]


def _in_matrices_of_file(project: Project, path: str, change: ChangeContext) -> Iterator[Weakening]:
    before = change.before
    contents = _matrix_contents(project, path)
    is_same = contents == _matrix_contents(before, change.renames.old_path(path))
    if is_same and not _chooses_by_tags(project, path):
        return
    for diagram in project.diagrams.read(path).diagrams:
        old_diagram = change.diagram_before(diagram)
        if old_diagram is None or (is_same and _tags(diagram) == _tags(old_diagram)):
            continue
        yield from _in_matrix(project, diagram, before, old_diagram)


def _chooses_by_tags(project: Project, path: str) -> bool:
    """Then a node's tags are a part of the rules."""
    for matrix in filter(None, map(project.matrices.get, project.matrices.paths_for_file(path))):
        if any(use.selector.kind == "tag" for use in matrix.uses):
            return True
    return False


def _tags(diagram: Diagram) -> dict[str, object]:
    return {diagram.graph.ids[node]: tags for node, tags in diagram.graph.field("tags")}


def _matrix_contents(project: Project, path: str) -> list[object]:
    """What the matrices of a diagram file say, apart from where and how they are written."""
    matrices = map(project.matrices.get, sorted(project.matrices.paths_for_file(path)))
    return [matrix.values for matrix in matrices if matrix is not None]


def _in_matrix(
    project: Project, diagram: Diagram, before: Project, old_diagram: Diagram
) -> Iterator[Weakening]:
    """Both matrices are applied to the diagram as it is now."""
    old_matrix = before.matrices.get(before.matrices.path_for(old_diagram))
    matrix = project.matrices.get(project.matrices.path_for(diagram))
    if old_matrix is None or matrix is None:
        return
    from archline.checker.project.matrix_format import MATRIX_FORMAT

    comparison = MATRIX_FORMAT.compare(
        old_matrix,
        matrix,
        old_diagram,
        diagram,
        counts_types=not project.config.ignore_type_only,
        files=cache(lambda: _files_of(diagram, matrix, project)),
        old_files=cache(lambda: _files_of(old_diagram, old_matrix, before)),
    )
    pair = comparison.newly_permitted_pair()
    if pair is not None:  # an example says more than a list of rules
        ends = diagram.graph.ends_of(*pair)
        words = f"lets {ends.source} depend on {ends.target}, which {old_matrix.file} forbade"
        yield Weakening(matrix.place_of(()), words, "matrix", diagram.file, ends=ends)
        return
    for entry in comparison.weakened_entries():
        yield Weakening(
            matrix.place_of(()), f"weakens {entry}", "matrix", diagram.file, entry=entry
        )


def _files_of(diagram: Diagram, matrix: Matrix, project: Project) -> NodeFiles:
    from archline.checker.project.file_graph.node_files import files_of_nodes
    from archline.checker.project.ownership import claims_of

    return files_of_nodes(diagram.graph, claims_of(diagram, project.tree), matrix, project)

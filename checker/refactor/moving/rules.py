"""The matrices, `architectureRules` and the baseline as they are after a move."""

from typing import NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.line_ends import line_end_of, with_line_end
from archline.checker.debt import BASELINE_FILE
from archline.checker.debt.baseline import load_baseline
from archline.checker.debt.identity import Identity
from archline.checker.files.paths import joined
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.project.past import History, Past, Step
from archline.checker.project.project import Project
from archline.checker.refactor.matrix_moves import moved_matrix
from archline.checker.refactor.matrix_text import encoding_of, with_strings
from archline.checker.refactor.moving.move import CannotMove, Move


class MovedRules(NamedTuple):
    edited: dict[str, bytes]  # by the old path
    by_hand: list[str]  # words for each selector that could not follow


def moved_rules(move: Move, before: Project, after: Project) -> MovedRules:
    """`after` has the moved code and diagrams. Raises `CannotMove`, and `BaselineError`."""
    _require_the_same_matrices(move, before, after)
    rules = MovedRules({}, [])
    step = Step(before.tree, after.tree, move.renames)
    past = Past(after, History(), step, lambda: None, lambda tree: None)
    for path in filter(after.matrices.may_name_files, after.matrices.paths):
        matrix = after.matrices.get(path)
        if matrix is None:
            error = after.matrices.errors(path)[0]
            raise CannotMove.at(path, error.line or 1, f"its rules cannot follow: {error.cause}")
        moved = moved_matrix(matrix, move.renames, past)
        if moved.done:
            rules.edited[move.renames.old_path(path)] = moved.data
        rules.by_hand.extend(f"{path}: {words}" for words in moved.by_hand)
    _follow_in_boundaries(rules, move, before)
    _follow_in_baseline(rules, move, before)
    return rules


def moved_identity(identity: Identity, move: Move) -> Identity:
    return identity.after({path: move.new_path(path) for path in identity.paths()})


def _require_the_same_matrices(move: Move, before: Project, after: Project) -> None:
    """A diagram takes the nearest matrix above it, so a move could leave it with no rules."""
    for path in before.diagrams.drawn_paths:
        matrices = set(filter(before.matrices.exists, before.matrices.paths_for_file(path)))
        kept = after.matrices.paths_for_file(move.new_path(path))
        lost = set(map(move.new_path, matrices)) - kept
        if lost:
            raise CannotMove(f"{path} would lose its matrix {min(lost)}; name it in `matrix` first")


def _follow_in_boundaries(rules: MovedRules, move: Move, project: Project) -> None:
    if project.boundaries is None:
        return
    strings: dict[JsonPath, str] = {}
    for path, glob in project.boundaries.globs_by_path():
        pattern = joined("", glob)
        if move.moves(pattern):
            strings[path] = glob.replace(pattern, move.new_path(pattern))
    if strings:
        data = project.read(BOUNDARIES_FILE)
        encoding = encoding_of(data)
        text = with_strings(data.decode(encoding), strings)
        rules.edited[BOUNDARIES_FILE] = text.encode(encoding)


def _follow_in_baseline(rules: MovedRules, move: Move, project: Project) -> None:
    baseline = load_baseline(project.tree)
    records = [each.with_identity(moved_identity(each.identity, move)) for each in baseline.records]
    if records != list(baseline.records):
        line_end = line_end_of(project.read(BASELINE_FILE))
        rules.edited[BASELINE_FILE] = with_line_end(baseline.serialize(records), line_end)

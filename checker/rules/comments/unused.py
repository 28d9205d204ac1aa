"""Ignore comments that excuse nothing."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial

from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.languages.api import IgnoreComment
from archline.checker.languages.resolution import Import
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.matrix.model import Matrix
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import Place
from archline.checker.project.file_graph.excuses import TACH
from archline.checker.project.inputs import Inputs
from archline.checker.rules.matrix.unmatched import RULE_UNMATCHED
from archline.checker.rules.rule import Rule

_FORM = "write `archline: ignore RULE reason`"
_LEVELS = ("off", "warning", "error")


def check(inputs: Inputs) -> Iterator[Finding]:
    project = inputs.project
    applied = _applied_matrices(inputs)
    if any(project.matrices.get(path) is None for path in inputs.matrix_paths):
        return  # its rules may be the very ones that the comments are for
    used = {(each.found.source, each.comment_line, each.rule) for each in project.excuses.used}
    matrices = [*filter(None, map(project.matrices.get, project.matrices.paths)), *applied]
    skipped = _rules_not_run(applied, inputs)
    left_out = cache(partial(_left_out, inputs))
    names_in = cache(lambda matrix: set(_names_in(matrix)))
    for path in inputs.files_with_ignores:
        for comment in project.scanner.ignore_comments(path):
            unused = [rule for rule in _rules_of(comment) if (path, comment.line, rule) not in used]
            unused = [rule for rule in unused if rule not in skipped]
            place = Place(path, comment.line)
            if comment.is_tach:
                if not _is_about_packages(comment, project.scanner.imports_of(path)):
                    judging = [each for each in applied if path not in left_out(each)]
                    yield from _of_tach(comment, place, judging, is_used=not unused)
                continue
            for rule in unused:
                stating = [matrix for matrix in matrices if rule in names_in(matrix)]
                # A rule that this run has not applied may yet need the comment.
                if all(matrix in applied for matrix in stating):
                    finding = _unused(comment, rule, place, matrices, is_known=bool(stating))
                    yield finding.in_diagram(_owner(stating or applied, inputs))


def _applied_matrices(inputs: Inputs) -> list[Matrix]:
    """Those whose rules this run has judged the code by."""
    matrices = [each.matrix for each in inputs.diagrams if each.imports and each.matrix]
    matrices += [graph.matrix for graph in inputs.code_graphs]
    if inputs.selection.boundaries and inputs.project.layered_code:
        matrices.append(inputs.project.layered_code.matrix)
    return matrices


def _rules_not_run(applied: list[Matrix], inputs: Inputs) -> set[str]:
    """The rules by path that a change did not reach, though it reached their matrix's diagram."""
    run = [graph.matrix for graph in inputs.code_graphs]
    names: set[str] = set()
    for matrix in applied:
        if matrix.file in inputs.project.matrices.of_code and matrix not in run:
            names.update(entry.name for entry in matrix.entries if not entry.names_nodes)
            names.add(TACH)
    return names


def _left_out(inputs: Inputs, matrix: Matrix) -> set[str]:
    """The files with comments that its `within` and `unjudged` take from all its rules."""
    if any(entry.names_nodes for entry in matrix.entries):
        return set()
    finder = inputs.project.tree_names.finder_for(matrix)
    left_out = {finder.names[item] for item in finder.parts(matrix.unjudged)}
    if matrix.within:
        within = {finder.names[item] for item in finder.parts(matrix.within)}
        left_out.update(set(inputs.files_with_ignores) - within)
    return left_out


def _rules_of(comment: IgnoreComment) -> Sequence[str]:
    if comment.is_tach:
        return [TACH]
    return comment.rules or [""]


def _names_in(matrix: Matrix) -> list[str]:
    names = [entry.name for entry in matrix.entries]
    if matrix.deny_by_default:
        names.append("default")
    return names


def _owner(matrices: Sequence[Matrix], inputs: Inputs) -> str:
    if not matrices:
        return next(each.diagram.name for each in inputs.diagrams if each.imports)
    if matrices[0].file == BOUNDARIES_FILE:
        return ""
    return matrices[0].file


def _unused(
    comment: IgnoreComment, rule: str, place: Place, matrices: list[Matrix], *, is_known: bool
) -> Finding:
    if not rule:
        return _finding(place, rule, "names no rule, so it excuses nothing", _FORM)
    if not is_known:
        names = [name for matrix in matrices for name in _names_in(matrix)]
        words = f"names {quote(rule)}, which is no rule; {did_you_mean(rule, names)}"
        return _finding(place, rule, words, "correct the id, or remove the comment")
    if not comment.reason:
        return _finding(place, rule, "gives no reason, so it excuses nothing", _FORM)
    if not comment.import_lines:
        advice = "put it on the import's line or the one above, or remove it"
        return _finding(place, rule, "stands at no import", advice)
    return _finding(place, rule, f"excuses nothing: its import does not break {rule}", "remove it")


def _is_about_packages(comment: IgnoreComment, imports: Iterable[Import]) -> bool:
    """`tach check` says nothing of such a comment, since `tach check-external` may need it."""
    return any(each.kind == "external" and each.line in comment.import_lines for each in imports)


def _of_tach(
    comment: IgnoreComment, place: Place, applied: list[Matrix], *, is_used: bool
) -> Iterator[Finding]:
    for matrix in applied:
        settings = matrix.values.get("tachIgnore")
        if settings is None:
            continue
        level = settings.get("unused", "warning")
        finding = _finding(place, TACH, "excuses nothing", "remove it")
        reason_level = "off" if comment.reason else settings.get("withoutReason", "off")
        if is_used or _LEVELS.index(reason_level) > _LEVELS.index(level):
            level = reason_level
            finding = _finding(place, TACH, "gives no reason", "write `tach-ignore(reason)`")
        if level == "error":
            yield finding.with_severity("error").in_diagram(matrix.file)
        elif level == "warning":
            yield finding.in_diagram(matrix.file)
        return


def _finding(place: Place, rule: str, words: str, advice: str) -> Finding:
    return Finding(
        RULE_UNMATCHED,
        place,
        f"this ignore comment {words}",
        subject=Subject(file=place.file, rule=rule),
        fix=Fix(advice),
        evidence={"rule": rule, "path": place.file},
    )


RULE: Rule = check

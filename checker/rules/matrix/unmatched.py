"""Patterns of a matrix that match nothing, and so guard nothing."""

from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.matrix.model import Entry, Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.reader import PatternUse
from archline.checker.model.codes import Code
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import Place
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.inputs import Inputs
from archline.checker.project.matrix_format import MATRIX_FORMAT
from archline.checker.project.project import Project
from archline.checker.rules.rule import Rule

_EXAMPLE = """\
# shop.graph.json
{"nodes":[{"id":"storefront"},{"id":"stock"}],"edges":[{"from":"stock","to":"storefront"}]}
# shop.matrix.json
{"rules":[{"id":"R1","source":"%s","deny":["stock"]}]}
"""

RULE_UNMATCHED = Code(
    "RULE_UNMATCHED",
    "warning",
    category="boundaries",
    lies_in="rules",
    meaning="A pattern matches no node of any diagram that the matrix governs, or a rule has no "
    "`source`. It is an error when the change being committed is what emptied a `source`, "
    "`deny` or `members` pattern. It is also given for a glob of the config that matches no "
    "file.",
    why="A rule that matches nothing passes everything. Renaming a node must not switch it off.",
    fix="Update the pattern in the same commit as the rename, or remove it.",
    bad=_EXAMPLE % "web",
    good=_EXAMPLE % "storefront",
)


def check(inputs: Inputs) -> Iterator[Finding]:
    for path in inputs.selection.matrices:
        matrix = inputs.project.matrices.get(path)
        # An unreadable diagram is reported, and every pattern for its nodes would only add noise.
        if matrix is not None and not _governs_unreadable_file(inputs, path):
            yield from _unmatched_limits(matrix, inputs.project)
            yield from _unmatched_patterns(matrix, inputs)


def _governs_unreadable_file(inputs: Inputs, matrix_path: str) -> bool:
    project = inputs.project
    judged = set(project.matrices.governed.get(matrix_path, ())).intersection(
        inputs.selection.files
    )
    return any(project.diagrams.read(path).is_unreadable for path in judged)


def _unmatched_limits(matrix: Matrix, project: Project) -> Iterator[Finding]:
    for limit in matrix.limits:
        diagrams = project.matrices.governed_diagrams(matrix.file)
        if not any(_has_edge_of_kind(diagram, limit.edge_kind) for diagram in diagrams):
            message = f"{quote(limit.edge_kind)} in edgeKind of {limit} matches no edge"
            advice = "correct the kind, or remove the limit"
            yield _finding(limit, limit.edge_kind, limit.place("edgeKind"), message, advice)


def _has_edge_of_kind(diagram: Diagram, kind: str | None) -> bool:
    return kind in map(diagram.edge_kind, range(len(diagram.graph.edges)))


def _unmatched_patterns(matrix: Matrix, inputs: Inputs) -> Iterator[Finding]:
    uses = list(MATRIX_FORMAT.pattern_uses(matrix))
    matching = _matching_patterns(inputs.project, matrix.file, uses)
    unmatched = [use for use in uses if use.pattern not in matching]
    matched_before: set[str] = set()
    if unmatched and inputs.change is not None:
        matched_before = _matching_before(inputs.change, matrix.file)
    for use in unmatched:
        entry = use.entry
        pattern = f"{quote(use.pattern)} in {use.key} of {entry}"
        if use.pattern is None:
            message = f"{entry} has no source, so it matches nothing"
            yield _finding(entry, None, use.place, message, "give it a source, or remove it")
        elif use.forbids and use.pattern in matched_before:
            message = f"this change leaves {pattern} matching no node, which switches it off"
            advice = "update the pattern in the same commit, or remove it"
            yield _finding(entry, use.pattern, use.place, message, advice).with_severity("error")
        else:
            advice = _advice(inputs.project, matrix.file)
            yield _finding(entry, use.pattern, use.place, f"{pattern} matches no node", advice)


def _advice(project: Project, matrix_path: str) -> str:
    if matrix_path not in project.matrices.governed:
        return "this matrix governs no diagram: move it, name it in one, or delete it"
    if not project.matrices.governed_diagrams(matrix_path):
        return (
            "this matrix governs no diagram, since it names no node of the illustrations below it: "
            "give one of them an `archline:` comment"
        )
    return "correct the pattern, or remove it"


def _matching_patterns(project: Project, matrix_path: str, uses: list[PatternUse]) -> set[str]:
    """The patterns that match a node of some diagram that the matrix governs."""
    finders = [NodeFinder(each.graph) for each in project.matrices.governed_diagrams(matrix_path)]
    matching = set()
    for use in uses:
        if use.pattern and any(finder.find(use.pattern) for finder in finders):
            matching.add(use.pattern)
    return matching


def _matching_before(change: ChangeContext, matrix_path: str) -> set[str]:
    """The patterns that this matrix had before the change, and that matched a node then."""
    old_path = change.renames.old_path(matrix_path)
    old = change.before.matrices.get(old_path)
    if old is None:
        return set()
    return _matching_patterns(change.before, old_path, list(MATRIX_FORMAT.pattern_uses(old)))


def _finding(entry: Entry, pattern: str | None, place: Place, message: str, advice: str) -> Finding:
    about = {entry.noun: entry.name, "pattern": pattern}
    subject = Subject(ends=None, file=None, **about)
    return Finding(RULE_UNMATCHED, place, message, subject, fix=Fix(advice), evidence=about)


RULE: Rule = check

"""Patterns of a matrix that match nothing, and so guard nothing."""

from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.matrix.model import Entry, Matrix, SelectorUse
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.selectors import NODE_KINDS, PATH_KINDS
from archline.checker.model.codes import Code
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import Place
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.inputs import Inputs
from archline.checker.project.project import Project
from archline.checker.rules.rule import Rule

_EXAMPLE = """\
# shop.graph.json
{"nodes":[{"id":"storefront"},{"id":"stock"}],"edges":[{"from":"stock","to":"storefront"}]}
# shop.matrix.json
{"rules":[{"id":"R1","source":"%s","deny":["stock"]}]}
"""
_FOR_A_PATH = 'correct it (paths start at the repository root), or give it "optional": true'

RULE_UNMATCHED = Code(
    "RULE_UNMATCHED",
    "warning",
    category="boundaries",
    lies_in="rules",
    meaning="A selector matches no file, or no node of any diagram that the matrix governs, or a "
    "rule has no `source`. It is an error when the change being committed is what emptied one that "
    "forbids something. It is also given for an exception or an ignore comment that excuses "
    "nothing, and for a glob of the config that matches no file.",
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
    for rule in matrix.rules:
        if not rule.sources and "layers" not in rule.values:
            message = f"{rule} has no source, so it matches nothing"
            advice = "give it a source, or remove it"
            yield _finding(rule, None, rule.place("source"), message, advice)
    unmatched = [use for use, matches in _matches(inputs.project, matrix) if not matches]
    matched_before: list[object] = []
    if unmatched and inputs.change is not None:
        matched_before = _matching_before(inputs.change, matrix.file)
    for use in unmatched:
        pattern = str(use.selector)
        cited = f"{quote(pattern)} in {use.key} of {use.entry}"
        is_by_path = use.selector.kind in PATH_KINDS
        noun = "file" if is_by_path else "node"
        if use.forbids and use.selector.written in matched_before:
            message = f"this change leaves {cited} matching no {noun}, which switches it off"
            advice = "update the pattern in the same commit, or remove it"
            if use.selector.kind in ("path", "module"):
                advice += "; after a move, `archline sync` updates it"
            yield _finding(use.entry, pattern, use.place, message, advice).with_severity("error")
        else:
            advice = _FOR_A_PATH if is_by_path else _advice(inputs.project, matrix.file)
            yield _finding(use.entry, pattern, use.place, f"{cited} matches no {noun}", advice)


def _advice(project: Project, matrix_path: str) -> str:
    if matrix_path not in project.matrices.governed:
        return "this matrix governs no diagram: move it, name it in one, or delete it"
    if not project.matrices.governed_diagrams(matrix_path):
        return (
            "this matrix governs no diagram, since it names no node of the illustrations below it: "
            "give one of them an `archline:` comment"
        )
    return "correct the pattern, or remove it"


def _matches(project: Project, matrix: Matrix) -> Iterator[tuple[SelectorUse, bool]]:
    """Each selector that has to match, with whether it does: a file, or a node of some diagram."""
    uses = list(filter(_has_to_match, matrix.uses))
    by_path = [use for use in uses if use.selector.kind in PATH_KINDS]
    if by_path:
        files = project.tree_names.finder_for(matrix)
        yield from ((use, files.matches(use.selector)) for use in by_path)
    by_id = [use for use in uses if use.selector.kind in NODE_KINDS]
    if by_id:
        diagrams = project.matrices.governed_diagrams(matrix.file)
        finders = [NodeFinder(each.graph) for each in diagrams]
        yield from ((use, any(each.has_node_of(use.selector) for each in finders)) for use in by_id)


def _has_to_match(use: SelectorUse) -> bool:
    """An exception is judged whole, and only a source's captures give some selectors a meaning."""
    selector = use.selector
    if selector.is_optional or use.is_left_out or use.key == "except":
        return False
    return selector.placeholders <= selector.captures


def _matching_before(change: ChangeContext, matrix_path: str) -> list[object]:
    """The selectors that this matrix had before the change, and that matched something then."""
    old = change.before.matrices.get(change.renames.old_path(matrix_path))
    if old is None:
        return []
    return [use.selector.written for use, matches in _matches(change.before, old) if matches]


def _finding(entry: Entry, pattern: str | None, place: Place, message: str, advice: str) -> Finding:
    about = {entry.noun: entry.name, "pattern": pattern}
    subject = Subject(ends=None, file=None, **about)
    return Finding(RULE_UNMATCHED, place, message, subject, fix=Fix(advice), evidence=about)


RULE: Rule = check

"""Patterns of a matrix that match nothing, and so guard nothing."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.wording import quote
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.reader import Matrix
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Code, Finding
from archline.checker.project.project import Project
from archline.checker.project.selection import Scope

_EXAMPLE = """\
# shop.graph.json
{"nodes":[{"id":"storefront"},{"id":"stock"}],"edges":[{"from":"stock","to":"storefront"}]}
# shop.matrix.json
{"rules":[{"id":"R1","source":"%s","deny":["stock"]}]}
"""

UNMATCHED = Code(
    "RULE_UNMATCHED",
    "warning",
    meaning="A pattern matches no node of any diagram that the matrix governs, or a rule has no "
    "`source`. It is an error when the change being committed is what emptied a `source`, "
    "`deny` or `members` pattern.",
    why="A rule that matches nothing passes everything. Renaming a node must not switch it off.",
    fix="Update the pattern in the same commit as the rename, or remove it.",
    bad=_EXAMPLE % "web",
    good=_EXAMPLE % "storefront",
)


class _Use(NamedTuple):
    owner: str  # "rule" or "layer"
    name: str
    field: str
    pattern: str | None
    path: JsonPath


def check(matrix: Matrix, project: Project, scope: Scope) -> Iterator[Finding]:
    files = project.governed.get(matrix.file, [])
    if any(project.source(file).is_unreadable for file in files if file in scope.files):
        return  # that is reported, and every pattern for its nodes would only add noise
    finders = _finders(project, matrix.file)
    yield from _unused_limits(matrix, project)
    in_force_before = cache(lambda: _in_force_before(matrix, scope))
    for use in _uses(matrix):
        if use.pattern and any(finder.find(use.pattern) for finder in finders):
            continue
        owner, place = f"{use.owner} {use.name}", matrix.place_of(use.path)
        evidence = {use.owner: use.name, "pattern": use.pattern}
        subject = f"{quote(use.pattern)} in {use.field} of {owner}"
        if use.pattern is None:
            message = f"{owner} has no source, so it matches nothing"
            yield UNMATCHED.at(place, message, evidence, "give it a source, or remove it")
        elif use.field != "allow" and use.pattern in in_force_before():
            message = f"this change leaves {subject} matching no node, which switches it off"
            help = "update the pattern in the same commit, or remove it"
            yield UNMATCHED.at(place, message, evidence, help)._replace(severity="error")
        else:
            help = "correct the pattern, or remove it"
            if not files:
                help = "this matrix governs no diagram: move it, name it in one, or delete it"
            yield UNMATCHED.at(place, f"{subject} matches no node", evidence, help)


def _unused_limits(matrix: Matrix, project: Project) -> Iterator[Finding]:
    for position, limit in enumerate(matrix.limits):
        diagrams = _governed(project, matrix.file)
        if all(
            d.edge_kind(e) != limit.edge_kind for d in diagrams for e in range(len(d.graph.edges))
        ):
            yield UNMATCHED.at(
                matrix.place_of(("limits", position, "edgeKind")),
                f"{quote(limit.edge_kind)} in edgeKind of limit {limit.id} matches no edge",
                {"limit": limit.id, "pattern": limit.edge_kind},
                "correct the kind, or remove the limit",
            )


def _in_force_before(matrix: Matrix, scope: Scope) -> set[str]:
    """The patterns that this matrix had before the change, and that matched a node then."""
    path = next((old for old, new in scope.renames.items() if new == matrix.file), matrix.file)
    if scope.before is None or not scope.before.has_matrix(path):
        return set()
    old = scope.before.matrix(path)
    if not isinstance(old, Matrix):
        return set()
    finders = _finders(scope.before, path)
    patterns = {use.pattern for use in _uses(old) if use.pattern}
    return {pattern for pattern in patterns if any(finder.find(pattern) for finder in finders)}


def _finders(project: Project, path: str) -> list[NodeFinder]:
    return [NodeFinder(diagram.graph) for diagram in _governed(project, path)]


def _governed(project: Project, path: str) -> list[Diagram]:
    diagrams = (
        d for file in project.governed.get(path, ()) for d in project.judged_source(file).diagrams
    )
    return [d for d in diagrams if project.matrix_path(d) == path]


def _uses(matrix: Matrix) -> Iterator[_Use]:
    for position, layer in enumerate(matrix.layers):
        for at, pattern in enumerate(layer.members):
            yield _Use("layer", layer.name, "members", pattern, ("layers", position, "members", at))
    for position, rule in enumerate(matrix.rules):
        yield _Use("rule", rule.id, "source", rule.source, ("rules", position, "source"))
        for field, patterns in (("allow", rule.allow), ("deny", rule.deny)):
            for at, pattern in enumerate(patterns):
                yield _Use("rule", rule.id, field, pattern, ("rules", position, field, at))

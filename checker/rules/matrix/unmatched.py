"""Patterns of a matrix that match nothing, and so guard nothing."""

from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.wording import quote
from archline.checker.matrix.finder import Finder
from archline.checker.matrix.model import Entry, Matrix, SelectorUse
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.selectors import NODE_KINDS, PATH_KINDS, Selector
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
_KEYS_THAT_CHOOSE_THE_CODE: list[JsonPath] = [("within",), ("scan", "from")]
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


class _Match(IntEnum):
    NOTHING = 0
    NO_CODE = 1  # only such files as a README that a move has left behind
    ENOUGH = 2


class _Demand(NamedTuple):
    """A selector that has to match something."""

    selector: Selector
    matrix: Matrix
    path: JsonPath
    where: str  # as in "deny of rule R1"
    about: Mapping[str, str]
    forbids: bool

    def __str__(self) -> str:
        return f"{quote(str(self.selector))} in {self.where}"

    def finding(self, message: str, advice: str) -> Finding:
        about = {**self.about, "pattern": str(self.selector)}
        return _finding(about, self.matrix.place_of(self.path), message, advice)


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
            yield finding_of_entry(limit, limit.edge_kind, limit.place("edgeKind"), message, advice)


def _has_edge_of_kind(diagram: Diagram, kind: str | None) -> bool:
    return kind in map(diagram.edge_kind, range(len(diagram.graph.edges)))


def _unmatched_patterns(matrix: Matrix, inputs: Inputs) -> Iterator[Finding]:
    for rule in matrix.rules:
        if not rule.sources and "layers" not in rule.values:
            message = f"{rule} has no source, so it matches nothing"
            advice = "give it a source, or remove it"
            yield finding_of_entry(rule, None, rule.place("source"), message, advice)
    before = cache(lambda: _matches_before(inputs.change, matrix.file))
    files = cache(lambda: inputs.project.tree_names.finder_for(matrix))
    for demand, match in _matches(inputs.project, matrix):
        if match == _Match.ENOUGH:
            continue
        is_by_path = demand.selector.kind in PATH_KINDS
        noun = "file" if is_by_path else "node"
        if match == _Match.NO_CODE:
            noun = "source file"
        if demand.forbids and before().get(repr(demand.selector.written), match) > match:
            words = f"this change leaves {demand} matching no {noun}, which switches it off"
            advice = "update the pattern in the same commit, or remove it"
            if demand.selector.kind in ("path", "module"):
                advice += "; after a move, `archline sync` updates it"
            yield demand.finding(words, advice).with_severity("error")
        elif match == _Match.NOTHING:
            advice = _FOR_A_PATH
            if not is_by_path:
                advice = _advice(inputs.project, matrix, demand.selector, files)
            yield demand.finding(f"{demand} matches no {noun}", advice)


def _advice(
    project: Project, matrix: Matrix, selector: Selector, files: Callable[[], Finder]
) -> str:
    is_governing = bool(project.matrices.governed_diagrams(matrix.file))
    if selector.is_bare and (matrix.needs_no_diagram or not is_governing or "/" in selector.text):
        as_path = Selector({"path": selector.text})
        if files().matches(as_path):
            return f'a plain string names nodes; write {{"path": {quote(selector.text)}}}'
    if not is_governing and any(entry.names_files for entry in matrix.entries):
        return 'a plain string names nodes; write {"path": …} for files, or {"package": …}'
    if matrix.file not in project.matrices.governed:
        return "this matrix governs no diagram: move it, name it in one, or delete it"
    if not is_governing:
        return (
            "this matrix governs no diagram, since it names no node of the illustrations below it: "
            "give one of them an `archline:` comment"
        )
    return "correct the pattern, or remove it"


def _matches(project: Project, matrix: Matrix) -> Iterator[tuple[_Demand, _Match]]:
    """Each selector that has to match, with what it does: files, or a node of some diagram."""
    demands = list(_demands(matrix))
    by_path = [each for each in demands if each.selector.kind in PATH_KINDS]
    if by_path:
        from archline.checker.languages.sources import kind_by_name

        files = project.tree_names.finder_for(matrix)
        for demand in by_path:
            paths = [files.names[item] for item in files.all_matches([demand.selector])]
            if any(map(kind_by_name, paths)):
                yield demand, _Match.ENOUGH
            else:
                yield demand, _Match.NO_CODE if paths else _Match.NOTHING
    by_id = [each for each in demands if each.selector.kind in NODE_KINDS]
    if by_id:
        diagrams = project.matrices.governed_diagrams(matrix.file)
        finders = [NodeFinder(each.graph) for each in diagrams]
        for demand in by_id:
            has_node = any(each.has_node_of(demand.selector) for each in finders)
            yield demand, _Match.ENOUGH if has_node else _Match.NOTHING


def _demands(matrix: Matrix) -> Iterator[_Demand]:
    for use in filter(_has_to_match, matrix.uses):
        about = {use.entry.noun: use.entry.name}
        where = f"{use.key} of {use.entry}"
        yield _Demand(use.selector, matrix, use.path, where, about, use.forbids)
    for keys in _KEYS_THAT_CHOOSE_THE_CODE:
        key = str(keys[0])
        for position, selector in enumerate(matrix.own_selectors.get(keys, ())):
            if not selector.is_optional:
                yield _Demand(selector, matrix, (*keys, position), key, {"key": key}, forbids=True)


def _has_to_match(use: SelectorUse) -> bool:
    """An exception is judged whole, and only a source's captures give some selectors a meaning."""
    selector = use.selector
    if selector.is_optional or use.is_left_out or use.key == "except":
        return False
    return selector.placeholders <= selector.captures


def _matches_before(change: ChangeContext | None, matrix_path: str) -> dict[str, _Match]:
    """What this matrix's selectors matched before the change, by how they are written."""
    if change is None:
        return {}
    old = change.before.matrices.get(change.renames.old_path(matrix_path))
    if old is None:
        return {}
    return {repr(each.selector.written): match for each, match in _matches(change.before, old)}


def finding_of_entry(
    entry: Entry, pattern: str | None, place: Place, message: str, advice: str
) -> Finding:
    return _finding({entry.noun: entry.name, "pattern": pattern}, place, message, advice)


def _finding(about: Mapping[str, str | None], place: Place, message: str, advice: str) -> Finding:
    subject = Subject(ends=None, file=None, **about)
    return Finding(RULE_UNMATCHED, place, message, subject, fix=Fix(advice), evidence=dict(about))


RULE: Rule = check

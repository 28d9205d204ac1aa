"""A change that weakens the checks that it is judged by."""

from collections.abc import Iterator, Mapping
from itertools import chain, permutations
from typing import Any

from archline.canonical.base.wording import plural, quote, some
from archline.checker.config.model import Config
from archline.checker.debt import BASELINE_FILE
from archline.checker.files.globs import any_covers, covered
from archline.checker.matrix.nodes import Ruling
from archline.checker.matrix.reader import Limit, Matrix
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Code, Finding
from archline.checker.model.place import Place
from archline.checker.project.project import Project
from archline.checker.project.selection import Scope

_CHECK = "$ git add .\n$ archline check --staged\n"

# It needs a change, so its examples are shell steps, run in a copy of examples/shop.
LOOSENED = Code(
    "RULES_LOOSENED",
    "warning",
    meaning="The change itself weakens the checks: it adds to the baseline, lowers a severity, "
    "widens an exclude, takes a diagram's matrix away, or makes a forbidden edge allowed. Under "
    "the `strict` and `ai_generated_code` policies it is an error.",
    why="A violation that is committed along with its own excuse would otherwise pass unseen.",
    fix="If it is meant, have it reviewed as a change of its own. Otherwise mend the violation.",
    bad="$ archline edge add docs/shop.graph.json web stock\n$ archline baseline\n" + _CHECK,
    good="$ archline node set docs/shop.graph.json web label=Shopfront\n" + _CHECK,
)

_RANK = {"off": 0, "warning": 1, "error": 2}


def check(project: Project, before: Project, scope: Scope) -> Iterator[Finding]:
    if scope.baseline:
        yield from _baseline(project, before, scope.renames)
    if project.config[1:] != before.config[1:] and before.config.include:
        place = Place(project.config.file or before.config.file, 1)
        for setting, message in _config(project, before):
            yield _finding(place, message, setting=setting)
    if scope.boundaries or before.has_boundaries != project.has_boundaries:
        from archline.checker.rules.code.path_layers import weakenings

        yield from (
            _finding(at, message, setting=message) for at, message in weakenings(before, project)
        )
    for file in scope.dropped:
        ruled = any(map(before.has_matrix, before.matrices_of(file)))
        if ruled or before.outline(file).reconciled_roots:
            yield _finding(Place(file, 1), f"takes away {file}, and its rules", setting="diagram")
    old_paths = {new: old for old, new in scope.renames.items()}
    for file in scope.files:
        if before.tree.has(old := old_paths.get(file, file)):
            yield from (f._replace(diagram=file) for f in _file(project, file, before, old))


def _finding(place: Place, message: str, **evidence: Any) -> Finding:
    help = "if that is meant, have it reviewed as a change of its own"
    return LOOSENED.at(place, f"this change {message}", evidence, help)


def _baseline(project: Project, before: Project, renames: Mapping[str, str]) -> Iterator[Finding]:
    from archline.checker.debt.baseline import BaselineError, load_baseline
    from archline.checker.debt.identity import match, renamed

    now = load_baseline(project.tree)
    try:
        old = [renamed(record.identity, renames) for record in load_baseline(before.tree).records]
    except BaselineError:
        return  # it is being restored
    positions = match(old, [renamed(r.identity, renames) for r in now.records], project.tree)
    if added := [at for at, position in enumerate(positions) if position is None]:
        codes = some(sorted({now.records[at].identity.code for at in added}))
        message = f"adds {plural(len(added), 'finding')} to the baseline ({codes})"
        place, ids = (
            Place(BASELINE_FILE, now.line_of(added[0])),
            [now.records[at].id for at in added],
        )
        yield _finding(place, message, setting="baseline", records=ids)


def _config(project: Project, before: Project) -> Iterator[tuple[str, str]]:
    new, old = project.config, before.config
    if wider := [glob for glob in new.exclude if not any_covers(old.exclude, glob)]:
        yield "exclude", f"widens exclude with {some(list(map(quote, wider)))}"
    files = [file for file in before.diagram_files if project.tree.has(file)]
    if dropped := [file for file in files if not any_covers(new.include, file)]:
        yield "include", f"narrows include, which leaves out {some(dropped)}"
    yield from _severities(project, new, old)
    if new.zones != old.zones:
        was_judged = filter(before.scanner.zones.is_judged, project.scanner.paths)
        if moved := [path for path in was_judged if not project.scanner.zones.is_judged(path)]:
            yield "zones", f"moves {some(moved)} to a zone that is not judged"
    if new.ignore_type_only and not old.ignore_type_only:
        yield "typeOnly", "stops type-only imports from counting"
    if new.policy.admits_more_than(old.policy):
        yield "gate", "relaxes the gate"


def _severities(project: Project, new: Config, old: Config) -> Iterator[tuple[str, str]]:
    from archline.checker.rules.catalog import CODES

    overrides = (*new.overrides, *old.overrides)
    globs = {glob for override in overrides for glob in override.paths if glob}
    # One file for each glob stands for the rest, and "" for those that no override has.
    samples = ["", *(next(covered(glob, project.tree.paths), glob) for glob in sorted(globs))]
    for code in sorted({code for override in overrides for code in override.severity}):
        for path in samples:
            was, now = (c.severity_of(code, path) or CODES[code].severity for c in (old, new))
            if _RANK[now] < _RANK[was]:
                yield f"severity.{code}", f"lowers {code} to {now}" + f" for {path}" * bool(path)
                break


def _file(project: Project, file: str, before: Project, old_file: str) -> Iterator[Finding]:
    old_matrices, matrices = before.matrices_of(old_file), project.matrices_of(file)
    old_outline, outline = before.outline(old_file), project.outline(file)
    source, place = project.source(file), Place(file, 1)
    if source.is_unreadable:
        return
    if len(outline.matrices) < len(old_outline.matrices) and not source.diagrams:
        if not before.source(old_file).is_unreadable:
            yield _finding(place, f"stops {file} from being checked", setting="skip")
    elif any(map(before.has_matrix, old_matrices)) and not matrices:
        yield _finding(place, f"leaves {file} without its matrix", setting="matrix")
    elif old_outline.reconciled_roots and not outline.reconciled_roots:
        yield _finding(place, f"stops holding the code to {file}", setting="reconcile")
    if {_content(before, m) for m in old_matrices} == {_content(project, m) for m in matrices}:
        return
    for old, new in zip(before.source(old_file).diagrams, source.diagrams, strict=False):
        was, now = before.usable_matrix(old), project.usable_matrix(new)
        if was and now:
            yield from _matrix(was, now, old, new)


def _content(project: Project, matrix: str) -> object:
    """What a matrix says, apart from where it is written."""
    found = project.matrix(matrix) if project.has_matrix(matrix) else None
    return found[1:-1] if isinstance(found, Matrix) else None


def _matrix(was: Matrix, now: Matrix, old: Diagram, new: Diagram) -> Iterator[Finding]:
    place = now.place_of(())
    if pair := next(_newly_permitted(was, now, old, new), None):
        start, end = (new.graph.ids[node] for node in pair)
        message = f"lets {start} depend on {end}, which {was.file} forbade"
        yield _finding(place, message, setting="matrix", edge={"from": start, "to": end})
        return
    by_id = {rule.id: rule for rule in now.rules}
    for rule in was.rules:
        same = by_id.get(rule.id) or rule._replace(transitive=False, require=False)
        lost = rule.transitive > same.transitive or rule.require > same.require
        if lost or same.type_only == "ignore" != rule.type_only:
            yield _finding(place, f"weakens rule {rule.id}", setting="matrix", rule=rule.id)
    for limit in was.limits:
        if not all(_holds(now, limit.edge_kind, b, limit) for b in ("max_incoming", "max_chain")):
            yield _finding(place, f"weakens limit {limit.id}", setting="matrix", limit=limit.id)


def _newly_permitted(
    was: Matrix, now: Matrix, old: Diagram, new: Diagram
) -> Iterator[tuple[int, int]]:
    graph = new.graph
    earlier, later = (Ruling(matrix, graph, with_members=new.reconciles) for matrix in (was, now))
    existing = {node for node, name in enumerate(graph.ids) if name in old.graph.index}
    # Nodes that both matrices treat alike are interchangeable, so two of each sort are enough.
    sorts: dict[object, list[int]] = {}
    for node in sorted(existing):
        sorts.setdefault((earlier.sort_of(node), later.sort_of(node)), []).append(node)
    possible = permutations([node for nodes in sorts.values() for node in nodes[:2]], 2)
    for pair in chain(zip(graph.sources, graph.targets, strict=True), possible):
        # Under a default of deny, a new node cannot be drawn without a rule that allows it.
        excused = not existing.issuperset(pair) and earlier.verdict(*pair).basis == "unlisted"
        if not earlier.permits(*pair) and later.permits(*pair) and not excused:
            yield pair


def _holds(matrix: Matrix, kind: str, bound: str, old: Limit) -> bool:
    most = getattr(old, bound)
    bounds = (getattr(limit, bound) for limit in matrix.limits if limit.edge_kind == kind)
    return most is None or any(value is not None and value <= most for value in bounds)

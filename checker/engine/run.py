"""Running the rules over a scope, to give a report."""

from collections.abc import Callable, Iterable, Iterator

from archline.checker.config.policy import POLICIES, Policy
from archline.checker.debt import BASELINE_FILE
from archline.checker.engine.report import Report
from archline.checker.matrix.reader import Matrix
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Finding
from archline.checker.model.place import NOWHERE, Place
from archline.checker.project.checked_diagram import Case
from archline.checker.project.project import Project
from archline.checker.project.selection import Scope
from archline.checker.rules.change import loosened
from archline.checker.rules.form import faults as form
from archline.checker.rules.groups import BINDING_RULES, DRAWING_RULES, run_rules
from archline.checker.rules.matrix import unmatched

Progress = Callable[[str], None]


def judge(
    project: Project,
    scope: Scope,
    progress: Progress = lambda file: None,
    from_history: Iterable[Finding] = (),
) -> Report:
    report = judge_without_baseline(project, scope, progress, from_history)
    if scope.before:
        report.add(_loosenings(project, scope.before, scope))
    if project.tree.has(BASELINE_FILE):
        _set_recorded_aside(report, project, scope)
    return report


def policy_of(project: Project, scope: Scope) -> Policy:
    """A change that relaxes the gate is still judged by the gate that it found."""
    policy = project.config.policy
    if scope.before:
        policy = policy.tightened_by(scope.before.config.policy)
    return POLICIES[scope.policy]._replace(blocking=policy.blocking) if scope.policy else policy


def _loosenings(project: Project, before: Project, scope: Scope) -> Iterator[Finding]:
    """Their severity is as it was before the change, which so cannot hide its own loosening."""
    findings = loosened.check(project, before, scope)
    if policy_of(project, scope).loosening_blocks:
        findings = (finding._replace(severity="error") for finding in findings)
    return _with_configured_severity(before, findings)


def _set_recorded_aside(report: Report, project: Project, scope: Scope) -> None:
    from archline.checker.debt import paid as baseline
    from archline.checker.debt.baseline import load_baseline
    from archline.checker.debt.comparison import Ledger

    ledger = Ledger(load_baseline(project.tree), report, project, scope)
    stale = list(_with_configured_severity(project, baseline.check(ledger)))
    report.recorded = ledger.recorded
    recorded = {id(finding) for finding, _ in ledger.recorded}
    report.findings = [finding for finding in report.findings if id(finding) not in recorded]
    report.add(stale)


def judge_without_baseline(
    project: Project,
    scope: Scope,
    progress: Progress = lambda file: None,
    from_history: Iterable[Finding] = (),
) -> Report:
    """`from_history` are findings that no tree shows. The config applies to them as well."""
    report = Report(project.read)
    findings = list(from_history)
    matrices = set(filter(project.has_matrix, scope.matrices))
    in_full = set(scope.files)
    for file in sorted({*scope.files, *scope.bound}):
        progress(file)
        source = project.judged_source(file)
        if source.is_empty:
            continue
        report.sources.append(source)
        if file in in_full:
            findings += map(form.finding_of, source.faults)
            matrices.update(filter(project.has_matrix, project.matrices_of(file)))
        for diagram in source.diagrams:
            case = Case(diagram, project.usable_matrix(diagram), project, scope.renames)
            report.cases.append(case)
            findings += run_rules(BINDING_RULES, case)
            if file in in_full:
                findings += run_rules(DRAWING_RULES, case)
                findings += _missing_matrix(project, diagram)
                report.matrix_paths[diagram.name] = project.matrix_path(diagram)
    findings += _judge_levels(project, report)
    findings += _judge_matrices(project, scope, sorted(matrices))
    if scope.boundaries:
        from archline.checker.rules.code import path_layers as boundaries

        said = {(finding.code, finding.place, finding.message) for finding in findings}
        findings += (
            f
            for f in boundaries.check(project, scope.before)
            if (f.code, f.place, f.message) not in said
        )
        report.judged_boundaries = True
    if scope.needs_diagram and not report.sources:
        findings.append(form.no_diagrams(NOWHERE))
    report.add(_with_configured_severity(project, findings))
    return report


def _judge_levels(project: Project, report: Report) -> list[Finding]:
    judged = (case.diagram for case in report.cases if case.diagram.name in report.matrix_paths)
    children = [diagram for diagram in judged if diagram.path_setting("parent") is not None]
    if not children:
        return []
    from archline.checker.rules.drawing import levels  # most repositories have one level

    relation = levels.Levels(lambda diagram: diagram.path_setting("parent"), project.find_diagram)
    findings, report.pairs = levels.check(children, relation)
    return findings


def _judge_matrices(project: Project, scope: Scope, paths: list[str]) -> Iterator[Finding]:
    for path in paths:
        matrix = project.matrix(path)
        if not isinstance(matrix, Matrix):
            yield from form.invalid_matrix(path, matrix)
            continue
        if path in scope.matrices:
            yield from unmatched.check(matrix, project, scope)
        if any(rule.adr for rule in matrix.rules):
            from archline.checker.rules.matrix import decisions

            yield from decisions.check(matrix, project.tree)


def _missing_matrix(project: Project, diagram: Diagram) -> Iterator[Finding]:
    path = project.matrix_path(diagram)
    if path and not project.has_matrix(path):
        own = diagram.path_setting("matrix") is not None
        place = diagram.place_of(("archline", "matrix")) if own else Place(diagram.file, 1)
        named_by = "this diagram" if own else project.config.file
        finding = form.missing_matrix(place, path, named_by, project.tree.leaves_out(path))
        yield finding._replace(diagram=diagram.name)


def _with_configured_severity(project: Project, findings: Iterable[Finding]) -> Iterator[Finding]:
    for finding in findings:
        severity = project.config.severity_of(finding.code, finding.place.file)
        if severity is None:
            yield finding
        elif severity != "off":
            yield finding._replace(severity="error" if severity == "error" else "warning")

"""The new-code gate: comparing the findings of two trees. Changed lines play no part."""

from collections.abc import Iterable

from archline.canonical.base.wording import plural
from archline.checker.config.policy import Policy
from archline.checker.debt.identity import identity_of, match, merged, renamed
from archline.checker.engine.report import Gate, Report
from archline.checker.engine.run import judge_without_baseline, policy_of
from archline.checker.model.codes import UNCHECKED
from archline.checker.model.findings import Finding
from archline.checker.project.project import Project
from archline.checker.project.selection import Scope, everything


def apply_gate(report: Report, project: Project, scope: Scope, base: str) -> None:
    """Leave in `report` what is new since `scope.before`, and give it the gate's verdict."""
    assert scope.before
    before = judge_without_baseline(scope.before, _scope_before(scope, scope.before, project))
    old = [finding for finding in before.findings if finding.code != "UML031_NO_DIAGRAMS"]
    policy = policy_of(project, scope)
    is_new, removed = _compare(old, report.all_findings(), scope, project)

    # A record excuses new debt only if this change adds it, which is RULES_LOOSENED.
    unexcused = [
        finding
        for finding, _ in report.recorded
        if id(finding) in is_new and (not scope.baseline or finding.code in policy.blocking)
    ]
    report.add(unexcused)
    report.recorded = [entry for entry in report.recorded if entry[0] not in unexcused]

    added = [f for f in report.findings if id(f) in is_new and f.code != "BASELINE_STALE"]
    verdict, reason = _verdict(added, policy)
    if any(finding.code in UNCHECKED for finding in report.findings):
        removed = []  # they may only be out of sight
        if verdict == "pass":
            verdict, reason = "pass_with_findings", "nothing new, but not everything could be read"
    # What went unchecked is shown even when it is old.
    shown = {id(f) for f in report.findings if id(f) in is_new or f.code in UNCHECKED}
    existing = [finding for finding in report.findings if id(finding) not in shown]
    report.gate = Gate(
        policy.name, base, scope.before, added, removed, existing, report.verdict, verdict, reason
    )
    report.findings = [finding for finding in report.findings if id(finding) in shown]


def _compare(
    old: list[Finding], now: list[Finding], scope: Scope, project: Project
) -> tuple[set[int], list[Finding]]:
    """The `id` of each finding that is new, and the old ones that are gone."""
    old_identities = [renamed(identity_of(finding), scope.renames) for finding in old]
    known, identities = merged(old_identities), list(map(identity_of, now))
    # git knows the renames here, so a new file does not inherit a deleted one's debt.
    positions = match(known, identities, project.tree, any_name=False)
    # A tangle that has grown is new, but the old one has not been removed.
    parts_now = {(identity.subject, part) for identity in identities for part in identity.parts}
    continued = {known[at] for at in positions if at is not None}
    continued_subjects = {identity.subject for identity in continued if identity.has_path_parts}
    removed = [
        finding
        for finding, identity in zip(old, old_identities, strict=True)
        if identity not in continued
        and identity.subject not in continued_subjects
        and not any((identity.subject, part) in parts_now for part in identity.parts)
    ]
    return {id(finding) for finding, at in zip(now, positions, strict=True) if at is None}, removed


def _scope_before(scope: Scope, before: Project, now: Project) -> Scope:
    if scope.whole:
        return everything(before)
    old_paths = {new: old for old, new in scope.renames.items()}

    def as_before(paths: Iterable[str]) -> list[str]:
        return list(filter(before.tree.has, (old_paths.get(path, path) for path in paths)))

    files, bound, matrices = map(as_before, (scope.files, scope.bound, scope.matrices))
    deleted = [file for file in before.diagram_files if not now.tree.has(file)]
    return Scope([*files, *deleted], bound, matrices, scope.boundaries and before.has_boundaries)


def _verdict(added: list[Finding], policy: Policy) -> tuple[str, str]:
    if blocked := sorted({finding.code for finding in added} & policy.blocking):
        return "fail", f"a new {blocked[0]} always blocks"
    for severity, most in (("error", policy.errors), ("warning", policy.warnings)):
        count = sum(finding.severity == severity for finding in added)
        if count > most:
            return "fail", f"{plural(count, f'new {severity}')}, and {policy.name} allows {most}"
    if added:
        return "pass_with_findings", f"{plural(len(added), 'new finding')}, within {policy.name}"
    return "pass", "nothing new"

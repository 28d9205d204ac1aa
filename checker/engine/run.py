"""A run, from a selection to a report. Each stage takes findings and returns new ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from archline.checker.config.model import ConfigError
from archline.checker.config.policy import POLICIES, Policy
from archline.checker.debt import BASELINE_FILE
from archline.checker.engine.report import Report
from archline.checker.files.tree import Tree
from archline.checker.model.findings import Finding, in_order
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.inputs import Inputs, Progress, read_inputs
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection, select_everything
from archline.checker.rules.groups import rules_for

if TYPE_CHECKING:
    from archline.checker.project.past import History, Past, Survey


def _no_progress(path: str) -> None:
    """For a caller who shows none."""


def judge(
    project: Project,
    selection: Selection,
    change: ChangeContext | None = None,
    *,
    policy_name: str | None = None,
    use_baseline: bool = True,
    history: History | None = None,
    progress: Progress = _no_progress,
) -> Report:
    """`policy_name` stands in for the config's policy. `history` is what led to the project."""
    past = None
    if needs_past(project, change):
        past = past_of(project, selection, change, history)
        change = change and change.with_past(past)
    inputs = read_inputs(project, selection, change, progress)
    policy = _policy(inputs, policy_name)
    raised = _apply_rules(inputs)
    findings = _apply_severities(raised, inputs, policy)
    findings += _apply_severities(_loosenings_by_effect(inputs, findings), inputs, policy)
    if past and use_baseline and project.tree.has(BASELINE_FILE):
        findings = _apply_baseline(_survey_of(inputs, findings, raised), past, inputs, policy)
    found = len(findings)
    if change is not None and findings and inputs.has_text_diagrams:
        from archline.checker.engine.illustrations import without_old_findings

        def past_for(files: Selection) -> Past:
            if past and change.gate_base:  # whose base is judged anyway
                return past
            return past_of(project, files, change, history)

        findings = without_old_findings(findings, inputs, past_for)
    if change is None or change.gate_base is None:
        return report_of(inputs, findings)._replace(set_aside=found - len(findings))

    from archline.checker.debt.gate import apply_gate  # the hook seldom has a gate

    assert past and past.base
    findings, gate = apply_gate(findings, past.base.findings, project.tree, change, policy)
    return report_of(inputs, findings)._replace(gate=gate, policy=policy)


def survey(project: Project, selection: Selection, progress: Progress = _no_progress) -> Survey:
    """What the rules find in a project by itself: with no change, no baseline and no gate."""
    inputs = read_inputs(project, selection, None, progress)
    raised = _apply_rules(inputs)
    return _survey_of(inputs, _apply_severities(raised, inputs, project.config.policy), raised)


def needs_past(project: Project, change: ChangeContext | None) -> bool:
    """Whether the run has a baseline or a gate."""
    if change is not None and (change.gate_base is not None or change.touches_baseline):
        return True
    return project.tree.has(BASELINE_FILE)


def past_of(
    project: Project, selection: Selection, change: ChangeContext | None, history: History | None
) -> Past:
    from archline.checker.project.past import History, Past, Step  # see `needs_past`

    commits = history or History()

    def survey_base() -> Survey | None:
        if change is not None:
            return survey(change.before, _earlier_selection(selection, project, change))
        tree = commits.last_commit()
        if tree is None:
            return None
        return survey_at(tree)

    def survey_at(tree: Tree) -> Survey | None:
        try:
            before = project.at(tree)
        except ConfigError:
            return None
        return survey(before, select_everything(before, may_be_empty=True))

    step = None
    if change is not None:
        step = Step(change.before.tree, project.tree, change.renames)
    return Past(project, commits, step, survey_base, survey_at)


def report_of(inputs: Inputs, findings: list[Finding]) -> Report:
    refinements = []
    if inputs.levels is not None:
        refinements = inputs.levels.refinements
    return Report(
        inputs.project.read,
        findings=tuple(in_order(findings)),
        files=inputs.files,
        diagrams=inputs.diagrams,
        drawings=inputs.drawings,
        refinements=refinements,
        judged_boundaries=inputs.selection.boundaries,
        code_matrices=[graph.matrix for graph in inputs.code_graphs],
        accounts=inputs.accounts,
        change=inputs.change,
        project=inputs.project,
        is_whole=inputs.selection.is_whole,
    )


def _policy(inputs: Inputs, name: str | None) -> Policy:
    """A change that relaxes the gate is still judged by the gate that it found."""
    policy = inputs.project.config.policy
    if inputs.change is not None:
        policy = policy.tightened_by(inputs.change.before.config.policy)
    if name is None:
        return policy
    return POLICIES[name]._replace(blocking=policy.blocking)


def _apply_rules(inputs: Inputs) -> list[Finding]:
    findings: list[Finding] = []
    for rule in rules_for(inputs):
        findings += rule(inputs)
    return in_order(findings)


def _loosenings_by_effect(inputs: Inputs, findings: list[Finding]) -> list[Finding]:
    change = inputs.change
    if change is None or change.only_edits_source_files:
        return []
    from archline.checker.engine.former_rules import errors_of_former_rules
    from archline.checker.rules.change.loosened import findings_of_lost_errors

    errors = list(errors_of_former_rules(inputs, change, findings))
    return list(findings_of_lost_errors(errors, change))


def _apply_severities(findings: list[Finding], inputs: Inputs, policy: Policy) -> list[Finding]:
    """The findings with the severities that the config sets, less those that it switches off."""
    kept = []
    for finding in findings:
        config = inputs.project.config
        if finding.code.is_loosening and inputs.change is not None:
            config = inputs.change.before.config  # or a change could hide its own loosening
            if policy.loosening_blocks:
                finding = finding.with_severity("error")
        kept.append(config.with_severity(finding))
    return list(filter(None, kept))


def _survey_of(inputs: Inputs, findings: list[Finding], raised: list[Finding]) -> Survey:
    from archline.checker.project.past import Survey  # see `needs_past`

    return Survey(inputs.project, inputs.selection, inputs.diagrams, findings, raised)


def _apply_baseline(found: Survey, past: Past, inputs: Inputs, policy: Policy) -> list[Finding]:
    """The findings that are not on record, one for each paid record, and then those on record."""
    # Most projects have no baseline.
    from archline.checker.debt.baseline import load_baseline
    from archline.checker.debt.comparison import BaselineComparison
    from archline.checker.debt.paid import paid_findings

    baseline = load_baseline(inputs.project.tree, only_own=True)
    comparison = BaselineComparison(baseline, found, past)
    paid = _apply_severities(list(paid_findings(comparison)), inputs, policy)
    return in_order(comparison.unrecorded + paid) + comparison.recorded


def _earlier_selection(selection: Selection, project: Project, change: ChangeContext) -> Selection:
    """The same selection in the project before the change, with the diagrams that it deleted."""
    before = change.before
    if selection.is_whole:
        return select_everything(before, may_be_empty=True)

    def as_before(paths: Sequence[str]) -> list[str]:
        return list(filter(before.tree.has, map(change.renames.old_path, paths)))

    deleted = [path for path in before.diagrams.paths if not project.tree.has(path)]
    return Selection(
        files=as_before(selection.files) + deleted,
        bound=as_before(selection.bound),
        matrices=as_before(selection.matrices),
        code_matrices=before.matrices.of_code if selection.code_matrices else (),
        boundaries=selection.boundaries and before.has_boundaries,
    )

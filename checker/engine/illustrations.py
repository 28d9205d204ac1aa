"""Holding a change only to what it adds to an illustration.

Nobody asked for those to be checked, so a mistake that one has had for years blocks no commit.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from archline.canonical.base.encoding import ascii_of
from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.debt.gate import as_old_or_new
from archline.checker.model.diagram_file import path_in_name
from archline.checker.model.findings import Finding
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.inputs import Inputs
from archline.checker.project.past import Past, Survey
from archline.checker.project.selection import Selection

_STILL_UNREADABLE = "; it could not be read before this change either, and is not checked"


def without_old_findings(
    findings: Sequence[Finding], inputs: Inputs, past_of: Callable[[Selection], Past]
) -> list[Finding]:
    """The findings, less those that illustrations had before the change.

    An illustration that was unreadable and still is gets a warning, so that it is not taken for
    checked.
    """
    change = inputs.change
    assert change is not None
    names = _illustrations(inputs)
    kept = []
    candidates = []
    for finding in findings:
        if finding.diagram in names and _may_be_set_aside(finding, change):
            candidates.append(finding)
        else:
            kept.append(finding)
    if not candidates:
        return kept
    past = past_of(Selection(files=_files_of(candidates)))
    assert past.base is not None

    new = []
    for finding in as_old_or_new(candidates, past.base.findings, past):
        is_new = finding.status == "new"
        finding = finding.with_status("open")
        if is_new and finding.code.means_unchecked:
            kept.append(finding)
        elif is_new:
            new.append(finding)
        elif finding.code.means_unchecked:
            warning = finding.with_severity("warning")
            kept.append(warning.with_message(finding.message + _STILL_UNREADABLE))
    if new and change.is_merge():
        return kept + _lowered_if_merged_in(new, change, past)
    return kept + new


def _may_be_set_aside(finding: Finding, change: ChangeContext) -> bool:
    if finding.code.is_loosening or finding.status != "open":
        return False
    if change.gate_base is None:
        return True
    # A gate sets old findings aside by itself, except those which say that a file went unchecked.
    return finding.code.means_unchecked


def _lowered_if_merged_in(
    findings: list[Finding], change: ChangeContext, past: Past
) -> list[Finding]:
    """The findings, with those that the other branch has too, or may have, as warnings."""
    from archline.checker.files.overlay import OverlayTree  # few commits are merges

    project = past.project
    theirs = {}
    for path in _files_of(findings):
        for part in (path, *project.diagrams.read(path).includes):
            with suppress(OSError, InvalidInput):
                theirs[part] = change.read_merged(part)
    their_survey = past.survey_at(OverlayTree(project.tree, theirs))
    assert their_survey is not None  # its config is the project's own
    judged = []
    for finding in as_old_or_new(findings, their_survey.findings, past):
        if finding.status == "old" or _lacks_declaration_in(their_survey, finding):
            finding = finding.with_severity("warning")
        judged.append(finding.with_status("open"))
    return judged


def _lacks_declaration_in(survey: Survey, finding: Finding) -> bool:
    """Whether the finding's node is undeclared there too. Only a change makes that a finding."""
    for checked in survey.diagrams:
        if checked.diagram.name == finding.diagram:
            undeclared = checked.graph.names(checked.graph.undeclared)
            return finding.subject.names.get("node") in undeclared
    return False


def _files_of(findings: list[Finding]) -> list[str]:
    return sorted({path_in_name(finding.diagram) for finding in findings})


def _illustrations(inputs: Inputs) -> set[str]:
    """The names of the run's illustrations, less those that the user has asked about."""
    assert inputs.change is not None
    names = {each.diagram.name for each in inputs.drawings if each.illustration is not None}
    for file in inputs.files:
        if file.is_unreadable and file.notation != "graph" and not _may_opt_in(file.path, inputs):
            names.update(fault.diagram for fault in file.faults)
    return {name for name in names if path_in_name(name) not in inputs.change.asked_about}


def _may_opt_in(path: str, inputs: Inputs) -> bool:
    """Whether a file that cannot be read has a matrix, or what may be an `archline:` comment."""
    project = inputs.project
    if project.matrices.is_assigned(path) or project.diagrams.outline(path).may_hide_rules:
        return True
    try:
        data = project.tree.read(path)
    except (OSError, LimitExceeded):
        return True
    return b"archline" in ascii_of(data).lower()

"""Holding a change only to what it adds to an illustration.

Nobody asked for those to be checked, so a mistake that one has had for years blocks no commit.
"""

from collections.abc import Callable, Sequence
from functools import cache

from archline.canonical.base.errors import LimitExceeded
from archline.checker.debt.gate import as_old_or_new
from archline.checker.model.diagram_file import path_in_name
from archline.checker.model.findings import Finding
from archline.checker.project.inputs import Inputs
from archline.checker.project.past import Past
from archline.checker.project.selection import Selection

_STILL_UNREADABLE = "; it could not be read before this change either, and is not checked"


def without_old_findings(
    findings: Sequence[Finding], inputs: Inputs, past_of: Callable[[Selection], Past]
) -> list[Finding]:
    """The findings, less those that illustrations had before the change.

    An illustration that was unreadable and still is gets a warning, so that it is not taken for
    checked. A gate sets old findings aside by itself, so there that is all.
    """
    change = inputs.change
    assert change is not None
    names = _illustrations(inputs)

    def is_eligible(finding: Finding) -> bool:
        if finding.diagram not in names or finding.code.is_loosening:
            return False
        return finding.status == "open" and (finding.code.means_unchecked or not change.gate_base)

    files = {path_in_name(finding.diagram) for finding in filter(is_eligible, findings)}
    if not files:
        return list(findings)
    past = past_of(Selection(files=sorted(files)))
    assert past.base is not None

    is_merge = cache(change.is_merge)
    kept = [finding for finding in findings if not is_eligible(finding)]
    for finding in as_old_or_new(list(filter(is_eligible, findings)), past.base.findings, past):
        is_new = finding.status == "new"
        finding = finding.with_status("open")
        if finding.code.means_unchecked and not is_new:
            warning = finding.with_severity("warning")
            kept.append(warning.with_message(finding.message + _STILL_UNREADABLE))
        elif is_new and not finding.code.means_unchecked and is_merge():
            kept.append(finding.with_severity("warning"))  # the other branch may have had it
        elif is_new:
            kept.append(finding)
    return kept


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
    return b"archline" in data.replace(b"\0", b"").lower()  # in any encoding

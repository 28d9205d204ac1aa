"""The new-code gate: comparing the findings of two trees. Changed lines play no part."""

from collections import Counter
from collections.abc import Sequence

from archline.canonical.base.wording import plural
from archline.checker.config.policy import Policy
from archline.checker.debt.identity import Identity, combined, identity_of, parts_by_key
from archline.checker.debt.matching import match
from archline.checker.files.tree import Tree
from archline.checker.model.findings import Finding, Gate, Verdict, verdict_of
from archline.checker.project.change_context import ChangeContext


def apply_gate(
    findings: Sequence[Finding],
    old_findings: Sequence[Finding],
    tree: Tree,
    change: ChangeContext,
    policy: Policy,
) -> tuple[list[Finding], Gate]:
    """The findings, each marked as new or old unless it stays recorded, and the gate's verdict."""
    assert change.gate_base
    old_identities = [identity_of(finding).after(change.renames) for finding in old_findings]
    known = combined(old_identities)
    identities = list(map(identity_of, findings))
    # git knows the renames here, so a new file does not inherit a deleted one's debt.
    positions = match(known, identities, tree, any_name=False)

    marked = []
    for finding, position in zip(findings, positions, strict=True):
        marked.append(_marked(finding, position is None, change, policy))
    unrecorded = [finding for finding in marked if finding.status != "recorded"]
    verdict, reason = _verdict([finding for finding in marked if finding.is_added], policy)

    continued = {known[position] for position in positions if position is not None}
    removed = _removed(old_findings, old_identities, continued, identities)
    if any(finding.code.means_unchecked for finding in unrecorded):
        removed = []  # they may only be out of sight
        if verdict == "pass":
            verdict = "pass_with_findings"
            reason = "nothing new, but not everything could be read"
    gate = Gate(
        policy.name,
        change.gate_base,
        removed=removed,
        current_verdict=verdict_of(unrecorded),
        verdict=verdict,
        reason=reason,
    )
    return marked, gate


def _marked(finding: Finding, is_new: bool, change: ChangeContext, policy: Policy) -> Finding:
    if finding.status == "recorded":
        # A record excuses new debt only if this change adds the record, which is RULES_LOOSENED.
        may_be_excused = change.touches_baseline and finding.code.name not in policy.blocking
        if may_be_excused or not is_new:
            return finding
    if is_new:
        return finding.with_status("new")
    return finding.with_status("old")


def _removed(
    old_findings: Sequence[Finding],
    old_identities: Sequence[Identity],
    continued: set[Identity],
    identities: Sequence[Identity],
) -> list[Finding]:
    """The old findings that nothing continues."""
    continued_files = {identity.key for identity in continued if identity.file is not None}
    parts_now = parts_by_key(identities)
    removed = []
    for finding, identity in zip(old_findings, old_identities, strict=True):
        if identity in continued or identity.key in continued_files:
            continue
        # A tangle that has grown is new, but the old one has not been removed.
        if identity.parts.isdisjoint(parts_now.get(identity.key, ())):
            removed.append(finding)
    return removed


def _verdict(added: list[Finding], policy: Policy) -> tuple[Verdict, str]:
    """The verdict on what a change adds, and the reason for it."""
    blocked = policy.blocking.intersection(finding.code.name for finding in added)
    if blocked:
        return "fail", f"a new {min(blocked)} always blocks"
    counts: Counter[str] = Counter(finding.severity for finding in added)
    for severity, most in (("error", policy.most_errors), ("warning", policy.most_warnings)):
        count = counts[severity]
        if count > most:
            return "fail", f"{plural(count, f'new {severity}')}, and {policy.name} allows {most}"
    if added:
        return "pass_with_findings", f"{plural(len(added), 'new finding')}, within {policy.name}"
    return "pass", "nothing new"

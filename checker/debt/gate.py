"""The new-code gate: comparing the findings of two trees. Changed lines play no part."""

from collections import Counter
from collections.abc import Iterator, Sequence

from archline.canonical.base.wording import plural, some
from archline.checker.config.policy import Policy
from archline.checker.debt.following import followed
from archline.checker.debt.identity import Identity, combined, identities_of
from archline.checker.debt.matching import Known, naming_new_parts
from archline.checker.debt.moves import Moves
from archline.checker.debt.new_debt import NewDebt
from archline.checker.files.tree import Tree
from archline.checker.model.findings import Finding, Gate, Verdict, in_order, verdict_of
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.past import Past


def apply_gate(
    findings: Sequence[Finding],
    old_findings: Sequence[Finding],
    tree: Tree,
    change: ChangeContext,
    policy: Policy,
) -> tuple[list[Finding], Gate]:
    """The findings, each marked as new or old unless it stays recorded, and the gate's verdict."""
    assert change.gate_base and change.past
    # Repeats are numbered in this order, and of those on one line the baseline took the first.
    findings = in_order(sorted(findings, key=lambda finding: finding.status != "recorded"))
    identities = identities_of(findings)
    old_identities = followed(identities_of(old_findings), identities, Moves(tree, change.past))
    at_base = Known(combined(old_identities))
    new_debt = NewDebt(change, identities, at_base)

    marked = []
    for finding, identity in zip(findings, identities, strict=True):
        may_be_excused = finding.status == "recorded" and finding.code.name not in policy.blocking
        if at_base.position_of(identity) is not None:
            marked.append(_as_old(finding))
        elif may_be_excused and new_debt.is_excused(identity):
            marked.append(finding)
        else:
            marked.append(naming_new_parts(finding, identity, at_base).with_status("new"))
    removed = _removed(old_findings, old_identities, Known(identities))
    return marked, gate_on(marked, removed, change.gate_base, policy)


def gate_on(
    marked: Sequence[Finding], removed: Sequence[Finding], base: str, policy: Policy
) -> Gate:
    """The gate's verdict on findings that are each marked as new, old or recorded."""
    unrecorded = [finding for finding in marked if finding.status != "recorded"]
    verdict, reason = _verdict([finding for finding in marked if finding.is_added], policy)
    unchecked = sorted({finding.place.file for finding in unrecorded if _leaves_unchecked(finding)})
    if unchecked:
        removed = []  # they may only be out of sight
        if verdict != "fail":
            verdict = "fail"
            reason = f"{some(unchecked)} could not be checked in full"
    return Gate(
        policy.name,
        base,
        removed=removed,
        current_verdict=verdict_of(unrecorded),
        verdict=verdict,
        reason=reason,
    )


def as_old_or_new(
    findings: Sequence[Finding], old_findings: Sequence[Finding], past: Past
) -> Iterator[Finding]:
    """The findings, each marked as old or new, with no regard to a baseline or a policy."""
    identities = identities_of(findings)
    moves = Moves(past.project.tree, past)
    at_base = Known(combined(followed(identities_of(old_findings), identities, moves)))
    for finding, identity in zip(findings, identities, strict=True):
        if at_base.position_of(identity) is None:
            yield naming_new_parts(finding, identity, at_base).with_status("new")
        else:
            yield finding.with_status("old")


def _leaves_unchecked(finding: Finding) -> bool:
    """Whether a diagram or a matrix that the run needs could not be used. That never gets old."""
    code = finding.code
    return finding.severity == "error" and (code.means_unchecked or code.hides_findings)


def _as_old(finding: Finding) -> Finding:
    if finding.status == "recorded":
        return finding
    if _leaves_unchecked(finding) and not finding.code.means_unchecked:
        return finding  # it still counts, and an old one would not be shown
    return finding.with_status("old")


def _removed(
    old_findings: Sequence[Finding], old_identities: Sequence[Identity], today: Known
) -> list[Finding]:
    """The old findings that nothing continues. A tangle that has grown has not been removed."""
    removed = []
    for finding, identity in zip(old_findings, old_identities, strict=True):
        if identity.file is not None or not identity.parts:
            is_continued = today.has_key_of(identity)
        else:
            is_continued = today.has_part_of(identity)
        if not is_continued:
            removed.append(finding)
    return removed


def _verdict(added: list[Finding], policy: Policy) -> tuple[Verdict, str]:
    """The verdict on what a change adds, and the reason for it."""
    blocked = {finding.code.name for finding in added if policy.always_blocks(finding.code.name)}
    if blocked:
        return "fail", f"a new {min(blocked)} always blocks"
    counts: Counter[str] = Counter(finding.severity for finding in added)
    # A reviewer who only warns has chosen not to block, however much they had to say.
    judged = [each for each in added if each.code.category == "judgement"]
    counts["warning"] -= max(sum(each.severity == "warning" for each in judged) - 1, 0)
    for severity, most in (("error", policy.most_errors), ("warning", policy.most_warnings)):
        count = counts[severity]
        if count > most:
            return "fail", f"{plural(count, f'new {severity}')}, and {policy.name} allows {most}"
    if added:
        return "pass_with_findings", f"{plural(len(added), 'new finding')}, within {policy.name}"
    return "pass", "nothing new"

"""Steps against other tools' findings, and against size. One step mends one code in one file."""

from collections.abc import Sequence

from archline.canonical.base.wording import plural
from archline.checker.engine.report import Report
from archline.checker.model.codes import REVIEW_TOOL
from archline.checker.model.findings import Finding
from archline.checker.views.next_steps import MOST_REASONS, NextStep


def file_steps(report: Report, debts: Sequence[Finding]) -> list[NextStep]:
    """The largest first: by the findings that they remove, or by the size that is too great."""
    held_ids = {finding.excuse.id for finding in report.held if finding.excuse}
    steps = []
    alike: dict[tuple[str, str, bool], list[Finding]] = {}
    for finding in debts:
        if finding.code.tool:
            is_held = finding.excuse is not None and finding.excuse.id in held_ids
            alike.setdefault((finding.code.name, finding.place.file, is_held), []).append(finding)
        else:
            steps.append(_against_size(finding))
    for (_, _, is_held), findings in alike.items():
        steps.append(_against_alike(findings, is_held))
    return sorted(steps, key=lambda step: (step.is_held, -_gain(step), step.title))


def _gain(step: NextStep) -> int:
    return step.removes[0].amount or len(step.removes)


def _against_size(finding: Finding) -> NextStep:
    reasons = list(filter(None, [finding.reason, str(finding.fix)]))
    return NextStep(finding.message, [finding], [finding.place], reasons, node=finding.node)


def _against_alike(findings: list[Finding], is_held: bool) -> NextStep:
    first = findings[0]
    title = f"Mend {first.code.name}"
    if first.place.file:
        title += f" in {first.place.file}"
    if first.node:
        title += f", of {first.node}"

    of_node = f" (in {first.node})"  # the title says that once
    messages = list(dict.fromkeys(finding.message.removesuffix(of_node) for finding in findings))
    reasons = messages[:MOST_REASONS]
    if len(messages) > MOST_REASONS:
        reasons.append(f"and {plural(len(messages) - MOST_REASONS, 'other message')}")
    if first.code.tool == REVIEW_TOOL:  # whose record keeps all that the reviewer said
        reasons += list(dict.fromkeys(str(finding.fix) for finding in findings))[:MOST_REASONS]
        reasons.append(first.reason)
    elif is_held:
        reasons.append(f"This is from the baseline: {first.code.tool} did not run now.")
    else:
        reasons.append(str(first.fix))
    places = list(dict.fromkeys(finding.place for finding in findings if finding.place.file))
    return NextStep(title, findings, places, reasons, node=first.node, is_held=is_held)

"""From the runs of tools and a reviewer's findings to what a report gains by them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from archline.checker.config.model import Config
from archline.checker.config.policy import Policy
from archline.checker.debt.baseline import Baseline, load_baseline
from archline.checker.debt.paid import PRUNE, paid_finding
from archline.checker.model.codes import REVIEW_TOOL
from archline.checker.model.findings import Finding, Status, in_order
from archline.checker.model.fixes import Fix
from archline.checker.outside.accounts import ToolAccount
from archline.checker.outside.gating import OutsideGate
from archline.checker.outside.intake import Intake
from archline.checker.outside.owners import Owner, owners_of_files
from archline.checker.outside.records import OutsideRecords
from archline.checker.outside.scope import ChangedLines, Scope
from archline.checker.outside.sightings import Sighting
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.past import Past


class Gated(NamedTuple):
    """What the gate needs, in a run that has one."""

    change: ChangeContext
    policy: Policy


class Joined(NamedTuple):
    findings: list[Finding]  # each with its status
    held: list[Finding]
    tools: list[ToolAccount]


def joined(
    intake: Intake, past: Past, scope: Scope, lines: ChangedLines, gated: Gated | None
) -> Joined:
    project = past.project
    baseline = load_baseline(project.tree)
    sightings = counted(intake.sightings, project.config, lines)
    records = OutsideRecords(baseline, sightings, intake, past, scope)
    held = {at: records.held_sighting(at) for at in records.held}
    owners = owners_of_files(project, [each.place.file for each in [*sightings, *held.values()]])

    def finding_of(sighting: Sighting, status: Status, position: int | None) -> Finding:
        finding = sighting.as_finding(owners.get(sighting.place.file, Owner()))
        if status != "recorded" or position is None:
            return finding.with_status(status)
        return finding.with_status(status, records.records[position].excuse)

    gate = gated and OutsideGate(gated.change, lines, gated.policy, intake.texts)
    findings = []
    for sighting, position in zip(sightings, records.matches, strict=True):
        record = None if position is None else records.records[position]
        status: Status = "open"
        if gate:
            status = gate.status_of(sighting, record)
        elif record:
            status = "recorded"
        findings.append(finding_of(sighting, status, position))

    own = list(_with_severities(_paid(baseline, records), project.config))
    own += _with_severities(intake.failures, project.config)
    if gated:
        own = [finding.with_status("new") for finding in own]
    held_findings = [finding_of(sighting, "recorded", at) for at, sighting in held.items()]
    return Joined(
        [*_with_severities(findings, project.config), *own],
        in_order(_with_severities(held_findings, project.config)),
        list(intake.accounts.values()),
    )


def counted(sightings: Iterable[Sighting], config: Config, lines: ChangedLines) -> list[Sighting]:
    """Those that the config does not switch off. Of several that are alike, the last is new."""

    def order(sighting: Sighting) -> tuple[bool, str, int, int]:
        place = sighting.place
        return lines.has(place), place.file, place.line or 0, place.column or 0

    kept = [one for one in sightings if config.severity_of(one.code.name, one.place.file) != "off"]
    return sorted(kept, key=order)


def _paid(baseline: Baseline, records: OutsideRecords) -> Sequence[Finding]:
    findings = []
    for position in records.paid:
        record = records.records[position]
        fix = Fix("run {}, with the same `--with` or `--linters`", PRUNE)
        if record.tool == REVIEW_TOOL:
            fix = Fix("run {}", PRUNE)
        about = record.identity.file or "in no file"
        if "message" in record.notes:
            about += f": {record.notes['message']}"
        findings.append(paid_finding(baseline, position, about, fix))
    return findings


def _with_severities(findings: Iterable[Finding], config: Config) -> Iterator[Finding]:
    return filter(None, map(config.with_severity, findings))

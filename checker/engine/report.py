"""The outcome of a run. Every output format is a view of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.wording import plural
from archline.checker.model.findings import Finding
from archline.checker.model.place import Place

if TYPE_CHECKING:
    from archline.checker.debt.baseline import Record
    from archline.checker.model.diagram_file import DiagramFile
    from archline.checker.project.checked_diagram import Case
    from archline.checker.project.project import Project


class Gate(NamedTuple):
    """How the findings compare with those of an earlier commit."""

    policy: str
    base: str
    before: Project
    added: list[Finding]
    removed: list[Finding]
    existing: list[Finding]  # these are no longer among the report's `findings`
    current_verdict: str
    verdict: str
    reason: str


class Report:
    def __init__(self, read: Callable[[str], bytes]) -> None:
        self.read = read
        self.findings: list[Finding] = []
        self.recorded: list[tuple[Finding, Record]] = []  # in the baseline, so not in `findings`
        self.gate: Gate | None = None
        self.sources: list[DiagramFile] = []
        self.cases: list[Case] = []
        self.matrix_paths: dict[str, str | None] = {}  # by diagram, for those judged in full
        self.pairs: list[dict[str, Any]] = []  # of a parent and a child
        self.judged_boundaries = False
        self._lines: dict[str, list[str]] = {}

    def add(self, findings: Iterable[Finding]) -> None:
        self.findings += findings
        self.findings.sort(key=finding_order)

    @property
    def verdict(self) -> str:
        return self.gate.verdict if self.gate else verdict_of(self.findings)

    def unrecorded(self) -> list[Finding]:
        """New and old alike."""
        return (
            sorted(self.findings + self.gate.existing, key=finding_order)
            if self.gate
            else self.findings
        )

    def all_findings(self) -> list[Finding]:
        return self.unrecorded() + [finding for finding, _ in self.recorded]

    def count(self, severity: str) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    def counts_by_code(self) -> Counter[str]:
        return Counter(finding.code for finding in self.findings)

    def tally(self) -> str:
        """`2 errors, 1 warning`."""
        counts = ((self.count(severity), severity) for severity in ("error", "warning"))
        return ", ".join(plural(*count) for count in counts if count[0]) or "no findings"

    def fails(self, fail_on: str = "error") -> bool:
        counted = self.gate.added if self.gate else self.findings
        warned = any(finding.code != "BASELINE_STALE" for finding in counted)  # paying never fails
        return self.verdict == "fail" or (fail_on == "warning" and warned)

    def line_at(self, place: Place) -> str | None:
        """The text that a finding points at, if it can be had."""
        from archline.canonical.base.encoding import decode

        if place.file not in self._lines:
            try:
                self._lines[place.file] = decode(self.read(place.file)).split("\n")
            except (OSError, InvalidInput):
                self._lines[place.file] = []
        lines = self._lines[place.file]
        return lines[place.line - 1].rstrip() if place.line and place.line <= len(lines) else None


def finding_order(finding: Finding) -> tuple[str, int, str]:
    return finding.place.file, finding.place.line or 0, finding.code


def verdict_of(findings: Iterable[Finding]) -> str:
    severities = {finding.severity for finding in findings}
    return "fail" if "error" in severities else "pass_with_findings" if severities else "pass"

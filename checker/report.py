"""The outcome of a run. Every output format is a view of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from archline.canonical.errors import InvalidInput
from archline.canonical.wording import plural
from archline.checker.findings import Finding, Place

if TYPE_CHECKING:
    from archline.checker.case import Case
    from archline.checker.diagram import Source


class Report:
    def __init__(self, read: Callable[[str], bytes]) -> None:
        self.read = read
        self.findings: list[Finding] = []
        self.sources: list[Source] = []
        self.cases: list[Case] = []
        self.matrix_paths: dict[str, str | None] = {}  # by diagram, for those judged in full
        self.pairs: list[dict[str, Any]] = []  # of a parent and a child
        self.judged_boundaries = False
        self._lines: dict[str, list[str]] = {}

    def add(self, findings: Iterable[Finding]) -> None:
        self.findings += findings
        self.findings.sort(key=lambda f: (f.place.file, f.place.line or 0, f.code))

    @property
    def verdict(self) -> str:
        return verdict_of(self.findings)

    def count(self, severity: str) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    def counts_by_code(self) -> Counter[str]:
        return Counter(finding.code for finding in self.findings)

    def tally(self) -> str:
        """`2 errors, 1 warning`."""
        counts = ((self.count(severity), severity) for severity in ("error", "warning"))
        return ", ".join(plural(*count) for count in counts if count[0]) or "no findings"

    def fails(self, fail_on: str = "error") -> bool:
        return self.verdict == "fail" or (fail_on == "warning" and bool(self.findings))

    def line_at(self, place: Place) -> str | None:
        """The text that a finding points at, if it can be had."""
        from archline.canonical.encoding import decode

        if place.file not in self._lines:
            try:
                self._lines[place.file] = decode(self.read(place.file)).split("\n")
            except (OSError, InvalidInput):
                self._lines[place.file] = []
        lines = self._lines[place.file]
        return lines[place.line - 1].rstrip() if place.line and place.line <= len(lines) else None


def verdict_of(findings: Iterable[Finding]) -> str:
    severities = {finding.severity for finding in findings}
    return "fail" if "error" in severities else "pass_with_findings" if severities else "pass"

"""The outcome of a run. Every output format and every view is made from it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from archline.canonical.base.wording import plural
from archline.checker.config.policy import Policy
from archline.checker.model.diagram_file import DiagramFile, Skipped
from archline.checker.model.findings import Finding, Gate, Verdict, in_order, verdict_of
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.project import Project

# An empty report needs neither, which the row "hook, an unrelated file staged" depends on.
if TYPE_CHECKING:
    from archline.checker.matrix.model import Matrix
    from archline.checker.outside.accounts import ToolAccount
    from archline.checker.project.accounting import Account, Totals
    from archline.checker.project.checked_diagram import CheckedDiagram
    from archline.checker.project.refinement import Refinement


class Report(NamedTuple):
    read: Callable[[str], bytes]  # gives a file as it was judged
    findings: tuple[Finding, ...] = ()  # all of them, in order, each with its status
    files: Sequence[DiagramFile] = ()
    diagrams: Sequence["CheckedDiagram"] = ()
    drawings: Sequence["CheckedDiagram"] = ()  # those of `diagrams` that got every check
    refinements: Sequence["Refinement"] = ()
    judged_boundaries: bool = False
    code_matrices: Sequence["Matrix"] = ()  # those whose rules by path were judged
    accounts: Sequence["Account"] = ()  # of the source files, under each set of rules
    change: ChangeContext | None = None
    gate: Gate | None = None
    policy: Policy | None = None  # the gate's
    project: Project | None = None
    is_whole: bool = False  # whether nothing in the project's tree was left out
    set_aside: int = 0  # findings that illustrations had before the change; not in `findings`
    # What the baseline holds for tools that did not run. It is debt, though not in `findings`.
    held: Sequence[Finding] = ()
    tools: Sequence["ToolAccount"] = ()  # the other tools whose findings it has

    @property
    def skipped(self) -> list[Skipped]:
        """The diagrams that were found and not judged."""
        skipped: list[Skipped] = []
        for file in self.files:
            skipped += file.skipped
        return skipped

    @property
    def notes(self) -> list[str]:
        """What the user should know of the other tools, though it is no finding."""
        return [note for tool in self.tools for note in tool.notes]

    @property
    def judged_no_diagram(self) -> bool:
        return not any(file.diagrams or file.is_unreadable for file in self.files)

    def totals(self) -> "Totals":
        """The counts of the source files that the run was about: all, if it left nothing out."""
        from archline.checker.project.accounting import totals_of

        if self.is_whole and self.project:
            return totals_of(self.accounts, rest_of=self.project.scanner)
        return totals_of(self.accounts)

    @property
    def shown(self) -> list[Finding]:
        """The findings that the user is told of: all but the recorded and the hidden old ones."""
        return [
            each for each in self.findings if each.status != "recorded" and not _is_hidden(each)
        ]

    @property
    def hidden(self) -> list[Finding]:
        """The findings that are older than the gate's base, and not shown."""
        return list(filter(_is_hidden, self.findings))

    @property
    def recorded(self) -> list[Finding]:
        return [each for each in self.findings if each.status == "recorded"]

    @property
    def unrecorded(self) -> list[Finding]:
        return in_order(self.shown + self.hidden)

    @property
    def added(self) -> list[Finding]:
        """The findings that the gate counts against the change."""
        return [each for each in self.findings if each.is_added]

    @property
    def verdict(self) -> Verdict:
        if self.gate is not None:
            return self.gate.verdict
        return verdict_of(self.shown)

    def fails(self, fail_on: str = "error") -> bool:
        """`fail_on` is the lowest severity that fails."""
        if self.verdict == "fail":
            return True
        if fail_on != "warning":
            return False
        if self.gate is not None:
            return len(self.added) > 0
        return any(not each.code.reports_paid_debt for each in self.shown)

    def counts_by_code(self) -> Counter[str]:
        """Of the findings that are shown."""
        return Counter(finding.code.name for finding in self.shown)

    def tally(self) -> str:
        """Of the findings that are shown."""
        return tally_of(self.shown) or "no findings"

    def with_findings(self, more: Iterable[Finding]) -> "Report":
        """The report with more findings, whose statuses are set. The gate judges them too."""
        findings = tuple(in_order([*self.findings, *more]))
        if self.gate is None:
            return self._replace(findings=findings)
        from archline.checker.debt.gate import gate_on  # the hook seldom has a gate

        assert self.policy
        gate = gate_on(findings, self.gate.removed, self.gate.base, self.policy)
        return self._replace(findings=findings, gate=gate)

    def with_names_in_commands(self, name_of: Callable[[str], str]) -> "Report":
        """The same report for a user in another folder, who types `name_of` each path."""
        findings = [finding.with_fix(finding.fix.with_names(name_of)) for finding in self.findings]
        return self._replace(findings=tuple(findings))


def _is_hidden(finding: Finding) -> bool:
    """What went unchecked is shown even when it is old."""
    return finding.status == "old" and not finding.code.means_unchecked


def tally_of(findings: Iterable[Finding]) -> str:
    """`2 errors, 1 warning`, or "" for no findings."""
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(plural(count, severity) for severity, count in sorted(counts.items()))

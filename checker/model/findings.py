"""What rules return, and the verdicts on it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from archline.checker.model.codes import Code, Severity
from archline.checker.model.fixes import Fix
from archline.checker.model.place import Ends, Place

# "open": it counts. "recorded": the baseline excuses it.
# Under the gate, a finding that is not recorded is "new" or "old" instead of "open".
Status = Literal["open", "recorded", "new", "old"]
Verdict = Literal["pass", "pass_with_findings", "fail"]
Evidence = Mapping[str, object]

SHORT_ID_LENGTH = 7  # of a commit's id, as git abbreviates it


class Subject:
    """What a finding is about, apart from its line and its words.

    Findings of one code and diagram with equal subjects are the same finding to the baseline and
    the gate. Baselines store subjects, so those of a released code must never change.

    `ends` is the dependency that it is about, and `file` the source file. Other `names` are free,
    as in `Subject(rule="R1")`. Of those, `folder`, `parent` and `unit` are taken for paths, and
    follow a rename as `file` does. A name that is None is left out.
    """

    def __init__(
        self, *, ends: Ends | None = None, file: str | None = None, **names: object
    ) -> None:
        self.names = {key: str(value) for key, value in names.items() if value is not None}
        if ends is not None:
            self.names["from"] = ends.source
            self.names["to"] = ends.target
        if file is not None:
            self.names["file"] = file


class Part(NamedTuple):
    """One of a finding's parts. A plain one, such as an edge of a tangle, has "" for its kind."""

    kind: str
    value: str


# A record that names no part of one of these kinds may be older than the kind.
_PART_KINDS = "diagram edge entry importer member package ref repeat step via".split()


def part_of_kind(kind: str, value: object) -> str:
    """A part as a baseline spells it: `(package) requests`."""
    if not kind:
        return str(value)
    assert kind in _PART_KINDS
    return f"({kind}) {value}"


def step_part(importer: str, imported: str) -> str:
    """One import of a chain or a cycle between files. A package stands in brackets."""
    return part_of_kind("step", Ends(importer, imported))


def split_part(part: str) -> Part:
    """The reverse of `part_of_kind`."""
    if part.startswith("("):
        kind, _, value = part[1:].partition(") ")
        if kind in _PART_KINDS and value:
            return Part(kind, value)
    return Part("", part)


class Blame(NamedTuple):
    """What a finding makes unsound. `status`, `next` and `review` work from this alone."""

    # The one dependency whose removal would remove the finding.
    dependency: Ends | None = None
    # Or several dependencies that are at fault together, such as the edges of a tangle.
    dependencies: Collection[Ends] = ()
    # If those form a tangle, the cycle that the finding shows.
    cycle: Sequence[Ends] = ()
    # Or a node, all of whose dependencies are unsound.
    node: str | None = None
    # Whether the dependencies are imports rather than drawn edges.
    in_code: bool = False
    # Whether the diagram shows the imports.
    is_drawn: bool = True
    # Whether the matrix permits the dependency, so that it need not be removed.
    is_permitted: bool = False
    # The one file that a forbidden import leads to. It may simply be in the wrong node.
    imported_file: str | None = None


class Excuse(NamedTuple):
    """The baseline's record for a finding."""

    id: str
    status: str  # "open", "wontfix" or "false_positive"
    until: str = ""  # a day, written as 2027-01-31, on which it is simply open again

    def status_on(self, day: str) -> str:
        if self.until and self.until <= day:
            return "open"
        return self.status

    def is_deferred_on(self, day: str) -> bool:
        """Whether it is open, but not to be worked on yet."""
        return self.status == "open" and day < self.until


class Focus(NamedTuple):
    """How a finding is shown: at which of its parts, and in what words."""

    place: Place
    message: str
    fix: Fix
    evidence: Evidence
    blame: Blame
    route: Sequence[str] = ()


class Finding(NamedTuple):
    code: Code
    place: Place
    message: str
    subject: Subject
    fix: Fix
    # Facts for the JSON report. It is output only: nothing in archline reads it.
    evidence: Evidence
    # What it consists of, such as a tangle's edges. With one part more, it is a new finding.
    # If the subject has a file, a folder or a language, its plain parts are paths.
    # `part_of_kind` makes the others.
    parts: frozenset[str] = frozenset()
    blame: Blame = Blame()
    # If it is known, and has gained the given parts, this shows it at one of those.
    focus_on: Callable[[frozenset[str]], Focus] | None = None
    # For a chain or a cycle of imports, words for each of them, with its line.
    route: Sequence[str] = ()
    # Source files that could not be read in full. The records about them are kept.
    unread_files: Sequence[str] = ()
    # The user's own words for why the rule exists.
    reason: str = ""
    # The name of the diagram that it belongs to, if any.
    diagram: str = ""
    # The id of the node that owns its file, for a finding about a file as such.
    node: str = ""
    # Whether others with the same message may be shown as just their places.
    groupable: bool = False
    # In place of the code's usual severity.
    own_severity: Severity | None = None
    # For an excess over a limit, the number counted. With a higher one, it is a new finding.
    amount: int = 0
    # The engine sets these two.
    status: Status = "open"
    excuse: Excuse | None = None

    @property
    def severity(self) -> Severity:
        return self.own_severity or self.code.severity

    @property
    def owner(self) -> str:
        """The name of its diagram, or else of the file that it stands in."""
        return self.diagram or self.place.file

    @property
    def is_added(self) -> bool:
        """Whether the gate counts it against the change."""
        return self.status == "new" and not self.code.reports_paid_debt

    @property
    def focus(self) -> Focus:
        """How it is shown now."""
        return Focus(self.place, self.message, self.fix, self.evidence, self.blame, self.route)

    def in_diagram(self, name: str) -> "Finding":
        return self._replace(diagram=name)

    def with_severity(self, severity: Severity) -> "Finding":
        return self._replace(own_severity=severity)

    def with_status(self, status: Status, excuse: Excuse | None = None) -> "Finding":
        return self._replace(status=status, excuse=excuse)

    def with_message(self, message: str) -> "Finding":
        return self._replace(message=message)

    def with_parts(self, parts: Iterable[str]) -> "Finding":
        return self._replace(parts=frozenset(parts))

    def at_parts(self, parts: frozenset[str]) -> "Finding":
        if self.focus_on is None:
            return self
        return self._replace(**self.focus_on(parts)._asdict())

    def with_fix(self, fix: Fix) -> "Finding":
        return self._replace(fix=fix)


class Gate:
    """How a run's findings compare with those of an earlier commit, the `base`."""

    def __init__(
        self,
        policy: str,
        base: str,
        *,
        removed: Sequence[Finding],
        current_verdict: Verdict,
        verdict: Verdict,
        reason: str,
    ) -> None:
        self.policy = policy
        self.base = base
        self.removed = tuple(removed)
        self.current_verdict = current_verdict  # what the verdict would be if old findings counted
        self.verdict = verdict
        self.reason = reason

    @property
    def short_base(self) -> str:
        return self.base[:SHORT_ID_LENGTH]


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """The findings by file, line and code, as every report lists them."""
    return sorted(findings, key=_position)


def _position(finding: Finding) -> tuple[str, int, str]:
    return finding.place.file, finding.place.line or 0, finding.code.name


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    severities = {finding.severity for finding in findings}
    if "error" in severities:
        return "fail"
    if severities:
        return "pass_with_findings"
    return "pass"

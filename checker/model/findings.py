"""What rules return."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from archline.checker.model.place import Place

Severity = Literal["error", "warning"]


class Finding(NamedTuple):
    code: str
    severity: Severity
    place: Place
    message: str
    evidence: Mapping[str, Any]
    help: str = ""
    reason: str = ""  # the user's own words for why the rule exists
    diagram: str = ""
    groupable: bool = False  # others with the same message may be shown as just their places
    # What it consists of, such as a tangle's edges: with one more, it is a new finding.
    parts: Callable[[], Iterable[str]] = tuple


class Code(NamedTuple):
    """A kind of finding, with the text that `archline explain` shows.

    `bad` and `good` list files, each after a `# path` line. The tests run them.
    """

    name: str
    severity: Severity
    meaning: str
    why: str
    fix: str
    bad: str
    good: str

    def at(
        self, place: Place, message: str, evidence: Mapping[str, Any], help: str, reason: str = ""
    ) -> Finding:
        return Finding(self.name, self.severity, place, message, evidence, help, reason)

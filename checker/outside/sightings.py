"""A finding from outside that is tied to the tree, and what makes it the same one tomorrow."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from archline.checker.debt.identity import Identity
from archline.checker.model.codes import Code, Severity
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import Place
from archline.checker.outside.json_input import one_line
from archline.checker.outside.owners import Owner

_LONGEST_RECORDED_MESSAGE = 200


class Mark(NamedTuple):
    """A hash that tells a finding from the others of its code and file, and what it is of."""

    source: Literal["fingerprint", "text", "message", "quote"]
    digest: str


class Sighting(NamedTuple):
    code: Code
    severity: Severity  # as the tool or the reviewer has it
    place: Place
    message: str
    mark: Mark
    advice: str = ""
    older_marks: Sequence[Mark] = ()  # by the earlier versions of its fingerprint
    more_lines: int = 0  # that it runs on for, if it is about one statement
    # These three are for a reviewer's.
    quote: str = ""
    reviewer: str = ""
    copies: int = 1  # how many lines of its file have the quote

    def notes(self) -> dict[str, Any]:
        """What its record keeps, so that it stays in the queue when nobody reports it again."""
        if not self.reviewer:
            message = one_line(self.message, _LONGEST_RECORDED_MESSAGE)
            return {"severity": self.severity, "message": message}
        return {
            "severity": self.severity,
            "message": self.message,
            "fix": self.advice,
            "quote": self.quote,
            "copies": self.copies,
            "reviewer": self.reviewer,
        }

    def as_finding(self, owner: Owner) -> Finding:
        message = self.message
        if owner.node:
            message += f" (in {owner.node})"
        evidence = {"tool": self.code.tool}
        reason = ""
        if self.reviewer:
            evidence.update(reviewer=self.reviewer, quote=self.quote)
            reason = f"This is the judgement of {self.reviewer}."
        return Finding(
            self.code,
            self.place,
            message,
            subject=Subject(file=self.place.file, mark=self.mark.digest),
            fix=Fix(self.advice or f"mend it, or suppress it as {self.code.tool} allows"),
            evidence=evidence,
            reason=reason,
            diagram=owner.diagram,
            node=owner.node,
            own_severity=self.severity,
        )


def identities_of(sightings: Iterable[Sighting]) -> list[Identity]:
    """Those that are alike are numbered in this order, so that one more of them is new.

    An identity names no diagram, so it outlasts any redrawing.
    """
    identities = []
    counts: Counter[tuple[str, str, Mark]] = Counter()
    for sighting in sightings:
        mark = sighting.mark
        key = (sighting.code.name, sighting.place.file, mark)
        counts[key] += 1
        about = {"diagram": "", "file": sighting.place.file, mark.source: mark.digest}
        if counts[key] > 1:
            about["repeat"] = str(counts[key])
        identities.append(Identity(sighting.code.name, tuple(sorted(about.items()))))
    return identities

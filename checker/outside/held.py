"""A record from outside that nobody has reported today, read back as a finding."""

from archline.checker.debt.baseline import BaselineRecord
from archline.checker.model.codes import REVIEW_TOOL, Severity
from archline.checker.model.place import Place
from archline.checker.outside.codes import code_named
from archline.checker.outside.sightings import Mark, Sighting
from archline.checker.outside.texts import Texts


def lines_of_record(record: BaselineRecord, texts: Texts) -> list[int]:
    """The lines that have the text or the quote which it was found at."""
    about = dict(record.identity.about)
    file = about.get("file", "")
    if "quote" in record.notes:
        return texts.lines_with_quote(file, str(record.notes["quote"]))
    return texts.lines_with_digest(file, about.get("text", ""))


def quote_is_gone(record: BaselineRecord, texts: Texts) -> bool:
    """Whether a reviewer's record is paid. Nobody repeats a review, so its quote has to tell."""
    if record.tool != REVIEW_TOOL or "quote" not in record.notes:
        return False
    file = record.identity.file or ""
    if texts.tree.has(file) and not texts.lines(file):
        return False  # it cannot be read
    return not lines_of_record(record, texts)


def sighting_of(record: BaselineRecord, texts: Texts) -> Sighting:
    about = dict(record.identity.about)
    notes = record.notes
    lines = lines_of_record(record, texts)
    line = None
    if lines:
        line = lines[0]
        for repeat, number in enumerate(lines, start=1):
            if about.get("repeat") == str(repeat):
                line = number
    severity: Severity = "error"
    if notes.get("severity") == "warning":
        severity = "warning"
    return Sighting(
        code_named(record.identity.code),
        severity,
        Place(about.get("file", ""), line),
        str(notes.get("message", "it is on record")),
        Mark("message", record.id),
        advice=str(notes.get("fix", "")),
        quote=str(notes.get("quote", "")),
        reviewer=str(notes.get("reviewer", "")),
    )

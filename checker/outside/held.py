"""A record from outside that nobody has reported today, read back as a finding."""

from archline.checker.debt.baseline import BaselineRecord
from archline.checker.model.codes import Severity
from archline.checker.model.place import Place
from archline.checker.outside.codes import code_named
from archline.checker.outside.sightings import Mark, Sighting
from archline.checker.outside.texts import Texts


def place_of(record: BaselineRecord, texts: Texts) -> Place:
    """Its file, and its line if the record has a hash of that line's text."""
    about = dict(record.identity.about)
    file = about.get("file", "")
    if "text" not in about:
        return Place(file)
    lines = texts.lines_with_digest(file, about["text"])
    repeat = about.get("repeat", "1")
    if not repeat.isdecimal() or not lines:
        return Place(file)
    return Place(file, lines[min(int(repeat[:9]), len(lines)) - 1])


def sighting_of(record: BaselineRecord, place: Place) -> Sighting:
    notes = record.notes
    severity: Severity = "error"
    if record.is_of_a_warning:
        severity = "warning"
    return Sighting(
        code_named(record.identity.code),
        severity,
        place,
        str(notes.get("message", "it is on record")),
        Mark("message", record.id),
        advice=str(notes.get("fix", "")),
        quote=str(notes.get("quote", "")),
        reviewer=str(notes.get("reviewer", "")),
    )

"""A change with its questions, whole and in parts."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from archline.checker.config.question import Question
from archline.checker.outside.owners import Owner
from archline.checker.views.packet.changes import ChangedFile
from archline.checker.views.packet.questions import files_by_question

_ID_LENGTH = 16


class Packet(NamedTuple):
    id: str
    files: Sequence[ChangedFile]
    questions: Mapping[Question, Sequence[str]]  # each with the files that raise it
    parts: Sequence["Packet"] = ()  # if it is too large to be read at once


def packet_of(
    files: Sequence[ChangedFile], questions: Sequence[Question], most_bytes: int
) -> Packet:
    whole = _unsplit(files, questions)
    groups = list(_groups(files, most_bytes))
    if len(groups) < 2:
        return whole
    return whole._replace(parts=[_unsplit(group, questions) for group in groups])


def _unsplit(files: Sequence[ChangedFile], questions: Sequence[Question]) -> Packet:
    raised = files_by_question(questions, files)
    asked = [(question.id, question.ask, question.severity) for question in raised]
    content = ascii((asked, [file.digest for file in files]))
    return Packet(hashlib.sha256(content.encode()).hexdigest()[:_ID_LENGTH], files, raised)


def _groups(files: Sequence[ChangedFile], most_bytes: int) -> Iterator[list[ChangedFile]]:
    """Whole nodes, as many as fit. Only a node that is too large alone is split, between files."""
    by_owner: dict[Owner, list[ChangedFile]] = {}
    for file in files:
        by_owner.setdefault(file.subject, []).append(file)
    pieces = []
    for owner in sorted(by_owner, key=lambda each: (not each.node, each)):
        if _size(by_owner[owner]) <= most_bytes:
            pieces.append(by_owner[owner])
        else:
            pieces += [[file] for file in by_owner[owner]]

    group: list[ChangedFile] = []
    size = 0
    for piece in pieces:
        if size > 0 and size + _size(piece) > most_bytes:
            yield group
            group = []
            size = 0
        group += piece
        size += _size(piece)
    yield group


def _size(files: Sequence[ChangedFile]) -> int:
    return sum(len("\n".join(file.lines).encode()) for file in files)

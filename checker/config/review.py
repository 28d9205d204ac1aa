"""The config's `[review]` table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from archline.canonical.base.schema import Choice, Count, ListOf, NonEmptyString, Shape, Table
from archline.checker.config.linters import Name
from archline.checker.config.path_shapes import Globs, from_root
from archline.checker.model.codes import Severity

_USUAL_DIFF_BYTES = 200_000


class Question(NamedTuple):
    """What a reviewer is asked. With neither `paths` nor `words`, it is asked of all code."""

    id: str
    ask: str
    severity: Severity  # what a real fault of this kind usually is
    paths: Sequence[str] = ()  # it is asked only if one of these files changes
    words: Sequence[str] = ()  # and only if the file's path, or a line that changes, has one


class ReviewSettings(NamedTuple):
    references: Sequence[str] = ()  # globs of the pages that go into every packet
    decisions: Sequence[str] | None = None  # globs of the decision records, if not the usual ones
    off: Sequence[str] = ()  # ids of questions
    questions: Sequence[Question] = ()
    diff_bytes: int = _USUAL_DIFF_BYTES  # above which a packet is split


def review_shape() -> Shape:
    question_fields = {
        "id": Name(),
        "ask": NonEmptyString(),
        "severity": Choice(["error", "warning"], expected="error or warning"),
        "paths": Globs(),
        "words": ListOf(NonEmptyString()),
    }
    question = Table(question_fields, expected="a table", required=["id", "ask"])
    fields = {
        "references": Globs(),
        "decisions": Globs(),
        "off": ListOf(Name()),
        "maxDiffBytes": Count(),
        "question": ListOf(question, expected="written as [[review.question]] blocks", unique="id"),
    }
    return Table(fields, expected="a table")


def review_settings_from(table: dict[str, Any]) -> ReviewSettings:
    decisions = None
    if "decisions" in table:
        decisions = from_root(table["decisions"])
    return ReviewSettings(
        references=from_root(table.get("references", [])),
        decisions=decisions,
        off=tuple(table.get("off", [])),
        questions=tuple(map(question_from, table.get("question", []))),
        diff_bytes=table.get("maxDiffBytes", _USUAL_DIFF_BYTES),
    )


def question_from(block: dict[str, Any]) -> Question:
    return Question(
        block["id"],
        block["ask"],
        block.get("severity", "warning"),
        paths=from_root(block.get("paths", [])),
        words=tuple(block.get("words", [])),
    )

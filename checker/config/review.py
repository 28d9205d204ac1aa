"""The config's `[review]` table."""

from typing import Any

from archline.canonical.base.schema import Choice, Count, ListOf, NonEmptyString, Shape, Table
from archline.checker.config.linters import Name
from archline.checker.config.model import ReviewSettings
from archline.checker.config.path_shapes import Globs, from_root
from archline.checker.config.question import Question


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
        diff_bytes=table.get("maxDiffBytes", ReviewSettings().diff_bytes),
    )


def question_from(block: dict[str, Any]) -> Question:
    return Question(
        block["id"],
        block["ask"],
        block.get("severity", "warning"),
        paths=from_root(block.get("paths", [])),
        words=tuple(block.get("words", [])),
    )

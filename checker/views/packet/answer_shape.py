"""What a reviewer's answer must look like."""

import re
from typing import Any

from archline.canonical.base.schema import Choice, Count, ListOf, Shape, String, Table

LONGEST_TEXT = 4000


class _Words(Shape):
    expected = f"a text that is not blank, of at most {LONGEST_TEXT:,} characters"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, str) and len(value) <= LONGEST_TEXT and value.strip() != ""


_FINDING = Table(
    {
        "file": _Words(),
        "line": Count(),
        "quote": _Words(),
        "message": _Words(),
        "fix": String(),
        "severity": Choice(["error", "warning"]),
    },
    required=["file", "line", "quote", "message"],
)
_ANSWER = Table(
    {
        "question": _Words(),
        "verdict": Choice(["pass", "warn", "blocked", "n/a"]),
        "note": String(),
        "findings": ListOf(_FINDING),
    },
    required=["question", "verdict"],
)
ANSWERS = Table(
    {"packet": _Words(), "reviewer": _Words(), "answers": ListOf(_ANSWER)},
    required=["packet", "reviewer", "answers"],
)


def without_fence(text: str) -> str:
    """Models like to put JSON in a Markdown fence. Its lines stay, so that they are counted."""
    return re.sub(r"\A(\s*+)```\w*+(?=\s)|```\s*+\Z", r"\1", text)

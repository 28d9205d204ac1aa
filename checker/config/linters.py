"""The config's `[[linter]]` blocks."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from archline.canonical.base.schema import Count, ListOf, Shape, Table
from archline.checker.config.path_shapes import RootPath
from archline.checker.files.paths import joined
from archline.checker.model.codes import REVIEW_TOOL

_USUAL_TIMEOUT_SECONDS = 600


class Linter(NamedTuple):
    name: str  # the first half of its findings' codes
    command: Sequence[str]  # which prints SARIF
    fix: Sequence[str] = ()
    folder: str = ""  # where both run
    timeout: int = _USUAL_TIMEOUT_SECONDS  # 0 for none


class Name(Shape):
    """One half of a code such as `ruff/F401`."""

    expected = "a name of small letters, digits and hyphens"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, str) and re.fullmatch("[a-z0-9][a-z0-9-]*", value) is not None


class _LinterName(Name):
    def accepts(self, value: Any) -> bool:
        return super().accepts(value) and value != REVIEW_TOOL

    def refusal(self, value: Any) -> str:
        if value == REVIEW_TOOL:
            return f'cannot be "{REVIEW_TOOL}", which stands for a reviewer\'s findings'
        return super().refusal(value)


class _Command(Shape):
    expected = 'a list of words, such as ["ruff", "check"], since no shell reads it'

    def accepts(self, value: Any) -> bool:
        if not isinstance(value, list) or not value or value[0] == "":
            return False
        return all(isinstance(word, str) and "\0" not in word for word in value)


def linters_shape() -> Shape:
    fields = {
        "name": _LinterName(),
        "command": _Command(),
        "fix": _Command(),
        "folder": RootPath(),
        "timeout": Count(),
    }
    block = Table(fields, expected="a table", required=["name", "command"])
    return ListOf(block, expected="written as [[linter]] blocks")


def linter_from(block: dict[str, Any]) -> Linter:
    return Linter(
        block["name"],
        tuple(block["command"]),
        fix=tuple(block.get("fix", ())),
        folder=joined("", block.get("folder", "")),
        timeout=block.get("timeout", _USUAL_TIMEOUT_SECONDS),
    )

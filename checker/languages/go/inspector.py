"""A closer look at a Go file. Each entry of an `import (…)` block is a statement of its own."""

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import MakesInspector
from archline.checker.languages.inspector import Inspector


class GoInspector(Inspector[None]):
    def __init__(self, text: str, suffix: str) -> None:
        if "\n" not in text:
            text = cr_to_lf(text)  # as `parse` does
        super().__init__(text, suffix)


INSPECTOR: MakesInspector = GoInspector

"""A closer look at a shell script."""

from collections.abc import Sequence

from archline.checker.languages.api import MakesInspector, Span
from archline.checker.languages.bash.imports import read_script
from archline.checker.languages.inspector import Inspector
from archline.checker.languages.support.scripts.references import Reference, ScriptImport


class BashInspector(Inspector[Reference]):
    def comments(self) -> Sequence[Span]:
        _, comments, _ = read_script(self.text)
        return comments

    def is_deferred(self, written: ScriptImport) -> bool:
        return written.detail.is_deferred


INSPECTOR: MakesInspector = BashInspector

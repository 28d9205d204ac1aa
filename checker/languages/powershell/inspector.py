"""A closer look at a PowerShell script."""

from archline.checker.languages.api import MakesInspector
from archline.checker.languages.powershell.lexer import LEXER
from archline.checker.languages.support.inspectors import LexedInspector
from archline.checker.languages.support.scripts.references import Reference, ScriptImport


class PowerShellInspector(LexedInspector[Reference]):
    lexer = LEXER

    def is_deferred(self, written: ScriptImport) -> bool:
        return written.detail.is_deferred


INSPECTOR: MakesInspector = PowerShellInspector

"""A closer look at a Zig file."""

from archline.checker.languages.api import MakesInspector, WrittenImport
from archline.checker.languages.support.inspectors import LexedInspector
from archline.checker.languages.zig.imports import Detail
from archline.checker.languages.zig.lexer import LEXER


class ZigInspector(LexedInspector[Detail]):
    lexer = LEXER

    def is_deferred(self, written: WrittenImport[Detail]) -> bool:
        return written.detail.is_only_for_tests


INSPECTOR: MakesInspector = ZigInspector

"""A closer look at a Swift file."""

from archline.checker.languages.api import MakesInspector
from archline.checker.languages.support.inspectors import LexedInspector
from archline.checker.languages.swift.facts import Use
from archline.checker.languages.swift.reading.lexer import LEXER


class SwiftInspector(LexedInspector[Use]):
    lexer = LEXER


INSPECTOR: MakesInspector = SwiftInspector

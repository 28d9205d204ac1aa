"""A closer look at an R file."""

from archline.checker.languages.api import MakesInspector
from archline.checker.languages.r.tokens import LEXER
from archline.checker.languages.support.inspectors import LexedInspector
from archline.checker.languages.support.loading.loads import Load, LoadInspector


class RInspector(LexedInspector[Load], LoadInspector):
    lexer = LEXER


INSPECTOR: MakesInspector = RInspector

"""A closer look at an Erlang file."""

from archline.checker.languages.api import MakesInspector
from archline.checker.languages.erlang.lexer import LEXER
from archline.checker.languages.erlang.references import Reference
from archline.checker.languages.support.inspectors import LexedInspector


class ErlangInspector(LexedInspector[Reference]):
    lexer = LEXER


INSPECTOR: MakesInspector = ErlangInspector

"""A closer look at an F# file."""

from archline.checker.languages.api import MakesInspector
from archline.checker.languages.fsharp.lexer import LEXER
from archline.checker.languages.fsharp.uses import Usage
from archline.checker.languages.support.inspectors import LexedInspector


class FSharpInspector(LexedInspector[Usage]):
    lexer = LEXER


INSPECTOR: MakesInspector = FSharpInspector

"""Python's imports, read by a lexer so that syntax newer than the interpreter is no obstacle."""

from archline.checker.languages.api import LanguageSupport
from archline.checker.languages.python.resolver import Resolver
from archline.checker.languages.python.statements import Detail, Flag, parse
from archline.checker.languages.python.text import decode_python

SUPPORT: LanguageSupport[Detail, Flag] = LanguageSupport(
    parse=parse, resolver=Resolver, decode=decode_python
)

"""Python's imports, read by a lexer so that syntax newer than the interpreter is no obstacle."""

from archline.checker.languages.python.resolver import Resolver
from archline.checker.languages.python.statements import extract

__all__ = ["Resolver", "extract"]

"""Python's imports, read by a lexer so that syntax newer than the interpreter is no obstacle."""

from archline.checker.scan.python.resolver import Resolver
from archline.checker.scan.python.statements import extract

__all__ = ["Resolver", "extract"]

"""Python's imports, read by a lexer so that syntax newer than the interpreter is no obstacle."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.python.resolver import Resolver
from archline.checker.languages.python.statements import Detail, Flag, PythonImport, parse
from archline.checker.languages.python.text import decode_python


def _taking_only(written: PythonImport, members: list[str]) -> PythonImport:
    return written._replace(detail=members)


SUPPORT: LanguageSupport[Detail, Flag] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_python,
    inspector=inspector_in(__name__),
    taking_only=_taking_only,
)

"""Python's imports, read by a lexer so that syntax newer than the interpreter is no obstacle."""

from archline.checker.languages.api import Inspects, LanguageSupport
from archline.checker.languages.python.resolver import Resolver
from archline.checker.languages.python.statements import Detail, Flag, PythonImport, parse
from archline.checker.languages.python.text import decode_python


def _inspector(text: str, suffix: str) -> Inspects[Detail]:
    from archline.checker.languages.python.inspector import PythonInspector  # for start-up time

    return PythonInspector(text, suffix)


def _taking_only(written: PythonImport, members: list[str]) -> PythonImport:
    return written._replace(detail=members)


SUPPORT: LanguageSupport[Detail, Flag] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_python,
    inspector=_inspector,
    taking_only=_taking_only,
)

"""TypeScript and JavaScript."""

from archline.checker.languages.api import Inspects, LanguageSupport, ParsedFile
from archline.checker.languages.typescript.forms import Detail
from archline.checker.languages.typescript.resolver import Resolver


def _parse(text: str, suffix: str) -> ParsedFile[Detail, None]:
    # A scan that the cache serves needs none of the modules that parse.
    from archline.checker.languages.typescript.imports import parse

    return parse(text, suffix)


def _inspector(text: str, suffix: str) -> Inspects[Detail]:
    from archline.checker.languages.typescript.inspector import (
        TypeScriptInspector,  # for start-up time
    )

    return TypeScriptInspector(text, suffix)


SUPPORT: LanguageSupport[Detail, None] = LanguageSupport(
    parse=_parse, resolver=Resolver, inspector=_inspector
)

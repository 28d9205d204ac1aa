"""TypeScript and JavaScript."""

from archline.checker.languages.api import LanguageSupport, ParsedFile, inspector_in
from archline.checker.languages.typescript.forms import Detail
from archline.checker.languages.typescript.resolver import Resolver


def _parse(text: str, suffix: str) -> ParsedFile[Detail, None]:
    # A scan that the cache serves needs none of the modules that parse.
    from archline.checker.languages.typescript.reading.imports import parse

    return parse(text, suffix)


SUPPORT: LanguageSupport[Detail, None] = LanguageSupport(
    parse=_parse, resolver=Resolver, inspector=inspector_in(__name__)
)

"""F#: a name leads to the file that declares it, among those that are compiled earlier."""

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import (
    LanguageSupport,
    ParseFault,
    decode_unicode,
    inspector_in,
)
from archline.checker.languages.fsharp.declarations import Declaration
from archline.checker.languages.fsharp.parsing import parse
from archline.checker.languages.fsharp.resolver import Resolver
from archline.checker.languages.fsharp.uses import Usage


def _decode(data: bytes) -> tuple[str, ParseFault | None]:
    """Lines make the structure, so those of a file with only CR must be seen too."""
    text, fault = decode_unicode(data)
    if "\n" not in text:
        text = cr_to_lf(text)
    return text, fault


SUPPORT: LanguageSupport[Usage, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=inspector_in(__name__),
    decode=_decode,
    load_detail=Usage._make,
    load_declaration=Declaration._make,
)

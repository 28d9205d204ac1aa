"""Perl: `use A::B` loads `A/B.pm` from a folder of the search path."""

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import (
    LanguageSupport,
    ParseFault,
    decode_unicode,
    inspector_in,
)
from archline.checker.languages.perl.imports import Declaration, parse
from archline.checker.languages.perl.resolver import Resolver
from archline.checker.languages.support.loading.loads import Load


def _decode(data: bytes) -> tuple[str, ParseFault | None]:
    """To Perl a lone CR is a space, so it ends the lines only of a file that has no LF."""
    text, fault = decode_unicode(data)
    if "\n" not in text:
        return cr_to_lf(text), fault
    return text, fault


SUPPORT: LanguageSupport[Load, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=_decode,
    load_detail=Load._make,
    load_declaration=Declaration._make,
    inspector=inspector_in(__name__),
)

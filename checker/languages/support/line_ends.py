"""Decoding for languages in which a lone CR ends a line too."""

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import ParseFault, decode_unicode


def decode_with_any_line_ends(data: bytes) -> tuple[str, ParseFault | None]:
    text, fault = decode_unicode(data)
    return cr_to_lf(text), fault

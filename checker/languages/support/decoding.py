"""Decoding for a language in which a CR by itself ends a line, and so a comment."""

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import ParseFault, decode_unicode


def decode_any_line_end(data: bytes) -> tuple[str, ParseFault | None]:
    text, fault = decode_unicode(data)
    return cr_to_lf(text), fault

"""Decoding source files in which a lone CR may end a line too."""

from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import ParseFault, decode_unicode


def decode_with_any_line_ends(data: bytes) -> tuple[str, ParseFault | None]:
    text, fault = decode_unicode(data)
    return cr_to_lf(text), fault


def decode_with_cr_if_no_lf(data: bytes) -> tuple[str, ParseFault | None]:
    """For a language in which a lone CR is no line end. A file with no LF was meant otherwise."""
    text, fault = decode_unicode(data)
    if "\n" not in text:
        return cr_to_lf(text), fault
    return text, fault
